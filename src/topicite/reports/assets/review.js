/**
 * A draft's suggestions, the sentence in hand, and what the author has decided.
 * It fires "select" when the sentence changes and "decide" when a verdict does.
 */
export class Review extends EventTarget {
  #suggestionsAt = new Map();
  #verdictsAt = new Map();

  /** `history` lists the steps taken, as `decide` notes them; it is all that needs saving. */
  constructor(results, history = []) {
    super();
    this.results = results;
    this.history = history;
    this.sentences = new Map(results.sentences.map((sentence) => [sentence.key, sentence]));
    this.cited = new Set(results.topics.flatMap((topic) => topic.cited.map((work) => work.id)));
    this.places = new Set(results.places.map((place) => place.sentence));
    this.selected = results.places[0]?.sentence;
    for (const group of [...results.places, ...results.topics]) this.offer(group.suggestions);
    this.#replay();
  }

  offer(suggestions) {
    for (const suggestion of suggestions) {
      const known = this.suggestionsAt(suggestion.sentence);
      if (known.some((other) => other.work.id === suggestion.work.id)) continue;
      this.#suggestionsAt.set(suggestion.sentence, [...known, suggestion]);
    }
  }

  suggestionsAt(key) {
    return this.#suggestionsAt.get(key) ?? [];
  }

  /** "accepted", "dismissed" or "open". */
  verdict(suggestion) {
    return this.#verdictsAt.get(suggestion.sentence)?.get(suggestion.work.id) ?? "open";
  }

  /** Less those that the author has since written into the sentence. */
  acceptedAt(key) {
    const isPending = (suggestion) => !this.sentences.get(key).cites.includes(suggestion.work.id);
    return this.suggestionsAt(key).filter((each) => this.verdict(each) === "accepted" && isPending(each));
  }

  get accepted() {
    return [...this.sentences.keys()].flatMap((key) => this.acceptedAt(key));
  }

  /** Accepted citations whose sentence is gone, each with its old text; less those since written in. */
  get stranded() {
    const latest = new Map();
    for (const { verdict, suggestions, text, timesCited, replaces } of this.history) {
      latest.delete(`${replaces} ${suggestions[0].work.id}`);
      for (const suggestion of suggestions.filter(({ sentence }) => !this.sentences.has(sentence)))
        latest.set(`${suggestion.sentence} ${suggestion.work.id}`, { verdict, suggestion, text, timesCited });
    }
    return [...latest.values()].filter(
      (step) => step.verdict === "accepted" && this.#timesCited(step.suggestion.work) <= step.timesCited,
    );
  }

  /** As a verdict, or "plain" for a sentence that was never marked. */
  stateOf(key) {
    if (this.acceptedAt(key).length) return "accepted";
    if (!this.places.has(key)) return "plain";
    return this.suggestionsAt(key).some((suggestion) => this.verdict(suggestion) === "open")
      ? "open"
      : "dismissed";
  }

  /** The keys of the sentences that are marked, in the draft's order. */
  get marked() {
    return [...this.sentences.keys()].filter((key) => this.stateOf(key) !== "plain");
  }

  /** Accepting a work that is stranded places it again; `replaces` tells from which sentence, if several. */
  decide(suggestions, verdict, replaces) {
    const [{ sentence, work }] = suggestions;
    const text = this.sentences.get(sentence)?.text;
    if (verdict === "accepted")
      replaces ??= this.stranded.find(({ suggestion }) => suggestion.work.id === work.id)?.suggestion.sentence;
    this.history.push({ verdict, suggestions, text, timesCited: this.#timesCited(work), replaces });
    this.#replay();
  }

  /** Take over the steps that were taken elsewhere. */
  adopt(history) {
    this.history = history;
    this.#replay();
  }

  undo() {
    const key = this.history.pop()?.suggestions[0].sentence;
    this.#replay();
    if (this.sentences.has(key) && key !== this.selected) this.select(key);
  }

  select(key) {
    this.selected = key;
    this.dispatchEvent(new Event("select"));
  }

  /** Move to the next (1) or the previous (-1) marked sentence, or to any; past an end, go round. */
  step(direction, anySentence = false) {
    const keys = [...this.sentences.keys()];
    if (direction < 0) keys.reverse();
    const after = keys.indexOf(this.selected) + 1;
    const onward = [...keys.slice(after), ...keys.slice(0, after)];
    const next = onward.find((key) => anySentence || this.stateOf(key) !== "plain");
    if (next) this.select(next);
  }

  #timesCited(work) {
    return this.results.sentences.filter(({ cites }) => cites.includes(work.id)).length;
  }

  #replay() {
    this.#verdictsAt.clear();
    for (const { verdict, suggestions } of this.history) {
      this.offer(suggestions);
      for (const { sentence, work } of suggestions) {
        if (!this.#verdictsAt.has(sentence)) this.#verdictsAt.set(sentence, new Map());
        this.#verdictsAt.get(sentence).set(work.id, verdict);
      }
    }
    this.dispatchEvent(new Event("decide"));
  }
}
