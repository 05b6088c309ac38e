// Inlined in every page, because a page opened from a file, or in an old browser, may run no
// modules at all.
import { ADVICE, browserObstacle } from "./python/obstacles.ts";

function giveUp(reason: string): void {
  for (const note of document.querySelectorAll<HTMLElement>(".ll-state")) {
    note.textContent = reason;
    note.closest("[data-state]")?.setAttribute("data-state", "failed");
  }
}

addEventListener("load", () => {
  const obstacle = browserObstacle();
  if (location.protocol === "file:") {
    giveUp("Python cannot start in a page opened from a file. Serve the book: logitlab serve.");
  } else if (obstacle) {
    giveUp(ADVICE[obstacle]);
  } else if (!customElements.get("logit-explorer")) {
    giveUp("This page’s scripts were blocked, so the picture is still. Allow them and reload.");
  }
});
