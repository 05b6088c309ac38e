/**
 * Makes an element's contents those of new markup, changing only what differs, so that the focus,
 * a slider's drag and an open fold all survive. `settle` also resets the controls' own values.
 */
export function morph(root: Element, markup: string, settle: boolean): void {
  const template = document.createElement("template");
  template.innerHTML = markup;
  morphChildren(root, template.content, settle);
}

export function isTypedIn(control: unknown): control is HTMLInputElement {
  return control instanceof HTMLInputElement && ["text", "number"].includes(control.type);
}

function morphChildren(old: Node, fresh: Node, settle: boolean): void {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
  wanted.forEach((node, place) => {
    const present = old.childNodes[place];
    if (!present) old.appendChild(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (present instanceof Element) morphElement(present, node as Element, settle);
    else if (present.nodeValue !== node.nodeValue) present.nodeValue = node.nodeValue;
  });
}

function morphElement(old: Element, fresh: Element, settle: boolean): void {
  const { value, checked } = fresh as HTMLInputElement;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, settle);
  if (!settle) return;
  if (old instanceof HTMLSelectElement) old.value = value;
  if (!(old instanceof HTMLInputElement) || old.type === "file") return;
  const isTyping = old === document.activeElement && isTypedIn(old);
  if (old.type === "checkbox") old.checked = checked;
  else if (!isTyping) old.value = value;
}
