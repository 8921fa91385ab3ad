"""OpenAlex: its records, its web service, and filling in a library from it."""
