import { h } from "./dom.js";
import { exploreView } from "./explore-view.js";
import { masthead } from "./tabs.js";

export function showReport(atlas) {
  document.body.prepend(masthead(h("span.about", {}, atlas.name)), h("main", {}, exploreView(atlas).view));
}
