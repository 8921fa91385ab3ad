import { bar, button, h } from "./dom.js";
import { lineChart } from "./line-chart.js";
import { wordBars } from "./word-bars.js";
import { percent } from "./wording.js";
import { workItem } from "./work-title.js";

const SCORE_LABELS = {
  npmi: "coherence (NPMI)",
  umass: "UMass",
  exclusivity: "exclusivity",
  stability: "stability",
};

export function topicDetail(topic, atlas, { openWork, rename }) {
  const scores = Object.entries(topic.scores).map(
    ([name, value]) => `${SCORE_LABELS[name] ?? name}\u00a0${scoreText(name, value)}`,
  );
  const share = (work) =>
    h("span.confidence", { title: "This topic's share of it" }, bar(work.share), percent(work.share));
  return [
    h("header", {}, h("span.number", {}, topic.number), nameOf(topic, rename)),
    h("p.byline", {}, [`${percent(topic.share)} of the ${atlas.whole}`, ...scores].join(" · ")),
    wordBars(topic.words),
    atlas.years.length > 1 &&
      lineChart({
        x: atlas.years,
        y: topic.by_year,
        title: "Share over the years",
        describe: percent,
        fromZero: true,
      }),
    topic.works.length > 0 &&
      h(
        "section",
        {},
        h("h3.label", {}, `Top ${atlas.noun}s`),
        h(
          "ol.works.with-shares",
          {},
          topic.works.map((work) =>
            workItem(work, openWork, share(work), work.snippet && h("p.snippet", {}, work.snippet)),
          ),
        ),
      ),
  ];
}

/** A coefficient is on the scale of the response, which may be tiny. */
function scoreText(name, value) {
  return name === "coefficient" && Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2);
}

function nameOf(topic, rename) {
  const heading = h("h2", {}, topic.name);
  if (!rename) return heading;
  const field = h("input", {
    "aria-label": "Name of the topic",
    maxlength: 100,
    placeholder: "Empty for its first words",
  });
  const start = button(".quiet.rename", "Rename", () => edit(true));
  const save = h("button.primary", {}, "Save");
  const form = h("form", { hidden: true, onsubmit: submit }, field, save);

  function edit(isEditing) {
    form.hidden = !isEditing;
    heading.hidden = start.hidden = isEditing;
    field.value = topic.name;
    (isEditing ? field : start).focus();
    if (isEditing) field.select();
  }

  async function submit(event) {
    event.preventDefault();
    save.disabled = true;
    await rename(topic, field.value);
    save.disabled = false;
    heading.textContent = topic.name;
    edit(false);
  }

  field.addEventListener("keydown", (event) => event.key === "Escape" && edit(false));
  return [heading, start, form];
}
