import { fill, h, isTyping } from "/assets/dom.js";
import { workByline } from "/assets/work-title.js";
import { api } from "./api.js";

const TYPING_MILLISECONDS = 80;

/** Finds works as you type. "/" goes to it; arrows and Enter choose. */
export function searchBox(openWork) {
  const field = h("input", {
    type: "search",
    placeholder: "Search the library",
    "aria-label": "Search the library",
    autocomplete: "off",
    "aria-keyshortcuts": "/",
    role: "combobox",
    "aria-controls": "found",
    "aria-expanded": "false",
    oninput: schedule,
    onfocus: schedule,
    onblur: close,
    onkeydown: navigate,
  });
  const list = h("ul.found", {
    id: "found",
    role: "listbox",
    "aria-label": "Works found",
    hidden: true,
    onmousedown: (event) => event.preventDefault(),
  });
  let found = [],
    active = 0,
    timer,
    latest;

  function schedule() {
    clearTimeout(timer);
    latest?.abort();
    timer = setTimeout(search, TYPING_MILLISECONDS);
  }

  async function search() {
    if (!field.value.trim()) return close();
    const { signal } = (latest = new AbortController());
    try {
      show(
        await api(`search?${new URLSearchParams({ q: field.value, top: 8 })}`, { signal }),
        "No work matches that.",
      );
    } catch (error) {
      if (!signal.aborted) show([], error.message);
    }
  }

  function show(works, ifNone) {
    found = works;
    const option = (work, place) =>
      h(
        "li",
        { id: `found-${place}`, role: "option", onclick: () => choose(work) },
        h("span.work-title", {}, work.title || work.id),
        workByline(work),
      );
    fill(
      list,
      works.length ? works.map(option) : h("li.byline", { role: "option", "aria-disabled": "true" }, ifNone),
    );
    expand(true);
    activate(0);
  }

  function activate(place) {
    if (!found.length) return field.removeAttribute("aria-activedescendant");
    active = (place + found.length) % found.length;
    [...list.children].forEach((option, other) => option.setAttribute("aria-selected", other === active));
    list.children[active].scrollIntoView({ block: "nearest" });
    field.setAttribute("aria-activedescendant", `found-${active}`);
  }

  function navigate(event) {
    if (list.hidden) return event.key === "ArrowDown" && schedule();
    const keys = {
      ArrowDown: () => activate(active + 1),
      ArrowUp: () => activate(active - 1),
      Enter: () => found[active] && choose(found[active]),
      Escape: close,
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }

  function choose(work) {
    field.blur();
    openWork(work.id);
  }

  function close() {
    clearTimeout(timer);
    latest?.abort();
    expand(false);
  }

  function expand(isOpen) {
    list.hidden = !isOpen;
    field.setAttribute("aria-expanded", isOpen);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    field.select();
  });
  return h(".search", { role: "search" }, field, h("kbd", { "aria-hidden": "true" }, "/"), list);
}
