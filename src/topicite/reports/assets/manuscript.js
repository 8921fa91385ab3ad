import { fill, h } from "./dom.js";

const DOUBTFUL = 0.25;

/** The draft's prose, with its own citations, the marked sentences and the accepted works. */
export function manuscript(review, canSelectAny) {
  const spans = new Map();
  const page = h("article.manuscript", {}, h("h1", {}, review.results.title || review.results.name));
  let previous, paragraph, current;
  for (const sentence of review.sentences.values()) {
    const opensSection = sentence.section && sentence.section !== previous?.section;
    if (opensSection) page.append(h("h2", {}, sentence.section));
    if (opensSection || sentence.paragraph !== previous?.paragraph)
      page.append((paragraph = h("p", { dir: "auto" })));
    spans.set(sentence.key, h("span.sentence", { "data-key": sentence.key, tabindex: -1 }));
    paragraph.append(spans.get(sentence.key), " ");
    previous = sentence;
  }

  function showDecisions() {
    for (const [key, span] of spans) showSentence(span, review.sentences.get(key), review);
  }

  function showSelection() {
    if (current) Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
    current = spans.get(review.selected);
    if (current) Object.assign(current, { ariaCurrent: "true", tabIndex: 0 });
  }

  function selectFrom(event) {
    const key = event.target.closest(".sentence")?.dataset.key;
    if (!key || !(canSelectAny || review.places.has(key))) return;
    event.preventDefault();
    review.select(key);
  }

  page.classList.toggle("selectable", canSelectAny);
  page.addEventListener("click", (event) => getSelection().isCollapsed && selectFrom(event));
  page.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && selectFrom(event));
  review.addEventListener("decide", showDecisions);
  review.addEventListener("select", () => {
    showSelection();
    current?.focus({ preventScroll: true });
    current?.scrollIntoView({ block: "nearest" });
  });
  showDecisions();
  showSelection();
  return page;
}

function showSentence(span, sentence, review) {
  const state = review.stateOf(sentence.key);
  if (span.dataset.state === state && state !== "accepted") return;
  span.dataset.state = state;
  span.role = state === "plain" ? null : "button";
  span.classList.toggle(
    "doubtful",
    review.suggestionsAt(sentence.key).every((each) => (each.probability ?? 1) < DOUBTFUL),
  );
  fill(
    span,
    h("span.words", {}, sentence.text),
    sentence.cites.map((key) => [" ", h("cite", {}, key)]),
    review.acceptedAt(sentence.key).map(({ work }) => [" ", h("cite.new", {}, `+ ${work.id}`)]),
  );
}
