/** <logit-quiz>: its options unfold by themselves; this remembers the answer and reads it out. */

import { element, part } from "../dom.ts";
import { isClosedBook, keyOf, shuffled } from "./copy.ts";
import { cureLink } from "./cure.ts";
import type { ItemKey } from "./entry.ts";
import { recordAttempt } from "./record.ts";
import { read, watch, write } from "./store.ts";

export class Quiz extends HTMLElement {
  private readonly status = element("span", { className: "ll-spoken", role: "status" });

  connectedCallback(): void {
    if (this.contains(this.status)) return;
    this.append(this.status);
    const key = keyOf(this, "quiz");
    if (this.dataset.seed) this.shuffle(Number(this.dataset.seed));
    if (isClosedBook(this)) this.showAsRadios(key);
    else this.showWithExplanations(key);
  }

  private get options(): HTMLDetailsElement[] {
    return [...this.querySelectorAll<HTMLDetailsElement>(".ll-option")];
  }

  private shuffle(seed: number): void {
    const letters = this.options.map((option) => part(option, ".ll-letter"));
    part(this, ".ll-options").append(...shuffled(this.options, seed));
    for (const letter of letters) letter.remove();
    for (const option of this.options) part(option, "summary").prepend(letters.shift() ?? "");
  }

  /** The options become plain choices, with nothing to unfold. */
  private showAsRadios(key: ItemKey): void {
    for (const option of this.options) {
      const choice = option.dataset.option;
      const input = element("input", { type: "radio", name: this.id, value: choice });
      input.onchange = () => write(...key, { ...read(...key), choice });
      const text = part(option, ".ll-option-text");
      option.replaceWith(element("label", { className: "ll-one-of" }, input, text));
      watch(() => {
        input.checked = read(...key).choice === choice;
      });
    }
  }

  private showWithExplanations(key: ItemKey): void {
    const { options } = this;
    for (const option of options) {
      const explanation = part(option, ".ll-explanation");
      const lastParagraph = explanation.querySelector(":scope > p:last-child") ?? explanation;
      lastParagraph.append(...cureLink(option.dataset.cure));
      part(option, "summary").addEventListener("click", (event) => {
        if (option.open) return;
        event.preventDefault(); // saving the choice opens it, and the click would shut it again
        option.open = true;
        this.status.textContent = part(option, ".ll-headline").textContent;
        // Once a question is done, the other explanations are free to read.
        if (read(...key).done) return;
        const { option: choice, misconception, right } = option.dataset;
        const miss = "prediction" in this.dataset ? "guessed" : "wrong";
        const verdict = right === undefined ? miss : "passed";
        recordAttempt(...key, { verdict, misconception, answer: choice }, { choice });
      });
    }
    watch(() => {
      const { choice, done } = read(...key);
      this.toggleAttribute("data-done", done === true);
      for (const option of options) {
        const chosen = option.dataset.option === choice;
        if (chosen && !("chosen" in option.dataset)) option.open = true;
        option.toggleAttribute("data-chosen", chosen);
      }
    });
  }
}
