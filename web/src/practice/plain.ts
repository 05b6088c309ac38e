/** A textarea that stands in until the editor loads, so that nothing typed meanwhile is lost. */

import { element } from "../dom.ts";
import type { EditorOptions, TextRange } from "./editor.ts";

export class PlainEditor {
  /** Unseen, it gives the box the height that the editor will have. */
  private readonly sizer = element("pre", { className: "ll-starter", ariaHidden: "true" });
  readonly field = element("textarea", { spellcheck: false, autocapitalize: "off" });
  readonly dom = element("div", { className: "ll-plain" }, this.sizer, this.field);

  constructor({ code, label, describedBy, runKeys, onEdit, onRun }: EditorOptions) {
    this.replace(code);
    this.field.ariaLabel = label;
    this.field.setAttribute("aria-describedby", describedBy);
    this.field.setAttribute("autocorrect", "off");
    this.field.oninput = () => {
      this.sizer.textContent = `${this.field.value}\n`;
      onEdit(this.field.value);
    };
    this.field.onkeydown = (event) => {
      const isModified = runKeys.some((key) => event.getModifierState(key));
      if (event.key !== "Enter" || !isModified) return;
      event.preventDefault();
      onRun();
    };
  }

  /** What is selected, if the box has the focus. */
  get selection(): TextRange | undefined {
    const { selectionStart, selectionEnd } = this.field;
    return document.activeElement === this.field ? [selectionStart, selectionEnd] : undefined;
  }

  replace(code: string): void {
    this.field.value = code;
    this.sizer.textContent = `${code}\n`;
  }

  focus(): void {
    this.field.focus();
  }
}
