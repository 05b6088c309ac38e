/** Which sittings are finished, and the card at the end of each. */

import { part } from "../dom.ts";
import { type Entry, splitKey } from "../practice/entry.ts";
import { action } from "../practice/parts.ts";
import { isStoragePersistent } from "../practice/persistence.ts";
import { fillMeter } from "../practice/progress.ts";
import { recordAttempt } from "../practice/record.ts";
import { read, watch } from "../practice/store.ts";
import { exportWork } from "../practice/transfer.ts";

/** The saved work on each of an element's `data-tasks`. */
export function workOn({ dataset }: HTMLElement): Entry[] {
  const tasks = dataset.tasks ? dataset.tasks.split(" ") : [];
  return tasks.map((task) => read(...splitKey(task)));
}

/** Everything on its main path is done, or the reader has called it finished. */
export function isFinished(sitting: HTMLElement): boolean {
  const work = workOn(sitting);
  if (work.length && work.every(({ done }) => done)) return true;
  return read("sitting", sitting.dataset.sitting ?? "").done === true;
}

export function connectSittings(): void {
  const mentions = document.querySelectorAll<HTMLElement>(".ll-plan li, .ll-sitting-end");
  watch(() => {
    for (const sitting of mentions) sitting.toggleAttribute("data-finished", isFinished(sitting));
  });
  for (const end of document.querySelectorAll<HTMLElement>(".ll-sitting-end")) connectEndCard(end);
}

function connectEndCard(end: HTMLElement): void {
  const toDo = part(end, ".ll-left-to-do");
  const backup = part(end, ".ll-backup");
  const finish = action(end, "finish", () => {
    recordAttempt("sitting", end.dataset.sitting ?? "", { verdict: "passed" });
    part(toDo, "summary").focus();
  });
  action(end, "backup", () => {
    exportWork();
    part(backup, ".ll-backed-up").hidden = false;
  });
  const offerBackup = async () => {
    backup.hidden = await isStoragePersistent();
  };
  // Storage may have become persistent since the page was opened.
  new IntersectionObserver(offerBackup, { rootMargin: "100%" }).observe(end);
  watch(() => {
    fillMeter(part(end, ".ll-meter"));
    const rows = [...toDo.querySelectorAll("li")];
    for (const row of rows) row.hidden = workOn(row).every(({ done }) => done);
    toDo.hidden = rows.every((row) => row.hidden);
    finish.hidden = isFinished(end);
  });
}
