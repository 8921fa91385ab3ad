import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from topicite import Library, TopiciteError, Work, example, storage
from topicite.recommend import MODELS, jobs, selection
from topicite.recommend.placement import Fit
from topicite.recommend.query_files import query_of

GIBBS = (
    "The topic model is fitted by collapsed Gibbs sampling, which redraws the topic of one token at a time"
)
BAKING = """Sourdough is a bread that has been widely made with a culture of wild yeast and bacteria.
Earlier studies have shown that a long, cool rise gives a more open crumb and a darker crust.
We bake each loaf in a covered iron pot, and measure its volume after it has cooled on a rack.
The model of the oven and the distribution of heat are known to matter as much as the flour."""


def offered(recommendations):
    return [(found.work.id, found.sentence.line, found.probability) for found in recommendations.suggestions]


def test_the_example_gets_its_obvious_references_at_their_sentences(example_library):
    result = example_library.recommend(example.DRAFT)
    sentence_of = {found.work.id: found.sentence.text for found in result.suggestions}
    assert "contrastive divergence" in sentence_of["hinton2002training"]
    assert "BM25" in sentence_of["robertson2009probabilistic"]
    assert not any("spring" in place.sentence.text for place in result.places)
    assert len(sentence_of) == len(result.suggestions)
    assert sum(bool(topic.suggestions) for topic in result.topics) >= 3


def test_every_reason_can_be_checked(example_library):
    found = [
        suggestion
        for place in example_library.recommend(example.DRAFT).places
        for suggestion in place.suggestions
    ]
    assert {"passage", "citing sentence"} <= {suggestion.reason.kind for suggestion in found}
    for suggestion in found:
        work, reason = suggestion.work, suggestion.reason
        if reason.kind == "passage":
            assert reason.quote in " ".join([work.abstract, "; ".join(work.labels), "; ".join(work.authors)])
            assert all(
                word in suggestion.sentence.text.lower() for word in reason.summary.split(": ")[1].split(", ")
            )
        elif reason.kind == "citing sentence":
            contexts = example_library.work(reason.works[0]).contexts
            assert any(text == reason.quote and work.id in cites for text, cites in contexts)
        elif reason.kind == "similar papers":
            assert all(work.id in example_library.work(paper).references for paper in reason.works)


def test_a_cited_work_is_not_offered_in_that_paragraph_but_may_be_elsewhere(example_library):
    draft = f"{GIBBS} [@Griffiths2004Finding]. {GIBBS}.\n\nAs is known, {GIBBS}."
    places = example_library.recommend(draft).places
    lines = [
        place.sentence.line
        for place in places
        for found in place.suggestions
        if found.work.id == "griffiths2004finding"
    ]
    assert lines == [3]


def test_a_draft_from_another_field_gets_nothing(example_library):
    result = example_library.recommend(BAKING)
    assert not result.places
    assert not result.suggestions


def test_a_retracted_work_is_not_suggested_and_citing_it_is_warned_of(example_library):
    library = Library.from_works(
        replace(work, retracted=work.id == "hinton2002training") for work in example_library.works
    )
    assert "hinton2002training" not in [key for key, _, _ in offered(library.recommend(example.DRAFT))]
    warnings = library.recommend("This is known [@hinton2002training; @nobody].").warnings
    assert warnings == [
        "The draft cites keys that the library lacks: nobody.",
        "The draft cites retracted works: hinton2002training.",
    ]


@pytest.mark.parametrize("model", MODELS)
def test_every_model_works_on_a_bibliography_without_links(model):
    library = Library.open(example.SOURCES[0])
    assert len(library.recommend(example.DRAFT, model=model, top=4).suggestions) == 4


def test_title_only_entries_are_not_buried(example_library):
    works = [
        replace(work, abstract="") if row % 2 else work
        for row, work in enumerate(example_library.works)
        if work.citable
    ]
    library, bare = Library.from_works(works), [work for work in works if not work.abstract]
    firsts = [
        library.search(f"We follow {work.title.lower()} in our model", kind="sentence")[0].work
        for work in bare
    ]
    assert sum(first == work for first, work in zip(firsts, bare, strict=True)) >= 0.9 * len(bare)


def test_a_reference_without_a_title_is_found_by_its_citers_not_by_its_journal():
    bare = Work(
        "bare",
        "Author A, 2021, J CLEAN PROD",
        in_library=False,
        extra={"reference": "Author A, 2021, J CLEAN PROD"},
    )
    citer = Work("citer", "Circular packaging", references=["bare"])
    library = Library.from_works(
        [bare, citer, Work("data", "Clean data tables"), Work("other", "Zebra stripes")]
    )
    assert "prod" not in library.topics.vocabulary.words
    assert [hit.work.id for hit in library.search("circular packaging", top=2)] == ["citer", "bare"]
    assert library.topics.mixtures[0] == pytest.approx(library.topics.mixtures[1])


def test_the_list_covers_topics_instead_of_repeating_one():
    fits = [Fit(work, work, 0, worth) for work, worth in enumerate([0.5, 0.49, 0.48, 0.4])]
    assert [fit.work for fit in selection.covering(fits, {0: 0, 1: 0, 2: 0, 3: 1}, top=3)] == [0, 1, 3]


@pytest.mark.parametrize(
    "titles",
    [["Gibbs sampling"], ["Gibbs sampling", "The"], ["2001", "Gibbs 2002"], ["吉布斯采样方法", "主题模型"]],
)
def test_tiny_libraries_answer(titles):
    library = Library.from_works(Work(str(number), title) for number, title in enumerate(titles))
    assert library.search(titles[0])[0].work.title == titles[0]
    assert library.search("unrelated zebras") == library.suggest("unrelated zebras") == []
    assert library.recommend("").suggestions == library.recommend("Unrelated zebras graze.").suggestions == []


@pytest.mark.parametrize(
    ("works", "message"),
    [
        ([], "no work"),
        ([Work("a")], "no work"),
        ([Work("a", "the of")], "No work has"),
        ([Work("a", "x"), Work("a", "y")], "same id"),
    ],
)
def test_unusable_works_are_named(works, message):
    with pytest.raises(TopiciteError, match=message):
        Library.from_works(works)


def test_a_saved_library_and_one_built_on_one_core_answer_the_same(linked_library, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_AT_ONCE", 1)
    Library.from_works(linked_library.works).save(tmp_path / "library")
    loaded, text = Library.load(tmp_path / "library"), linked_library.works[9].abstract
    assert list(loaded.works) == linked_library.works
    assert loaded.search(text) == linked_library.search(text)
    assert loaded.suggest(text) == linked_library.suggest(text)


def test_named_topics_outlast_a_change_of_options(example_library):
    first = Library.from_works(example_library.works)
    first.topics.rename(2, "Retrieval")
    second = Library.from_works(first.works, seed=5, previous=first)
    assert (second.topics.name(2), second.topics.words(2)) == ("Retrieval", first.topics.words(2))


def test_a_file_that_only_claims_to_be_a_library_is_refused(tmp_path):
    storage.save(tmp_path / "library", Library.kind, {"works": []})
    with pytest.raises(TopiciteError, match="damaged"):
        Library.load(tmp_path / "library")


def test_threads_get_the_same_answers(example_library):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: offered(example_library.recommend(example.DRAFT)), range(8)))
    assert answers == [offered(example_library.recommend(example.DRAFT))] * 8


def test_sources_are_cached_until_they_change_and_topic_names_stay(tmp_path):
    shutil.copy(example.SOURCES[0], tmp_path)
    first = Library.open(tmp_path)
    first.topics.rename(1, "Sampling")
    first.save(first.path)
    built = first.path.stat().st_mtime_ns
    assert Library.open(tmp_path).path.stat().st_mtime_ns == built
    (tmp_path / "more.bib").write_text("@book{zebra, title={Zebra stripes}}")
    assert Library.open(tmp_path).work("zebra").title == "Zebra stripes"
    before = (tmp_path / "more.bib").stat()
    (tmp_path / "more.bib").write_text("@book{zebra, title={Tiger stripes}}")
    os.utime(tmp_path / "more.bib", ns=(before.st_atime_ns, before.st_mtime_ns + 1))
    changed = Library.open(tmp_path)
    assert changed.work("zebra").title == "Tiger stripes"
    assert (changed.topics.name(1), changed.topics.words(1)) == ("Sampling", first.topics.words(1))
    changed.path.write_bytes(changed.path.read_bytes()[:5000])
    assert Library.open(tmp_path).work("zebra")


def test_the_cache_notices_files_that_were_missing_and_a_new_release(tmp_path, monkeypatch):
    (tmp_path / "refs.bib").write_text("@book{zebra, title={Zebra stripes}, file={zebra.pdf}}")
    (tmp_path / "mine.tex").write_text(r"\documentclass{article} Horses are plain. \input{more}")
    sources = [tmp_path / "refs.bib", tmp_path / "mine.tex"]
    assert not Library.open(sources).cited_by("zebra")
    (tmp_path / "more.tex").write_text(r"Stripes keep flies away \cite{zebra}.")
    assert Library.open(sources).cited_by("zebra")
    (tmp_path / "zebra.pdf").write_text("%PDF-1.4, cut short")
    assert any("zebra.pdf" in problem.file for problem in Library.open(sources).summary.problems)

    built = Library.open(sources).path.read_bytes()
    monkeypatch.setattr("topicite.recommend.library.version", lambda _: "99")
    assert Library.open(sources).path.read_bytes() != built


def test_a_long_text_without_spaces_is_asked_as_a_paper():
    assert [query_of("主题模型的吉布斯采样。" * times).kind for times in (1, 20)] == ["sentence", "paper"]


def test_a_negative_seed_is_refused():
    with pytest.raises(TopiciteError, match="seed must be"):
        Library.from_works([Work("a", "Zebra stripes")], seed=-1)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_cached_libraries_are_private_in_a_folder_that_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("TOPICITE_CACHE", str(tmp_path))
    assert Library.open(example.SOURCES[0]).path.parent.stat().st_mode & 0o077 == 0


def test_no_model_suggests_works_for_a_draft_of_unknown_words(example_library):
    assert not example_library.recommend("Qqq zzz xxx.", model="lda").suggestions


def test_a_chinese_reason_quotes_one_sentence():
    library = Library.from_works([Work("a", "综述", "本文介绍主题模型。然后讨论吉布斯采样。最后给出实验。")])
    assert library.suggest("使用吉布斯采样。")[0].reason.quote == "然后讨论吉布斯采样。"
