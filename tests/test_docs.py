import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests import command_reference

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_lines(code, run):
    for line in re.findall(r"^\$ (.*)", code.replace("\\\n", ""), re.MULTILINE):
        if line.startswith("topicite ") and not set("|<>*") & set(line):
            run(*shlex.split(line, comments=True)[1:])
        else:
            subprocess.run(line, shell=True, check=True)


def run_with_spark(code):
    """In a process of its own, since one process has one Spark session."""
    if not (find_spec("pyspark") and shutil.which("java")):
        pytest.skip('needs Java and the "spark" extra')
    subprocess.run([sys.executable, "-c", code], check=True)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(read(page))], ids=lambda page: page.name
)
def test_examples_run(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, code in EXAMPLE.findall(read(page)):
        if language == "console":
            run_lines(code, run)
        elif "pyspark" in code:
            run_with_spark(code)
        else:
            exec(code, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current():
    assert read(command_reference.PAGE) == command_reference.reference(), "run `make reference`"


def test_the_mathematics_page_names_real_functions_and_tests():
    rows = [
        line.rsplit(" | ", 2)[1:]
        for line in read(ROOT / "docs" / "mathematics.md").splitlines()
        if "::" in line
    ]
    assert rows
    for functions, tests in rows:
        for name in re.findall(r"`([\w.]+)`", functions):
            assert "spark" in name or pkgutil.resolve_name(f"topicite.{name}")
        for file, test in re.findall(r"`([\w/.]+)::(\w+)", tests):
            assert f"def {test}(" in read(ROOT / file)
