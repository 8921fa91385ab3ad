"""Labels, classes and names as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize


def usual_spellings(typed: Iterable[str]) -> dict[str, str]:
    """For each text, the commonest that differs from it only in letter case, spaces or Unicode form."""
    uses = Counter(typed)
    tidy = {text: " ".join(normalize("NFKC", text).split()) for text in uses}
    usual: dict[str, str] = {}
    for text, _ in uses.most_common():
        usual.setdefault(tidy[text].casefold(), tidy[text])
    return {text: usual[tidy[text].casefold()] for text in uses}


def quoted_items(cell: str) -> list[str]:
    """The items of a list as pandas writes it to CSV, such as "['a', 'b']"; none for any other text."""
    is_list = cell.startswith("[") and cell.endswith("]")
    return [item for _, item in re.findall(r"""(['"])(.*?)\1""", cell)] if is_list else []


def column_key(name: str) -> str:
    """A heading without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())
