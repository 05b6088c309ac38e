// Lays out the sections that opening.ts deferred, one in each frame.
import { nextIdleFrame } from "./defer.ts";

const rootClasses = document.documentElement.classList;
if (rootClasses.contains("ll-opening")) {
  for (const section of document.querySelectorAll("section section")) {
    nextIdleFrame().then(() => section.classList.add("ll-laid-out"));
  }
  nextIdleFrame().then(() => rootClasses.remove("ll-opening"));
}
