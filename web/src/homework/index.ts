/** Homework follows a learner from page to page. A page with none loads no more than this. */

import "./homework.css";
import { watch } from "../practice/store.ts";
import { allHomework, keep, linkedAssignment, nameOf, ownSeed } from "./assignment.ts";

const linked = linkedAssignment();
if (linked) {
  const signed = allHomework().filter((one) => one.id);
  const { name, id } = signed.find((one) => nameOf(one) === nameOf(linked)) ?? signed[0] ?? {};
  keep(linked, { closed: false, name, id });
  // So that a reload does not bring back homework that has been put away.
  history.replaceState(history.state, "", location.pathname + location.hash);
}

const problems = document.querySelectorAll<HTMLElement>("logit-problem:not([data-seed])");
let shown = false;

watch(() => {
  const open = allHomework().filter(({ closed }) => !closed);
  for (const problem of problems) {
    const homework = open.find(({ items }) => items.includes(`problem/${problem.dataset.name}`));
    const seed = homework && ownSeed(homework);
    if (seed) problem.dataset.seed = String(seed);
    else delete problem.dataset.seed;
  }
  if (shown || !open.length) return;
  shown = true;
  import("./checklist.ts").then(({ show }) => show(linked !== undefined));
});

if (document.querySelector("logit-setter")) import("./setter.ts");
