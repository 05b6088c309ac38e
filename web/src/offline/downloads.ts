// Makes download links work offline. Chrome bypasses the service worker for them, but not `fetch`.
import { element } from "../dom.ts";
import { bookRoot } from "../paths.ts";

export async function downloadFromCache(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[download]");
  const isInBook = link?.href.startsWith(location.origin + bookRoot());
  if (!link || !isInBook || !navigator.serviceWorker.controller) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => undefined);
  // If there is no such file, the browser says so in its own way.
  const href = response?.ok ? URL.createObjectURL(await response.blob()) : link.href;
  const download = link.download || decodeURIComponent(link.pathname.split("/").pop() ?? "");
  element("a", { href, download }).click();
}
