// Counts a show of hands for each option, before and after discussion. Nothing is saved.
import type { RevealApi } from "reveal.js";
import { part, setText } from "../dom.ts";
import { fit } from "./fit.ts";
import { passKeyToDeck } from "./keys.ts";

/** Each bar is a share of its own vote, since not everyone votes both times. */
function draw(votes: HTMLElement): void {
  for (const vote of ["first", "second"]) {
    const cells = [...votes.querySelectorAll<HTMLElement>(`[data-vote=${vote}]`)];
    const counts = cells.map((cell) => {
      const box = part<HTMLInputElement>(cell, "input");
      box.value = box.value.normalize("NFKC").replace(/\D/g, "");
      return Number(box.value);
    });
    const total = counts.reduce((sum, count) => sum + count);
    for (const [index, cell] of cells.entries()) {
      const percent = total ? (100 * (counts[index] ?? 0)) / total : 0;
      cell.style.setProperty("--ll-share", `${percent}%`);
      setText(part(cell, "output"), total ? `${Math.round(percent)}%` : "");
    }
  }
}

function toggle(slide: Element | undefined): void {
  const votes = slide?.querySelector<HTMLElement>(".ll-votes");
  if (!slide || !votes) return;
  votes.hidden = !votes.hidden;
  part(slide, ".ll-count").ariaExpanded = String(!votes.hidden);
  fit(part(slide, ".ll-body"));
  const firstEmpty = boxesOf(votes).find((box) => !box.value);
  if (!votes.hidden) firstEmpty?.focus();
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
    const copies = all.filter((other) => other.dataset.name === votes.dataset.name);
    votes.oninput = () => {
      for (const copy of copies) {
        for (const [index, box] of boxesOf(copy).entries()) box.value = boxes[index]?.value ?? "";
        draw(copy);
      }
    };
    votes.onkeydown = (event) => {
      const box = event.target as HTMLInputElement;
      if (event.key === "Enter") {
        const next = boxes[boxes.indexOf(box) + 1];
        if (next) next.select();
        else box.blur();
      } else if (/^(Page(Up|Down)|Escape|v)$/i.test(event.key)) {
        passKeyToDeck(event, box);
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
