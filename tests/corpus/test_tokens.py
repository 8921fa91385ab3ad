from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicite.corpus.stop_words import LANGUAGE_CODES
from topicite.corpus.tokens import Tokenizer
from topicite.corpus.vocabulary import Vocabulary
from topicite.errors import InputError


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The Gibbs-sampler of 2003, in 3D!", ["gibbs", "sampler", "3d"]),
        ("ﬁnite na\u0131ve sam\xadpler Cafe\u0301", ["finite", "naıve", "sampler", "café"]),
        ("主题模型", ["主题", "题模", "模型"]),
        ("LDA模型", ["lda", "模型"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("MÃ¼ller", ["müller"]),
        ("x" * 61, []),
    ],
)
def test_words(text, words):
    assert Tokenizer().words(text) == words


def test_language_chooses_stop_words_and_stems():
    assert Tokenizer("german").terms("Die Häuser und das Haus") == ["haus", "haus"]
    assert Tokenizer("none").terms("the houses") == ["the", "houses"]
    with pytest.raises(InputError, match="klingon"):
        Tokenizer("klingon")


@pytest.mark.parametrize("language", LANGUAGE_CODES)
def test_every_language_works(language):
    assert Tokenizer(language, numbers=True).terms("4840") == ["4840"]


def test_a_stem_is_shown_as_its_commonest_word():
    vocabulary, counts = Vocabulary.learn(["sampling samples sampling", "", "sampled priors"], Tokenizer())
    assert vocabulary.words == ["priors", "sampling"]
    assert counts.toarray().tolist() == [[0, 3], [0, 0], [1, 1]]
    assert Vocabulary.from_state(vocabulary.state()).count(["a sample of unseen"]).toarray().tolist() == [
        [0, 1]
    ]


@given(
    st.lists(st.text("abIS1 .-'_\n\t\0\xa0\xadé模型ß\u0301", max_size=40) | st.text(), max_size=5),
    st.booleans(),
)
def test_counting_by_chunks_equals_tokenizing_each_text(texts, numbers):
    tokenizer = Tokenizer(numbers=numbers)
    vocabulary, counts = Vocabulary.learn(texts, tokenizer)
    for text, row in zip(texts, counts.toarray(), strict=True):
        assert {t: n for t, n in zip(vocabulary.terms, row, strict=True) if n} == Counter(
            tokenizer.terms(text)
        )
