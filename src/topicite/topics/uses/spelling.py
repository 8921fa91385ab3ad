"""Labels and classes as people type them."""

from collections import Counter
from collections.abc import Iterable


def usual_spellings(typed: Iterable[str]) -> dict[str, str]:
    """For each text, the commonest of those that differ from it only in letter case and spaces."""
    uses = Counter(typed)
    tidy = {text: " ".join(text.split()) for text in uses}
    usual: dict[str, str] = {}
    for text, _ in uses.most_common():
        usual.setdefault(tidy[text].casefold(), tidy[text])
    return {text: usual[tidy[text].casefold()] for text in uses}
