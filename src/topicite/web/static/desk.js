import { byTopicView } from "/assets/by-topic-view.js";
import { button, emptyState, fill, h } from "/assets/dom.js";
import { toastError } from "/assets/toast.js";
import { counted } from "/assets/wording.js";
import { writeView } from "/assets/write-view.js";
import { api, pause } from "./api.js";
import { draftOpener } from "./draft-opener.js";
import { draftToolbar } from "./draft-toolbar.js";
import { recall, remember } from "./saved.js";
import { Session } from "./session.js";
import { strandedNotice } from "./stranded.js";

const WATCH_MILLISECONDS = 700;

/** Fills the Write and By topic panels with the draft in hand, or with the way to open one. */
export class Desk {
  #session;
  #latest = 0;

  constructor({ panels, show }, actions, served) {
    Object.assign(this, { panels, show, actions, served });
    this.servedSource = served && { served: true, name: served.path };
    this.progress = h("p.working", { role: "status", hidden: true }, "Reading the draft…");
    this.problem = h("p.notice.failure", { role: "alert", hidden: true });
  }

  async start() {
    // A draft on the command line comes first, unless the page has moved on from it in this very run.
    const saved = await recall("draft");
    const isCurrent = this.served ? saved?.run === this.served.run : !saved?.source?.served;
    const source = isCurrent ? saved?.source : this.servedSource;
    this.#showOpener();
    if (source) await this.open(source);
    if (this.served) this.#watch();
  }

  /** If it cannot be read, the draft in hand stays. */
  async open(pendingSource, previous) {
    const ticket = ++this.#latest;
    this.progress.hidden = Boolean(previous);
    document.body.classList.add("reading");
    try {
      const source = await pendingSource;
      const session = await Session.open(source, previous);
      if (ticket !== this.#latest) return;
      await remember("draft", { source, run: this.served?.run });
      this.problem.hidden = true;
      this.#showDraft(session);
    } catch (error) {
      Object.assign(this.problem, { hidden: false, textContent: error.message });
    } finally {
      if (ticket === this.#latest) this.progress.hidden = true;
      document.body.classList.remove("reading");
    }
  }

  /** A topic has a new name. */
  rename(number, name) {
    const topic = this.#session?.review.results.topics.find((each) => each.number === number);
    if (!topic) return;
    topic.name = name;
    this.#showTopics();
  }

  #showOpener(pasted) {
    this.#session = undefined;
    fill(
      this.panels.write,
      this.progress,
      this.problem,
      draftOpener((source) => this.open(source), this.servedSource, pasted),
    );
    const open = button(".primary", "Open a draft", () => this.show("write"));
    fill(
      this.panels.topics,
      emptyState(
        "No draft is open",
        "Its topics will be here, each with the references that it needs.",
        open,
      ),
    );
  }

  #showDraft(session) {
    const scrolled = this.#session?.source === session.source ? scrollY : 0;
    this.#session = session;
    session.keepDecisions();
    const actions = { ...this.actions, canDecide: true, suggest: (...asked) => session.suggest(...asked) };
    const notices = [this.progress, this.problem, strandedNotice(session.review)];
    fill(this.panels.write, this.#toolbar(), notices, writeView(session.review, actions));
    this.#showTopics();
    scrollTo(0, scrolled);
  }

  #showTopics() {
    const { review } = this.#session;
    const openSentence = (key) => {
      this.show("write");
      review.select(key);
    };
    fill(
      this.panels.topics,
      this.#toolbar(),
      byTopicView(review, { ...this.actions, canDecide: true, openSentence }),
    );
  }

  #toolbar() {
    return draftToolbar(this.#session, {
      close: () => this.#close().catch(toastError),
      edit: () => {
        this.#showOpener(this.#session.source.text);
        this.show("write");
      },
    });
  }

  async #close() {
    const { accepted, stranded } = this.#session.review;
    const length = accepted.length + stranded.length;
    if (length && !confirm(`Close this draft and forget ${counted(length, "accepted citation")}?`)) return;
    await Promise.all([this.#session.forget(), remember("draft", { run: this.served?.run })]);
    this.problem.hidden = true;
    this.#showOpener();
    this.show("write");
  }

  async #watch() {
    for (let { version, run } = this.served; ; await pause(WATCH_MILLISECONDS)) {
      if (document.hidden) continue;
      const { served } = await api("status").catch(() => ({}));
      document.body.classList.toggle("offline", served?.path !== this.served.path);
      if (served?.path !== this.served.path || (served.version === version && served.run === run)) continue;
      ({ version, run } = served);
      if (this.#session?.source.served) await this.open(this.#session.source, this.#session);
      else if (!this.#session && !this.problem.hidden) await this.open(this.servedSource);
    }
  }
}
