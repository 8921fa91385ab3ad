import { button, h } from "./dom.js";
import { byline } from "./wording.js";

/** Opens the work on the page; a report has no library behind it, and links to the DOI instead. */
export function workTitle(work, openWork) {
  const title = work.title || work.id;
  if (openWork) return button(".link.work-title", title, () => openWork(work.id));
  return work.doi ? doiLink(work.doi, title, ".work-title") : h("span.work-title", {}, title);
}

export function doiLink(doi, label, selector = "") {
  const href = `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;
  return h(`a${selector}`, { href, target: "_blank", rel: "noreferrer" }, label);
}

export function workByline(work, badge) {
  return h("p.byline", {}, work.retracted && h("span.badge.danger", {}, "Retracted"), badge, byline(work));
}

export function workItem(work, openWork, ...more) {
  return h("li", {}, workTitle(work, openWork), workByline(work), more);
}
