import { button, h } from "./dom.js";

/** A row of buttons and the panels that they show. `labels` maps each panel's name to its label. */
export function tabs(labels, onShow = () => {}) {
  const names = Object.keys(labels);
  const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const buttons = each((name) => button("", labels[name], () => show(name)));
  const panels = each((name) => h("section.view", { hidden: true, "aria-label": labels[name] }));
  const scrolled = {};
  let current;

  function show(name) {
    if (current) scrolled[current] = scrollY;
    current = name;
    for (const other of names) {
      panels[other].hidden = other !== name;
      buttons[other].setAttribute("aria-current", other === name ? "page" : "false");
    }
    scrollTo(0, scrolled[name] ?? 0);
    onShow(name);
  }

  return { nav: h("nav.tabs", { "aria-label": "Views" }, Object.values(buttons)), panels, show };
}

export function masthead(...children) {
  return h("header.masthead", {}, h("span.wordmark", {}, "topi", h("span", {}, "cite")), children);
}
