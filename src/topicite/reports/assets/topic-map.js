import { svg } from "./dom.js";
import { percent } from "./wording.js";

const MAP_UNITS = 600;
const LETTER_WIDTH = 6.6;

/** A circle a topic: its area is the topic's share, and alike topics lie close. The list is its keyboard twin. */
export function topicBubble(topic, onclick) {
  const [x, y, radius] = [topic.x, topic.y, topic.radius].map((value) => value * MAP_UNITS);
  const words = topic.name.split(/,? /).slice(0, radius > 50 ? 3 : radius > 34 ? 2 : 1);
  const room = Math.floor((1.8 * radius) / LETTER_WIDTH);
  const lines = room < 7 ? [] : words.map((word) => (word.length > room ? `${word.slice(0, room - 1)}…` : word));
  const lineAt = (place) => ({ x, y: y + 4 + 14 * (place - lines.length / 2) });
  return svg(
    "g.bubble",
    { onclick },
    svg("title", {}, `${topic.number}. ${topic.name} (${percent(topic.share)})`),
    svg("circle", { cx: x, cy: y, r: radius }),
    radius > 8 && svg("text.numeral", lineAt(0), topic.number),
    lines.map((line, place) => svg("text", lineAt(place + 1), line)),
  );
}

export function topicMap(bubbles, height) {
  const viewBox = `0 0 ${MAP_UNITS} ${height * MAP_UNITS}`;
  return svg("svg.map", { viewBox, role: "img", "aria-label": "Map of the topics, which are also listed below" }, bubbles);
}
