"""Characters that stop pdfLaTeX, as commands that need no package."""

import re
import unicodedata

_SIGNS = {
    "ʼ": "'", "ʹ": "'", "ʾ": "'", "ʻ": "`", "ʿ": "`", "‛": "`", "‚": ",", "„": ",,", "‟": "``",
    "\u200b": "", "\u200d": "", "\u200e": "", "\u200f": "", "\u2060": "",
    "⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "★": "⋆", "☆": "⋆",
    "≲": r"{\ensuremath{\stackrel{<}{\sim}}}", "≳": r"{\ensuremath{\stackrel{>}{\sim}}}",
}  # fmt: skip
_RESPELLED = str.maketrans(_SIGNS)
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u", "\u0307": ".",
    "\u0308": '"', "\u030a": "r", "\u030c": "v", "\u0323": "d", "\u0327": "c", "\u0331": "b",
}  # fmt: skip
_SCRIPTS = re.compile(r"(?P<textsubscript>[₀-₎ₐ-ₜ]+)|(?P<textsuperscript>[⁰ⁱ¹²³⁴-ⁿ]+)")
# Styled and full-width letters, Roman numerals, fractions and variants of Greek letters.
_VARIANT = re.compile(r"[ϐϑϕϖϰϱϵℂℊ-ℕℙ-ℝℤℬℰℱℳ⅐-ⅿ（），：；？！０-９Ａ-Ｚａ-ｚ\U0001d400-\U0001d7ff]")
_RARE_LETTER = re.compile(r"[\u01d5-\u01e1\u01f8-\u01fb\u0226-\u0231\u1e00-\u1ef9]")
# Mathematical signs, and Greek letters that are not part of a Greek word.
_SYMBOL = re.compile(r"[′″\u2190-\u22ff]|(?<![\u0370-\u03ff])[Α-ω]{1,2}(?![\u0370-\u03ff])")
_ACCENTED_INITIAL = re.compile(r"\b[À-ÖØ-Þ\u0100-\u017e]")


def with_symbol_commands(text: str) -> str:
    """pdfLaTeX takes é as it is, but stops at α, ≤, ₂ or ễ."""
    if text.isascii():
        return text
    text = _SCRIPTS.sub(lambda run: rf"{{\{run.lastgroup}{{{_plain_form(run)}}}}}", text)
    text = _VARIANT.sub(_plain_form, text.translate(_RESPELLED))
    return _SYMBOL.sub(_command, _RARE_LETTER.sub(_with_accent_commands, text))


def with_initials_as_commands(name: str) -> str:
    """BibTeX shortens Émile to its first byte, which is half a letter."""
    return _ACCENTED_INITIAL.sub(_command, name)


def as_commands(text: str) -> str:
    """With a command for every character beyond ASCII that has one."""
    from pylatexenc.latexencode import unicode_to_latex

    return unicode_to_latex(
        text, non_ascii_only=True, replacement_latex_protection="braces-all", unknown_char_warning=False
    )


def _plain_form(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])


def _with_accent_commands(found: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFD", found[0])
    latex, marks = parts[0], parts[1:]
    if not marks or not all(mark in _ACCENTS for mark in marks):
        return found[0]
    for mark in marks:
        latex = rf"\{_ACCENTS[mark]}{{{latex}}}"
    return f"{{{latex}}}"


def _command(found: re.Match[str]) -> str:
    return as_commands(found[0])
