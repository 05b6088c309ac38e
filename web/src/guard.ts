// Says why the explorers cannot start. It is inlined in every page, because a page opened from a
// file, or in an old browser, may run no modules at all.
import { ADVICE, browserObstacle } from "./python/obstacles.ts";

function fail(reason: string): void {
  for (const note of document.querySelectorAll<HTMLElement>(".ll-state")) {
    note.textContent = reason;
    note.closest("[data-state]")?.setAttribute("data-state", "failed");
  }
}

addEventListener("load", () => {
  const obstacle = browserObstacle();
  if (location.protocol === "file:") {
    // The offline zip keeps the book in site/, beside its own server.
    const advice = /\/site\/(chapters|slides)\//.test(location.pathname)
      ? "In the folder that you unpacked, run: python serve.py"
      : "Serve the book: logitlab serve.";
    fail(`Python cannot start in a page opened from a file. ${advice}`);
  } else if (obstacle) {
    fail(ADVICE[obstacle]);
  } else if (!customElements.get("logit-explorer")) {
    fail("This page’s scripts were blocked, so the picture is still. Allow them and reload.");
  }
});
