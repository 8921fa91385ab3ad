import { svg } from "./dom.js";
import { percent } from "./wording.js";

const MAP_UNITS = 600;
const LETTER_WIDTH = 0.6;
const FEWEST_LETTERS = 6; // of a word that is cut short
const [SMALLEST_TYPE, LARGEST_TYPE] = [9, 15];

/** A circle a topic: its area is the topic's share, and alike topics lie close. The list is its keyboard twin. */
export function topicBubble(topic, onclick) {
  const [x, y, radius] = [topic.x, topic.y, topic.radius].map((value) => value * MAP_UNITS);
  const lines = [String(topic.number), ...wordsThatFit(topic.name, radius)];
  const size = Math.min(typeSizeFor(lines, radius), 9 + radius / 11, LARGEST_TYPE);
  const line = (text, place) =>
    svg(place ? "text" : "text.numeral", { x, y: y + 1.15 * size * (place + 0.75 - lines.length / 2) }, text);
  return svg(
    "g.bubble",
    { onclick, "font-size": size },
    svg("title", {}, `${topic.number}. ${topic.name} (${percent(topic.share)})`),
    svg("circle", { cx: x, cy: y, r: radius }),
    size > SMALLEST_TYPE - 2 && lines.map(line),
  );
}

function wordsThatFit(name, radius) {
  const words = name.split(/,? /).slice(0, 3);
  const isLegible = () => typeSizeFor(["0", ...words], radius) >= SMALLEST_TYPE + 1.5 * (words.length - 1);
  while (words.length > 1 && !isLegible()) words.pop();
  const letters = [...words[0]];
  for (let kept = letters.length - 2; kept >= FEWEST_LETTERS && !isLegible(); kept--)
    words[0] = `${letters.slice(0, kept).join("")}…`;
  return isLegible() ? words : [];
}

/** The largest type at which the corners of every line are inside the circle. */
function typeSizeFor(lines, radius) {
  const reach = (text, place) =>
    Math.hypot((LETTER_WIDTH * text.length) / 2, 1.15 * Math.abs(place + 0.5 - lines.length / 2) + 0.45);
  return (0.97 * radius) / Math.max(...lines.map(reach));
}

export function topicMap(bubbles, height, onPoint) {
  const viewBox = `0 0 ${MAP_UNITS} ${height * MAP_UNITS}`;
  const pointer = {
    onpointerover: (event) => onPoint(event.target.closest(".bubble")),
    onpointerleave: () => onPoint(),
  };
  return svg(
    "svg.map",
    { viewBox, role: "img", "aria-label": "Map of the topics, which are also listed below", ...pointer },
    bubbles,
  );
}
