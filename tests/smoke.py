"""Try an installed topicite as a new user would, in an empty folder.

Run it with the Python of the environment to be tried. It needs only the standard library.
"""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from contextlib import chdir
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

TOPICITE = shutil.which("topicite", path=sysconfig.get_path("scripts"))
FOLDER = os.fsdecode("Gödel’s papers".encode())  # as a shell hands it over, in any locale
TITLE = "Über Themen – 主题"


def topicite(*arguments):
    print("topicite", *map(ascii, arguments), flush=True)
    return subprocess.run([TOPICITE, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def try_recommending():
    assert "blei2003latent" in topicite("demo")
    topicite("demo", "--copy-to", FOLDER)
    Path(FOLDER, "more.bib").write_text(f"@book{{themen, title = {{{TITLE}}}}}", encoding="utf-8")
    topicite("build", f"{FOLDER}/references.bib", f"{FOLDER}/more.bib", f"{FOLDER}/notes", "-o", "library")
    assert TITLE in topicite("search", "--library", "library", os.fsdecode("Über".encode()))
    recommend = "recommend", f"{FOLDER}/draft.md", "--library", "library", "--format"
    assert json.loads(topicite(*recommend, "json"))["places"]
    assert "+++ b/Gödel’s papers/draft.md" in topicite(*recommend, "diff")


def try_topics():
    topicite("topics", "fit", f"{FOLDER}/references.bib", "--topics", "4", "-o", "model")
    assert "<script" in topicite("topics", "show", "model", "--format", "html")


def try_the_page():
    command = [TOPICITE, "serve", f"{FOLDER}/draft.md", "--library", "library", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline()).netloc, timeout=120)
            for path in re.findall(r'(?:src|href)="([^"#]+)"', ask(connection, "/")):
                ask(connection, "/" + path.lstrip("/"))
            for path in ("/api/status", "/api/topics", "/api/openapi.json"):
                assert json.loads(ask(connection, path))
            assert "Gibbs" in ask(connection, "/api/suggest", {"text": "We fit LDA by Gibbs sampling."})
        finally:
            server.terminate()


def ask(connection, path, body=None):
    method, data = ("POST", json.dumps(body)) if body else ("GET", None)
    connection.request(method, path, data, {"Content-Type": "application/json"})
    answer = connection.getresponse()
    text = answer.read().decode()
    assert answer.status == 200, f"{path}: {answer.status} {text}"
    return text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["TOPICITE_CACHE"] = str(Path(folder, "cache"))
        try_recommending()
        try_topics()
        try_the_page()
    print("All worked.")
