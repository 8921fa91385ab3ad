import { fill, h } from "./dom.js";
import { percent } from "./wording.js";

const WORDS_SHOWN = 12;
let relevanceWeight = 0.6; // kept from topic to topic

/** A topic's words by relevance (Sievert and Shirley 2014), with the slider that sets its weight. */
export function wordBars(words) {
  const list = h("ol.word-bars", {});
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.1,
    value: relevanceWeight,
    "aria-label": "Relevance",
    oninput: show,
  });

  function show() {
    relevanceWeight = slider.valueAsNumber;
    const relevance = ([, inTopic, overall]) => inTopic * overall ** (relevanceWeight - 1);
    const top = words.toSorted((one, other) => relevance(other) - relevance(one)).slice(0, WORDS_SHOWN);
    const largest = Math.max(...top.map(([, inTopic]) => inTopic));
    const length = (share) => ({ style: { width: `${100 * Math.min(1, share / largest)}%` } });
    const row = ([word, inTopic, overall]) =>
      h(
        "li",
        { title: `${percent(inTopic)} of this topic's words, ${percent(overall)} of all words` },
        h("span.word", {}, word),
        h("span.lengths", {}, h("span.own", length(inTopic)), h("span.overall", length(overall))),
      );
    fill(list, top.map(row));
  }

  show();
  const key = h("p.key", {}, h("span.own", {}), "In this topic", h("span.overall", {}), "Everywhere");
  return h(
    "section",
    {},
    h("h3.label", {}, "Words"),
    h(".slider", {}, "Distinctive", slider, "Frequent"),
    list,
    key,
  );
}
