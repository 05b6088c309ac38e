/** Links from feedback to the section that corrects a misconception (its "cure"). */

import { element } from "../dom.ts";

/** `cure` is "<topic>/<cell id>" or "refresher/<heading>". A dropped chapter has no address. */
export function addressOf(cure: string | undefined): string | undefined {
  const [topic = "", anchor] = cure?.split("/") ?? [];
  const listed = document.querySelector<HTMLMetaElement>("meta[name=logitlab-pages]")?.content;
  const page: string | undefined = JSON.parse(listed ?? "{}")[topic];
  if (page === undefined) return;
  const id = topic === "refresher" ? anchor : `cell-${anchor}`;
  return page === "#" ? `#${id}` : `${page}#${id}`;
}

export function cureLink(cure: string | undefined): (Node | string)[] {
  const href = addressOf(cure);
  if (!href) return [];
  return [" ", element("a", { href, className: "ll-cure" }, "Read the section on this.")];
}
