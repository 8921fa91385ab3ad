import { h } from "./dom.js";
import { percent } from "./wording.js";

export function topicLabel(topic) {
  return [
    h("span.number", {}, topic.number),
    h("span.name", {}, topic.name),
    h("span.value", {}, percent(topic.share)),
  ];
}
