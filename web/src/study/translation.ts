/** Tells a browser's own translation to leave code and formulas alone, whenever they appear. */

const VERBATIM =
  "pre, code, kbd, .katex, .cm-editor, .ll-equation, .ll-value, .ll-letter, .ll-search-symbols";

function shield(root: Element): void {
  if (root.matches(VERBATIM)) root.setAttribute("translate", "no");
  for (const found of root.querySelectorAll(VERBATIM)) found.setAttribute("translate", "no");
}

export function shieldFromTranslation(): void {
  shield(document.body);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) {
      for (const node of addedNodes) if (node instanceof Element) shield(node);
    }
  }).observe(document.body, { childList: true, subtree: true });
}
