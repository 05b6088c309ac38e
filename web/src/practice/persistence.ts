/** Asks the browser not to clear saved work, as it may when space is short or after a week away. */

let asked = false;

/** Some browsers put the question to the reader, so this waits until there is work to keep. */
export function askToKeepWork(): void {
  // There is no `navigator.storage` on plain HTTP.
  if (!asked) navigator.storage?.persist().catch(() => {});
  asked = true;
}

/** Whether the browser has promised. It never asks, and never waits for the reader to answer. */
export async function workIsKept(): Promise<boolean> {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
