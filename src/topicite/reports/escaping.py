"""Users' text stays text wherever it is written."""

import re

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """On one line, and unable to steer a terminal or to reverse the text around it."""
    return _CONTROLS.sub(" ", text)


def spreadsheet_cell(text: str) -> str:
    """Marked as text where a spreadsheet would run it as a formula."""
    line = printable(text)
    return f"'{line}" if line.lstrip().startswith(("=", "+", "-", "@")) else line
