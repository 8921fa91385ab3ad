"""TEI, as GROBID makes it from a PDF."""

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_arxiv_id, find_year, folded_words
from topicite.sources.fields import describe, page_range
from topicite.sources.names import family_name, join_name
from topicite.sources.readers.markup import Element, add_body, place_of, text_at, text_of, texts_at
from topicite.sources.record import Record
from topicite.sources.references import parse_reference

_NOT_PROSE = frozenset({"figure", "formula", "note", "table"})
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def record(document: Element) -> Record:
    own = document.find("teiHeader//sourceDesc/biblStruct")
    sentences = texts_at(document, "teiHeader//abstract//s") or texts_at(document, "teiHeader//abstract//p")
    work = _described(
        document.makeelement("biblStruct") if own is None else own,
        title=text_at(document, "teiHeader//titleStmt/title"),
        abstract=" ".join(sentences) or text_at(document, "teiHeader//abstract"),
        keywords=texts_at(document, "teiHeader//keywords/term"),
    )
    result = Record(work, place_of(document))
    for entry in document.iterfind("text//listBibl/biblStruct"):
        cited, raw = _described(entry), text_at(entry, "note[@type='raw_reference']")
        result.cite(parse_reference(raw) if raw and not cited.title else cited, entry.get(_XML_ID, ""))
    by_name = _labels_by_name_and_year(result)

    def targets(element: Element) -> list[str] | None:
        if element.tag != "ref" or element.get("type") != "bibr":
            return None
        # GROBID leaves a fifth of author-year markers without a target.
        words, year = folded_words(text_of(element)), find_year(text_of(element))
        named = next((by_name[word, year] for word in words if (word, year) in by_name), [])
        return element.get("target", "").replace("#", "").split() or (named[:] if len(named) == 1 else [])

    add_body(result, document.iterfind("text/body"), targets, _NOT_PROSE)
    return result


def _labels_by_name_and_year(record: Record) -> dict[tuple[str, int | None], list[str]]:
    labels: dict[tuple[str, int | None], list[str]] = {}
    for label, work in record.cited.items():
        for name in folded_words(family_name(work.authors[0]))[-1:] if work.authors and work.year else ():
            labels.setdefault((name, work.year), []).append(label)
    return labels


def _described(
    entry: Element, title: str = "", abstract: str = "", keywords: list[str] | None = None
) -> Work:
    def attribute(path: str, name: str) -> str:
        return next((found.get(name, "") for found in entry.iterfind(path)), "")

    title, container = title or text_at(entry, "analytic/title"), text_at(entry, "monogr/title")
    is_book = not title and not text_at(entry, "monogr/title[@level='j']")
    people = entry.findall("analytic/author/persName") or entry.findall("monogr/author/persName")
    pages = ".//biblScope[@unit='page']"
    return describe(
        title=container if is_book else title,
        abstract=abstract,
        date=attribute(".//imprint/date", "when") or text_at(entry, ".//imprint/date"),
        authors=[
            join_name(text_at(name, "surname"), " ".join(texts_at(name, "forename"))) for name in people
        ],
        venue="" if is_book else container,
        doi=text_at(entry, ".//idno[@type='DOI']") or attribute(".//ptr", "target"),
        keywords=keywords or (),
        volume=text_at(entry, ".//biblScope[@unit='volume']"),
        number=text_at(entry, ".//biblScope[@unit='issue']"),
        pages=page_range(attribute(pages, "from") or text_of(entry.find(pages)), attribute(pages, "to")),
        pmid=text_at(entry, ".//idno[@type='PMID']"),
        arxiv=find_arxiv_id(" ".join(texts_at(entry, ".//idno"))),
    )
