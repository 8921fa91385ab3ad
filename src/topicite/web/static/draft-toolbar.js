import { button, h } from "/assets/dom.js";
import { toast, toastError } from "/assets/toast.js";
import { download } from "./files.js";

export function draftToolbar(session, { close, edit }) {
  const { review } = session;
  const { name, format } = review.results;
  const tally = h("span.byline", {});
  const undo = button(".quiet", "Undo", () => review.undo(), { "aria-keyshortcuts": "U" });
  const bibtex = button("", "New BibTeX", () => save("bibtex"), {
    title: "The accepted works that the draft's bibliography lacks",
  });
  const patched = button(".primary", "Download draft", () => save("patch"), {
    title:
      format === "word"
        ? "A copy with a comment for each accepted work"
        : "A copy with the accepted citations",
    hidden: format === "pdf",
  });

  async function save(form) {
    try {
      const response = await session.accepted(form);
      if (response.status === 204)
        toast(`The ${form === "bibtex" ? "bibliography" : "draft"} already has every accepted work.`);
      else await download(response);
    } catch (error) {
      toastError(error);
    }
  }

  function update() {
    const open = review.marked.filter((key) => review.stateOf(key) === "open").length;
    const stranded = review.stranded.length ? ` · ${review.stranded.length} to place again` : "";
    tally.textContent = `${open} to review · ${review.accepted.length} accepted${stranded}`;
    undo.disabled = !review.history.length;
    bibtex.disabled = patched.disabled = !review.accepted.length;
  }

  review.addEventListener("decide", update);
  update();
  const isPasted = "text" in session.source;
  const live =
    session.source.served && h("span.badge.live", { title: "Read again whenever you save it" }, "Live");
  return h(
    ".toolbar",
    {},
    h(
      ".draft-name",
      {},
      h("strong", {}, isPasted ? "Pasted text" : name),
      live,
      isPasted && button(".link.accented", "Edit", edit),
      tally,
    ),
    h(".buttons", {}, undo, bibtex, patched, button(".quiet", "Close", close)),
  );
}
