import os
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from topicite.cli import topicite

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Other people's corpora and files, which cannot be part of this repository."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("needs the real corpora and files in ../shared")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["TOPICITE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def _ctrl_c_interrupts():
    """A shell's background job ignores Ctrl-C, and Spark takes it over."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def run():
    """Run the command in this process, and check its exit code."""

    def invoke(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(topicite, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke
