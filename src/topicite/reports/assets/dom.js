// Elements are built from values and never from markup, so users' text cannot become anything but text.

/** Properties that start with "on" are listeners; children that are false or null are skipped. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  return furnish(document.createElement(tag || "div"), classes, properties, children);
}

export function svg(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, properties, children);
}

function furnish(element, classes, properties, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export function button(selector, label, onclick, properties = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...properties }, label);
}

/** A bar that is filled to `share` of its length. Its value is always written beside it. */
export function bar(share) {
  return h("span.bar", { "aria-hidden": "true" }, h("span", { style: { width: `${100 * share}%` } }));
}

export function emptyState(title, ...advice) {
  return h(".empty", {}, h("h2", {}, title), h("p", {}, advice));
}

/** Whether a key press belongs to a field, a dialog or the browser, and not to our shortcuts. */
export function isTyping(event) {
  return event.altKey || Boolean(event.target.closest?.("input, textarea, select, dialog"));
}
