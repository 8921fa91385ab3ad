import { button, fill, h } from "/assets/dom.js";

/** A notice of the accepted citations whose sentences have changed. It stays until each is dealt with. */
export function strandedNotice(review) {
  const notice = h(".notice.stranded", { role: "status" });

  function move(suggestion) {
    const moved = { ...suggestion, sentence: review.selected, probability: null };
    review.decide([moved], "accepted", suggestion.sentence);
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
    notice.hidden = !stranded.length;
    fill(
      notice,
      "You accepted these for sentences that have since changed. Downloads leave them out until you place them.",
      h("ul", {}, stranded.map(item)),
    );
  }

  for (const event of ["decide", "select"]) review.addEventListener(event, show);
  show();
  return notice;
}
