// Values kept in sessionStorage for this page. If storage is blocked, nothing is kept.

const key = (name: string) => `logitlab ${location.pathname} ${name}`;

export function readSession<T>(name: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeSession(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(key(name), JSON.stringify(value));
  } catch {}
}
