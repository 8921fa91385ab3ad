"""Bibliographies, exports, papers and the user's own writing, read into one list of linked works."""

from topicite.sources.importing import Imported, read_sources, source_files

__all__ = ["Imported", "read_sources", "source_files"]
