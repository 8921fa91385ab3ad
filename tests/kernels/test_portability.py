import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

import topicite
from topicite import LDA
from topicite.kernels import compiler


def fingerprint():
    """Of a dense and a sparse fit, with learned priors, and of inference."""
    counts = np.random.default_rng(0).integers(3, size=(100, 200))
    models = [LDA(n_topics, max_iter=31).fit(counts) for n_topics in (20, 300)]
    arrays = [array for model in models for array in (model.components_, model.transform(counts[:5]))]
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


def test_the_oldest_instruction_set_gives_the_same_bits_and_caches_outside_an_unwritable_package(tmp_path):
    package = tmp_path / "topicite"
    shutil.copytree(Path(topicite.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "kernels" / "__pycache__").touch()  # unlike permissions, this stops root too
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | {
        "NUMBA_CPU_NAME": "generic",
        "PYTHONPATH": os.pathsep.join([str(tmp_path), str(Path(__file__).parent)]),
        "HOME": str(tmp_path / "home"),
        "XDG_CACHE_HOME": str(tmp_path / "home"),
    }
    script = "from test_portability import fingerprint; print(fingerprint())"
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == fingerprint()
    assert list((tmp_path / "home").rglob("*sweep_dense*.nbc"))


def test_editing_an_imported_kernel_file_changes_the_cache_key(tmp_path):
    def key(folder, helper):
        folder.mkdir()
        (folder / "outer.py").write_text("from topicite.kernels.middle import f\n")
        (folder / "middle.py").write_text("from topicite.kernels.inner import g\n")
        (folder / "inner.py").write_text(helper)
        return compiler._fingerprint(folder / "outer.py")

    assert key(tmp_path / "a", "g = 1") == key(tmp_path / "b", "g = 1") != key(tmp_path / "c", "g = 2")


def test_a_saved_model_opens_without_numba(tmp_path):
    LDA(2, max_iter=1).fit([[1, 2]]).save(tmp_path / "model")
    script = "import sys, topicite; topicite.LDA.load(sys.argv[1]).components_; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "model"], text=True) == "False\n"
