import json

import pytest

from tests.saved_files import FOLDER, answers
from topicite import TopicModel, storage

SAVED = sorted(FOLDER.glob("*/*.topicite"))


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


def test_every_format_version_has_its_files():
    versions = range(1, storage.FORMAT_VERSION + 1)
    assert {path.parent.name for path in SAVED} == {f"format-{version}" for version in versions}


@pytest.mark.parametrize("path", SAVED, ids=name_of)
def test_a_file_of_any_release_opens_whole(path):
    assert answers(path) == json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", [path for path in SAVED if path.stem != "library"], ids=name_of)
def test_a_model_of_any_release_resumes(path):
    assert TopicModel.load(path).estimator.resume(max_iter=12).n_iter_ == 12
