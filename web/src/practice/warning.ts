/** Shows a banner for as long as the browser refuses to save the learner's work. */

import { element } from "../dom.ts";
import { button, message } from "./parts.ts";
import { type StorageFailure, saveFailure, watch } from "./store.ts";
import { exportWork } from "./transfer.ts";

const CAUSES: Record<StorageFailure, string> = {
  blocked: "This browser has blocked storage for this site.",
  full: "This browser's storage for this site is full. What was saved before is safe.",
};

export function warnOfUnsavedWork(): void {
  const banner = element("div", { className: "ll-unsaved", role: "alert" });
  let shownFailure: StorageFailure | undefined;
  let exported = false;
  const exportButton = button("Export", () => {
    exportWork();
    exported = true;
  });
  const dismissButton = button("Dismiss", () => banner.remove());
  watch(() => {
    const failure = saveFailure();
    exported = false;
    if (failure === shownFailure) return;
    shownFailure = failure;
    if (!failure) return banner.remove();
    const text = `${CAUSES[failure]} You can carry on, but export your work before you leave this page.`;
    const warning = message("Your latest work is not saved.", text);
    banner.replaceChildren(warning, exportButton, dismissButton);
    document.body.append(banner);
  });
  addEventListener("beforeunload", (event) => {
    if (banner.isConnected && !exported) event.preventDefault();
  });
}
