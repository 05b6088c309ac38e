// What this tab remembers about this page. A browser that refuses storage remembers nothing.

const key = (name: string) => `logitlab ${location.pathname} ${name}`;

export function recall<Kept>(name: string): Kept | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(key(name), JSON.stringify(value));
  } catch {}
}
