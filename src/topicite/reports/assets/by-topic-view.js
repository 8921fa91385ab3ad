import { bar, button, emptyState, h } from "./dom.js";
import { showVerdicts, suggestionCard } from "./suggestion-card.js";
import { topicLabel } from "./topic-label.js";
import { counted, percent } from "./wording.js";
import { workItem } from "./work-title.js";

/** The draft's topics, each with what it cites already and what it could. */
export function byTopicView(review, actions) {
  const { topics } = review.results;
  if (!topics.length)
    return emptyState("No topics found", "This draft shares too few words with the library.");
  const sections = topics.map((topic) => topicSection(topic, review, actions));
  const largest = Math.max(...topics.map((topic) => topic.share));
  const entries = topics.map((topic, place) => {
    const label = [topicLabel(topic), bar(topic.share / largest), topic.undercited && underCited()];
    return h(
      "li",
      {},
      button(".row", label, () => sections[place].scrollIntoView()),
    );
  });
  const contents = h(
    "nav.contents",
    { "aria-label": "The draft's topics" },
    h("h2.label", {}, "This draft is about"),
    h("ul", {}, entries),
  );
  const view = h(".by-topic", {}, contents, h("div", {}, sections));
  review.addEventListener("decide", () => showVerdicts(view, review));
  return view;
}

function underCited() {
  return h(
    "span.badge.caution",
    { title: "The draft says much on this topic and cites little for it" },
    "Under-cited",
  );
}

function topicSection(topic, review, actions) {
  const explore = actions.openTopic && button(".quiet", "Explore", () => actions.openTopic(topic.number));
  const cards = topic.suggestions.map((each) =>
    suggestionCard(each, review, actions, placement(each, review, actions)),
  );
  return h(
    "section.draft-topic",
    {},
    h(
      "header",
      {},
      h("span.number", {}, topic.number),
      h("h2", {}, topic.name),
      topic.undercited && underCited(),
      explore,
    ),
    h("p.byline", {}, `${percent(topic.share)} of the draft · ${topic.words.join(", ")}`),
    topic.cited.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `Already cites ${counted(topic.cited.length, "work")}`),
        h(
          "ul.works",
          {},
          topic.cited.map((work) => workItem(work, actions.openWork)),
        ),
      ),
    cards.length ? h(".card-grid", {}, cards) : h("p.byline", {}, "Nothing more to suggest for this topic."),
  );
}

function placement(suggestion, review, actions) {
  const sentence = review.sentences.get(suggestion.sentence);
  const label = [h("span.label", {}, `For ${sentence.where}`), h("span.words", {}, sentence.text)];
  return button(".placement", label, () => actions.openSentence(sentence.key));
}
