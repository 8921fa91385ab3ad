"""Models and results in Jupyter. IPython is told by name, so no lower layer has to know of HTML."""

from html import escape
from typing import Any

_FRAME_STYLE = "width: 100%; height: 42rem; border: 1px solid #8884; border-radius: 8px"


def register(shell: Any) -> None:
    formatter = shell.display_formatter.formatters["text/html"]
    formatter.for_type_by_name("topicite.recommend.results", "Recommendations", _recommendations)
    formatter.for_type_by_name("topicite.recommend.library", "Library", _library)
    formatter.for_type_by_name("topicite.topics.topic_model", "TopicModel", _topic_model)


def _recommendations(recommendations: Any) -> str:
    from topicite.reports.html import recommendations_html

    return _framed(recommendations_html(recommendations))


def _library(library: Any) -> str:
    from topicite.reports.html import topics_html
    from topicite.reports.topics.atlas import library_atlas

    return _framed(topics_html(library_atlas(library, "the library")))


def _topic_model(model: Any) -> str:
    from topicite.reports.html import topics_html
    from topicite.reports.topics.atlas import model_atlas

    return _framed(topics_html(model_atlas(model, repr(model.estimator))))


def _framed(report: str) -> str:
    """The report and the notebook cannot reach each other's styles, keys or data."""
    sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox"
    return (
        f'<iframe title="topicite" sandbox="{sandbox}" allow="clipboard-write *" style="{_FRAME_STYLE}" '
        f'srcdoc="{escape(report)}"></iframe>'
    )
