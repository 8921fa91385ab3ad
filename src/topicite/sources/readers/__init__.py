"""One module a format, each with `read(source) -> Iterable[Record | Problem]`."""
