import { h, isTyping } from "./dom.js";
import { manuscript } from "./manuscript.js";
import { suggestionsPanel } from "./suggestions-panel.js";

const BUTTON_OF_KEY = { a: ".accept", d: ".dismiss", c: ".copy" };
let onWriteKey;
document.addEventListener("keydown", (event) => isTyping(event) || onWriteKey?.(event));

/** The draft beside the suggestions for one of its sentences. The latest view takes the keyboard. */
export function writeView(review, actions) {
  const panel = suggestionsPanel(review, actions);
  const draft = h("div", {}, warnings(review.results.warnings), manuscript(review, Boolean(actions.suggest)));
  const view = h(".write", {}, draft, panel);

  onWriteKey = (event) => {
    if (!view.offsetParent) return;
    const key = event.key.toLowerCase();
    const command = commandFor(key, event, review, panel, actions);
    if (!command) return;
    event.preventDefault();
    command();
  };
  return view;
}

function commandFor(key, event, review, panel, actions) {
  const withControl = event.ctrlKey || event.metaKey;
  if (key === (withControl ? "z" : "u") && !event.shiftKey) return () => review.undo();
  if (withControl) return null;
  if (key === "j" || key === "k")
    return () => review.step(key === "j" ? 1 : -1, event.shiftKey && actions.suggest);
  if (/^[1-9]$/.test(key)) return () => panel.querySelectorAll(".suggestion")[key - 1]?.focus();
  if (key in BUTTON_OF_KEY) return () => cardInHand(panel)?.querySelector(BUTTON_OF_KEY[key])?.click();
  return null;
}

function cardInHand(panel) {
  return (
    document.activeElement.closest(".suggestion") ??
    panel.querySelector(":not([data-verdict=dismissed]).suggestion")
  );
}

function warnings(messages) {
  if (!messages.length) return null;
  const summary = messages.length === 1 ? "A note on this draft" : `${messages.length} notes on this draft`;
  const list = h(
    "ul",
    {},
    messages.map((message) => h("li", {}, message)),
  );
  return h("details.notice", { open: messages.length === 1 }, h("summary", {}, summary), list);
}
