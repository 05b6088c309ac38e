// Counts a show of hands for each option, before and after discussion. Nothing is saved.
import type { RevealApi } from "reveal.js";
import { part, setText } from "../dom.ts";
import { fit } from "./fit.ts";
import { passKeyToDeck } from "./keys.ts";

const VOTES = ["first", "second"];
const FOR_THE_DECK = /^(Page(Up|Down)|Arrow.*|Escape|[a-z .])$/i;

/** Each bar is a share of its own vote, since not everyone votes both times. */
function draw(votes: HTMLElement): void {
  for (const vote of VOTES) {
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

/** In the order in which they are filled: down the first vote, then down the second. */
function boxesOf(votes: HTMLElement): HTMLInputElement[] {
  return VOTES.flatMap((vote) => [
    ...votes.querySelectorAll<HTMLInputElement>(`[data-vote=${vote}] input`),
  ]);
}

/** The first box of the first vote that has no hands yet. */
function nextVote(votes: HTMLElement): HTMLInputElement | undefined {
  const boxes = boxesOf(votes);
  const columns = [boxes.slice(0, boxes.length / 2), boxes.slice(boxes.length / 2)];
  return columns.find((column) => column.every((box) => !box.value))?.[0];
}

/** What is typed and what is on show, for each table of the deck. */
type State = { hands: string[]; hidden: boolean }[];

export function countVotes(deck: RevealApi): void {
  const all = [...document.querySelectorAll<HTMLElement>(".ll-votes")];
  // The speaker view holds copies of the deck, and hands may be typed in any of them.
  const copies = new BroadcastChannel(`logitlab votes ${location.pathname}`);
  const state = (): State =>
    all.map((votes) => ({ hands: boxesOf(votes).map((box) => box.value), hidden: !!votes.hidden }));
  const share = () => copies.postMessage(state());

  function show(votes: HTMLElement, { hands, hidden }: State[number]): void {
    for (const [index, box] of boxesOf(votes).entries()) box.value = hands[index] ?? "";
    draw(votes);
    if (votes.hidden === hidden) return;
    const slide = votes.closest("section") as HTMLElement;
    votes.hidden = hidden;
    part(slide, ".ll-count").ariaExpanded = String(!hidden);
    fit(part(slide, ".ll-body"));
  }

  /** V opens the table, goes to the next vote, and closes the table if there is none. */
  function advance(mayMoveOn: boolean): void {
    const votes = deck.getCurrentSlide()?.querySelector<HTMLElement>(".ll-votes");
    if (!votes) return;
    const next = nextVote(votes);
    const hidden = !votes.hidden && !(mayMoveOn && next);
    show(votes, { hands: boxesOf(votes).map((box) => box.value), hidden });
    share();
    if (!hidden) next?.focus();
  }

  copies.onmessage = ({ data }: MessageEvent<State | "joined">) => {
    if (data === "joined") share();
    else for (const [index, votes] of all.entries()) data[index] && show(votes, data[index]);
  };
  if (window !== top) copies.postMessage("joined");
  for (const votes of all) {
    const boxes = boxesOf(votes);
    votes.oninput = () => {
      const hands = boxes.map((box) => box.value);
      // A prediction's answer has a slide of its own, which shows the same hands.
      for (const same of all.filter((other) => other.dataset.name === votes.dataset.name)) {
        show(same, { hands, hidden: !!same.hidden });
      }
      share();
    };
    votes.onkeydown = (event) => {
      const box = event.target as HTMLInputElement;
      const next = boxes.indexOf(box) + (event.key === "Tab" && event.shiftKey ? -1 : 1);
      if (event.key === "Tab" && boxes[next]) {
        // The table's own order would put B's hands in A's second vote.
        event.preventDefault();
        boxes[next].select();
      } else if (event.key === "Enter") {
        // At the end of a vote the keys go back to the deck.
        if (next % (boxes.length / 2)) boxes[next]?.select();
        else box.blur();
      } else if (event.key.toLowerCase() === "v") {
        event.stopPropagation();
        passKeyToDeck(event, box);
        advance(false);
      } else if (FOR_THE_DECK.test(event.key)) {
        passKeyToDeck(event, box);
      }
    };
  }
  for (const button of document.querySelectorAll<HTMLElement>(".ll-count")) {
    button.onclick = () => {
      button.blur();
      advance(false);
    };
  }
  deck.addKeyBinding({ keyCode: 86, key: "V", description: "Count the hands" }, (event) => {
    event.preventDefault?.(); // the speaker view passes on a key's code alone
    advance(true);
  });
}
