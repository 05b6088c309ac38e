/** Tells a browser's own translation to leave code and formulas alone, whenever they appear. */

import { watchAdditions } from "../dom.ts";

const VERBATIM =
  "pre, code, kbd, .katex, .cm-editor, .ll-equation, .ll-value, .ll-letter, .ll-search-symbols";

export function excludeFromTranslation(): void {
  watchAdditions((root) => {
    if (root.matches(VERBATIM)) root.setAttribute("translate", "no");
    for (const found of root.querySelectorAll(VERBATIM)) found.setAttribute("translate", "no");
  });
}
