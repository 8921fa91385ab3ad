"""Write and By topic, in a real browser."""

import pytest
from playwright.sync_api import expect

from topicite import example
from topicite.web.served_draft import ServedDraft

GIBBS = "The model is fitted by collapsed Gibbs sampling"


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "draft.md").write_text(
        example.DRAFT.read_text().replace("bibliography: references.bib\n", "")
    )
    return tmp_path / "draft.md"


@pytest.fixture
def sentence(page, serve, library, draft):
    """The page on the served example draft, with its sentence on Gibbs sampling in hand."""
    page.goto(serve(library=library, served=ServedDraft(draft)).url)
    sentence = page.locator(".sentence", has_text=GIBBS)
    sentence.click()
    return sentence


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.suggested_filename, download.value.path().read_text()


def test_accept_copy_download_and_undo_by_mouse(page, sentence, draft):
    before = draft.read_text()
    expect(page.locator(".panel .suggestion").first).to_contain_text("% likely")
    click(page, "Accept")
    key = sentence.locator("cite.new").inner_text().removeprefix("+ ")
    click(page, "Copy")
    expect(page.locator(".toast")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"[@{key}]"
    assert downloaded(page, "Download draft") == (
        "draft.md",
        before.replace("at a time.", f"at a time [@{key}]."),
    )
    assert f"{{{key}," in downloaded(page, "New BibTeX")[1]
    assert draft.read_text() == before
    click(page, "Undo")
    expect(sentence).to_have_attribute("data-state", "open")
    click(page, "No citation needed")
    expect(sentence).to_have_attribute("data-state", "dismissed")


def test_by_keyboard_and_across_a_reload(page, sentence):
    cards = page.locator(".panel .suggestion")
    expect(cards.first).to_be_visible()
    shown = cards.count()
    click(page, "More works")
    expect(cards.nth(shown)).to_be_focused()
    for key in "1d2aj":
        page.keyboard.press(key)
    expect(sentence).not_to_have_attribute("aria-current", "true")
    page.keyboard.press("k")
    expect(sentence).to_be_focused()
    page.reload()
    expect(sentence).to_have_attribute("data-state", "accepted")
    page.keyboard.press("u")
    expect(cards.nth(0)).to_have_attribute("data-verdict", "dismissed")
    expect(cards.nth(1)).to_have_attribute("data-verdict", "open")


def test_more_works_that_come_late_leave_the_focus_where_it_is(page, sentence):
    cards, held = page.locator(".panel .suggestion"), []
    expect(cards.first).to_be_visible()
    shown = cards.count()
    page.route("**/api/suggest", lambda route: held.append(route))
    with page.expect_request("**/api/suggest"):
        click(page, "More works")
    page.keyboard.press("1")
    expect(cards.first).to_be_focused()
    page.unroute_all()
    expect(cards.nth(shown)).to_be_visible()
    expect(cards.first).to_be_focused()


def test_a_saved_draft_is_read_again_and_keeps_its_decisions(page, sentence, draft):
    page.keyboard.press("a")
    text = draft.read_text()
    draft.unlink()
    expect(page.get_by_role("alert")).to_contain_text("draft.md")
    draft.write_text(text.replace("Our group has", "A brand new opening. Our group has"))
    expect(page.locator(".manuscript")).to_contain_text("A brand new opening.")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(sentence).to_have_attribute("data-state", "accepted")
    draft.write_text(downloaded(page, "Download draft")[1])
    expect(sentence.locator("cite:not(.new)")).to_have_count(1)
    expect(sentence.locator("cite.new")).to_have_count(0)


def test_a_citation_whose_sentence_has_changed_waits_to_be_placed_again(page, sentence, draft):
    page.keyboard.press("a")
    key = sentence.locator("cite.new").inner_text().removeprefix("+ ")
    draft.write_text(draft.read_text().replace("one token at a time", "each token in turn"))
    expect(sentence).to_contain_text("each token in turn")
    page.reload()
    expect(page.locator(".stranded")).to_contain_text("one token at a time")
    title = page.locator(".stranded strong").inner_text()
    sentence.click()
    page.locator(".panel .suggestion", has=page.get_by_role("heading", name=title)).locator(".accept").click()
    expect(page.locator(".stranded")).to_be_hidden()
    click(page, "Undo")
    click(page, "Cite at the selected sentence")
    expect(page.locator(".stranded")).to_be_hidden()
    patched = downloaded(page, "Download draft")[1]
    assert f"each token in turn [@{key}]." in patched
    draft.write_text(patched.replace("each token in turn", "every token"))
    expect(sentence).to_contain_text("every token")
    expect(page.locator(".stranded")).to_be_hidden()


def test_two_tabs_keep_each_others_decisions(page, sentence):
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".suggestion").first).to_be_visible()
    click(page, "Accept")
    expect(other.locator("cite.new")).to_have_count(1)
    click(other, "Accept")
    expect(page.locator("cite.new")).to_have_count(2)
    other.reload()
    expect(other.locator("cite.new")).to_have_count(2)


def test_by_topic_shares_its_decisions_and_leads_to_the_sentence(page, sentence):
    click(page, "By topic")
    expect(page.locator(".contents")).to_contain_text("Under-cited")
    placed = page.locator(".placement .words").first.inner_text()
    click(page, "Accept")
    page.locator(".placement").first.click()
    expect(page.locator(".sentence[aria-current][data-state=accepted]")).to_contain_text(placed)


def test_paste_edit_and_close_with_markup_everywhere(page, serve, library, markup):
    page.goto(serve(library=library).url)
    page.get_by_label("Text of the draft").fill("Zebra stripes confuse biting flies.")
    click(page, "Find citations")
    page.locator(".sentence").click()
    expect(page.locator(".panel .work-title").first).to_have_text(f"Zebra stripes {markup}")
    page.locator(".panel .work-title").first.click()
    expect(page.locator("dialog blockquote")).to_contain_text(markup)
    assert page.locator("dialog a").get_attribute("href") == "https://doi.org/javascript%3A1"
    assert (page.title(), page.locator("img, b").count()) == ("topicite", 0)
    page.keyboard.press("Escape")
    click(page, "Edit")
    expect(page.get_by_label("Text of the draft")).to_have_value("Zebra stripes confuse biting flies.")
    page.reload()
    click(page, "Close")
    expect(page.get_by_label("Text of the draft")).to_be_empty()


def test_open_and_drop_and_a_failed_upload(page, serve, library, draft):
    page.goto(serve(library=library).url)
    page.set_input_files("input[type=file]", draft)
    expect(page.locator(".manuscript")).to_contain_text(GIBBS)
    drop = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, ["broken.pdf", "%PDF-broken"])
    expect(page.get_by_role("alert")).to_contain_text("broken.pdf")
    expect(page.locator(".manuscript")).to_contain_text(GIBBS)
    page.evaluate(drop, ["refs.bib", "@book{key, title = {A title}}"])
    expect(page.get_by_role("alert")).to_contain_text("refs.bib is not a draft")
    page.evaluate(drop, ["empty.txt", ""])
    expect(page.locator(".panel")).to_contain_text("No prose found")


def test_every_view_fits_a_phone_and_is_readable_in_both_schemes(page, sentence):
    least_contrast = """() => {
      const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
      const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
      const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
      const behind = (element) => {
        const colour = channels(getComputedStyle(element).backgroundColor);
        return colour.length === 3 ? colour : behind(element.parentElement);
      };
      const hasText = (element) => [...element.childNodes].some((node) => node.nodeValue?.trim());
      const all = [...document.querySelectorAll("body :not(svg *, :disabled)")];
      const shown = all.filter((each) => each.offsetParent && hasText(each));
      const ratios = shown.map((each) => light(channels(getComputedStyle(each).color)) / light(behind(each)));
      return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
    }"""
    page.keyboard.press("a")
    page.set_viewport_size({"width": 340, "height": 700})
    for view, part in {"Write": ".panel", "By topic": ".contents", "Explore": ".map"}.items():
        click(page, view)
        expect(page.locator(part)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(least_contrast) >= 4.5
