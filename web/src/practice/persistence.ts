/** Asks the browser not to clear saved work, as it may when space is short or after a week away. */

let asked = false;

/** Some browsers prompt the reader, so this waits until there is work to keep. */
export function requestPersistentStorage(): void {
  // There is no `navigator.storage` on plain HTTP.
  if (!asked) navigator.storage?.persist().catch(() => {});
  asked = true;
}

/** Whether the browser has granted it. This never prompts the reader. */
export async function isStoragePersistent(): Promise<boolean> {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
