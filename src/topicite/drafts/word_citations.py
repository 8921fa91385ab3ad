"""The records that reference managers embed in a Word document's citations, as CSL items."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from lxml import etree

from topicite.corpus.work import Work
from topicite.drafts.word_package import Element, Package, parse_xml
from topicite.drafts.word_text import Field

Item: TypeAlias = dict[str, Any]

_MENDELEY_CITE = "MENDELEY_CITATION_v3_"
_CITATION = re.compile(
    rf"\s*(?:ADDIN .{{0,30}}?(?:CSL_CITATION|ZOTERO_ITEM|EN\.CITE)|CITATION |{_MENDELEY_CITE})"
)
_BIBLIOGRAPHY = re.compile(r"\s*(?:ADDIN .{0,30}?(?:BIBL|EN\.REFLIST)|(?:MENDELEY_)?BIBLIOGRAPHY)", re.I)
_WORD_TAG = re.compile(r"(?:CITATION|\\m) +(\S+)")
_B = "{http://schemas.openxmlformats.org/officeDocument/2006/bibliography}"


def is_citation(field: Field) -> bool:
    return field.is_closed and bool(_CITATION.match(_opening(field)))


def is_bibliography(field: Field) -> bool:
    return bool(_BIBLIOGRAPHY.match(_opening(field)))


def is_contents(field: Field) -> bool:
    return _opening(field).lstrip().startswith("TOC ")


def _opening(field: Field) -> str:
    return "".join(part[:80] for part in field.code[:80])


class EmbeddedRecords:
    """Zotero's, Mendeley's, EndNote's and Word's own. A work is kept once, however often it is cited."""

    def __init__(self, package: Package) -> None:
        self.works: dict[tuple[str, str], Work] = {}
        self._word_sources = {
            source.findtext(_B + "Tag"): _from_word(source)
            for part in package.parts
            if re.fullmatch(r"customXml/item\d+\.xml", part) and b"/bibliography" in package.read(part)
            for source in package.xml(part).iter(_B + "Source")
        }

    def ids(self, field: Field) -> tuple[str, ...]:
        try:
            items = [item for item in self._items(field) if isinstance(item.get("title"), str)]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, etree.XMLSyntaxError):
            items = []
        return tuple(map(self._id, items))

    def _id(self, item: Item) -> str:
        title = item["title"]
        identity = (
            re.sub(r"\W", "", title).casefold(),
            "".join(re.findall(r"\d{4}", str(item.get("issued")))[:1]),
        )
        new = Work(f"field-{len(self.works) + 1}", title, extra={"csl": item})
        return self.works.setdefault(identity, new).id

    def _items(self, field: Field) -> Iterator[Item]:
        code = "".join(field.code).strip()
        if code.startswith(_MENDELEY_CITE):
            code = base64.b64decode(code.removeprefix(_MENDELEY_CITE) + "==").decode()
        if code.startswith("CITATION"):
            yield from (self._word_sources.get(tag, {}) for tag in _WORD_TAG.findall(code))
        elif code.startswith("ADDIN EN.CITE"):
            xml = code.encode() if "<EndNote>" in code else base64.b64decode(field.data)
            root = parse_xml(xml[xml.index(b"<EndNote>") : xml.rindex(b">") + 1])
            yield from map(_from_endnote, root.iter("record"))
        else:
            citation, _ = json.JSONDecoder(strict=False).raw_decode(code, code.index("{"))
            yield from (cited.get("itemData", {}) for cited in citation["citationItems"])


def _from_endnote(record: Element) -> Item:
    paths = {
        "title": "titles/title",
        "container-title": "titles/secondary-title",
        "issued": "dates/year",
        "DOI": "electronic-resource-num",
        "abstract": "abstract",
        "volume": "volume",
        "page": "pages",
    }
    authors = [{"literal": _text(author)} for author in record.iterfind("contributors/authors/author")]
    found = {name: text for name, path in paths.items() if (text := _text(record.find(path)))}
    return found | {"author": authors}


def _from_word(source: Element) -> Item:
    tags = {
        "title": "Title",
        "container-title": "JournalName",
        "issued": "Year",
        "DOI": "DOI",
        "page": "Pages",
    }
    authors = [
        {"family": _text(person.find(_B + "Last")), "given": _text(person.find(_B + "First"))}
        for person in source.iterfind(f"{_B}Author/{_B}Author/{_B}NameList/{_B}Person")
    ]
    found = {name: text for name, tag in tags.items() if (text := _text(source.find(_B + tag)))}
    return found | {"author": authors}


def _text(element: Element | None) -> str:
    return "" if element is None else "".join(map(str, element.itertext()))
