import { element } from "../dom.ts";
import { hits } from "./tokens.ts";

const CONTEXT_BEFORE = 60;
const LENGTH = 190;
/** The marks of lib/logitlab/publish/site/search/formulas.py. */
const SCRIPTS = new Map<string, "sub" | "sup">([
  ["\ue000", "sub"],
  ["\ue001", "sup"],
]);
const END_SCRIPT = "\ue002";

/** The words around the first hit. */
export function excerpt(text: string, terms: string[]): string {
  const [from, to] = hits(text, terms)[0] ?? [0, 0];
  const start = to < LENGTH - CONTEXT_BEFORE ? 0 : text.lastIndexOf(" ", from - CONTEXT_BEFORE) + 1;
  const end = text.indexOf(" ", Math.max(to, start + LENGTH));
  const words = end < 0 ? text.slice(start) : `${text.slice(start, end)} …`;
  return start ? `… ${words}` : words;
}

/** The text with its hits marked, and its subscripts and powers in their places. */
export function highlighted(text: string, terms: string[], className: string): HTMLElement {
  const line = element("span", { className });
  const edges = [0, ...hits(text, terms).flat(), text.length];
  let parent: HTMLElement = line;
  edges.slice(1).forEach((end, index) => {
    for (const piece of text.slice(edges[index], end).split(/([\ue000-\ue002])/)) {
      const script = SCRIPTS.get(piece);
      if (script) parent = parent.appendChild(element(script));
      else if (piece === END_SCRIPT) parent = parent.parentElement ?? line;
      else if (piece) parent.append(index % 2 ? element("mark", {}, piece) : piece);
    }
  });
  return line;
}
