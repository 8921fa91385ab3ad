"""Reports as one HTML file that needs nothing else, made of the same components as the page."""

import base64
import hashlib
import json
import re
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from topicite.recommend.results import Recommendations
    from topicite.reports.topics.atlas import Atlas

ASSETS = Path(__file__).with_name("assets")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def recommendations_html(recommendations: "Recommendations") -> str:
    from topicite.reports.review import review_of

    review = review_of(recommendations)
    title = f"Citations for {review.title or review.name}"
    return _report(title, "recommendations-report.js", ["manuscript", "suggestions", "by-topic"], review)


def topics_html(atlas: "Atlas") -> str:
    return _report(f"Topics of {atlas.name}", "topics-report.js", ["explore"], atlas)


def _report(title: str, module: str, style_sheets: list[str], data: Any) -> str:
    style = "".join(_read(f"{name}.css") for name in ["base", "parts", *style_sheets])
    script = _joined(module, set()) + 'showReport(JSON.parse(document.getElementById("data").textContent));'
    policy = f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; base-uri 'none'"
    inert_json = json.dumps(asdict(data), separators=(",", ":")).replace("<", r"\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{style}</style>
<body>
<noscript><p class="empty">This report needs JavaScript. It loads nothing from the network.</p></noscript>
<script type="application/json" id="data">{inert_json}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def _joined(module: str, included: set[str]) -> str:
    """A module after those that it imports. They then share one scope, so top-level names must differ."""
    if module in included:
        return ""
    included.add(module)
    source = _read(module)
    imported = "".join(_joined(name, included) for name in _IMPORT.findall(source))
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))


def _read(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
