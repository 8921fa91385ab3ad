import { bar, button, h } from "./dom.js";
import { announce, copyText } from "./toast.js";
import { workByline, workTitle } from "./work-title.js";

const suggestionOfCard = new WeakMap();

/** `actions` is what the host can do: `openWork`, and `canDecide` unless this is a report. */
export function suggestionCard(suggestion, review, actions, ...more) {
  const { work, reason, probability } = suggestion;
  const standing = review.cited.has(work.id) ? "Cited elsewhere" : !work.in_library && "Not in your library";
  const toggle = (verdict) => () => toggleVerdict(suggestion, review, verdict);
  const card = h(
    "article.suggestion",
    { tabindex: -1 },
    h("h3", {}, workTitle(work, actions.openWork)),
    workByline(work, standing && h("span.badge.plain", {}, standing)),
    h(".reason", {}, h("p", {}, reason.summary), reason.quote && h("blockquote", {}, reason.quote), more),
    h(
      "footer",
      {},
      actions.canDecide && button(".accept", "", toggle("accepted"), { "aria-keyshortcuts": "A" }),
      actions.canDecide && button(".quiet.dismiss", "", toggle("dismissed"), { "aria-keyshortcuts": "D" }),
      button(".quiet.copy", "Copy", () => copyText(suggestion.citation), {
        title: `Copy ${suggestion.citation}`,
      }),
      probability != null && confidence(probability),
    ),
  );
  suggestionOfCard.set(card, suggestion);
  showVerdict(card, review);
  return card;
}

/** Update the cards in place, so that the keyboard's focus stays where it is. */
export function showVerdicts(container, review) {
  for (const card of container.querySelectorAll(".suggestion")) showVerdict(card, review);
}

function showVerdict(card, review) {
  const verdict = review.verdict(suggestionOfCard.get(card));
  if (card.dataset.verdict === verdict) return;
  card.dataset.verdict = verdict;
  card.querySelector(".accept")?.replaceChildren(verdict === "accepted" ? "✓ Accepted" : "Accept");
  card.querySelector(".dismiss")?.replaceChildren(verdict === "dismissed" ? "Restore" : "Dismiss");
}

function toggleVerdict(suggestion, review, wanted) {
  const verdict = review.verdict(suggestion) === wanted ? "open" : wanted;
  review.decide([suggestion], verdict);
  const done = { accepted: "Accepted", dismissed: "Dismissed", open: "Reopened" }[verdict];
  announce(`${done} ${suggestion.work.id}`);
}

function confidence(probability) {
  const title = "The chance that this work is the one to cite here, if any is";
  const percentage = Math.min(Math.max(Math.round(100 * probability), 1), 99);
  return h("span.confidence", { title }, bar(probability), `${percentage}% likely`);
}
