"""Telling a database's export from a plain text, as both may be named .txt."""

import re
from pathlib import Path

from topicite.errors import InputError
from topicite.files.reading import decode, read_bytes

_OPENING = 10_000
# A few lines of comments, or the database's name, may precede the first record.
_SIGNATURE = re.compile(
    r"\s*+(?:.*\n){0,8}?(?:TY {1,2}- .*\s+[A-Z][A-Z\d] {1,2}- |PMID- |FN .*\nVR |PT\tAU\t|%0 [A-Z]"
    r"|@(?i:comment|preamble|string)\{|@\w+\{[^,{}\n]*,\s*[\w-]+\s*=)"
    r"|\s*(?=<)(?s:.*?)<(?:PubmedArticleSet|article-meta|teiHeader|ref-type)\b"
    r'|\s*[{\[](?s:.*?)"(?:authorships|abstract_inverted_index)" *:'
)


def is_export(path: Path) -> bool:
    try:
        return opens_as_export(decode(read_bytes(path)[:_OPENING], path).text)
    except InputError:  # Its reader will say what is wrong.
        return False


def opens_as_export(text: str) -> bool:
    return bool(_SIGNATURE.match(text[:_OPENING]))
