"""Sentence embeddings from a Hugging Face model or a folder, run by ONNX Runtime. An optional extra."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from topicite import progress
from topicite.arrays import Floats
from topicite.errors import InputError, MissingExtraError

_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_TOKENIZER_FILE = "tokenizer.json"
_MOST_TOKENS, _BATCH_SIZE = 256, 16


class Embedder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        models = [folder / name for name in _MODEL_FILES if (folder / name).is_file()]
        if not models or not (folder / _TOKENIZER_FILE).is_file():
            raise InputError(
                f"{folder}: an embedding model needs {_TOKENIZER_FILE} and {' or '.join(_MODEL_FILES)}."
            )
        onnxruntime.disable_telemetry_events()
        try:
            self._session = onnxruntime.InferenceSession(models[0], providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER_FILE))
        except Exception as error:  # neither library has a base class for its errors
            raise InputError(
                f"{folder}: the embedding model cannot be read ({error}). Get it again."
            ) from error
        tokenizer.truncation, tokenizer.padding = Truncation(_MOST_TOKENS), Padding()
        self._tokenizer = tokenizer.compile()

    def __call__(self, texts: Sequence[str]) -> Floats:
        """Unit-length means of the tokens' vectors."""
        by_length = np.argsort(list(map(len, texts)), kind="stable")  # so that batches need little padding
        batches = [by_length[start : start + _BATCH_SIZE] for start in range(0, len(texts), _BATCH_SIZE)]
        parts = [self._embed([texts[row] for row in rows]) for rows in progress.track(batches, "Embedding")]
        return np.concatenate(parts)[np.argsort(by_length)] if parts else self._embed([""])[:0]

    def _embed(self, texts: list[str]) -> Floats:
        encoded = self._tokenizer.encode_batch([text.encode(errors="replace").decode() for text in texts])
        mask = np.array([text.attention_mask for text in encoded], np.int64)
        ids = np.array([text.ids for text in encoded], np.int64)
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        vectors = self._session.run(
            None, {wanted.name: offered[wanted.name] for wanted in self._session.get_inputs()}
        )[0]
        sums = np.einsum("btd,bt->bd", vectors, mask.astype(np.float32))
        return sums / (np.linalg.norm(sums, axis=1, keepdims=True) + np.float32(1e-12))


@cache
def embedder(model: str, download: bool) -> Embedder:
    """Only a build that names the model may download it; a query never touches the network."""
    try:
        return Embedder(Path(model) if Path(model).is_dir() else _snapshot(model, download))
    except ModuleNotFoundError as error:
        raise MissingExtraError.naming("embeddings", "Ranking with embeddings") from error


def _snapshot(name: str, download: bool) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        is_here = any(isinstance(try_to_load_from_cache(name, file), str) for file in _MODEL_FILES)
        wanted = [*_MODEL_FILES, _TOKENIZER_FILE]
        return Path(snapshot_download(name, allow_patterns=wanted, local_files_only=is_here or not download))
    except (OSError, ValueError) as error:
        cure = "Check the name and the connection" if download else "Build again with --embeddings"
        raise InputError(f"{name}: neither a folder nor a Hugging Face model at hand. {cure}.") from error
