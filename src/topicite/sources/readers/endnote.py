"""EndNote's XML, which Zotero and Mendeley also write."""

from topicite.sources.readers.flat import Layout, flat_record
from topicite.sources.readers.markup import Element, place_of, texts_at
from topicite.sources.record import Record

_PATHS: Layout = {
    "id": "label",
    "title": "titles/title titles/short-title",
    "abstract": "abstract",
    "date": "dates/year dates/pub-dates/date",
    "authors": "contributors/authors/author contributors/secondary-authors/author",
    "venue": "titles/secondary-title periodical/full-title",
    "doi": "electronic-resource-num",
    "keywords": "keywords/keyword",
    "kind": "ref-type",
    "volume": "volume",
    "number": "number issue",
    "pages": "pages",
    "publisher": "publisher",
    "url": "urls/related-urls/url urls/web-urls/url",
    "accession": "accession-num",
    "files": "urls/pdf-urls/url",
}


def record(element: Element) -> Record:
    values = {path: texts_at(element, path) for paths in _PATHS.values() for path in paths.split()}
    values["ref-type"] = [kind.get("name", "") for kind in element.iterfind("ref-type")]
    return flat_record(values, _PATHS, place_of(element))
