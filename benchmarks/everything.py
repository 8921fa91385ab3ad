"""Time each command and the main Python calls on simulated papers, and on ten times as many.

    python benchmarks/everything.py [--papers 100]

Each row is a fresh process, whose peak memory is given. A command's time includes its start-up; a call's
leaves out its set-up. Peers run if they are installed. The first run after an install also compiles kernels.
"""

import argparse
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

TOPICITE = str(Path(sys.executable).with_name("topicite"))
AUTHOR = r"{\"A}uthor, A."
RELATIVES = ("labeled", "slda", "hdp", "mixture", "mmsb", "structure")
COMMANDS = [
    "--help",
    "demo",
    "import refs.bib -o imported.jsonl",
    "build papers.jsonl -o library",
    "search --library library w0001 w0002",
    "search --library library --queries texts.txt --format jsonl",
    "recommend draft.md --library library",
    "recommend draft.md --library library --format html",
    "recommend draft.md --library library --format diff",
    "evaluate --library library --model best",
    "serve --library library --port 0",
    "topics simulate --documents {papers}",
    "topics choose texts.txt -k 10,20 --sweeps 100",
    "topics fit texts.txt -k 20 --sweeps 100 -o model",
    "topics show model",
    "topics show model --format html",
    "topics infer model texts.txt",
    "topics export model --format mallet-state",
]


class Call(NamedTuple):
    name: str
    setup: str
    statement: str
    peer: str = ""
    """The package that it needs, if it is not ours."""


TEXTS = "texts = Path('texts.txt').read_text().splitlines()"
LIBRARY = f"from topicite import Library; library = Library.load('library'); {TEXTS}"
COUNTS = "from topicite import LDA; from scipy.sparse import load_npz; X = load_npz('counts.npz')"
MODEL = f"from topicite import TopicModel; {TEXTS}"
CALLS = [
    Call(
        "read_sources (BibTeX)",
        "from topicite.sources import read_sources",
        "read_sources([Path('refs.bib')])",
    ),
    Call(
        "bibtexparser, with LaTeX decoding",
        "import bibtexparser as b",
        "b.parse_file('refs.bib', append_middleware=[b.middlewares.LatexDecodingMiddleware()])",
        "bibtexparser",
    ),
    Call("Library.load", "from topicite import Library", "Library.load('library')"),
    Call("Library.save", LIBRARY, "library.save('copy')"),
    Call("Library.recommend", LIBRARY, "library.recommend(Path('draft.md'))"),
    Call("Library.suggest", LIBRARY, "library.suggest(texts[0][:100])"),
    Call("Library.search, 100 times", LIBRARY, "for text in texts[:100]: library.search(text)"),
    Call(
        "bm25s, 100 times",
        f"import bm25s; {TEXTS}; index = bm25s.BM25(); index.index(bm25s.tokenize(texts))",
        "for text in texts[:100]: index.retrieve([text.split()], show_progress=False)",
        "bm25s",
    ),
    Call("LDA.fit, 100 sweeps, one thread", COUNTS, "LDA(20, max_iter=100, n_jobs=1).fit(X)"),
    Call(
        "tomotopy, the same",
        f"import tomotopy; {TEXTS}; m = tomotopy.LDAModel(k=20); [m.add_doc(text.split()) for text in texts]",
        "m.train(100, workers=1)",
        "tomotopy",
    ),
    Call("LDA.transform", f"{COUNTS}; model = LDA(20, max_iter=20).fit(X)", "model.transform(X)"),
    Call("LDA.perplexity", f"{COUNTS}; model = LDA(20, max_iter=20).fit(X)", "model.perplexity(X)"),
    Call("TopicModel.fit, 100 sweeps", MODEL, "TopicModel.fit(texts, 20, max_iter=100)"),
]
TIMER = """
import time
from pathlib import Path
{setup}
start = time.perf_counter()
{statement}
print(time.perf_counter() - start)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_inputs(folder: Path, papers: int) -> None:
    """Each paper cites eight earlier ones that share its main topic. The draft grows with the library."""
    import numpy as np
    from scipy.sparse import save_npz

    from topicite.topics.simulate import simulate_lda

    random, simulation = np.random.default_rng(0), simulate_lda(papers, 5000, 20, mean_length=150)
    documents = [random.permutation(text.split()).tolist() for text in simulation.texts()]
    fields = simulation.doc_topic.argmax(axis=1)
    files: dict[str, list[str]] = {"papers.jsonl": [], "refs.bib": [], "texts.txt": [], "draft.md": []}
    for number, words in enumerate(documents):
        title, text, year = " ".join(words[:8]), " ".join(words), 2000 + 20 * number // papers
        cited = random.permutation(np.flatnonzero(fields[:number] == fields[number]))[:8]
        contexts = [
            {"text": " ".join(random.choice(documents[row], 15)), "cites": [f"p{row}"]} for row in cited
        ]
        paper = {"id": f"p{number}", "title": title, "abstract": text, "year": year, "contexts": contexts}
        files["papers.jsonl"].append(json.dumps(paper | {"references": [f"p{row}" for row in cited]}))
        files["refs.bib"].append(
            f"@article{{p{number}, title={{{title}}}, author={{{AUTHOR}}}, year={year}, abstract={{{text}}}}}"
        )
        files["texts.txt"].append(text)
        if number % 4 == 0:
            files["draft.md"].append(f"It has been shown that {' '.join(words[8:28])}.\n")
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    save_npz(folder / "counts.npz", simulation.counts)


def run(arguments: list[str], folder: Path) -> tuple[Cost, bytes]:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, stderr=messages)
        is_server = arguments[1] == "serve"  # ready once it has printed its address
        output = process.stdout.readline() if is_server else process.stdout.read()
        if is_server:
            os.kill(process.pid, signal.SIGKILL)
        _, status, usage = os.wait4(process.pid, 0)
        if not output if is_server else status:
            messages.seek(0)
            sys.exit(f"{shlex.join(arguments)} failed:\n{messages.read().decode()}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, megabytes), output


def time_command(command: str, folder: Path) -> Cost:
    """The folder is named for its number of papers."""
    return run([TOPICITE, *command.format(papers=folder.name).split()], folder)[0]


def time_call(call: Call, folder: Path) -> Cost:
    cost, output = run([sys.executable, "-c", TIMER.format(**call._asdict())], folder)
    return cost._replace(seconds=float(output.split()[-1]))


def relative_call(model: str) -> Call:
    setup = (
        "from topicite.topics.catalog import part\n"
        f"data = part({model!r}, 'simulator')(int(Path.cwd().name))\n"
        f"estimator = part({model!r}, 'estimator')\n"
        "y = next(iter(data.columns.values()), None)\n"
        f"more = {{'alleles_per_locus': data.alleles_per_locus}} if {model == 'structure'} else {{}}"
    )
    return Call(f"{model}: fit, 100 sweeps", setup, "estimator(max_iter=100).fit(data.counts, y, **more)")


def print_row(name: str, small: Cost, large: Cost) -> None:
    cells = f"{small.seconds:.3f}", f"{large.seconds:.3f}", f"{small.megabytes:.0f}", f"{large.megabytes:.0f}"
    print(f"| {' | '.join([name, *cells])} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--papers", type=int, default=100, help="In the smaller input.")
    sizes = (papers := parser.parse_args().papers), 10 * papers
    with tempfile.TemporaryDirectory() as root:
        os.environ["TOPICITE_CACHE"] = str(Path(root, "cache"))
        folders = [Path(root, str(size)) for size in sizes]
        for folder in folders:
            folder.mkdir()
        with get_context("spawn").Pool(1) as pool:  # a child's peak memory starts at its parent's
            pool.starmap(write_inputs, zip(folders, sizes, strict=True))
        print("| What | Seconds, {0:,} | Seconds, {1:,} | MiB, {0:,} | MiB, {1:,} |".format(*sizes))
        print("|---|---|---|---|---|")
        for command in COMMANDS:
            print_row(f"`{command.format(papers='N')}`", *(time_command(command, each) for each in folders))
        for call in [*CALLS, *map(relative_call, RELATIVES)]:
            if not call.peer or find_spec(call.peer):
                print_row(
                    "Peer: " * bool(call.peer) + call.name, *(time_call(call, each) for each in folders)
                )


if __name__ == "__main__":
    main()
