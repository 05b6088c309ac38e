/** Typesets maths that the build could not know. KaTeX is fetched when this is first asked for. */

import { element } from "./dom.ts";

export interface Typesetter {
  /** One formula. What KaTeX cannot set is shown as text, and no command can add markup. */
  formula(tex: string): HTMLElement;
  /** Text with `$maths$` in it. */
  line(text: string): (Node | string)[];
  /** Paragraphs of such text, any of which may be one `$$formula$$`. */
  prose(text: string): HTMLElement[];
}

// The classes, and the limit below which a formula is not broken, are those of the build's maths.py.
const SHORT = 14;

export async function typesetter(): Promise<Typesetter> {
  const { default: katex } = await import("katex");

  function formula(tex: string): HTMLElement {
    const holder = element("span");
    katex.render(tex, holder, { strict: false, throwOnError: false });
    return holder;
  }

  function inText(tex: string): HTMLElement {
    const set = formula(tex);
    set.classList.toggle("ll-unbroken", tex.replace(/\\[a-z]+|[\s{}_^]/g, "").length <= SHORT);
    set.append("\u2060");
    return set;
  }

  const line = (text: string) =>
    text.split("$").map((piece, i) => (i % 2 ? inText(piece) : piece.replaceAll("'", "’")));

  function paragraph(text: string): HTMLElement {
    if (!text.startsWith("$$")) return element("p", {}, ...line(text));
    const pieces = text.slice(2, -2).split("\\qquad");
    const set = pieces.map((tex) => formula(`\\displaystyle ${tex}`));
    return element("div", { className: "ll-formula" }, ...set);
  }

  return { formula, line, prose: (text) => text.split("\n\n").map(paragraph) };
}
