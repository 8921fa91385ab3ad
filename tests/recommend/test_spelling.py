import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from topicite import Library, Work
from topicite.recommend.queries import Query
from topicite.recommend.signals.spelling import Spelling

TITLES = [
    "Growing Wheat in Dry Years",
    "Latent Dirichlet Allocation",
    "Pre-registration in Psychology",
    "The Theory of Mind in Crows",
    "Größe und Form 𠮷野家",
    "",
]


@pytest.fixture(scope="module")
def library():
    return Library.from_works(Work(f"w{n}", title, "We report on it.") for n, title in enumerate(TITLES))


@pytest.mark.parametrize(
    ("sentence", "key", "reason"),
    [
        ("We report the topics that LDA finds.", "w1", "Its title has the initials: LDA"),
        ("We report that birds have a ToM.", "w3", "Its title has the initials: ToM"),
        ("Our preregistration is dry.", "w2", "Its title is spelt like: preregistration"),
    ],
)
def test_a_title_is_found_without_any_of_its_words(library, sentence, key, reason):
    found = {suggestion.work.id: suggestion for suggestion in library.suggest(sentence, top=2)}
    assert found[key].reason.summary == reason


def test_an_acronym_alone_is_a_query(library):
    assert library.search("LDA", kind="sentence")[0].work.id == "w1"
    assert library.search("使用LDA方法", kind="sentence")[0].work.id == "w1"
    assert not library.search("XQZ", kind="sentence")


def test_fragments_score_as_scikit_learns_character_ngrams(library):
    sentences = ["registrations of latent größen", "𠮷野家 grows dry wheat wheat", "x"]
    rows = library.encoder.rows([Query(sentence, "sentence") for sentence in sentences])
    ours = library._trained.best.panel.get(Spelling).measure(rows)["fragments"]

    def spaced(text):
        return f" {text.lower().replace('-', ' ')} "

    peer = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), sublinear_tf=True, preprocessor=spaced)
    titles = peer.fit_transform(TITLES[:-1])
    cosines = (peer.transform(sentences) @ titles.T).toarray()
    assert normalize(ours[:, :-1]) == pytest.approx(normalize(cosines), abs=1e-5)
