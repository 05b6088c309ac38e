/** <logit-setter>: tick items, and get a link for the class and a file for marking. */

import { element, part } from "../dom.ts";
import { assetUrl } from "../paths.ts";
import { action } from "../practice/parts.ts";
import { type Assignment, linkTo, MOST_ITEMS, nameOf } from "./assignment.ts";
import { say } from "./slots.ts";

const SITE = assetUrl("../../");

class Setter extends HTMLElement {
  private readonly boxes = [...this.querySelectorAll<HTMLInputElement>("[type=checkbox]")];
  private readonly heading = part<HTMLInputElement>(this, "[name=title]");
  private readonly link = part<HTMLInputElement>(this, "[name=link]");
  private readonly ready = part<HTMLSelectElement>(this, "select");

  connectedCallback(): void {
    this.oninput = () => this.draw();
    this.ready.onchange = () => this.takeReadyMade();
    this.link.onfocus = () => this.link.select();
    action(this, "save", () => this.save());
    action(this, "copy", () => {
      this.link.select();
      // The newer clipboard is missing on a page served over plain HTTP, as in a classroom.
      if (document.execCommand("copy")) say(this, "copied");
    });
    part(this, "[data-local]").hidden = !/^(localhost|127\.0\.0\.1|\[::1\]|)$/.test(SITE.hostname);
    const asked = new URLSearchParams(location.search).get("ready");
    if (asked) this.ready.value = asked;
    if (asked) this.takeReadyMade();
    else this.draw();
  }

  private get assignment(): Assignment {
    const items = this.boxes.filter((box) => box.checked).map((box) => box.value);
    return { title: this.heading.value.trim() || this.heading.defaultValue, items };
  }

  private takeReadyMade(): void {
    const option = this.ready.selectedOptions[0];
    const items = option?.dataset.items?.split(" ") ?? [];
    for (const box of this.boxes) box.checked = items.includes(box.value);
    for (const fold of this.querySelectorAll("details"))
      fold.open = !!fold.querySelector(":checked");
    this.heading.value = (items.length && option?.text) || this.heading.defaultValue;
    this.draw();
  }

  private draw(): void {
    for (const fold of this.querySelectorAll("details")) {
      const count = fold.querySelectorAll(":checked").length;
      say(fold, "ticked", { count });
      part(fold, "[data-ticked]").hidden = !count;
    }
    const count = this.assignment.items.length;
    const state = count > MOST_ITEMS ? "many" : count ? "some" : "none";
    say(this, state, { count, most: MOST_ITEMS });
    part(this, ".ll-ready").hidden = state !== "some";
    this.link.value = linkTo(new URL(this.dataset.start ?? "", SITE), this.assignment);
  }

  private save(): void {
    const name = nameOf(this.assignment);
    const about = { format: "logitlab-assignment", version: 1, name, ...this.assignment };
    const text = JSON.stringify({ ...about, site: SITE.href, link: this.link.value }, null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", { href, download: `${name}.assignment.json` }).click();
  }
}

customElements.define("logit-setter", Setter);
