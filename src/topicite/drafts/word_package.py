"""The XML parts of a Word file, read within limits and without expanding entities."""

import io
import posixpath
import zipfile
import zlib
from typing import TypeAlias

from lxml import etree

from topicite.drafts.limits import MAX_PARTS, MAX_UNPACKED_BYTES, MAX_XML_BYTES
from topicite.errors import InputError

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
    KeyError,
)


def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged(error) from error
        self._check_size()
        self.parts = dict.fromkeys(self._archive.namelist())
        self.main = self.related("officeDocument", "") or "word/document.xml"
        if self.main not in self.parts or (document := self.xml(self.main)).tag != W + "document":
            raise InputError(
                f'{name}: not a Word document, or a Strict Open XML one. Save it as "Word Document (.docx)".'
            )
        self.document = document

    def read(self, part: str) -> bytes:
        try:
            with self._archive.open(part) as file:
                return file.read(self._archive.getinfo(part).file_size)
        except _DAMAGE as error:
            raise self._damaged(error) from error

    def xml(self, part: str) -> Element:
        try:
            return parse_xml(self.read(part))
        except etree.XMLSyntaxError as error:
            raise self._damaged(f"{part}: {error.msg}") from error

    def related(self, kind: str, origin: str) -> str | None:
        """The part, such as the footnotes, to which the part `origin` refers by this kind of relationship."""
        if (listing := relationships_of(origin)) in self.parts:
            for relationship in self.xml(listing):
                if str(relationship.get("Type")).endswith(f"/{kind}"):
                    target = posixpath.join("/", posixpath.dirname(origin), relationship.get("Target", ""))
                    part = posixpath.normpath(target).lstrip("/")
                    return part if part in self.parts else None
        return None

    def children(self, kind: str) -> list[Element]:
        """The elements of the document's footnotes, endnotes or styles."""
        part = self.related(kind, self.main)
        return list(self.xml(part)) if part else []

    def _check_size(self) -> None:
        members = self._archive.infolist()
        xml_bytes = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
        all_bytes = sum(member.file_size for member in members)
        if xml_bytes > MAX_XML_BYTES or all_bytes > MAX_UNPACKED_BYTES or len(members) > MAX_PARTS:
            raise InputError(
                f"{self.name}: unpacks to more than the limit of {MAX_XML_BYTES // 2**20} MiB of XML, "
                f"{MAX_UNPACKED_BYTES // 2**20} MiB in all or {MAX_PARTS:,} parts. Split the document."
            )
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise self._damaged("a kind of compression that Word does not use")

    def _damaged(self, cause: object) -> InputError:
        return InputError(f"{self.name}: a damaged Word file ({cause}). Open it in Word and save it again.")


def relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
