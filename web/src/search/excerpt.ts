import { element } from "../dom.ts";
import { hits } from "./terms.ts";

const BEFORE = 60;
const LENGTH = 190;
/** The marks of lib/logitlab/publish/site/search/formulas.py. */
const SCRIPTS: Record<string, "sub" | "sup"> = { "\ue000": "sub", "\ue001": "sup" };
const LEVEL = "\ue002";

/** The words around the first hit. */
export function excerpt(text: string, terms: string[]): string {
  const [from, to] = hits(text, terms)[0] ?? [0, 0];
  const start = to < LENGTH - BEFORE ? 0 : text.lastIndexOf(" ", from - BEFORE) + 1;
  const end = text.indexOf(" ", Math.max(to, start + LENGTH));
  return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
}

/** The text with its hits marked, and its subscripts and powers in their places. */
export function marked(text: string, terms: string[], className: string): HTMLElement {
  const line = element("span", { className });
  const edges = [0, ...hits(text, terms).flat(), text.length];
  let level: HTMLElement = line;
  edges.slice(1).forEach((end, place) => {
    for (const piece of text.slice(edges[place], end).split(/([\ue000-\ue002])/)) {
      const script = SCRIPTS[piece];
      if (script) level = level.appendChild(element(script));
      else if (piece === LEVEL) level = level.parentElement ?? line;
      else if (piece) level.append(place % 2 ? element("mark", {}, piece) : piece);
    }
  });
  return line;
}
