/** Links from feedback to the section that puts a misconception right. */

import { element } from "../dom.ts";

/** `cure` is "<topic>/<cell id>" or "refresher/<heading>". A dropped chapter gets no link. */
export function cureLink(cure: string | undefined): (Node | string)[] {
  const [topic = "", place] = cure?.split("/") ?? [];
  const listed = document.querySelector<HTMLMetaElement>("meta[name=logitlab-pages]")?.content;
  const page: string | undefined = JSON.parse(listed ?? "{}")[topic];
  if (page === undefined) return [];
  const href = `${page === "#" ? "" : page}#${topic === "refresher" ? place : `cell-${place}`}`;
  return [" ", element("a", { href, className: "ll-cure" }, "Read the section on this.")];
}
