"""PubMed's XML: articles and books."""

from topicite.corpus.work import Work
from topicite.sources.fields import describe, page_range
from topicite.sources.names import join_name
from topicite.sources.readers.markup import Element, place_of, text_at, texts_at
from topicite.sources.record import Record
from topicite.sources.references import with_identifiers


def record(element: Element) -> Record:
    def at(*paths: str) -> str:
        return text_at(element, *(f".//{path}" for path in paths))

    authors = element.findall("*/Article/AuthorList/Author") or element.findall("*/AuthorList/Author")
    book_kind = "chapter" if at("ArticleTitle") else "book"
    title = at("ArticleTitle", "BookTitle", "VernacularTitle")
    work = describe(
        title=at("VernacularTitle") if title.startswith("[Not Available]") else title,
        abstract=" ".join(texts_at(element, ".//Abstract/AbstractText")) or at("OtherAbstract/AbstractText"),
        date=at("PubDate/Year", "PubDate/MedlineDate", "ArticleDate/Year"),
        authors=map(_name, authors or element.findall(".//AuthorList/Author")),
        venue=at("Journal/Title") or (at("BookTitle") if book_kind == "chapter" else ""),
        doi=text_at(element, "*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
        keywords=texts_at(element, ".//Keyword") + texts_at(element, ".//DescriptorName"),
        kind="article" if element.tag == "PubmedArticle" else book_kind,
        retracted="Retracted Publication" in texts_at(element, ".//PublicationType"),
        volume=at("JournalIssue/Volume"),
        number=at("JournalIssue/Issue"),
        pages=at("MedlinePgn") or page_range(at("StartPage"), at("EndPage")),
        publisher=at("PublisherName"),
        pmid=text_at(element, "*/PMID"),
    )
    result = Record(work, place_of(element))
    for reference in element.iterfind(".//Reference"):
        result.cite(_cited(reference))
    return result


def _name(author: Element) -> str:
    person = join_name(text_at(author, "LastName"), text_at(author, "ForeName", "Initials"))
    return person or text_at(author, "CollectiveName")


def _cited(reference: Element) -> Work:
    return with_identifiers(
        text_at(reference, "Citation"),
        doi=text_at(reference, ".//ArticleId[@IdType='doi']"),
        pmid=text_at(reference, ".//ArticleId[@IdType='pubmed']"),
    )
