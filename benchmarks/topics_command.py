"""Time the whole of `topicite topics fit` on raw text beside a CountVectorizer plus tomotopy script.

    python benchmarks/topics_command.py ../shared/corpora/nips12.jsonl.gz --topics 100 --threads 1 2

Each side is a fresh process that reads the same file, drops stop words and words in fewer than five
documents, runs the same sweeps under the same fixed priors, saves its model and prints its topics.
"""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ALPHA, ETA = 0.1, 0.01
PEER_SCRIPT = f"""
import sys
import numpy as np, tomotopy
from sklearn.feature_extraction.text import CountVectorizer

source, output, topics, sweeps, threads = sys.argv[1:]
vectorizer = CountVectorizer(token_pattern=r"(?u)\\b(?!\\d+\\b)\\w\\w+\\b", stop_words="english", min_df=5)
counts = vectorizer.fit_transform(open(source, encoding="utf-8"))
words = vectorizer.get_feature_names_out()
model = tomotopy.LDAModel(k=int(topics), alpha={ALPHA}, eta={ETA}, seed=1)
model.optim_interval = 0
for row in counts:
    if row.nnz:
        model.add_doc(words[np.repeat(row.indices, row.data)].tolist())
model.train(int(sweeps), workers=int(threads))
model.save(output)
print(f"{{len(words):,}} words, {{counts.sum():,}} tokens")
for topic in range(model.k):
    print(model.get_topic_words(topic))
"""


def write_texts(corpus: Path, target: Path) -> None:
    with gzip.open(corpus, "rt", encoding="utf-8") as lines, target.open("w", encoding="utf-8") as file:
        for record in map(json.loads, lines):
            text = " ".join(record.get(field) or "" for field in ("title", "abstract", "text"))
            print(*text.split(), file=file)


def timed(*command: object) -> tuple[float, str]:
    start = time.perf_counter()
    result = subprocess.run(list(map(str, command)), check=True, capture_output=True, encoding="utf-8")
    return time.perf_counter() - start, result.stdout.splitlines()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--sweeps", type=int, default=200)
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        texts, model = Path(folder, "texts.txt"), Path(folder, "model")
        write_texts(args.corpus, texts)
        fit = [Path(sys.executable).with_name("topicite"), "topics", "fit", texts, "-o", model, "--no-stem"]
        fit += ["--topics", args.topics, "--alpha", ALPHA, "--eta", ETA, "--min-documents", 5]
        timed(*fit, "--sweeps", 2)  # fills the cache of compiled code
        for threads in args.threads:
            ours, our_size = timed(*fit, "--sweeps", args.sweeps, "--threads", threads)
            settings = texts, model.with_suffix(".bin"), args.topics, args.sweeps, threads
            peer, peer_size = timed(sys.executable, "-c", PEER_SCRIPT, *settings)
            print(f"threads={threads} topicite {ours:6.1f} s  ({our_size})")
            print(
                f"threads={threads} script   {peer:6.1f} s  ({peer_size})  ratio {peer / ours:.1f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
