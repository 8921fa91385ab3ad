import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from tests.recommend.libraries import FIELDS, field_words, nickname
from topicite import Library, Query, Work
from topicite.corpus import weighting
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary
from topicite.recommend.lexicon import Lexicon
from topicite.recommend.signals.neighbours import Companions

TITLES = ["cats chase mice", "cats cats sleep", "dogs chase cats daily", "mice hide"]


@pytest.fixture(scope="module")
def pets():
    return Library.from_works(Work(str(number), title) for number, title in enumerate(TITLES))


def scores(library, model, text):
    return library.model(model).scores(library.encoder.rows([Query(text)]))[0]


def test_bm25_is_the_textbook_formula(pets):
    def weight(word, words):
        holders = sum(word in title.split() for title in TITLES)
        return (
            np.log(1 + (4 - holders + 0.5) / (holders + 0.5))
            * words.count(word)
            / (words.count(word) + 1.2 * (0.25 + 0.75 * len(words) / 3))
        )

    assert scores(pets, "bm25", "cats hide") == pytest.approx(
        [weight("cats", title.split()) + weight("hide", title.split()) for title in TITLES]
    )


def test_the_language_model_is_the_smoothed_query_likelihood(pets):
    everything = " ".join(TITLES).split()

    def log_ratio(word, words):
        overall = everything.count(word) / len(everything)
        return np.log((words.count(word) + 200 * overall) / (len(words) + 200) / overall)

    expected = [log_ratio("cats", title.split()) + log_ratio("hide", title.split()) for title in TITLES]
    assert scores(pets, "lm", "cats hide") == pytest.approx(expected, abs=1e-6)


def test_tf_idf_agrees_with_scikit_learn():
    counts = sparse.csr_array(np.random.default_rng(0).poisson(1.0, (9, 12)))
    theirs = TfidfTransformer(sublinear_tf=True).fit_transform(counts).toarray()
    assert weighting.tf_idf(counts, weighting.inverse_frequencies(counts)).toarray() == pytest.approx(
        theirs, abs=1e-6
    )


def test_phrases_are_repeated_pairs_within_one_text():
    texts = ["topic models of text", "a Topic-Model", "models topic", "text"]
    lexicon, counts = Lexicon.learn(texts, Vocabulary.learn(texts, Tokenizer())[0])
    assert counts.phrases.toarray().tolist() == [[1], [1], [0], [0]]
    asked = lexicon.count(["topic modelling", "topic unknown model", ""])
    assert asked.phrases.toarray().tolist() == [[1], [0], [0]]
    assert asked.strangers.tolist() == [0, 1, 0]


def test_companions_agree_with_the_full_table():
    members = (np.random.default_rng(0).random((8, 6)) < 0.5).astype(np.float32)
    seeds, groups = np.array([[1, 0.5, 0, 0, 0, 0]], np.float32), members.sum(axis=0)
    expected = seeds / (groups + 2) @ (members.T @ members - np.diag(groups)) * (groups + 2) ** -0.3
    assert Companions(sparse.csr_array(members)).of(sparse.csr_array(seeds)) == pytest.approx(
        np.sqrt(expected / expected.max()), abs=1e-5
    )


@pytest.mark.parametrize("model", ["best", "rbm-cs", "lda", "lm", "bm25"])
def test_each_model_finds_the_querys_field(linked_library, model):
    hits = linked_library.search(" ".join(field_words(2)[:20]), model=model, top=5)
    assert [int(hit.work.id[1:]) % FIELDS for hit in hits] == [2] * 5


def test_a_work_is_found_by_what_others_call_it(linked_library):
    assert linked_library.search(f"as in {nickname(7)}", kind="sentence")[0].work.id == "w7"


def test_what_the_draft_cites_lifts_its_companions():
    books = [Work(name, "A study of birds") for name in ("a", "b", "c", "d")]
    papers = [
        Work(f"{pair}{copy}", "Notes", references=list(pair), citable=False)
        for pair in ("ab", "cd")
        for copy in "12"
    ]
    library = Library.from_works(books + papers)
    for cited, companion, stranger in ["abd", "cdb"]:
        ids = [hit.work.id for hit in library.search_many([Query("study of birds", cited=[cited])])[0]]
        assert ids.index(companion) < ids.index(stranger)
