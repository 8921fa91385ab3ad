import { button, fill, h } from "/assets/dom.js";
import { counted } from "/assets/wording.js";

/** A notice of the accepted citations whose sentences have changed. It stays until each is dealt with. */
export function strandedNotice(review) {
  const notice = h(".notice.stranded", { role: "status" });

  function move(suggestion) {
    review.decide([suggestion], "open");
    review.decide([{ ...suggestion, sentence: review.selected, probability: null }], "accepted");
  }

  const item = ({ suggestion, text }) =>
    h(
      "li",
      {},
      h("strong", {}, suggestion.work.title || suggestion.work.id),
      text && h("blockquote", {}, text),
      button(".link.accented", "Cite at the selected sentence", () => move(suggestion), {
        disabled: !review.selected,
      }),
      " · ",
      button(".link.accented", "Forget", () => review.decide([suggestion], "open")),
    );

  function show() {
    const { stranded } = review;
    const count = counted(stranded.length, "accepted citation");
    notice.hidden = !stranded.length;
    fill(
      notice,
      `The sentence of ${count} has changed. Until you place it again, downloads leave it out.`,
      h("ul", {}, stranded.map(item)),
    );
  }

  for (const event of ["decide", "select"]) review.addEventListener(event, show);
  show();
  return notice;
}
