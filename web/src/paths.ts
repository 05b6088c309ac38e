/** A file beside the bundle, in `_static/logitlab/`. */
export function assetUrl(name: string): URL {
  return new URL(name, import.meta.url);
}

/** The path of this book on its host, with a slash at both ends. */
export function bookRoot(): string {
  return assetUrl("../../").pathname;
}

/** The identifier of this build of the book. Files with no hash in their names take it as `?v=`. */
export function edition(): string | undefined {
  return document.querySelector<HTMLMetaElement>("meta[name=logitlab-edition]")?.content;
}
