/** The work that Reset, an import or another tab has replaced. */

import { element, setText } from "../dom.ts";
import { button, listing } from "../practice/parts.ts";
import { describe } from "./work.ts";

/** Returns the function that brings the fold up to date. */
export function versionList(fold: HTMLElement, restore: (code: string) => void) {
  const summary = element("summary");
  let listed = "";
  return (earlier: string[]): void => {
    if (listed === JSON.stringify(earlier)) return;
    listed = JSON.stringify(earlier);
    const rows = earlier.map((code) => {
      const lines = Object.assign(listing(describe(code)), { translate: false });
      const back = button("Restore", () => restore(code));
      return element("div", { className: "ll-version" }, lines, back);
    });
    setText(summary, `Earlier versions (${earlier.length})`);
    fold.replaceChildren(summary, ...rows);
    fold.hidden = earlier.length === 0;
  };
}
