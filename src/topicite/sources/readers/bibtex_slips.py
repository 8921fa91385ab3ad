"""Comments and doubled commas, which people leave in a .bib and bibtexparser stops at."""

import re

# An abstract's line may also start with %, so only what looks like an entry or a field counts.
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*%+[ \t]*(?:@.*|[\w-]+[ \t]*=.*|\}[ \t]*)$")
_BLOCK_START = re.compile(r"(?m)^(?=[ \t]*@)")
_ENTRY = re.compile(r"(?i)[ \t]*@(?!comment|preamble)\w+\s*\{")
_POSSIBLE_SLIP = re.compile(r',\s*,|%(?<=[\s,}"]%)')
_MARK = re.compile(r'\\.|[{}"]|%(?<=[\s,}"]%)|,(?=\s*+(?:%.{0,200}+\n\s*+)?,)')


def without_slips(text: str) -> str:
    """Every line keeps its number."""
    text = _COMMENT_LINE.sub("", text)
    if not _POSSIBLE_SLIP.search(text):
        return text
    return "".join(
        _tidied(block) if _POSSIBLE_SLIP.search(block) and _ENTRY.match(block) else block
        for block in _BLOCK_START.split(text)
    )


def _tidied(entry: str) -> str:
    """Only between the fields: within a value, both signs are text."""
    kept = []
    start = position = depth = 0
    is_quoted = False
    while mark := _MARK.search(entry, position):
        sign, position = mark[0], mark.end()
        depth += (sign == "{") - (sign == "}")
        if depth == 1 and sign == '"':
            is_quoted = not is_quoted
        elif depth == 1 and sign in "%," and not is_quoted:
            kept.append(entry[start : mark.start()])
            if sign == "%" and (position := entry.find("\n", position)) < 0:
                position = len(entry)
            start = position
    return "".join(kept) + entry[start:]
