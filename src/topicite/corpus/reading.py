"""What a user can say about how a collection is to be read."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

INPUT_FORMATS = ("files", "lines", "csv", "jsonl", "bibliography", "lda-c", "uci", "gibbslda")


class Reading(NamedTuple):
    input_format: str | None = None
    """One of `INPUT_FORMATS`; by default told from the source."""
    text_columns: Sequence[str] = ()
    id_column: str | None = None
    vocabulary: Path | None = None
    """The words of an LDA-C or UCI file, if they are not beside it under a usual name."""
    n_loci: int | None = None
    """Of a STRUCTURE file, if its layout does not tell."""
    missing: str | None = None
    """How that file writes a missing allele, besides -9."""
