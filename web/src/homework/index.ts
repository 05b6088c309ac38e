/** Saves homework from a link, and loads the checklist while some homework is open. */

import "./homework.css";
import { watch } from "../practice/store.ts";
import { allHomework, learnerSeed, linkedAssignment, nameOf, saveHomework } from "./assignment.ts";

const linked = linkedAssignment();
if (linked) {
  const withId = allHomework().filter((one) => one.id);
  const { name, id } = withId.find((one) => nameOf(one) === nameOf(linked)) ?? withId[0] ?? {};
  saveHomework(linked, { closed: false, name, id });
  // So that a reload does not bring back homework that has been closed.
  history.replaceState(history.state, "", location.pathname + location.hash);
}

const problems = document.querySelectorAll<HTMLElement>("logit-problem:not([data-seed])");
let shown = false;

watch(() => {
  const open = allHomework().filter(({ closed }) => !closed);
  for (const problem of problems) {
    const homework = open.find(({ items }) => items.includes(`problem/${problem.dataset.name}`));
    const seed = homework && learnerSeed(homework);
    if (seed) problem.dataset.seed = String(seed);
    else delete problem.dataset.seed;
  }
  if (shown || !open.length) return;
  shown = true;
  import("./checklist.ts").then(({ show }) => show(linked !== undefined));
});

if (document.querySelector("logit-setter")) import("./setter.ts");
