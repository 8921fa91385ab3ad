import { button, emptyState, fill, h } from "./dom.js";
import { showVerdicts, suggestionCard } from "./suggestion-card.js";
import { toast, toastError } from "./toast.js";

/** The suggestions for the sentence in hand. `actions.suggest` fetches those of an unmarked one. */
export function suggestionsPanel(review, actions) {
  const position = h("h2", { "aria-live": "polite" });
  const where = h("p.byline", {});
  const cards = h(".cards", {});
  const card = (suggestion) => suggestionCard(suggestion, review, actions);
  const arrow = (label, sign, direction) =>
    button(".quiet.square", sign, () => review.step(direction), { "aria-label": label, title: label });
  const panel = h(
    "aside.panel",
    { "aria-label": "Suggestions" },
    h(
      "header",
      {},
      h("div", {}, position, where),
      review.places.size > 0 && [
        arrow("Previous marked sentence", "↑", -1),
        arrow("Next marked sentence", "↓", 1),
      ],
    ),
    cards,
    keyHints(actions),
  );

  function show(ifNone) {
    const key = review.selected;
    position.textContent = positionOf(key, review.marked);
    where.textContent = review.sentences.get(key)?.where ?? "";
    const shown = review.suggestionsAt(key).map(card);
    const further = h(
      ".further",
      {},
      shown.length > 0 &&
        actions.suggest &&
        button(".quiet", "More works", () => showMore().catch(toastError)),
      actions.canDecide && review.places.has(key) && button(".quiet", "No citation needed", dismissAll),
    );
    fill(cards, shown.length ? shown : ifNone, further);
    cards.scrollTop = 0;
  }

  async function showMore() {
    const key = review.selected;
    const focused = document.activeElement;
    const top = Math.min(review.suggestionsAt(key).length + 5, 100);
    review.offer(await actions.suggest(review.sentences.get(key), top));
    if (key !== review.selected) return;
    const added = review.suggestionsAt(key).slice(cards.querySelectorAll(".suggestion").length).map(card);
    cards.querySelector(".further").before(...added);
    // An author who has moved on meanwhile would find the next key acting on another work.
    if (document.activeElement === focused) added[0]?.focus();
  }

  function dismissAll() {
    review.decide(review.suggestionsAt(review.selected), "dismissed");
    toast("Dismissed all suggestions for that sentence");
    review.step(1);
  }

  async function showSelected() {
    const key = review.selected;
    if (!key) return show(nothingMarked(review, actions));
    if (review.places.has(key) || !actions.suggest) return show();
    show(h("p.empty", {}, "Looking for references…"));
    let ifNone = emptyState("Nothing fits", "No work in the library is close to this sentence.");
    try {
      review.offer(await actions.suggest(review.sentences.get(key)));
    } catch (error) {
      ifNone = emptyState("That did not work", error.message);
    }
    if (key === review.selected) show(ifNone);
  }

  review.addEventListener("select", showSelected);
  review.addEventListener("decide", () => showVerdicts(cards, review));
  showSelected();
  return panel;
}

function positionOf(key, marked) {
  if (marked.includes(key)) return `Marked sentence ${marked.indexOf(key) + 1} of ${marked.length}`;
  return key ? "This sentence" : "Suggestions";
}

function nothingMarked(review, actions) {
  if (!review.sentences.size)
    return emptyState("No prose found", "This draft has no sentences to suggest citations for.");
  const advice = actions.suggest ? "Choose any sentence to see the closest works." : "";
  return emptyState("Nothing is marked", `No sentence seems to need a work from this library. ${advice}`);
}

function keyHints(actions) {
  const hints = [
    ["J K", "move"],
    ["1–9", "pick"],
    ["C", "copy"],
  ];
  if (actions.canDecide) hints.splice(2, 0, ["A", "accept"], ["D", "dismiss"], ["U", "undo"]);
  const keys = (names) => names.split(" ").map((name) => h("kbd", {}, name));
  return h(
    "p.hints",
    {},
    hints.map(([names, what]) => h("span", {}, keys(names), what)),
  );
}
