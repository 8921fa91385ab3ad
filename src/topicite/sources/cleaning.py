"""Field values as exports spell them, made plain."""

import html
import re
import unicodedata
from urllib.parse import unquote

from topicite.files.reading import mended

_INLINE_TAG = re.compile(
    r"</?(?:jats:|mml:)?(?:i|b|u|em|strong|italic|bold|sub|sup|inf|sc|scp|span|tt|a|math|m[ino]|mrow|msu[bp])"
    r"(?: [\w:-]{1,30}=[^<>]{0,300})?>",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(r"</?(?:jats:[\w-]{1,30}|p|br|div|h\d|li|[ou]l|sec|title)(?: [^<>]{0,300})?/?>", re.I)
_ENTITY = re.compile(r"&(?:\w{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_CONTROL = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_THOUSANDS_SEPARATOR = re.compile(r"(?<=^[12])[,.\s](?=\d{3}\b)")  # As a spreadsheet may format a year.
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_ARXIV = re.compile(
    r"(?:arxiv(?:\.org/(?:abs|pdf)/|[:., ]{0,2})|corr,? (?:vol\. )?abs/)(\d{4}\.\d{4,5}|[a-z-]{4,8}/\d{7})",
    re.I,
)
_NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available)?|abstract not available|n/?a|none|null|nan)?\W*", re.I
)
_NOTICE = re.compile(
    r"(?:(?:Crown )?Copyright:? ?|(?<!\w))(?:[©Ⓒ](?! [a-z]{3})|\([Cc]\) ?(?=(?:19|20)\d\d|The Author))"
    r"|(?:Crown )?(?:Copyright|COPYRIGHT):? (?=(?:19|20)\d\d|The Author|by )"
    r"|\(Psyc(?:INFO|Info) Database Record|Published by Elsevier|This article is protected by copyright"
    r"|All [Rr]ights [Rr]eserved\.?$"
)
_LONGEST_NOTICE = 600
_OPENING_NOTICE = re.compile(
    r".{0,200}?[Rr]ights [Rr]eserved\.?"
    r"|.{0,200}?(?:\.|Ltd|Inc|LLC|GmbH|Authors?|\(s\)) ?(?=[A-Z]\w*(?::|,? [a-z]+ [a-z]))"
    r"|.{0,150}$|\D{0,20}\d{4}"
)
_NOT_WORD = re.compile(r"[\W_]+")
_MARKS = re.compile(r"[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d"})


def plain(text: str) -> str:
    """One line, without the HTML that databases leave in titles, or control characters."""
    text = mended(text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    text = " ".join(text.split())
    if not text.isprintable():
        text = _CONTROL.sub("", text)
    return unicodedata.normalize("NFC", text)


def plain_abstract(text: str) -> str:
    """Without the publisher's copyright line, which would otherwise become a topic."""
    text = plain(text)
    if _NOTICE.match(text) and (opening := _OPENING_NOTICE.match(text)):
        text = text[opening.end() :].lstrip()
    if closing := _NOTICE.search(text, max(1, len(text) - _LONGEST_NOTICE)):
        text = text[: closing.start()].rstrip()
    return "" if len(text) < 40 and _NO_ABSTRACT.fullmatch(text) else text


def find_year(text: str) -> int | None:
    match = _YEAR.search(_THOUSANDS_SEPARATOR.sub("", text))
    return int(match[1]) if match else None


def find_doi(text: str) -> str:
    """The first DOI in a field, link or reference, in lower case."""
    match = _DOI.search(unquote(text) if "%" in text else text)
    if not match:
        return ""
    doi = match[0].lower().replace("\\", "").rstrip(".,;")
    for opening, closing in ("()", "[]", "{}", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;")
    return doi


def find_arxiv_id(text: str) -> str:
    return match[1].lower() if (match := _ARXIV.search(text)) else ""


def folded_words(text: str) -> list[str]:
    """The words without case, accents or punctuation, for comparing two spellings."""
    text = text.casefold()
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN_LETTERS)
    return _NOT_WORD.sub(" ", text).split()
