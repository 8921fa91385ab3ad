import shutil
import threading

import httpx
import pytest

from topicite import example
from topicite.corpus.work import Context, Work
from topicite.recommend.library import Library
from topicite.sources import read_sources
from topicite.web.server import Server
from topicite.web.workspace import Workspace

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def markup():
    return '</script><img src=x onerror="document.title=1"><!-- <b>bold</b>'


@pytest.fixture(scope="session")
def saved_library(tmp_path_factory, markup):
    """The example, and two works with markup in every field."""
    about = f"Zebra stripes confuse biting flies. {markup}"
    works = [
        *read_sources(example.SOURCES).works,
        Work(
            "zebra/1",
            f"Zebra stripes {markup}",
            about,
            year=2014,
            authors=[markup],
            venue=markup,
            doi="javascript:1",
        ),
        Work("citer", markup, references=["zebra/1"], contexts=[Context(about, ["zebra/1"])]),
    ]
    path = tmp_path_factory.mktemp("library") / "example.library"
    Library.from_works(works).save(path)
    return path


@pytest.fixture
def library(saved_library, tmp_path):
    return Library.load(shutil.copy(saved_library, tmp_path))


@pytest.fixture
def serve(tmp_path):
    """Start a real server on loopback, with these fields of `Workspace`."""
    running = []

    def start(port=0, token=None, **fields):
        server = Server(Workspace("test", folder=tmp_path, **fields), "127.0.0.1", port, token)
        running.append((server, threading.Thread(target=server.run)))
        running[-1][1].start()
        return server

    yield start
    for server, thread in running:
        server.stop()
        thread.join()


@pytest.fixture(scope="session")
def http():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def page(browser, serve):
    """Fails its test on a script error, a breach of the content security policy, or a request elsewhere."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        own = ("http://127.0.0.1:", "blob:", "file:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        yield page
    assert not faults
