import base64
import io
import json
import signal
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from topicite import example
from topicite.recommend.library import Library

GIBBS = "Topics are fitted by collapsed Gibbs sampling."
BIB = b"@article{a, title={Gibbs sampling of topics}, year=2004}"


@pytest.fixture
def api(serve, http, library):
    url = serve(library=library).url

    def call(path, body=None, code=200, method=None):
        response = http.request(method or ("GET" if body is None else "POST"), f"{url}api/{path}", json=body)
        assert response.status_code == code, response.text
        return response

    return call


def upload(name, files):
    return {"name": name, "files": {path: base64.b64encode(data).decode() for path, data in files.items()}}


def accepting(answer, *works):
    pairs = zip(answer["review"]["sentences"], works, strict=False)
    return {"draft": answer["draft"], "accepted": [{"sentence": s["key"], "work": work} for s, work in pairs]}


def built(http, url, files):
    status = http.post(f"{url}api/build", files=[("files", file) for file in files.items()]).json()
    while status.get("state") == "running":
        time.sleep(0.05)
        status = http.get(f"{url}api/build").json()
    return status


def test_a_sentence_gets_what_the_library_suggests(api, library):
    found = api("suggest", {"text": GIBBS, "top": 3}).json()
    assert [each["work"]["id"] for each in found] == [each.work.id for each in library.suggest(GIBBS, top=3)]
    assert found[0]["citation"] == f"[@{found[0]['work']['id']}]"


def test_twenty_clients_at_once_get_the_same_answers_as_one(api):
    lines = [line for line in example.DRAFT.read_text().splitlines() if line.endswith(".")][:10]
    calls = [(path, {"text": line}) for line in lines for path in ("suggest", "recommend")]
    with ThreadPoolExecutor(20) as pool:
        together = list(pool.map(lambda call: api(*call).json(), calls))
    assert together == [api(*call).json() for call in calls]


def test_a_draft_of_several_files_is_patched_in_its_own_style(api):
    main = b"\\documentclass{article}\\usepackage{natbib}\\begin{document}\\input{parts/one}\\end{document}"
    answer = api(
        "recommend", upload("p/main.tex", {"p/main.tex": main, "p/parts/one.tex": GIBBS.encode()})
    ).json()
    patched = zipfile.ZipFile(io.BytesIO(api("patch", accepting(answer, "blei2003latent")).content))
    assert patched.read("parts/one.tex").decode() == GIBBS.replace(".", "~\\citep{blei2003latent}.")
    api("patch", accepting(answer), code=204)
    assert "no work 'gone'" in api("patch", accepting(answer, "gone"), code=404).text


def test_new_entries_leave_out_what_the_draft_cites(api):
    answer = api("recommend", {"text": f"{GIBBS} It is a mixture. It is old [@blei2003latent]."}).json()
    entries = api("bibtex", accepting(answer, "blei2003latent", "griffiths2004finding")).text
    assert "griffiths2004finding" in entries
    assert "blei2003latent" not in entries


def test_new_entries_for_a_latin_1_draft_are_ascii(api, library):
    work = next(work for work in library.works if "Spärck" in str(work.authors))
    main = f"\\documentclass{{article}}\\begin{{document}}{GIBBS} Voilà.\\end{{document}}".encode("latin-1")
    answer = api("recommend", upload("main.tex", {"main.tex": main})).json()
    assert b'Sp{\\"a}rck' in api("bibtex", accepting(answer, work.id)).content


def test_a_word_draft_gets_comments(api, shared):
    path = next((shared / "files").rglob("ecdi_mendeley.docx"))
    answer = api("recommend", upload("a.docx", {"a.docx": path.read_bytes()})).json()
    copy = zipfile.ZipFile(io.BytesIO(api("patch", accepting(answer, "blei2003latent")).content))
    assert b"Latent Dirichlet Allocation" in copy.read("word/comments.xml")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("latent diri", "blei2003latent"),
        ("STEYVERS 2004 find", "griffiths2004finding"),
        ("biting flies", "zebra/1"),
    ],
)
def test_search_takes_half_typed_words_authors_and_subjects(api, query, first):
    assert api(f"search?q={query}").json()[0]["id"] == first


def test_a_name_is_saved_but_never_over_a_newer_library(api, library):
    api("topics/1/name", {"name": "Mine"}, method="PUT")
    assert Library.load(library.path).topics.name(1) == api("topics").json()["topics"][1]["name"] == "Mine"
    library.path.write_bytes(b"built again")
    assert "has changed" in api("topics/1/name", {"name": "Other"}, code=400, method="PUT").text
    assert library.path.read_bytes() == b"built again"


@pytest.mark.parametrize(
    ("path", "body", "code", "message"),
    [
        ("suggest", {"top": 1}, 422, "body.text"),
        ("suggest", {"text": GIBBS, "draft": "forgotten"}, 410, "again"),
        ("recommend", {"served": True}, 409, "without a draft"),
        ("recommend", upload("a.pdf", {"a.pdf": b"%PDF-broken"}), 400, "a.pdf"),
        ("work?id=none", None, 404, "no work"),
        ("build/example", {}, 409, "already open"),
    ],
)
def test_errors_are_one_message(api, path, body, code, message):
    assert message in api(path, body, code).json()["detail"]


def test_the_description_has_the_shape_of_answers(api):
    description = api("openapi.json").json()
    assert "/api/suggest" in description["paths"]
    assert "citation" in description["components"]["schemas"]["SuggestionData"]["properties"]


def test_a_draft_cannot_read_the_servers_files(api, tmp_path):
    private = tmp_path / "private.tex"
    private.write_text("This sentence is confidential.")
    for source in ({"name": "a.tex", "text": f"Hello there. \\input{{{private}}}"}, {"name": str(private)}):
        assert "confidential" not in api("recommend", source).text


def test_an_upload_cannot_read_or_write_the_servers_files(serve, http, tmp_path):
    private, url = tmp_path / "private.tex", serve().url
    private.write_text("This sentence is confidential \\cite{a}.")
    assert "leads out" in built(http, url, {str(tmp_path / "new.bib"): BIB})["detail"]
    assert not (tmp_path / "new.bib").exists()
    (tmp_path / "papers.library").write_text("the user's own")
    notes = f"\\begin{{document}}Topics matter \\cite{{a}}. \\input{{{private}}}\\end{{document}}".encode()
    (problem,) = built(http, url, {"a.bib": BIB, "notes.tex": notes})["summary"]["problems"]
    assert (problem["file"], "outside" in problem["reason"]) == ("notes.tex", True)
    assert "confidential" not in http.get(f"{url}api/work?id=a").text
    assert (tmp_path / "papers.library").read_text() == "the user's own"
    assert Library.load(tmp_path / "papers-2.library").work("a")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_prints_its_address_and_stops_at_ctrl_c(http, saved_library):
    command = [Path(sys.executable).with_name("topicite"), "serve", example.DRAFT, "--library", saved_library]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            assert http.post(f"{url}api/recommend", json={"served": True}).json()["review"]["places"]
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_an_export_on_the_command_line_is_the_library_and_no_draft(run, tmp_path, monkeypatch):
    opened, export = [], tmp_path / "refs.ris"
    monkeypatch.setattr("topicite.web.server.Server.run", lambda server: server._socket.close())
    monkeypatch.setattr("topicite.cli.serve.open_library", lambda sources, *_: opened.extend(sources))
    export.write_text("TY  - JOUR\nTI  - Gibbs sampling of topics\nER  - \n")
    run("serve", export, "--port", 0)
    assert opened == [export]


def test_wrong_calls(run):
    assert "missing.tex" in run("serve", "missing.tex", code=1).stderr
    assert "at least 12" in run("serve", "--token", "short", code=2).stderr


def test_the_page_and_the_command_rank_a_librarys_words_alike(api, run, saved_library):
    shown = run("topics", "show", saved_library, "--format", "json", "--relevance", 0, "--words", 12).stdout
    for topic, listed in zip(api("topics").json()["topics"], json.loads(shown)["topics"], strict=True):
        lift = {word: inside / overall for word, inside, overall in topic["words"]}
        assert [lift.get(word) for word in listed["words"]] == pytest.approx(
            sorted(lift.values(), reverse=True)[:12], rel=1e-3
        )
