// Building a page. Everything that a person typed goes in as text, never as HTML.

const drawn = new WeakMap();
let toastTimer;

export const $ = (selector) => document.querySelector(selector);

export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

// Redraws only on a change, so that a finger is never left on an element that has gone.
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(element) !== key) element.replaceChildren(...build(data));
  drawn.set(element, key);
}

export function toast(text, bad = false) {
  Object.assign($("#toast"), { textContent: text, className: bad ? "bad" : "", hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), bad ? 9000 : 2500);
}
