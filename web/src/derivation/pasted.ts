/** Splits pasted text into lines. The scaffolding of a LaTeX derivation is not a line. */

const ONE_FORMULA = /\\begin\{(cases|[bp]?matrix)\}.*?\\end\{\1\}/gs;
const SCAFFOLDING = /\\(?:begin|end)\{(?:align(?:ed)?|equation|gather|split)\*?\}|\$\$|\\\[|\\\]/g;

export function splitLines(text: string): string[] {
  return text
    .replace(ONE_FORMULA, (formula) => formula.replaceAll("\n", " "))
    .replace(SCAFFOLDING, "")
    .split("\n")
    .map((line) => line.trim().replace(/\\\\$/, "").trim())
    .filter(Boolean);
}
