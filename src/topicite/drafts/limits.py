"""Limits on drafts, set well above any real manuscript."""

MAX_DRAFT_BYTES = 256 * 2**20
"""A Word or PDF file, with its pictures."""
MAX_TEXT_BYTES = 16 * 2**20
"""A draft's text, with everything that it includes."""
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_PARTS = 20_000
MAX_XML_BYTES = 64 * 2**20
"""The XML of a Word file, unpacked."""
MAX_FILES = 2000
"""Includes and bibliographies that one draft names."""
MAX_NESTING = 32
"""Includes within includes, and notes within notes."""
MAX_PAGES = 5000
