/** The "Earlier versions" fold: the work that Reset, an import or another tab has replaced. */

import { element } from "../dom.ts";

/** Returns the function that updates the fold. `renderRow` gives a version's text and buttons. */
export function versionList(fold: HTMLElement, renderRow: (code: string) => Node[]) {
  let listed = "[]";
  return (earlier: string[]): void => {
    if (listed === JSON.stringify(earlier)) return;
    listed = JSON.stringify(earlier);
    const row = (code: string) => element("div", { className: "ll-version" }, ...renderRow(code));
    const summary = element("summary", {}, `Earlier versions (${earlier.length})`);
    fold.replaceChildren(summary, ...earlier.map(row));
    fold.hidden = earlier.length === 0;
  };
}
