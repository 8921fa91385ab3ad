"""Drafts as sentences that know their place in the file and what they cite."""

from topicite.drafts.draft import Citation, Draft, Sentence
from topicite.drafts.reading import FORMATS, parse_draft, read_draft

__all__ = ["FORMATS", "Citation", "Draft", "Sentence", "parse_draft", "read_draft"]
