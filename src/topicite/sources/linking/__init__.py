"""Making one work of all its mentions, in records and in reference lists."""
