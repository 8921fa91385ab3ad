import { button, fill, h } from "/assets/dom.js";
import { toastError } from "/assets/toast.js";
import { topicLabel } from "/assets/topic-label.js";
import { doiLink, workItem } from "/assets/work-title.js";
import { api } from "./api.js";

/** A dialog with one work: what it says, what it cites, and who cites it in which words. */
export function workDrawer(openTopic) {
  const dialog = h("dialog.drawer", {
    "aria-labelledby": "work-title",
    onclick: (event) => event.target === dialog && dialog.close(),
  });
  let trail = [];
  document.body.append(dialog);

  async function openWork(id) {
    try {
      const details = await api(`work?${new URLSearchParams({ id })}`);
      trail = dialog.open ? [...trail, details] : [details];
      show();
    } catch (error) {
      dialog.close();
      toastError(error);
    }
  }

  function show() {
    const back = button(".quiet", "← Back", () => trail.pop() && show(), { hidden: trail.length < 2 });
    const close = button(".quiet.close", "Close", () => dialog.close());
    const toTopic = (number) => {
      dialog.close();
      openTopic(number);
    };
    const body = h(
      "div",
      { tabindex: -1 },
      h("header", {}, back, close),
      workDetails(trail.at(-1), openWork, toTopic),
    );
    fill(dialog, body);
    if (!dialog.open) dialog.showModal();
    body.focus();
  }

  return openWork;
}

function workDetails(
  { work, authors, abstract, bibtex, topics, references, cited_by: citers, citations },
  openWork,
  openTopic,
) {
  const quotes = (citer) => citer.sentences.map((sentence) => h("blockquote", {}, sentence));
  const part = (title, ...content) => h("section", {}, h("h3.label", {}, title), content);
  const listed = (items, ifNone) => (items.length ? h("ul.works", {}, items) : h("p.byline", {}, ifNone));
  return [
    h("h2", { id: "work-title" }, work.title || work.id),
    h("p", {}, authors.join("; ")),
    h(
      "p.byline",
      {},
      work.retracted && h("span.badge.danger", {}, "Retracted"),
      [work.year, work.venue, work.id].filter(Boolean).join(" · "),
      work.doi && [" · ", doiLink(work.doi, `doi:${work.doi}`)],
    ),
    !work.in_library && h("p.byline", {}, "Known only from the references of other works."),
    abstract && h("p.abstract", {}, abstract),
    h("details", {}, h("summary.byline", {}, "BibTeX"), h("pre", {}, bibtex)),
    topics.length > 0 &&
      part(
        "Topics",
        topics.map((topic) => button(".row", topicLabel(topic), () => openTopic(topic.number))),
      ),
    part(
      `Cited by (${citations > citers.length ? `${citers.length} of ` : ""}${citations})`,
      listed(
        citers.map((citer) => workItem(citer.work, openWork, quotes(citer))),
        "Nothing in the library cites it.",
      ),
    ),
    part(
      `References (${references.length})`,
      listed(
        references.map((cited) => workItem(cited, openWork)),
        "Its references are not known.",
      ),
    ),
  ];
}
