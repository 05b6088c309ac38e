/** Buttons for symbols that are hard to type. Pressing one leaves the cursor in its line. */

import { element } from "../dom.ts";
import { typesetter } from "../maths.ts";
import type { Line } from "./line.ts";
import type { Sheet } from "./sheet.ts";

export interface SymbolKey {
  latex: string;
  before: string;
  after: string;
}

export function showSymbolKeys(bar: HTMLElement, keys: SymbolKey[], sheet: Sheet): void {
  const key = (sign: string, label: string, act: (line: Line) => void) => {
    const onclick = () => {
      if (sheet.active) act(sheet.active);
    };
    const face = element("span", { ariaHidden: "true" }, sign);
    const name = element("span", { className: "ll-spoken" }, label);
    return element("button", { type: "button", tabIndex: -1, title: label, onclick }, face, name);
  };
  const symbols = keys.map(({ latex, before, after }) => {
    const typed = `${before}${after}`.trim();
    const symbol = key(typed, `Type ${typed}`, (line) => insertText(line, before, after));
    typesetter().then(
      (maths) => symbol.firstElementChild?.replaceChildren(maths.formula(latex)),
      () => {},
    );
    return symbol;
  });
  const tools = [
    key("←", "Move left", (line) => line.focus(Math.max(0, line.box.selectionStart - 1))),
    key("→", "Move right", (line) => line.focus(line.box.selectionEnd + 1)),
  ];
  if (!sheet.isFixed) {
    tools.push(key("+ line", "Insert a line above", (line) => sheet.insertAbove(line)));
    tools.push(key("− line", "Remove this line", (line) => sheet.remove(line)));
  }
  const all = [...symbols, ...tools];
  for (const tool of tools) tool.className = "ll-tool";
  (all[0] as HTMLElement).tabIndex = 0;
  bar.replaceChildren(...all);
  // The focus would close a phone's keyboard.
  bar.onmousedown = (event) => event.preventDefault();
  bar.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    all.at((all.indexOf(event.target as HTMLButtonElement) + step) % all.length)?.focus();
  };
}

/** A pair goes round the selection, or else round the cursor. */
function insertText(line: Line, before: string, after: string): void {
  const { box } = line;
  const { selectionStart: from, selectionEnd: to } = box;
  const inner = after ? line.text.slice(from, to) : "";
  box.setRangeText(before + inner + after, from, to);
  line.focus(from + before.length + (inner ? inner.length + after.length : 0));
  box.dispatchEvent(new Event("input"));
}
