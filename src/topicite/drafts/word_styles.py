"""What a Word document's styles make of a paragraph or a run."""

import re
from collections.abc import Iterator

from topicite.drafts.paragraph import Kind
from topicite.drafts.word_package import Element, Package, W
from topicite.drafts.word_text import setting

# Word keeps these names in English, whatever the language of its menus.
_KIND_OF_NAME: dict[str, Kind] = {
    r"^title$": "title",
    r"(?<!after )heading|abstract ?title": "heading",
    r"abstract": "abstract",
    r"bibliography|^references?$": "reference",
    r"^toc |(?<!uni)code|preformatted|^author|^date$|^subtitle|affiliation": "table",
}
_BODY_LEVEL, _LONGEST_LINEAGE = "9", 10


class Styles:
    def __init__(self, package: Package) -> None:
        self._by_id = {style.get(W + "styleId", ""): style for style in package.children("styles")}
        self._by_id.pop("", None)
        self._kinds = {name: self._kind(name) for name in self._by_id}
        self._raised = {
            name
            for name in self._by_id
            if any(setting(style, "vertAlign") == "superscript" for style in self._lineage(name))
        }

    def kind_of(self, paragraph: Element) -> Kind | None:
        return self._kinds.get(_value(paragraph, f"{W}pPr/{W}pStyle"))

    def is_raised(self, run: Element | None) -> bool:
        own = setting(run, "vertAlign")
        return own == "superscript" if own else setting(run, "rStyle") in self._raised

    def _kind(self, name: str) -> Kind | None:
        """A journal's template has its own names for headings, but gives them a level in the outline."""
        words = _value(self._by_id[name], W + "name").lower()
        if kind := next((kind for pattern, kind in _KIND_OF_NAME.items() if re.search(pattern, words)), None):
            return kind
        levels = (_value(style, f"{W}pPr/{W}outlineLvl") for style in self._lineage(name))
        return "heading" if next(filter(None, levels), _BODY_LEVEL) != _BODY_LEVEL else None

    def _lineage(self, name: str) -> Iterator[Element]:
        """A style, and those that it is based on."""
        for _ in range(_LONGEST_LINEAGE):
            if (style := self._by_id.get(name)) is None:
                return
            yield style
            name = _value(style, W + "basedOn")


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get(W + "val", "")
