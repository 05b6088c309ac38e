/** Opens a glossary term's entry in a popover. With no script, the link leads to the glossary. */

const GAP = 8;

export function connectTerms(): void {
  for (const link of document.querySelectorAll<HTMLElement>(".ll-term")) {
    link.ariaHasPopup = "dialog";
  }
  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    if (target.closest?.(".ll-entry a")) target.closest<HTMLElement>(".ll-entry")?.hidePopover();
    const link = target.closest?.<HTMLElement>(".ll-term");
    const entry = document.getElementById(link?.dataset.entry ?? "");
    if (!link || !entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(entry, link);
  });
}

function open(entry: HTMLElement, link: HTMLElement): void {
  entry.showPopover();
  const word = link.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = entry;
  const left = Math.min(word.left, document.documentElement.clientWidth - width - GAP);
  const fitsBelow = word.bottom + height + 2 * GAP < innerHeight;
  const top = fitsBelow ? word.bottom + GAP : word.top - height - GAP;
  entry.style.left = `${scrollX + Math.max(left, GAP)}px`;
  entry.style.top = `${scrollY + Math.max(top, GAP)}px`;
  entry.focus({ preventScroll: true });
  // The entry stands at the end of the page, so the keyboard is handed back to the word.
  entry.onbeforetoggle = () => {
    if (entry.matches(":focus-within")) link.focus({ preventScroll: true });
  };
  entry.onkeydown = (event) => {
    const edge = event.shiftKey ? entry : entry.querySelector("button");
    if (event.key !== "Tab" || event.target !== edge) return;
    event.preventDefault();
    entry.hidePopover();
  };
}
