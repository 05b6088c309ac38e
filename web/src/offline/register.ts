// Saves the book for use offline, once that can no longer hold up anything that the reader sees.
import { element } from "../dom.ts";
import { bookRoot } from "../paths.ts";
import { explorerPython } from "../python/client.ts";
import { downloadFromStore } from "./downloads.ts";

const PAUSE_MS = 2000;
const note = element("p", { className: "ll-note ll-offline" });

function report({ active, installing }: ServiceWorkerRegistration): void {
  note.dataset.state = active ? "saved" : installing ? "saving" : "failed";
  if (active) note.textContent = "The whole course is saved here, and works offline.";
  else if (installing) note.textContent = "Saving the course for use offline…";
  else note.textContent = "The course is not yet saved for use offline.";
}

async function save(): Promise<void> {
  const registration = await navigator.serviceWorker.register(`${bookRoot()}service-worker.js`);
  registration.installing?.addEventListener("statechange", () => report(registration));
  report(registration);
  document.querySelector(".sidebar-primary-items__start")?.append(note);
  if (!registration.installing && navigator.onLine) await registration.update();
}

/** With no network, or where the browser refuses, the book works as it is. */
function check(): void {
  if (document.visibilityState === "visible") save().catch(() => {});
}

async function start(): Promise<void> {
  if (document.querySelector("logit-explorer")) await explorerPython().ready.catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  check();
  // A home-screen copy may stay open for weeks.
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}

if ("serviceWorker" in navigator) {
  addEventListener("load", start);
  addEventListener("click", downloadFromStore);
}
