"""Time reading drafts into placed sentences, beside a parser that only parses the same text.

python benchmarks/read_drafts.py DRAFT...
"""

import sys
import timeit
import zipfile
from functools import partial

import pypdfium2
from lxml import etree
from markdown_it import MarkdownIt
from pylatexenc.latexwalker import LatexWalker

from topicite.drafts import Draft, read_draft


def pylatexenc(draft: Draft) -> object:
    return [LatexWalker(text, tolerant_parsing=True).get_latex_nodes() for text in draft.files.values()]


def markdown_it(draft: Draft) -> object:
    return [MarkdownIt().parse(text) for text in draft.files.values()]


def lxml(draft: Draft) -> object:
    with zipfile.ZipFile(draft.name) as archive:
        return list(etree.fromstring(archive.read("word/document.xml")).itertext())


def pdfium(draft: Draft) -> object:
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(draft.name)]


PEERS = {"latex": pylatexenc, "markdown": markdown_it, "text": markdown_it, "word": lxml, "pdf": pdfium}


def main() -> None:
    print("| Draft | Sentences | topicite, ms | Parser alone, ms |\n|---|---|---|---|")
    for path in sys.argv[1:]:
        draft = read_draft(path)
        peer = PEERS[draft.format]
        jobs = partial(read_draft, path), partial(peer, draft)
        ours, theirs = (1000 * min(timeit.repeat(job, number=1, repeat=3)) for job in jobs)
        name = draft.name.rpartition("/")[2]
        print(f"| {name} | {len(draft.sentences)} | {ours:.0f} | {theirs:.0f} ({peer.__name__}) |")


if __name__ == "__main__":
    main()
