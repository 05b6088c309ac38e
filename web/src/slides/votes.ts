// The hands for each option of a question, before and after discussion. Nothing is saved.
import type { RevealApi } from "reveal.js";
import { part, setText } from "../dom.ts";
import { fit } from "./fit.ts";

/** Each bar is a share of its own vote, since not everyone votes both times. */
function draw(votes: HTMLElement): void {
  for (const vote of ["first", "second"]) {
    const cells = [...votes.querySelectorAll<HTMLElement>(`[data-vote=${vote}]`)];
    const hands = cells.map((cell) => {
      const box = part<HTMLInputElement>(cell, "input");
      box.value = box.value.normalize("NFKC").replace(/\D/g, "");
      return Number(box.value);
    });
    const total = hands.reduce((sum, count) => sum + count);
    for (const [place, cell] of cells.entries()) {
      const share = total && (100 * (hands[place] ?? 0)) / total;
      cell.style.setProperty("--ll-share", `${share}%`);
      setText(part(cell, "output"), total ? `${Math.round(share)}%` : "");
    }
  }
}

function toggle(slide: Element | undefined): void {
  const votes = slide?.querySelector<HTMLElement>(".ll-votes");
  if (!slide || !votes) return;
  votes.hidden = !votes.hidden;
  part(slide, ".ll-count").ariaExpanded = String(!votes.hidden);
  fit(part(slide, ".ll-body"));
  if (!votes.hidden)
    boxesOf(votes)
      .find((box) => !box.value)
      ?.focus();
}

/** In the order in which they are filled: down the first vote, then down the second. */
function boxesOf(votes: HTMLElement): HTMLInputElement[] {
  return ["first", "second"].flatMap((vote) => [
    ...votes.querySelectorAll<HTMLInputElement>(`[data-vote=${vote}] input`),
  ]);
}

export function countVotes(deck: RevealApi): void {
  const all = [...document.querySelectorAll<HTMLElement>(".ll-votes")];
  for (const votes of all) {
    const boxes = boxesOf(votes);
    // A prediction's answer has a slide of its own, which shows the same hands.
    const twins = all.filter((other) => other.dataset.name === votes.dataset.name);
    votes.oninput = () => {
      for (const twin of twins) {
        for (const [place, box] of boxesOf(twin).entries()) box.value = boxes[place]?.value ?? "";
        draw(twin);
      }
    };
    votes.onkeydown = (event) => {
      const box = event.target as HTMLInputElement;
      if (event.key === "Enter") {
        const next = boxes[boxes.indexOf(box) + 1];
        if (next) next.select();
        else box.blur();
      } else if (
        /^(Page(Up|Down)|Escape|v)$/i.test(event.key) &&
        !event.ctrlKey &&
        !event.metaKey
      ) {
        // reveal.js ignores keys while a box has the focus.
        event.preventDefault();
        box.blur();
        if (event.key === "Escape") event.stopPropagation();
      }
    };
  }
  for (const button of document.querySelectorAll<HTMLElement>(".ll-count")) {
    button.onclick = () => {
      button.blur();
      toggle(deck.getCurrentSlide());
    };
  }
  deck.addKeyBinding({ keyCode: 86, key: "V", description: "Count the hands" }, (event) => {
    event.preventDefault();
    toggle(deck.getCurrentSlide());
  });
}
