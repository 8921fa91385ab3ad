"""Collections of documents for topic models: folders, lines, tables, bibliographies and counts."""

from topicite.sources.collections.formats import read_collection

__all__ = ["read_collection"]
