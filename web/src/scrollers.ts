// What is wider than the page wraps if it can. If not it scrolls, and must then say so, and be
// within reach of the keyboard.

const BOXES = ".ll-formula, .ll-steps, pre, .pst-scrollable-table-container, .ll-bench-table";
/** Printed columns, which wrapping would scramble. */
const COLUMNS = /\S {3,}\S|^ *\[\[/m;

function review(box: HTMLElement): void {
  if (box.matches(".ll-output")) box.classList.toggle("ll-columns", COLUMNS.test(box.textContent));
  const scrolls = box.scrollWidth > box.clientWidth + 1;
  const atEnd = Math.abs(box.scrollLeft) + box.clientWidth >= box.scrollWidth - 1;
  if (scrolls) box.tabIndex = 0;
  if (scrolls) box.dataset.scrolls = atEnd ? "back" : "on";
  else delete box.dataset.scrolls;
}

const sizes = new ResizeObserver((entries) => {
  requestAnimationFrame(() => {
    for (const { target } of entries) review(target as HTMLElement);
  });
});

function watch(within: Element): void {
  for (const box of [within, ...within.querySelectorAll(BOXES)]) {
    if (box.matches(BOXES)) sizes.observe(box);
  }
}

document.fonts.ready.then(() => {
  watch(document.body);
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    for (const node of added) if (node instanceof Element) watch(node);
  }).observe(document.body, { childList: true, subtree: true });
});

addEventListener(
  "scroll",
  ({ target }) => target instanceof HTMLElement && target.dataset.scrolls && review(target),
  { capture: true },
);

export {};
