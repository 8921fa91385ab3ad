"""Importing BibTeX, beside what bibtexparser needs just to parse and decode it.

    python benchmarks/import_speed.py FILE.bib... [--entries 50000]

The files' entries are repeated, each copy with its own key, title and DOI, up to the number asked for.
Both sides run as whole processes, timed in CPU seconds; ours also links and writes papers.jsonl.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from topicite.files.reading import read_text

PEER = """
import sys, bibtexparser
decoding = [bibtexparser.middlewares.LatexDecodingMiddleware()] if sys.argv[2] == "decode" else []
bibtexparser.parse_file(sys.argv[1], append_middleware=decoding)
"""


def numbered(entry: str, number: int) -> str:
    entry = re.sub(r"\{[^,]*", f"{{key{number}", entry, count=1)
    entry = re.sub(r"(?i)(\btitle\s*=\s*[{\"])", rf"\g<1>{number} ", entry, count=1)
    return re.sub(r"(10\.\d{4,9}/)", rf"\g<1>{number}.", entry)


def seconds(*command: str | Path) -> float:
    before = os.times()
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--entries", type=int, default=50_000)
    arguments = parser.parse_args()
    blocks = [block for path in arguments.files for block in re.split(r"(?m)^(?=@)", read_text(path))]
    entries = [block for block in blocks if re.match(r"(?i)@(?!string|comment|preamble)", block)]
    with tempfile.TemporaryDirectory() as folder:
        bib = Path(folder, "large.bib")
        copies = enumerate(islice(cycle(entries), arguments.entries))
        bib.write_text("".join(numbered(entry, number) for number, entry in copies), encoding="utf-8")
        print(f"{arguments.entries:,} entries, {bib.stat().st_size / 1e6:.1f} MB", flush=True)
        ours = seconds("topicite", "import", bib, "-o", Path(folder, "papers.jsonl"))
        print(f"topicite import: {ours:.2f} s", flush=True)
        for job in ("parse", "decode"):
            theirs = seconds(sys.executable, "-c", PEER, bib, job)
            print(
                f"bibtexparser, {job}: {theirs:.2f} s; ours takes {ours / theirs:.2f} times that", flush=True
            )


if __name__ == "__main__":
    main()
