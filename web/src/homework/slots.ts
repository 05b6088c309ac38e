import { part, setText } from "../dom.ts";

/** Show the sentence that an element keeps in its attribute `data-NAME`, with its slots filled. */
export function say(parent: ParentNode, name: string, slots: Record<string, unknown> = {}): void {
  const place = part(parent, `[data-${name}]`);
  const sentence = place.dataset[name] ?? "";
  setText(
    place,
    sentence.replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot])),
  );
}
