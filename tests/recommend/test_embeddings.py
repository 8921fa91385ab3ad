import sys

import numpy as np
import pytest

from topicite import Library, TopiciteError, Work
from topicite.recommend.embeddings import embedder

MODEL = "Xenova/all-MiniLM-L6-v2"
TITLES = ["Treating heart attacks", "Sorting numbers quickly", "The diet of wild animals"]


@pytest.fixture(scope="module")
def embed():
    pytest.importorskip("onnxruntime", reason="needs the embeddings extra")
    try:
        return embedder(MODEL, download=True)
    except TopiciteError:
        pytest.skip(f"needs {MODEL} from Hugging Face")


def test_a_vector_does_not_depend_on_its_batch(embed):
    together = embed(["A much longer sentence than any of the others in this batch.", *TITLES])
    assert together[2] == pytest.approx(embed([TITLES[1]])[0], abs=1e-4)
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-4)


def test_a_paraphrase_with_no_word_in_common_is_found(embed, tmp_path):
    Library.from_works(
        (Work(str(number), title) for number, title in enumerate(TITLES)), embeddings=MODEL
    ).save(tmp_path / "library")
    library = Library.load(tmp_path / "library")
    found = [
        library.search(text, kind="sentence")[0].work.title
        for text in ("myocardial infarction therapy", "what wolves eat")
    ]
    assert found == [TITLES[0], TITLES[2]]


def test_a_folder_without_a_model_and_a_missing_extra_are_named(tmp_path, monkeypatch):
    pytest.importorskip("onnxruntime", reason="needs the embeddings extra")
    with pytest.raises(TopiciteError, match=r"needs tokenizer\.json"):
        embedder(str(tmp_path), download=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(TopiciteError, match=r"pip install \"\.\[embeddings\]\""):
        embedder(str(tmp_path), download=False)
