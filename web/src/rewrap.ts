// Keeps the reader's place when a phone is turned. A browser gives up its own scroll anchoring
// then, because the theme's margins change too.

const LINE = 100;
/** Explorers refit themselves over the next frames. */
const SETTLING_FRAMES = 4;
const BLOCKS = "section > :not(section, span, .ll-reopened)";

let width = innerWidth;
let settling = 0;
/** The block at the reading line, and how far through it the line runs. */
let place: { block: Element; share: number } | undefined;

function note(): void {
  if (settling || innerWidth !== width) return;
  const blocks = scrollY > 0 ? [...document.querySelectorAll(BLOCKS)] : [];
  const block = blocks.find((one) => one.getBoundingClientRect().bottom > LINE);
  const box = block?.getBoundingClientRect();
  place = block && box && { block, share: Math.max(0, LINE - box.top) / (box.height || 1) };
}

function restore(): void {
  const box = place?.block.getBoundingClientRect();
  if (place && box) scrollBy(0, box.top + place.share * box.height - LINE);
  if (--settling > 0) requestAnimationFrame(restore);
}

let timer: number | undefined;
addEventListener("scroll", () => {
  clearTimeout(timer);
  if (!settling) timer = setTimeout(note, 100);
});
addEventListener("resize", () => {
  if (innerWidth === width) return;
  width = innerWidth;
  clearTimeout(timer);
  if (!settling) requestAnimationFrame(restore);
  settling = SETTLING_FRAMES;
});

export {};
