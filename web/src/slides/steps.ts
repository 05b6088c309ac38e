// A step or an answer shows only once the presenter has revealed it.
//
// reveal.js shows every fragment on the slides before the current one, even on those that were
// jumped over. So only the current slide's steps are fragments, and the rest stay as they were left.

const STEPS = ".ll-body > p, .ll-body li, .ll-formula, .ll-step";

export function connectSteps(deck: HTMLElement): void {
  for (const slide of deck.querySelectorAll("[data-kind=prose]")) {
    for (const step of [...slide.querySelectorAll(STEPS)].slice(1)) {
      step.classList.add("fragment");
    }
  }
  // On paper, every step shows.
  if (/print-pdf|view=print/.test(location.search)) return;

  const slides = [...deck.querySelectorAll(".slides > section")];
  for (const step of deck.querySelectorAll(".fragment")) step.classList.add("ll-held");
  const activate = (index: number) => {
    const current = slides[Math.max(0, Math.min(slides.length - 1, index))];
    for (const step of deck.querySelectorAll(".ll-held")) {
      step.classList.toggle("fragment", step.closest("section") === current);
    }
  };
  activate(0);
  const onChange = (event: Event) => activate((event as Event & { indexh: number }).indexh);
  deck.addEventListener("beforeslidechange", onChange);
}
