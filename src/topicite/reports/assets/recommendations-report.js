import { byTopicView } from "./by-topic-view.js";
import { fill, h } from "./dom.js";
import { Review } from "./review.js";
import { masthead, tabs } from "./tabs.js";
import { counted } from "./wording.js";
import { writeView } from "./write-view.js";

export function showReport(results) {
  const review = new Review(results);
  const { nav, panels, show } = tabs({ write: "In the draft", topics: "By topic" });

  function openSentence(key) {
    show("write");
    review.select(key);
  }

  fill(panels.write, writeView(review, {}));
  fill(panels.topics, byTopicView(review, { openSentence }));
  const about = h("span.about", {}, `${results.name} · ${counted(results.places.length, "marked sentence")}`);
  document.body.prepend(masthead(nav, about), h("main", {}, Object.values(panels)));
  show("write");
}
