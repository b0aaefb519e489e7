// Changes only what differs, so that cards in flight stay in flight and none is drawn twice.
export function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE || shown.nodeName !== fresh.nodeName) {
    shown.replaceWith(fresh);
    return;
  }
  // A script fills such an element, and the server sends it empty.
  const isKept = shown.hasAttribute("data-keep") && fresh.hasAttribute("data-keep");
  copyAttributes(shown, fresh);
  if (isKept) return;
  const shownChildren = [...shown.childNodes];
  const freshChildren = [...fresh.childNodes];
  for (const [index, child] of freshChildren.entries()) {
    if (index < shownChildren.length) patch(shownChildren[index], child);
    else shown.append(child);
  }
  for (const child of shownChildren.slice(freshChildren.length)) child.remove();
}

// Writing the same text again would have the browser lay the page out for nothing.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function copyAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}
