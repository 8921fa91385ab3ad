import os
import pkgutil
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests import command_reference

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(read(page))], ids=lambda page: page.name
)
def test_examples_run(page, run, tmp_path, monkeypatch):
    if page.name == "spark.md":
        pytest.skip("runs with the other Spark tests, on their cluster")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, code in EXAMPLE.findall(read(page)):
        if language == "python":
            exec(code, names)
            continue
        for line in re.findall(r"^\$ (.*)", code.replace("\\\n", ""), re.MULTILINE):
            if line.startswith("topicite ") and not set("|<>*") & set(line):
                run(*shlex.split(line, comments=True)[1:])
            else:
                subprocess.run(line, shell=True, check=True)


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
