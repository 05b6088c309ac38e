// Links to a state: `page.html?explorer=NAME&CONTROL=VALUE&…`, with `view=full` for full screen.
import type { Controls, Values } from "./controls.ts";

const linkQuery = new URLSearchParams(location.search);

export const linkedExplorer = linkQuery.get("explorer");
export const linkedFullScreen = linkQuery.get("view") === "full";

/** The link's settings, or nothing if any one of them no longer fits. */
export function linkedValues(controls: Controls): Values | undefined {
  const values: Values = {};
  // Mail, chat and course sites add fields of their own, which are ignored.
  for (const name of Object.keys(controls.defaults)) {
    const text = linkQuery.get(name);
    if (text === null) continue;
    const value = controls.parse(name, text);
    if (value === undefined) return undefined;
    values[name] = value;
  }
  return values;
}

export function linkTo(explorer: HTMLElement, values: Values, fullScreen: boolean): string {
  const query = new URLSearchParams({ explorer: explorer.getAttribute("name") ?? "" });
  for (const [name, value] of Object.entries(values)) query.set(name, String(value));
  if (fullScreen) query.set("view", "full");
  // In a deck, the address already names the slide.
  const hash = location.hash.startsWith("#/") ? location.hash : `#${explorer.id}`;
  return new URL(`?${query}${hash}`, location.href).href;
}

/** Updates the address bar if it names this explorer, since readers copy that too. */
export function updateAddress(explorer: HTMLElement, values: Values, fullScreen: boolean): void {
  const named = new URLSearchParams(location.search).get("explorer");
  if (named !== explorer.getAttribute("name")) return;
  const { search } = new URL(linkTo(explorer, values, fullScreen));
  if (search !== location.search) history.replaceState(history.state, "", search + location.hash);
}
