/** Links from feedback to the section that puts a misconception right. */

import { element } from "../dom.ts";

/** `cure` is "<topic>/<cell id>" or "refresher/<heading>". A dropped chapter has no address. */
export function addressOf(cure: string | undefined): string | undefined {
  const [topic = "", place] = cure?.split("/") ?? [];
  const listed = document.querySelector<HTMLMetaElement>("meta[name=logitlab-pages]")?.content;
  const page: string | undefined = JSON.parse(listed ?? "{}")[topic];
  if (page === undefined) return;
  return `${page === "#" ? "" : page}#${topic === "refresher" ? place : `cell-${place}`}`;
}

export function cureLink(cure: string | undefined): (Node | string)[] {
  const href = addressOf(cure);
  if (!href) return [];
  return [" ", element("a", { href, className: "ll-cure" }, "Read the section on this.")];
}
