/** Continue, on the welcome page: the latest place, or the next sitting if that one is finished. */

import { read, watch } from "../practice/store.ts";
import { topicOf } from "./place.ts";
import { isFinished, workOn } from "./sittings.ts";

export function offerToContinue(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>(".ll-continue > a")];
  const starts = links.map((link) => link.href);
  if (!links.length) return;
  watch(() => {
    const places = links.map((link) => read("place", topicOf(link)));
    const visited = links.map((link, i) => {
      const { state, changed = 0 } = places[i] ?? {};
      return state?.sitting === link.dataset.sitting ? changed : 0;
    });
    const latest = Math.max(...visited);
    // Work from an edition that kept no place still shows how far the reader came.
    const worked = links.findLastIndex((link) => workOn(link).some(({ done }) => done));
    const here = latest ? visited.indexOf(latest) : Math.max(worked, 0);
    const onwards = [...links.slice(here), ...links.slice(0, here)];
    const chosen = onwards.find((link) => !isFinished(link)) ?? onwards[0];
    links.forEach((link, i) => {
      link.hidden = link !== chosen;
      link.href = starts[i] ?? "";
      if (latest && i === here) link.hash = `${places[i]?.state?.anchor}`;
    });
    chosen?.parentElement?.toggleAttribute("data-begun", latest > 0 || worked >= 0);
  });
}
