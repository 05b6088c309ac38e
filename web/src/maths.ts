/** Typesets maths that the build could not know. KaTeX is fetched on first use. */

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
const MAX_UNBROKEN_LENGTH = 14;

export async function typesetter(): Promise<Typesetter> {
  const { default: katex } = await import("katex");

  function formula(tex: string): HTMLElement {
    const holder = element("span");
    katex.render(tex, holder, { strict: false, throwOnError: false });
    return holder;
  }

  function inline(tex: string): HTMLElement {
    const rendered = formula(tex);
    const symbols = tex.replace(/\\[a-z]+|[\s{}_^]/g, "");
    rendered.classList.toggle("ll-unbroken", symbols.length <= MAX_UNBROKEN_LENGTH);
    rendered.append("\u2060");
    return rendered;
  }

  const line = (text: string) =>
    text.split("$").map((piece, i) => (i % 2 ? inline(piece) : piece.replaceAll("'", "’")));

  function paragraph(text: string): HTMLElement {
    if (!text.startsWith("$$")) return element("p", {}, ...line(text));
    const pieces = text.slice(2, -2).split("\\qquad");
    const rendered = pieces.map((tex) => formula(`\\displaystyle ${tex}`));
    return element("div", { className: "ll-formula" }, ...rendered);
  }

  return { formula, line, prose: (text) => text.split("\n\n").map(paragraph) };
}
