"""Writes one small file of each saved kind, with what it answers, for the current format version."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.recommend.libraries import nickname, simulated_works
from topicite import Library, TopicModel, storage
from topicite.topics.catalog import MODELS

FOLDER = Path(__file__).parent / "saved"
DATA_FILE_OF = {"mmsb": "links.csv", "structure": "herd.str"}


def answers(path):
    """What a later release must still find in the file."""
    if storage.kind_of(path) == Library.kind:
        library = Library.load(path)
        return {
            "works": [[work.id, work.title, work.references, len(work.contexts)] for work in library.works],
            "topics": [library.topics.name(topic) for topic in range(len(library.topics))],
            "found": library.suggest(f"as in {nickname(7)}")[0].work.id,
        }
    model = TopicModel.load(path)
    return {
        "documents": list(model.document_names),
        "topics": model.names(),
        "shares": model.shares.round(3).tolist(),
    }


def main():
    folder = FOLDER / f"format-{storage.FORMAT_VERSION}"
    folder.mkdir(parents=True)  # fails if it exists: released files are never written again
    library = Library.from_works(simulated_works(45))
    library.topics.rename(0, "Named by the user")
    library.save(folder / "library.topicite")
    topics = [Path(sys.executable).with_name("topicite"), "topics"]
    with tempfile.TemporaryDirectory() as scratch:
        for model in MODELS:
            data, saved = DATA_FILE_OF.get(model, "texts.jsonl"), folder / f"{model}.topicite"
            simulate = ["simulate", "--model", model, "-k", "2", "--documents", "20", "-o", f"{model}-{data}"]
            fit = ["fit", f"{model}-{data}", "--model", model, "--sweeps", "10", "-o", saved]
            subprocess.run([*topics, *simulate], cwd=scratch, check=True)
            subprocess.run(
                [*topics, *fit, *["-k", "2"] * (model not in ("hdp", "labeled"))], cwd=scratch, check=True
            )
    for path in folder.glob("*.topicite"):
        path.with_suffix(".json").write_text(json.dumps(answers(path)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
