/** <logit-quiz>: its options unfold by themselves; this remembers the answer and reads it out. */

import { element, part } from "../dom.ts";
import { cureLink } from "./cure.ts";
import { recordAttempt } from "./record.ts";
import { read, watch } from "./store.ts";

export class Quiz extends HTMLElement {
  private readonly status = element("span", { className: "ll-spoken", role: "status" });

  connectedCallback(): void {
    if (this.contains(this.status)) return;
    this.append(this.status);
    const name = this.dataset.name ?? "";
    const options = [...this.querySelectorAll<HTMLDetailsElement>(".ll-option")];
    for (const option of options) {
      const explanation = part(option, ".ll-explanation");
      (explanation.querySelector(":scope > p:last-child") ?? explanation).append(
        ...cureLink(option.dataset.cure),
      );
      part(option, "summary").addEventListener("click", (event) => {
        if (option.open) return;
        event.preventDefault(); // saving the choice opens it, and the click would shut it again
        option.open = true;
        this.status.textContent = part(option, ".ll-headline").textContent;
        // Once a question is done, the other explanations are free to read.
        if (read("quiz", name).done) return;
        const { option: choice, misconception, right } = option.dataset;
        const miss = "prediction" in this.dataset ? "guessed" : "wrong";
        const verdict = right === undefined ? miss : "passed";
        recordAttempt("quiz", name, { verdict, misconception, answer: choice }, { choice });
      });
    }
    watch(() => {
      const { choice, done } = read("quiz", name);
      this.toggleAttribute("data-done", done === true);
      for (const option of options) {
        const chosen = option.dataset.option === choice;
        if (chosen && !("chosen" in option.dataset)) option.open = true;
        option.toggleAttribute("data-chosen", chosen);
      }
    });
  }
}
