// On a small screen, sizes an explorer's plots so that they, its controls and its sentence can all
// be seen at once. phone.css has the rest.
import { part } from "../dom.ts";

const SMALL = matchMedia("screen and ((width < 600px) or (height < 500px))");
const [LOWEST, HIGHEST] = [120, 260];
const TRIAL = 50;
const MARGIN = 10;

function fit(explorer: HTMLElement): void {
  explorer.classList.toggle("ll-fitted", SMALL.matches);
  if (!SMALL.matches) return;
  // In full screen the card's own head takes the place of the page's.
  const first = explorer.popover ? explorer : part(explorer, ".ll-panels");
  const header = explorer.popover ? null : document.querySelector(".bd-header-article");
  const room = document.documentElement.clientHeight - (header?.clientHeight ?? 0) - MARGIN;
  const heightWith = (plot: number) => {
    explorer.style.setProperty("--ll-fitted-height", `${plot}px`);
    const top = first.getBoundingClientRect().top - first.scrollTop;
    return part(explorer, ".ll-readout").getBoundingClientRect().bottom - top;
  };
  const least = heightWith(LOWEST);
  const growth = (heightWith(LOWEST + TRIAL) - least) / TRIAL;
  heightWith(Math.floor(Math.max(LOWEST, Math.min(HIGHEST, LOWEST + (room - least) / growth))));
}

/** Never while a control is moving: a plot must not change under the reader's finger. */
export function keepFitted(explorer: HTMLElement): void {
  let width = 0;
  const again = () => fit(explorer);
  new ResizeObserver(() => {
    if (explorer.offsetWidth !== width) requestAnimationFrame(again);
    width = explorer.offsetWidth;
  }).observe(explorer);
  SMALL.addEventListener("change", again);
  if (SMALL.matches) document.fonts.ready.then(again);
}
