import { button, fill, h } from "./dom.js";
import { lineChart } from "./line-chart.js";
import { topicDetail } from "./topic-detail.js";
import { topicLabel } from "./topic-label.js";
import { topicBubble, topicMap } from "./topic-map.js";
import { counted } from "./wording.js";

const MAP_CAPTION = "Topics with similar words tend to lie close. A circle's area is the topic's share.";

/** All the topics of a library or a model, and one of them in detail. `actions` may rename and open works. */
export function exploreView(atlas, actions = {}) {
  const { topics } = atlas;
  const detail = h("article.topic-detail", {});
  const bubbleOf = (topic) => topicBubble(topic, () => choose(topic.number));
  const bubbles = topics.map(bubbleOf);
  const rows = topics.map((topic) =>
    button(".row", topicLabel(topic), () => choose(topic.number), { tabindex: -1 }),
  );
  const largestFirst = topics.toSorted((one, other) => other.share - one.share);
  const list = h(
    ".topic-list",
    { role: "group", "aria-label": "Topics", onkeydown: walk },
    largestFirst.map((topic) => rows[topic.number]),
  );
  const noMatch = h("p.empty", { hidden: true }, "No topic has that word.");
  const filter = h("input", {
    type: "search",
    placeholder: "Find a topic by a word",
    "aria-label": "Find a topic by a word",
    oninput: applyFilter,
  });
  const caption = h("p.byline", {}, MAP_CAPTION);
  let selected;

  function select(number) {
    if (!topics[number]) return;
    selected = number;
    for (const each of [bubbles, rows])
      each.forEach((item, place) => item.setAttribute("aria-current", place === number));
    rows.forEach((row, place) => (row.tabIndex = place === number ? 0 : -1));
    fill(
      detail,
      topicDetail(topics[number], atlas, { openWork: actions.openWork, rename: actions.rename && rename }),
    );
  }

  function choose(number) {
    select(number);
    actions.onSelect?.(number);
    const { top } = detail.getBoundingClientRect();
    if (top < 0 || top > innerHeight - 200) detail.scrollIntoView();
  }

  function describeUnderPointer(bubble) {
    caption.textContent = bubble?.querySelector("title").textContent ?? MAP_CAPTION;
  }

  function walk(event) {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const visible = [...list.children].filter((row) => !row.hidden);
    const next = visible[visible.indexOf(event.target) + direction];
    if (!next) return;
    next.focus();
    select(rows.indexOf(next));
  }

  function applyFilter() {
    const wanted = filter.value.trim().toLowerCase();
    for (const topic of topics) {
      const matches =
        topic.name.toLowerCase().includes(wanted) ||
        topic.words.some(([word]) => word.toLowerCase().startsWith(wanted));
      rows[topic.number].hidden = !matches;
      bubbles[topic.number].classList.toggle("faded", !matches);
    }
    const first = largestFirst.find((topic) => !rows[topic.number].hidden);
    noMatch.hidden = Boolean(first);
    if (first && rows[selected].hidden) select(first.number);
  }

  async function rename(topic, name) {
    topic.name = await actions.rename(topic, name);
    const bubble = bubbleOf(topic);
    bubble.setAttribute("aria-current", true);
    bubbles[topic.number].replaceWith(bubble);
    bubbles[topic.number] = bubble;
    fill(rows[topic.number], topicLabel(topic));
  }

  const overview = h(
    ".overview",
    {},
    h(
      "header",
      {},
      h("h1", {}, `${counted(topics.length, "topic")} in ${counted(atlas.size, atlas.noun)}`),
      filter,
    ),
    topicMap(bubbles, atlas.map_height, describeUnderPointer),
    caption,
    list,
    noMatch,
    atlas.trace && convergence(atlas.trace),
  );
  select(largestFirst[0].number);
  return { view: h(".explore", {}, overview, detail), select };
}

function convergence(trace) {
  const title = "Convergence: log joint a token, by sweep";
  const describe = (value) => value.toFixed(2);
  const chart = trace.sweeps.length > 1 && lineChart({ x: trace.sweeps, y: trace.values, title, describe });
  return h("section.convergence", {}, chart, h("p.byline", {}, trace.summary));
}
