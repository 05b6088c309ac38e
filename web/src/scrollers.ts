// Marks the boxes that scroll sideways, so that CSS can show it, and makes them focusable.
import { watchAdditions } from "./dom.ts";

const BOXES = ".ll-formula, .ll-steps, pre, .pst-scrollable-table-container, .ll-bench-table";
/** Printed columns, which wrapping would scramble. */
const COLUMNS = /\S {3,}\S|^ *\[\[/m;

function update(box: HTMLElement): void {
  if (box.matches(".ll-output")) box.classList.toggle("ll-columns", COLUMNS.test(box.textContent));
  const scrolls = box.scrollWidth > box.clientWidth + 1;
  const atEnd = Math.abs(box.scrollLeft) + box.clientWidth >= box.scrollWidth - 1;
  if (scrolls) box.tabIndex = 0;
  if (scrolls) box.dataset.scrolls = atEnd ? "back" : "on";
  else delete box.dataset.scrolls;
}

const sizes = new ResizeObserver((entries) => {
  requestAnimationFrame(() => {
    for (const { target } of entries) update(target as HTMLElement);
  });
});

function observeBoxes(within: Element): void {
  for (const box of [within, ...within.querySelectorAll(BOXES)]) {
    if (box.matches(BOXES)) sizes.observe(box);
  }
}

function onScroll({ target }: Event): void {
  if (target instanceof HTMLElement && target.dataset.scrolls) update(target);
}

document.fonts.ready.then(() => watchAdditions(observeBoxes));
addEventListener("scroll", onScroll, { capture: true });
