// Lays out what opening.ts put off, a section at a time.
import { inTurn } from "./wanted.ts";

const page = document.documentElement.classList;
if (page.contains("ll-opening")) {
  for (const section of document.querySelectorAll("section section")) {
    inTurn().then(() => section.classList.add("ll-laid-out"));
  }
  inTurn().then(() => page.remove("ll-opening"));
}
