// Makes each slide's content as large as its frame allows.

/** The property that sets a slide's size, and its range in pixels. The style sheet may cap it. */
const FONT_SIZE = { property: "--ll-size", low: 18, high: 64 };
const PLOT_HEIGHT = { property: "--ll-plot-height", low: 120, high: 520 };
const BOXES = ".ll-body, .ll-formula, .ll-steps, pre";

function fits(body: HTMLElement): boolean {
  const overflows = (box: Element) => box.scrollWidth > box.clientWidth + 1;
  if (body.scrollHeight > body.clientHeight) return false;
  return ![body, ...body.querySelectorAll(BOXES)].some(overflows);
}

export function fit(body: HTMLElement): void {
  let { property, low, high } = body.querySelector("logit-explorer") ? PLOT_HEIGHT : FONT_SIZE;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    body.style.setProperty(property, `${middle}px`);
    if (fits(body)) low = middle;
    else high = middle - 1;
  }
  body.style.setProperty(property, `${low}px`);
}

export async function fitSlides(): Promise<void> {
  for (const block of document.querySelectorAll("pre")) {
    const lengths = (block.textContent ?? "").split("\n").map((line) => line.length);
    block.style.setProperty("--ll-columns", String(Math.max(...lengths)));
  }
  // A browser fetches only the fonts that a layout has asked for.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  // A longer sentence or key must take its room from the plots, not from below the frame.
  const growth = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const body = target.closest<HTMLElement>(".ll-body");
      if (body && !fits(body)) requestAnimationFrame(() => fit(body));
    }
  });
  for (const body of document.querySelectorAll<HTMLElement>(".ll-body")) fit(body);
  for (const explorer of document.querySelectorAll("logit-explorer")) growth.observe(explorer);
}
