"""CSV and tab files: from Zotero, Scopus, Web of Science, Lens, OpenAlex, or the user's own sheet."""

import re
from collections.abc import Iterator

from topicite.corpus.spelling import column_key, quoted_items
from topicite.errors import InputError
from topicite.sources.cleaning import find_doi, find_year
from topicite.sources.fields import describe
from topicite.sources.formats import UnknownFormatError
from topicite.sources.names import split_names
from topicite.sources.readers.flat import WEB_OF_SCIENCE, Layout, flat_record
from topicite.sources.record import Problem, Record, Source
from topicite.sources.table import Row, read_table
from topicite.sources.table_rows import MISSING, record_rows

_EMBASE_FIELDS = ("AUTHOR NAMES", "ABSTRACT")
_COLUMNS: Layout = {
    "key": "citationkey citekey bibtexkey bibkey",
    "id": "id key",
    "title": "title articletitle documenttitle papertitle itemtitle primarytitle displayname paper "
    "titleofpaper titleofarticle studytitle titel titre título",
    "abstract": "abstract abstractnote abstracttext notesabstract summary description resumen resumo résumé",
    "date": "year publicationyear pubyear yearpublished yearofpublication date publicationdate datepublished "
    "published jahr año ano année",
    "authors": "authorfullnames authors author authornames authorshipsauthordisplayname creators firstauthor "
    "autor autoren autores auteurs editor",
    "venue": "sourcetitle publicationtitle journal journaltitle journalname journalbook venue booktitle "
    "sourcetitleanthologytitle primarylocationsourcedisplayname publication conference source",
    "doi": "doi itemdoi doilink doiurl",
    "keywords": "authorkeywords keywords keyword manualtags tags labels keywordsdisplayname",
    "kind": "itemtype documenttype publicationtype type",
    "retracted": "isretracted retracted",
    "volume": "volume journalvolume bibliovolume",
    "number": "issue issuenumber journalissue biblioissue number",
    "pages": "pages pagestart startpage bibliofirstpage pagination artno articlenumber",
    "last_page": "pageend endpage bibliolastpage",
    "publisher": "publisher",
    "url": "url link externalurl articleurl",
    "pmid": "pmid pubmedid",
    "accession": "eid lensid utuniquewosid",
    "notes": "extra",
    "files": "fileattachments file pdf",
    "references": "references citedreferences referencedworks",
}
_TAGS: Layout = {field: tags.lower() for field, tags in WEB_OF_SCIENCE.items()}
_EXPECTED = [name for layout in (_COLUMNS, _TAGS) for names in layout.values() for name in names.split()]
_BARE_YEAR = re.compile(r"(?:19|20)\d\d")
_BARE_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi: ?)?10\.\d{4,9}/\S+", re.IGNORECASE)


def read(source: Source) -> Iterator[Record | Problem]:
    if _BARE_DOI.fullmatch(source.text.lstrip().partition("\n")[0].strip()):
        yield from _listed_dois(source.text)
        return
    table = read_table(source.text, source.path, _EXPECTED)
    names = list(map(column_key, table.header))
    layout = _TAGS if "ti" in names and "title" not in names else _COLUMNS
    if set(names).isdisjoint(f"{layout['title']} {layout['doi']}".split()):
        raise UnknownFormatError(
            f"{source.path}: not a known kind of source, nor a table with a Title or DOI column. "
            "Export it as BibTeX, RIS or CSV."
        )
    if names[0] == "title" and any(row.cells[0] in _EMBASE_FIELDS for row in table.rows):
        raise InputError(f"{source.path}: has a field on each row. Export it with a field in each column.")
    if "sourcetitle" in names:  # Then "Source" names the database.
        names = ["" if name == "source" else name for name in names]
    rows, problems = record_rows(table)
    yield from problems
    for row in rows:
        if fault := _misalignment(row, names, layout):
            yield Problem(f"line {row.line}", f"left out: {fault} Look for a stray separator or quote.")
        else:
            yield _record(row, names, layout)


def _listed_dois(text: str) -> Iterator[Record | Problem]:
    for number, line in enumerate(text.split("\n"), 1):
        if find_doi(line):
            yield Record(describe(doi=line), f"line {number}")
        elif line.strip():
            yield Problem(f"line {number}", "left out: not a DOI.")


def _misalignment(row: Row, names: list[str], layout: Layout) -> str:
    """Why the row's cells cannot be under their own headings, if they cannot."""
    if row.surplus > 0:
        return f"it has {len(row.cells)} cells for {len(names)} columns."
    for field, find, shape in (("date", find_year, _BARE_YEAR), ("doi", find_doi, _BARE_DOI)):
        at = next((names.index(name) for name in layout[field].split() if name in names), None)
        if at is None or find(row.cells[at]) or not (row.cells[at] or row.surplus):
            continue
        for near in range(max(0, at - 2), min(len(names), at + 3)):
            if shape.fullmatch(row.cells[near]) and not re.search("date|year|volume|url|link", names[near]):
                return f"its columns are shifted, as {row.cells[near]} stands under {names[near]!r}."
    return ""


def _record(row: Row, names: list[str], layout: Layout) -> Record:
    cells = zip(names[::-1], row.cells[::-1], strict=True)
    values = {name: [cell] for name, cell in cells if cell and cell not in MISSING}
    for name in values.keys() & layout["authors"].split():
        values[name] = quoted_items(values[name][0]) or split_names(values[name][0])
    for name in values.keys() & layout["keywords"].split():
        values[name] = quoted_items(values[name][0]) or values[name]
    return flat_record(values, layout, f"line {row.line}")
