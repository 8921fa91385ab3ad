"""Time building and asking a library, as whole commands, at a corpus's size and at a multiple of it.

    python benchmarks/recommend_speed.py CORPUS.jsonl.gz refs.bib draft.tex --times 1 10

A larger corpus is made of copies that link only within themselves. They share their words, which is the
hard case: every posting list grows with the library. The ten-page draft is 250 of the corpus's sentences.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

SENTENCES = 250


def command(label: str, *arguments: object) -> None:
    start = time.perf_counter()
    call = [Path(sys.executable).with_name("topicite"), *map(str, arguments)]
    _, status, usage = os.wait4(
        subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid, 0
    )
    if status:
        sys.exit(f"{label}: failed")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{label:34} {seconds:7.1f} s {cpu:7.1f} CPU s {usage.ru_maxrss / 2**20:6.2f} GiB", flush=True)


def apart(function: Callable[..., None], *arguments: object) -> None:
    """In another process, because a command's peak memory starts at that of its parent."""
    with get_context("spawn").Pool(1) as pool:
        pool.apply(function, arguments)


def write_inputs(corpus: Path, folder: Path, times: int) -> None:
    from topicite.corpus.work import Context, Work
    from topicite.sources import read_sources
    from topicite.sources.papers import write_papers

    def copied(work: Work, copy: int) -> Work:
        contexts = [Context(text, [f"{cited}/{copy}" for cited in cites]) for text, cites in work.contexts]
        references = [f"{cited}/{copy}" for cited in work.references]
        return replace(work, id=f"{work.id}/{copy}", references=references, contexts=contexts)

    works = read_sources([corpus]).works
    sentences = [" ".join(context.text.split()) for work in works for context in work.contexts][:SENTENCES]
    (folder / "draft.txt").write_text("\n\n".join(sentences), encoding="utf-8")
    write_papers([Work(f"new{number}", sentences[number]) for number in range(5)], folder / "new.jsonl")
    write_papers([copied(work, copy) for copy in range(times) for work in works], folder / f"{times}.jsonl")
    print(f"{times * len(works):,} works", flush=True)


def time_sentences(path: Path, sentences: list[str]) -> None:
    from topicite import Library

    library = Library.load(path)
    for label, ask in [
        ("search", lambda text: library.search(text, kind="sentence")),
        ("suggest", library.suggest),
    ]:
        times = []
        for sentence in sentences:
            start = time.perf_counter()
            ask(sentence)
            times.append(time.perf_counter() - start)
        print(f"{f'a sentence, loaded: {label}':34} {1000 * statistics.median(times):7.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("corpus", "bib", "draft"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--times", type=int, nargs="+", default=[1])
    parser.add_argument("--folder", type=Path, help="where to keep what is built")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder, os.environ["TOPICITE_CACHE"] = arguments.folder or Path(temporary), temporary
        command("demo, compiling if it must", "demo")
        command("a .bib to recommendations", "recommend", arguments.draft, "--library", arguments.bib)
        for times in arguments.times:
            papers, library = folder / f"{times}.jsonl", folder / f"{times}.library"
            apart(write_inputs, arguments.corpus, folder, times)
            sentences = (folder / "draft.txt").read_text(encoding="utf-8").split("\n\n")
            command("build", "build", papers, "-o", library, "--retrain")
            command("a ten-page draft", "recommend", folder / "draft.txt", "--library", library)
            command("search for a sentence", "search", "--library", library, sentences[0])
            apart(time_sentences, library, sentences[:40])
            if times == 1:
                command(
                    "build again with five more works", "build", papers, folder / "new.jsonl", "-o", library
                )


if __name__ == "__main__":
    main()
