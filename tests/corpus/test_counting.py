import numpy as np
import pytest
from scipy import sparse

from topicite.corpus.collection import Collection
from topicite.corpus.counting import Counting, count_known_words
from topicite.errors import InputError

TEXTS = Collection.of(["cats dogs fish", "cat dog dog dog", "cat birds", ""])


@pytest.mark.parametrize(
    ("counting", "words"),
    [
        (Counting(), ["birds", "cat", "dog", "fish"]),
        (Counting(min_documents=2), ["cat", "dog"]),
        (Counting(max_share=0.5), ["birds", "dog", "fish"]),
        (Counting(max_words=1), ["dog"]),
        (Counting(stop_words=["Cats", "bird"]), ["dog", "fish"]),
        (Counting(stem=False, min_documents=2), ["cat"]),
    ],
)
def test_which_words_count(counting, words):
    vocabulary, counts = counting.learn(TEXTS)
    assert vocabulary.words == words
    assert counts.shape == (4, len(words))


def test_no_word_left_names_the_limits():
    with pytest.raises(InputError, match=r"at least 9 and at most 0\.1% of"):
        Counting(min_documents=9, max_share=0.001).learn(TEXTS)


def test_tokens_are_taken_as_they_are():
    vocabulary, counts = Counting().learn(Collection.of([["New_York", "the", "the"], []]))
    assert (vocabulary.words, counts.toarray().tolist()) == (["New_York", "the"], [[1, 2], [0, 0]])
    assert count_known_words(Collection.of(["New_York: The New_York"]), vocabulary).toarray().tolist() == [
        [1, 1]
    ]


def test_tokens_meet_a_vocabulary_of_stems():
    vocabulary, _ = Counting().learn(TEXTS)
    counts = count_known_words(Collection.of([["Dogs", "dog", "unseen", "bird"]]), vocabulary)
    assert counts.toarray().tolist() == [[1, 0, 2, 0]]


def test_columns_of_the_same_word_are_added():
    counts, words = Collection.of(sparse.csr_matrix([[1, 2, 3]]), words=["a", "b", "a"]).content
    assert (counts.toarray().tolist(), words) == ([[4, 2]], ["a", "b"])


@pytest.mark.parametrize(
    ("documents", "settings", "message"),
    [
        ("corpus.txt", {}, "list of texts, or a Path"),
        (["text", None], {}, "Document 1 is None"),
        (["text", ["word"]], {}, "one form"),
        ([[1, 2]], {}, "Document 0"),
        (["text"], {"names": ["a", "b"]}, "2 names for 1"),
        (np.ones((2, 3)), {"words": ["a"]}, "one a column"),
        *[(np.array([[value]]), {}, "whole counts") for value in (-1, 0.5, np.nan, np.inf)],
    ],
)
def test_bad_documents(documents, settings, message):
    with pytest.raises(InputError, match=message):
        Collection.of(documents, **settings)


@pytest.mark.parametrize("make", [lambda: "cats bird", lambda: iter(["cats", "bird"])])
def test_stop_words_as_one_text_or_an_iterator_serve_every_fit(make):
    counting = Counting(stop_words=make())
    assert [counting.learn(TEXTS)[0].words for _ in range(2)] == [["dog", "fish"]] * 2


@pytest.mark.parametrize(("name", "value"), [("max_words", -1), ("min_documents", 0.5), ("max_share", 50)])
def test_a_limit_out_of_range_is_refused(name, value):
    with pytest.raises(InputError, match=name):
        Counting(**{name: value})
