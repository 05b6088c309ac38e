/** The Continue link: to the latest reading position, or the next sitting if that is finished. */

import { read, watch } from "../practice/store.ts";
import { topicOf } from "./place.ts";
import { isFinished, workOn } from "./sittings.ts";

export function offerToContinue(): void {
  const links = [...document.querySelectorAll<HTMLAnchorElement>(".ll-continue > a")];
  const starts = links.map((link) => link.href);
  if (!links.length) return;
  watch(() => {
    const positions = links.map((link) => read("place", topicOf(link)));
    const visitedAt = links.map((link, i) => {
      const { state, changed = 0 } = positions[i] ?? {};
      return state?.sitting === link.dataset.sitting ? changed : 0;
    });
    const latest = Math.max(...visitedAt);
    // Work from an edition that saved no position still shows how far the reader came.
    const lastWorked = links.findLastIndex((link) => workOn(link).some(({ done }) => done));
    const current = latest ? visitedAt.indexOf(latest) : Math.max(lastWorked, 0);
    const candidates = [...links.slice(current), ...links.slice(0, current)];
    const chosen = candidates.find((link) => !isFinished(link)) ?? candidates[0];
    links.forEach((link, i) => {
      link.hidden = link !== chosen;
      link.href = starts[i] ?? "";
      if (latest && i === current) link.hash = `${positions[i]?.state?.anchor}`;
    });
    chosen?.parentElement?.toggleAttribute("data-begun", latest > 0 || lastWorked >= 0);
  });
}
