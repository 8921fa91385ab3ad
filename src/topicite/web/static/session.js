import { Review } from "/assets/review.js";
import { toast, toastError } from "/assets/toast.js";
import { counted } from "/assets/wording.js";
import { api, request } from "./api.js";
import { recall, remember } from "./saved.js";

/** One draft on the page. `source` is what the API takes: a text, files, or the draft being served. */
export class Session {
  static async open(source, previous) {
    const session = new Session(source);
    const results = await session.#send();
    const historyKey = `decisions on ${source.name}`;
    const review = (session.review = new Review(results, await recall(historyKey)));
    review.addEventListener("decide", () => remember(historyKey, review.history).catch(toastError));
    session.forget = () => remember(historyKey, []);
    if (previous) session.#takeOver(previous.review);
    return session;
  }

  constructor(source) {
    this.source = source;
  }

  async suggest(sentence, top) {
    return (await this.#ask("suggest", { text: sentence.text, sentence: sentence.key, top })).json();
  }

  /** The response that holds the patched draft ("patch") or the new BibTeX entries ("bibtex"). */
  accepted(form) {
    const accepted = this.review.accepted.map(({ sentence, work, reason, probability }) => ({
      sentence,
      work: work.id,
      reason: reason.summary,
      probability,
    }));
    return this.#ask(form, { accepted });
  }

  async #send() {
    const answer = await api("recommend", { body: this.source });
    this.id = answer.draft;
    return answer.review;
  }

  async #ask(path, body) {
    const ask = () => request(path, { body: { draft: this.id, ...body } });
    return ask().catch(async (error) => {
      if (error.status !== 410) throw error;
      await this.#send(); // the server has been restarted, or has seen many drafts since
      return ask();
    });
  }

  #takeOver(old) {
    const { review } = this;
    if (review.sentences.has(old.selected)) review.selected = old.selected;
    const lost = old.accepted.filter(({ sentence }) => !review.sentences.has(sentence)).length;
    const note = lost
      ? ` The sentence of ${counted(lost, "accepted citation")} has changed: look at it again.`
      : "";
    toast(`Read ${review.results.name} again.${note}`);
  }
}
