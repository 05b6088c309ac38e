// Keeps the scroll position when a phone is rotated. The browser's own scroll anchoring fails
// because the theme's margins change too.

const READING_Y = 100;
/** Explorers refit themselves over the next frames. */
const SETTLING_FRAMES = 4;
const BLOCKS = "section > :not(section, span, .ll-reopened)";

let width = innerWidth;
let framesLeft = 0;
/** The block at the reading line, and how far through it the line runs. */
let anchor: { block: Element; fraction: number } | undefined;

function saveAnchor(): void {
  if (framesLeft || innerWidth !== width) return;
  const blocks = scrollY > 0 ? [...document.querySelectorAll(BLOCKS)] : [];
  const block = blocks.find((one) => one.getBoundingClientRect().bottom > READING_Y);
  const box = block?.getBoundingClientRect();
  anchor = block &&
    box && { block, fraction: Math.max(0, READING_Y - box.top) / (box.height || 1) };
}

function restoreAnchor(): void {
  const box = anchor?.block.getBoundingClientRect();
  if (anchor && box) scrollBy(0, box.top + anchor.fraction * box.height - READING_Y);
  if (--framesLeft > 0) requestAnimationFrame(restoreAnchor);
}

let timer: number | undefined;
addEventListener("scroll", () => {
  clearTimeout(timer);
  if (!framesLeft) timer = setTimeout(saveAnchor, 100);
});
addEventListener("resize", () => {
  if (innerWidth === width) return;
  width = innerWidth;
  clearTimeout(timer);
  if (!framesLeft) requestAnimationFrame(restoreAnchor);
  framesLeft = SETTLING_FRAMES;
});

export {};
