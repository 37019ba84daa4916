// Pages are built from nodes and never from markup, so a supplier's text stays text.

export const byId = (id) => document.getElementById(id);
export const tableNames = document.body.dataset.tables.split("\n");

const shown = (value) => value !== false && value !== null && value !== undefined;
const flatten = (children) => children.flat(Infinity).filter(shown);

function fill(node, { onclick, ...attributes }, children) {
  node.onclick = onclick;
  for (const [name, value] of Object.entries(attributes)) {
    if (shown(value)) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...flatten(children));
  return node;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A button never turns into another, or it would pass on the focus, and a press that was meant for the first.
const identity = (node) => (node instanceof HTMLButtonElement ? `button ${node.id || node.ariaLabel || node.textContent}` : node.nodeName);

// show changes only what differs. Replacing the nodes each second would lose
// the focus, the selection, and a click that has begun.
export function show(parent, ...children) {
  const wanted = flatten(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const present = [...parent.childNodes];
  wanted.forEach((node, i) => {
    if (!present[i]) parent.append(node);
    else if (identity(present[i]) !== identity(node)) present[i].replaceWith(node);
    else update(present[i], node);
  });
  present.slice(wanted.length).forEach((node) => node.remove());
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old instanceof HTMLDetailsElement) fresh.open = old.open; // the reader has the say
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  show(old, [...fresh.childNodes]);
}
