"""Peak memory of a fit beside tomotopy's, each in a process of its own, and topicite's start-up time. Linux.

    python benchmarks/lda_memory.py ../shared/corpora/nips12.jsonl.gz --topics 20 100 1000

"Process" is the whole peak. "Fit" is its rise after the counts are loaded and a tiny fit has loaded the code.
"""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from lda_common import FIXED_PRIORS, arguments, fit_tomotopy, load, timed
from scipy import sparse

from topicite.arrays import Sparse

START_UP = "import topicite; topicite.LDA(20, max_iter=10).fit([[1, 2]]).transform([[1, 2]])"


def fit_topicite(counts: Sparse, topics: int, sweeps: int) -> None:
    from topicite import LDA

    LDA(topics, max_iter=sweeps, thin=1, n_jobs=1, **FIXED_PRIORS).fit(counts)


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(name: str, path: Path, topics: int) -> str:
    fit, counts = {"topicite": fit_topicite, "tomotopy": fit_tomotopy}[name], sparse.load_npz(path)
    fit(counts[:2], topics, 1)
    before = megabytes("VmRSS")
    fit(counts, topics, 1)
    return (
        f"K={topics} {name}: process {megabytes('VmHWM'):.0f} MiB, fit {megabytes('VmHWM') - before:.0f} MiB"
    )


def start_up(cache: str) -> float:
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    return timed(subprocess.run, [sys.executable, "-c", START_UP], env=environment, check=True)[0]


if __name__ == "__main__":
    options = arguments(__doc__)
    training, _ = load(options.corpus)
    with tempfile.TemporaryDirectory() as folder:
        print(f"Import, fit and transform: {start_up(folder):.1f} s cold, {start_up(folder):.2f} s cached")
        sparse.save_npz(path := Path(folder, "counts.npz"), training, compressed=False)
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            for topics in options.topics:
                fit_topicite(training[:2], topics, 1)  # fills the cache
                for name in ("tomotopy", "topicite"):
                    print(pool.apply(measure, (name, path, topics)))
