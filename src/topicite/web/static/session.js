import { Review } from "/assets/review.js";
import { toast, toastError } from "/assets/toast.js";
import { api, request } from "./api.js";
import { recall, remember } from "./saved.js";

const otherTabs = new BroadcastChannel("decisions");

/** One draft on the page. `source` is what the API takes: a text, files, or the draft being served. */
export class Session {
  #historyKey;

  static async open(source, previous) {
    const session = new Session(source);
    const results = await session.#send();
    session.review = new Review(results, await recall(session.#historyKey));
    if (previous) session.#takeOver(previous.review);
    return session;
  }

  constructor(source) {
    this.source = source;
    this.#historyKey = `decisions on ${source.name}`;
  }

  /** Save each decision, and follow those of other tabs, so that no tab saves over another's. */
  keepDecisions() {
    const { review } = this;
    let isFromElsewhere = false;
    review.addEventListener("decide", () => isFromElsewhere || this.#save(review.history).catch(toastError));
    otherTabs.onmessage = ({ data: { key, history } }) => {
      if (key !== this.#historyKey) return;
      isFromElsewhere = true;
      review.adopt(history);
      isFromElsewhere = false;
    };
  }

  forget() {
    return this.#save([]);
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

  #save(history) {
    otherTabs.postMessage({ key: this.#historyKey, history });
    return remember(this.#historyKey, history);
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
    toast(`Read ${review.results.name} again.`);
  }
}
