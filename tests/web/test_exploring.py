"""Start, Explore, the two reports and Jupyter, in a real browser."""

import subprocess
import sys
import threading
import time

import pytest
from playwright.sync_api import expect

from topicite import example, progress
from topicite.recommend.library import Library
from topicite.topics.topic_model import TopicModel
from topicite.web.named_topics import NamedTopics


@pytest.fixture(scope="module")
def saved_model(tmp_path_factory, markup):
    path = tmp_path_factory.mktemp("model") / "papers.topics"
    model = TopicModel.fit(example.SOURCES[0], 4, max_iter=50)
    model.rename(2, markup)
    model.save(path)
    return path


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def rename(page, name):
    click(page, "Rename")
    page.get_by_label("Name of the topic").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".topic-detail h2")).to_have_text(name)


def test_a_failed_upload_and_then_a_build(page, serve, tmp_path):
    page.goto(serve().url)
    page.set_input_files(
        "input[type=file]", {"name": "broken.pdf", "mimeType": "text/plain", "buffer": b"%PDF-"}
    )
    click(page, "Build a library")
    expect(page.get_by_role("alert")).to_contain_text("broken.pdf")
    page.set_input_files("input[type=file]", example.SOURCES[0])
    click(page, "Build a library from 2 files")
    expect(page.locator(".figures")).to_contain_text("80records read")
    click(page, "Start writing")
    expect(page.locator(".about")).to_have_text("papers.library · 80 works")
    assert len(Library.load(tmp_path / "papers.library").works) == 80


def endless(*sources, **options):
    for _ in progress.track(range(6000), "Training"):
        time.sleep(0.01)


def test_a_build_shows_progress_after_a_reload_and_can_be_cancelled(page, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(Library, "build", endless)
    page.goto(serve().url)
    page.set_input_files("input[type=file]", example.SOURCES[0])
    click(page, "Build a library")
    expect(page.get_by_text("Training…")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Training…")).to_be_visible()
    click(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    assert not list(tmp_path.iterdir())


def test_a_build_that_is_cancelled_while_the_server_takes_the_files_stops(page, serve, monkeypatch):
    has_files, may_go_on = threading.Event(), threading.Event()

    def slowly(*arguments):
        has_files.set()
        may_go_on.wait(60)

    monkeypatch.setattr(Library, "build", endless)
    monkeypatch.setattr("topicite.web.routes.build.save_uploads", slowly)
    page.goto(serve().url)
    page.set_input_files("input[type=file]", example.SOURCES[0])
    click(page, "Build a library")
    assert has_files.wait(60)
    click(page, "Cancel")
    may_go_on.set()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    click(page, "Build a library")
    expect(page.get_by_text("Training…")).to_be_visible()


def test_the_example_opens_with_its_draft(page, serve):
    page.goto(serve().url)
    click(page, "Try the example")
    click(page, "Start writing")
    expect(page.locator(".suggestion").first).to_be_visible()


def test_an_empty_library_is_refused_with_its_cause(page, serve):
    page.goto(serve().url)
    page.set_input_files(
        "input[type=file]", {"name": "refs.bib", "mimeType": "text/plain", "buffer": b"% none"}
    )
    click(page, "Build a library")
    expect(page.get_by_role("alert")).to_contain_text("no work")
    click(page, "Remove refs.bib")
    expect(page.get_by_text("Try the example")).to_be_visible()


def test_explore_a_library(page, serve, library):
    page.goto(f"{serve(library=library).url}#explore")
    page.locator(".bubble").nth(3).click()
    words = page.locator(".word-bars .word")
    assert words.all_inner_texts()[:3] == library.topics.words(3, 3)
    page.get_by_label("Relevance").fill("0")
    distinctive = words.all_inner_texts()
    page.get_by_label("Relevance").fill("1")
    assert words.all_inner_texts() != distinctive
    lengths = [bar.bounding_box()["width"] for bar in page.locator(".word-bars .own").all()]
    assert lengths == sorted(lengths, reverse=True)
    expect(page.get_by_text("Share over the years", exact=True)).to_be_visible()
    rename(page, "My topic")
    page.reload()
    expect(page.locator(".row[aria-current=true]")).to_contain_text("3My topic")
    page.get_by_label("Find a topic").fill("qqq")
    expect(page.get_by_text("No topic has that word.")).to_be_visible()


def test_search_leads_to_a_work_and_to_who_cites_it(page, serve, library):
    page.goto(serve(library=library).url)
    expect(page.get_by_role("combobox")).to_be_visible()
    page.keyboard.type("/latent diri")
    expect(page.get_by_role("option").first).to_contain_text("Blei")
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("blockquote").first).to_be_visible()
    dialog.locator(".work-title").first.click()
    expect(dialog.locator("section", has_text="References (")).to_contain_text("Latent Dirichlet Allocation")
    click(page, "Back")
    number = dialog.locator(".number").first.inner_text()
    dialog.locator(".row").first.click()
    expect(page.locator(".topic-detail .number")).to_have_text(number)


def test_a_topic_model_opens_with_its_trace(page, serve, saved_model):
    page.goto(serve(topics=NamedTopics.of_model(TopicModel.load(saved_model), saved_model)).url)
    expect(page.locator(".convergence")).to_contain_text("After 50 sweeps")
    page.locator(".bubble").first.click()
    rename(page, "First")
    assert TopicModel.load(saved_model).names()[0] == "First"


def test_a_run_too_short_for_a_trace_has_no_chart(page, serve, tmp_path):
    model = TopicModel.fit(example.SOURCES[0], 4, max_iter=3)
    page.goto(serve(topics=NamedTopics.of_model(model, tmp_path / "short.topics")).url)
    expect(page.locator(".convergence")).to_contain_text("After only 3 sweeps")
    assert page.locator(".convergence svg").count() == 0


def test_the_topics_report(page, run, saved_model, tmp_path, markup):
    run("topics", "show", saved_model, "--format", "html", "-o", tmp_path / "topics.html")
    page.goto((tmp_path / "topics.html").as_uri())
    page.locator(".bubble").nth(2).click()
    expect(page.locator(".topic-detail h2")).to_have_text(markup)
    assert page.locator("img, b").count() == 0


def test_the_recommendations_report(page, run, saved_library, tmp_path, markup):
    draft, report = tmp_path / "draft.txt", tmp_path / "report.html"
    draft.write_text("Earlier work has shown that zebra stripes confuse biting flies.")
    run("recommend", draft, "--library", saved_library, "-o", report)
    assert tmp_path.name not in report.read_text()
    page.goto(report.as_uri())
    expect(page.locator(".panel .work-title").first).to_have_text(f"Zebra stripes {markup}")
    click(page, "By topic")
    expect(page.locator(".placement").first).to_contain_text("draft.txt:1")
    assert page.locator("img, b, .accept").count() == 0


def test_jupyter_shows_results_libraries_and_models(page, saved_library, saved_model, tmp_path):
    script = """
import sys
from IPython import InteractiveShell
shell = InteractiveShell.instance(ipython_dir=sys.argv[3])
from topicite import Library, example
from topicite.topics.topic_model import TopicModel
library = Library.load(sys.argv[1])
for shown in library.recommend(example.DRAFT), library, TopicModel.load(sys.argv[2]):
    print(shell.display_formatter.format(shown)[0]["text/html"])
"""
    command = [sys.executable, "-X", "utf8", "-c", script, saved_library, saved_model, tmp_path]
    page.set_content(subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout)
    for place, part in enumerate([".suggestion", ".map", ".convergence"]):
        expect(page.frame_locator("iframe").nth(place).locator(part).first).to_be_visible()
