// On a small screen, sizes an explorer's plots so that they, its controls and its sentence can all
// be seen at once. phone.css has the rest.
import { part } from "../dom.ts";

const SMALL_SCREEN = matchMedia("screen and ((width < 600px) or (height < 500px))");
const MIN_HEIGHT = 120;
const MAX_HEIGHT = 260;
const PROBE_HEIGHT = 50;
const MARGIN = 10;

function fit(explorer: HTMLElement): void {
  explorer.classList.toggle("ll-fitted", SMALL_SCREEN.matches);
  if (!SMALL_SCREEN.matches) return;
  // In full screen the card's own head takes the place of the page's.
  const first = explorer.popover ? explorer : part(explorer, ".ll-panels");
  const header = explorer.popover ? null : document.querySelector(".bd-header-article");
  const available = document.documentElement.clientHeight - (header?.clientHeight ?? 0) - MARGIN;
  const heightWith = (plot: number) => {
    explorer.style.setProperty("--ll-fitted-height", `${plot}px`);
    const top = first.getBoundingClientRect().top - first.scrollTop;
    return part(explorer, ".ll-readout").getBoundingClientRect().bottom - top;
  };
  const smallest = heightWith(MIN_HEIGHT);
  const growth = (heightWith(MIN_HEIGHT + PROBE_HEIGHT) - smallest) / PROBE_HEIGHT;
  const ideal = MIN_HEIGHT + (available - smallest) / growth;
  heightWith(Math.floor(Math.max(MIN_HEIGHT, Math.min(MAX_HEIGHT, ideal))));
}

/** Refits only when the width changes, so that no plot resizes under the reader's finger. */
export function keepFitted(explorer: HTMLElement): void {
  let width = 0;
  const refit = () => fit(explorer);
  new ResizeObserver(() => {
    if (explorer.offsetWidth !== width) requestAnimationFrame(refit);
    width = explorer.offsetWidth;
  }).observe(explorer);
  SMALL_SCREEN.addEventListener("change", refit);
  if (SMALL_SCREEN.matches) document.fonts.ready.then(refit);
}
