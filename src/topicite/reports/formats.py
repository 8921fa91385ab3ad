"""Recommendations in each output format. A format's module is imported only when it is asked for."""

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from topicite.recommend.results import Recommendations

FORMAT_OF_SUFFIX = {
    ".txt": "text",
    ".json": "json",
    ".md": "markdown",
    ".html": "html",
    ".bib": "bibtex",
    ".diff": "diff",
    ".patch": "diff",
    ".docx": "docx",
}
FORMATS = tuple(dict.fromkeys(FORMAT_OF_SUFFIX.values()))


def render(recommendations: "Recommendations", output_format: str) -> bytes:
    """The content of a file in one of `FORMATS`."""
    match output_format:
        case "text":
            from topicite.reports.text import recommendations_text

            text = recommendations_text(recommendations)
        case "json":
            from topicite.reports.data import recommendations_dict

            text = json.dumps(recommendations_dict(recommendations), indent=2, ensure_ascii=False) + "\n"
        case "markdown":
            from topicite.reports.markdown import recommendations_markdown

            text = recommendations_markdown(recommendations)
        case "html":
            from topicite.reports.html import recommendations_html

            text = recommendations_html(recommendations)
        case "bibtex":
            from topicite.sources.bibtex_writer import to_bibtex

            text = to_bibtex(found.work for found in recommendations.suggestions)
        case "diff":
            from topicite.reports.patch import suggested_choices, unified_diff

            return unified_diff(recommendations.draft, suggested_choices(recommendations))
        case "docx":
            from topicite.reports.word import commented_copy

            return commented_copy(recommendations.draft, recommendations.suggestions)
        case _:
            raise ValueError(f"Unknown format {output_format!r}. Choose from: {', '.join(FORMATS)}.")
    return text.encode(errors="replace")
