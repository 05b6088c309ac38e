/** <logit-explorer>: each comes to life once its own markup is there, whatever is still to come. */

import { element } from "../dom.ts";
import { linkedExplorer } from "./link.ts";
import { ExplorerView } from "./view.ts";

const parsed = new Promise((done) => {
  if (document.readyState !== "loading") done(undefined);
  document.addEventListener("readystatechange", done, { once: true });
});

/** The parser adds nothing after an element until it has passed the end tag. */
function isPassed(node: Element | null): boolean {
  if (!node || node.matches("article")) return false;
  return node.nextSibling !== null || isPassed(node.parentElement);
}

function closed(card: HTMLElement): Promise<void> {
  return new Promise((resolve) => {
    const look = () => isPassed(card) && resolve(additions.disconnect());
    const additions = new MutationObserver(look);
    additions.observe(document.body, { childList: true, subtree: true });
    look();
    parsed.then(() => resolve(additions.disconnect()));
  });
}

class Explorer extends HTMLElement {
  private view?: Promise<ExplorerView>;

  connectedCallback(): void {
    this.view ??= closed(this).then(() => new ExplorerView(this));
  }
}

customElements.define("logit-explorer", Explorer);

parsed.then(() => {
  const names = [...document.querySelectorAll("logit-explorer")].map((e) => e.getAttribute("name"));
  if (linkedExplorer === null || names.includes(linkedExplorer)) return;
  const text =
    "The explorer in this link is not on this page any more. All here show their defaults.";
  document
    .querySelector("article h1, .slides h1")
    ?.after(element("p", { className: "ll-notice", role: "alert" }, text));
});
