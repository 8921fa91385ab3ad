"""XML: parsed without entities, DTDs or the network, and each record handed to its reader."""

import re
from collections.abc import Callable, Iterator

from lxml import etree

from topicite.errors import InputError
from topicite.sources.formats import UnknownFormatError
from topicite.sources.readers import endnote, jats, pubmed, tei
from topicite.sources.readers.markup import Element
from topicite.sources.record import Problem, Record, Source

_READER_OF: dict[str, Callable[[Element], Record]] = {
    "PubmedArticle": pubmed.record,
    "PubmedBookArticle": pubmed.record,
    "article": jats.record,
    "TEI": tei.record,
    "record": endnote.record,
}
_COLLECTIONS = ("PubmedArticleSet", "pmc-articleset", "records")
# EndNote passes them on from pasted text. After one, the parser would drop every later &amp; and &lt;.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#x0*(?:[1-8bcefBCEF]|1[\da-fA-F]);")


def read(source: Source) -> Iterator[Record | Problem]:
    root, damage = _parse(source)
    records = list(_record_elements(root))
    if not records and root.tag not in _COLLECTIONS:
        raise UnknownFormatError(
            f"{source.path}: this XML is not JATS, GROBID TEI, PubMed or EndNote. Export it as BibTeX or RIS."
        )
    yield from damage
    for element in records:
        yield _READER_OF[element.tag](element)


def _parse(source: Source) -> tuple[Element, list[Problem]]:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        recover=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(_CONTROL.sub(" ", source.text).lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        root = None
    errors = [error for error in parser.error_log if error.level_name == "FATAL"]
    if any(error.type_name in ("ERR_RESOURCE_LIMIT", "ERR_ENTITY_LOOP") for error in errors):
        raise InputError(
            f"{source.path}: past the limits for XML (256 levels, 10 MB in one text, no nested entities). "
            "Export it again."
        )
    if root is None:
        raise InputError(f"{source.path}: not readable as XML. Export it again.")
    for element in root.iter(etree.Element):
        if "}" in element.tag:
            element.tag = element.tag.rpartition("}")[2]
    first_of_line = {error.line: error.message for error in reversed(errors)}
    return root, [
        Problem(f"line {line}", f"damaged XML ({message.strip()}); text or records after it may be missing.")
        for line, message in sorted(first_of_line.items())
    ]


def _record_elements(element: Element) -> Iterator[Element]:
    # Web pages have articles too, and archives wrap anything in a record.
    required = {"article": "front", "record": "titles"}.get(element.tag)
    is_endnote = element.tag == "record" and element.find("ref-type") is not None
    if element.tag in _READER_OF and (not required or is_endnote or element.find(required) is not None):
        yield element
    else:
        for child in element:
            yield from _record_elements(child)
