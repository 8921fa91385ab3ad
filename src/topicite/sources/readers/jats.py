"""JATS, the full-text XML of PubMed Central and of most publishers."""

from topicite.corpus.work import Work
from topicite.sources.fields import describe, page_range
from topicite.sources.names import join_name
from topicite.sources.readers.markup import Element, add_body, place_of, text_at, text_of, texts_at
from topicite.sources.record import Record
from topicite.sources.references import with_identifiers

_NOT_PROSE = frozenset(
    {"table-wrap", "fig", "disp-formula", "inline-formula", "math", "tex-math", "code", "fn", "ref-list"}
    | {"supplementary-material"}
)
_CITATIONS = ("element-citation", "nlm-citation", "mixed-citation", "citation")


def record(article: Element) -> Record:
    def at(*paths: str) -> str:
        return text_at(article, *(f"front/article-meta/{path}" for path in paths))

    _clear_typesetting(article)
    contributors = article.iterfind("front/article-meta/contrib-group/contrib")
    work = describe(
        title=": ".join(filter(None, (at("title-group/article-title"), at("title-group/subtitle")))),
        abstract=_abstract(article),
        date=at("pub-date[@pub-type='ppub']/year", "pub-date[@pub-type='collection']/year", "pub-date/year"),
        authors=[
            _name(person) for person in contributors if person.get("contrib-type", "author") == "author"
        ],
        venue=text_at(article, "front/journal-meta//journal-title"),
        doi=at("article-id[@pub-id-type='doi']"),
        keywords=texts_at(article, "front/article-meta/kwd-group/kwd"),
        kind="article",
        volume=at("volume"),
        number=at("issue"),
        pages=page_range(at("fpage", "elocation-id"), at("lpage")),
        pmid=at("article-id[@pub-id-type='pmid']"),
    )
    result = Record(work, place_of(article))
    references = article.findall("back//ref") + article.findall("body//ref")
    # Chemists list several works under one number. These come last, so that ranges count by number.
    further = [citation for ref in references for tag in _CITATIONS for citation in ref.findall(tag)[1:]]
    for reference in references + further:
        result.cite(_cited(reference), reference.get("id", ""))

    def targets(element: Element) -> list[str] | None:
        labels = element.get("rid", "").split() if element.tag == "xref" else []
        return labels if any(label in result.cited for label in labels) else None

    add_body(result, article.iterfind("body"), targets, _NOT_PROSE)
    return result


def _clear_typesetting(article: Element) -> None:
    """What would otherwise pass for words of a title or an abstract."""
    for formula in article.iter("tex-math"):
        if "\\documentclass" in text_of(formula):  # A whole LaTeX file, beside the same in MathML.
            formula.text = ""
    for footnote_mark in article.findall("front//title-group//xref"):
        footnote_mark.text, footnote_mark[:] = "", []
    for line_break in article.iter("break"):
        line_break.text = " "
    for item in article.iterfind("front//list-item"):
        item.text = f" {item.text or ''}"


def _abstract(article: Element) -> str:
    """The main one: a teaser or a graphical abstract has a type."""
    abstracts = article.findall("front/article-meta/abstract")
    if not abstracts:
        return ""
    main = min(abstracts, key=lambda abstract: "abstract-type" in abstract.attrib)
    return " ".join(texts_at(main, "p") + texts_at(main, ".//sec/p")) or text_of(main)


def _name(person: Element) -> str:
    name = join_name(text_at(person, ".//surname"), text_at(person, ".//given-names"))
    return (
        (person.findtext("collab") or "").strip() or name or text_at(person, "string-name") or text_of(person)
    )


def _cited(reference: Element) -> Work:
    citation = next((found for tag in _CITATIONS for found in reference.iter(tag)), reference)
    links = [str(address) for link in citation.iter("ext-link") for address in link.attrib.values()]
    doi = text_at(citation, "pub-id[@pub-id-type='doi']") or " ".join([*links, text_of(citation)])
    pmid = text_at(citation, "pub-id[@pub-id-type='pmid']")
    title = text_at(citation, "article-title", "chapter-title", "part-title", "data-title")
    source, volume = text_at(citation, "source"), text_at(citation, "volume")
    if not title and not source:
        return with_identifiers(" ".join(map(str, citation.itertext())), doi=doi, pmid=pmid)
    if not title and not volume:
        title, source = source, ""  # A book.
    groups = [group for group in citation.iter("person-group") if group.get("person-group-type") != "editor"]
    people = (groups[0] if groups else citation).iter("name", "string-name", "collab")
    return describe(
        title=title,
        date=text_at(citation, "year"),
        authors=map(_name, people),
        venue=source or text_at(citation, "conf-name"),
        doi=doi,
        kind=citation.get("publication-type", ""),
        volume=volume,
        number=text_at(citation, "issue"),
        pages=page_range(text_at(citation, "fpage", "elocation-id"), text_at(citation, "lpage")),
        pmid=pmid,
    )
