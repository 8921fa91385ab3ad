import threading

import pytest

from tests.sources.openalex_server import OpenAlex, item
from topicite.sources import read_sources
from topicite.sources.openalex import connection


@pytest.fixture(autouse=True)
def service(monkeypatch, tmp_path):
    with OpenAlex() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("TOPICITE_OPENALEX_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("TOPICITE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(connection, "sleep", seconds.append)
    return seconds


@pytest.fixture
def output(tmp_path):
    return tmp_path / "papers.jsonl"


@pytest.fixture
def fetch(run, output):
    def fetch_works(*arguments, code=0):
        result = run("fetch", *arguments, "-o", output, code=code)
        works = read_sources([output]).works if output.exists() else []
        return {work.id: work for work in works}, result.output

    return fetch_works


def entries(numbers, doi="10.1000/{}"):
    return "".join(
        f"@article{{k{n}, title={{Study {n} of topic models}}, doi={{{doi.format(n)}}}}}\n" for n in numbers
    )


def test_a_bib_gains_abstracts_links_and_often_cited_works(service, fetch, write):
    service.works = [
        item(1, cites=[2, 3, 4, 404]),
        item(2, cites=[3, 404], is_retracted=True),
        item(3, "Often cited"),
        item(4, "Cited once"),
    ]
    works, said = fetch(write("refs.bib", entries([1, 2])))
    assert works["k1"].abstract == "Abstract 1"
    assert works["k1"].references == ["k2", "author2000often", "openalex:W4", "openalex:W404"]
    assert [key for key, work in works.items() if work.citable and not work.in_library] == ["author2000often"]
    assert works["k2"].retracted
    assert "Found 2 of the library's 2 works, and filled in 2 abstracts and 2 reference lists." in said
    assert "Added 1 work.\nRetracted: k2" in said


def test_the_output_can_be_used_beside_its_source(service, fetch, write, output):
    service.works = [item(1, cites=[2]), item(2)]
    bib = write("refs.bib", entries([1, 2]))
    fetch(bib)
    assert [(work.id, work.references) for work in read_sources([bib, output]).works] == [
        ("k1", ["k2"]),
        ("k2", []),
    ]


@pytest.mark.parametrize(("doi", "requests"), [("10.1000/{}", 2), ("10.1000/" + "(long)" * 5 + "{}", 3)])
def test_batches_keep_within_the_limits(service, fetch, write, doi, requests):
    service.works = [item(n, doi=f"https://doi.org/{doi.format(n)}") for n in range(150)]
    works, _ = fetch(write("refs.bib", entries(range(150), doi)))
    assert all(work.abstract for work in works.values())
    assert len(service.requests) == requests


def test_other_ids_and_awkward_dois(service, fetch, write):
    service.works = [
        item(1, doi="https://doi.org/10.1000/a,b"),
        item(2),
        item(3, doi="https://doi.org/10.48550/arxiv.1412.6980"),
    ]
    bib = "@misc{a, doi={10.1000/a,b}} @misc{b, pmid=2} @misc{c, eprint={1412.6980}, archiveprefix={arXiv}}"
    works, _ = fetch(write("refs.bib", bib))
    assert [works[key].abstract for key in "abc"] == ["Abstract 1", "Abstract 2", "Abstract 3"]


def test_a_wrong_doi_is_reported_and_not_believed(service, fetch, write):
    service.works = [item(1, "Fossil feathers")]
    works, said = fetch(write("refs.bib", entries([1])))
    assert not works["k1"].abstract
    assert "Check the doi of k1" in said


def test_a_merged_work_is_followed(service, fetch, write):
    service.works, service.merged = (
        [item(1, cites=[7]), item(2, cites=[7]), item(8, "Successor")],
        {"W7": "W8"},
    )
    works, _ = fetch(write("refs.bib", entries([1, 2])))
    assert works["k1"].references == works["k2"].references == ["author2000successor"]


def test_titles_find_entries_but_drafts_are_never_sent(service, fetch, write):
    service.works = [item(1, "Topics, words and more: a reply"), item(2, "Topics, Words and More")]
    bib = write(
        "refs.bib",
        "@article{a, title={Topics, words and more}, author={Author, A.}, year=2000}"
        "@unpublished{b, title={Secret plan}, author={Author, A.}, year=2000}"
        "@article{c, title={Secret result}, author={Author, A.}, year=2000, note={In preparation}}",
    )
    works, _ = fetch(bib, write("draft.md", "# Secret title\n\nA secret sentence about it [@a].\n"))
    assert works["a"].abstract == "Abstract 2"
    assert "secret" not in str(service.requests).lower()


def test_a_search_is_paged_up_to_the_limit(service, fetch):
    service.works = [item(n) for n in range(260)]
    works, _ = fetch("--search", "topic models", "--limit", 230)
    assert (len(works), len(service.requests)) == (230, 3)
    assert all(work.in_library for work in works.values())


def test_seeds_bring_what_they_cite_and_what_cites_them(service, fetch):
    service.works = [item(1, "Seed", cites=[2]), item(2, "Earlier"), item(3, "Later", cites=[1]), item(4)]
    works, said = fetch("--doi", "https://doi.org/10.1000/1", "--doi", "10.1000/none")
    assert {work.title: [works[key].title for key in work.references] for work in works.values()} == {
        "Seed": ["Earlier"], "Earlier": [], "Later": ["Seed"],
    }  # fmt: skip
    assert "Not in OpenAlex: 10.1000/none" in said


def test_answers_are_cached_until_refreshed(service, fetch, write):
    service.works = [item(1), item(2)]
    fetch(write("refs.bib", entries([1, 404])))
    fetch(write("refs.bib", entries([1, 2, 404])))
    assert ["1000%2F1" in address for address, _ in service.requests] == [True, False]
    fetch(write("refs.bib", entries([1])), "--refresh")
    assert len(service.requests) == 3


def test_a_spent_budget_keeps_what_there_is_and_resumes(service, fetch):
    service.works, service.budget = [item(n) for n in range(150)], 15
    works, said = fetch("--search", "topic", "--limit", 150, code=1)
    assert len(works) == 100
    assert "Run the same command in 2.0 hours" in said
    service.budget = 10
    assert len(fetch("--search", "topic", "--limit", 150)[0]) == 150
    assert len(fetch("--search", "topic", "--refresh", code=1)[0]) == 150


def test_backing_off(service, fetch, waits):
    service.works = [item(1)]
    service.failures = [
        (503, {}, {}),
        (403, {}, {}),
        (429, {"Retry-After": 9, "X-RateLimit-Remaining": 500}, {}),
    ]
    assert len(fetch("--search", "topic", "--limit", 1)[0]) == 1
    assert waits == [0, 1, 2, 9]


def test_a_service_that_stays_down_writes_nothing(service, fetch):
    service.failures = [(500, {}, {})] * 10
    works, said = fetch("--search", "topic", code=1)
    assert not works
    assert "status 500" in said


def test_the_key_goes_in_the_header_and_nowhere_else(service, fetch, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENALEX_API_KEY", "test-key")
    service.works = [item(1)]
    _, said = fetch("--search", "topic", "--limit", 1)
    service.failures = [(400, {}, {"message": "Bad test-key"})]
    said += fetch("--search", "other", code=1)[1]
    assert {header for _, header in service.requests} == {"Bearer test-key"}
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert "test-key" not in said + str([address for address, _ in service.requests]) + str(stored)


def test_a_call_without_a_wish_is_wrong(fetch):
    assert "Give a SOURCE" in fetch(code=2)[1]


@pytest.mark.parametrize("remark", ["howpublished={Under review}", "pubstate={inpreparation}"])
def test_a_pending_title_is_not_searched_for(service, fetch, write, remark):
    entry = f"@misc{{a, title={{Our secret method}}, author={{Ames, A}}, year=2020, {remark}}}"
    fetch(write("refs.bib", entry))
    assert not service.requests
