"""Every deck on a projector of 1280 × 720, and one deck in a presenter's hands."""

import re

import pytest
from playwright.sync_api import expect

from logitlab.practice import find_quiz
from logitlab.publish.slides.plan import slides
from tests.browser.axe import serious_findings
from tests.browser.figures import change, open_live, picture
from tests.contents import COURSE

DECK = "slides/02-sigmoid.html"
PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
SMALLEST_TYPE, SMALLEST_PLOT = 20, 200

# Puts all the slides one below another, with every step shown and every goal reached.
SPREAD_OUT = """() => {
    for (const step of document.querySelectorAll(".ll-held")) step.classList.add("visible");
    for (const goal of document.querySelectorAll(".ll-goal")) goal.dataset.done = "";
    for (const slide of document.querySelectorAll("section")) {
        for (const name of ["hidden", "aria-hidden", "inert"]) slide.removeAttribute(name);
        slide.style.cssText += "position: relative; visibility: visible; opacity: 1";
    }
    for (const box of document.querySelectorAll("html, body, .reveal"))
        box.style.overflow = "visible";
}"""
# KaTeX and matplotlib draw beyond boxes that clip them, so their outer boxes are measured.
FAULTS = """([smallestType, smallestPlot]) =>
[...document.querySelectorAll("section")].flatMap(slide => {
    const frame = slide.getBoundingClientRect(), body = slide.querySelector(".ll-body");
    const outside = part => {
        const box = part.getBoundingClientRect();
        return box.width > 0 && (box.left < frame.left || box.right > frame.right
            || box.top < frame.top || box.bottom > frame.bottom);
    };
    const plot = body?.style.getPropertyValue("--ll-plot-height");
    const faults = {
        frame: frame.width !== 1280 || frame.height !== 720,
        overflow: [...slide.querySelectorAll(":not(.katex *, svg *), .katex-html > *")]
            .some(outside)
            || body?.scrollHeight > body?.clientHeight || body?.scrollWidth > body?.clientWidth + 1,
        empty: body?.children.length === 0,
        "small type": body && parseFloat(getComputedStyle(body).fontSize) < smallestType,
        "small plots": parseFloat(plot) < smallestPlot,
    };
    return Object.keys(faults).filter(name => faults[name]).map(name => `${slide.id}: ${name}`);
})"""


@pytest.fixture
def page(new_page):
    return new_page(**PROJECTOR)


def open_deck(page, url):
    open_live(page, url)
    page.wait_for_selector("html[data-ready]")


def go_to(page, name):
    page.evaluate("name => location.hash = `#/${name}`", name)
    expect_slide(page, name)


def expect_slide(page, name):
    expect(page.locator("section.present")).to_have_id(name)


def faults(page):
    return page.evaluate(FAULTS, [SMALLEST_TYPE, SMALLEST_PLOT])


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.stem)
def test_every_slide_fits_and_is_accessible(page, site, chapter):
    page.emulate_media(reduced_motion="no-preference")
    open_deck(page, f"{site}slides/{chapter.stem}.html")
    names = page.eval_on_selector_all("section", "all => all.map(slide => slide.id)")
    opening = ["title", "objectives"] if chapter.objectives else ["title"]
    assert names == [*opening, *(slide.id for slide in slides(chapter))]
    expect(page.locator("logit-explorer[data-state=live]")).to_have_count(
        len(chapter.items("explore"))
    )
    page.evaluate(SPREAD_OUT)
    assert faults(page) == []
    page.emulate_media(reduced_motion="reduce")  # so that no step is still fading in
    assert serious_findings(page) == []

    page.keyboard.press("t")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert serious_findings(page, colour_only=True) == []


def test_the_checks_see_faults_on_later_slides(page, site):
    open_deck(page, site + DECK)
    page.evaluate(SPREAD_OUT)
    last = page.locator("#summary .ll-body")
    last.evaluate("body => body.append(...body.cloneNode(true).children)")
    assert faults(page) == ["summary: overflow"]
    last.evaluate("body => body.style.color = '#ddd'")
    findings = serious_findings(page, "#summary", colour_only=True)
    assert any("color-contrast" in finding for finding in findings)


def test_arrows_move_controls_and_a_clicker_turns_the_slide(page, site):
    open_deck(page, site + DECK)
    for name, control in [
        ("boundary", "[type=radio]"),
        ("curve", ".ll-handle"),
        ("curve", "input"),
    ]:
        go_to(page, name)
        figure = page.locator(f"#{name} logit-explorer")
        figure.locator(control).first.focus()
        for key in ("ArrowRight", "ArrowLeft"):
            before = picture(figure)
            with change(figure):
                page.keyboard.press(key)
            assert picture(figure) != before
            expect_slide(page, name)

    slider = page.locator("#curve input").first
    value = slider.input_value()
    page.keyboard.press("PageDown")
    expect_slide(page, "weight-meaning")
    assert slider.input_value() == value
    page.keyboard.press("ArrowLeft")
    slider.focus()
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    expect_slide(page, "model")


def test_steps_and_answers_wait_for_the_presenter_and_nothing_is_saved(page, site):
    open_deck(page, f"{site}{DECK}#/invert")
    steps = page.locator("#invert .ll-step:visible")
    for shown in (1, 2, 3):
        expect(steps).to_have_count(shown)
        page.keyboard.press("ArrowRight")

    go_to(page, "ask-intercept")
    options, answer = page.locator("#ask-intercept li"), page.locator("#ask-intercept .ll-answer")
    looks = "all => new Set(all.map(option => getComputedStyle(option).borderColor)).size"
    options.first.click()
    expect(answer).to_be_hidden()
    assert options.evaluate_all(looks) == 1
    page.keyboard.press("PageDown")
    right = next(option for option in find_quiz("sigmoid-intercept").options if option.right)
    expect(answer).to_be_visible()
    expect(answer).to_contain_text(right.explanation[:12])
    assert options.evaluate_all(looks) == 2

    go_to(page, "ask-equal-steps")
    page.keyboard.press("PageDown")
    expect_slide(page, "scales")
    page.locator("#scales input").fill("2.2")
    expect(page.locator("#scales .ll-goal")).to_have_attribute("data-done", "")
    page.locator("#scales").get_by_role("button", name="Reset").click()
    expect(page.locator("#scales [data-done]")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect_slide(page, "ask-equal-steps-answer")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


@pytest.mark.fresh_profile
def test_moving_about_reveals_nothing(new_page, site):
    page = new_page(**PROJECTOR)
    open_deck(page, f"{site}{DECK}#/curve")
    names = page.eval_on_selector_all("section", "all => all.map(slide => slide.id)")
    revealed = page.locator(".ll-held.visible")
    page.clock.install()

    def jump(name):
        page.keyboard.press("g")
        page.keyboard.type(f"{names.index(name) + 1}\n")
        expect_slide(page, name)
        page.clock.run_for(5)  # the box closes on a timer

    page.locator("#curve input").first.press("ArrowRight")
    for name in (names[-1], "ask-intercept", names[-1], "invert", names[-1]):
        jump(name)
        assert revealed.count() == 0
    for name in reversed(names[:-1]):
        page.keyboard.press("ArrowLeft")
        expect_slide(page, name)
        assert revealed.count() == 0

    jump("ask-intercept")
    page.keyboard.press("ArrowRight")
    jump(names[-1])
    page.keyboard.press("o")
    expect(page.locator(".reveal.overview")).to_be_visible()
    seen = "all => all.filter(step => getComputedStyle(step).visibility == 'visible').length"
    assert page.locator(".ll-held").evaluate_all(seen) == 1
    page.keyboard.press("o")
    jump(names[0])
    jump("ask-intercept")
    expect(page.locator("#ask-intercept .ll-answer")).to_be_visible()
    assert revealed.count() == 1


def test_a_link_reopens_an_explorer_on_its_slide(page, site):
    open_deck(page, f"{site}{DECK}#/curve")
    figure = page.locator("#curve logit-explorer")
    with change(figure):
        figure.locator("input").first.fill("-9")
    sentence = figure.locator(".ll-sentence").inner_text()
    figure.get_by_role("button", name="Copy link").click()
    link = figure.get_by_label("Link to this state").input_value()

    open_deck(page, link.partition("#")[0] + "&view=full")
    expect_slide(page, "curve")
    expect(figure.locator(".ll-sentence")).to_have_text(sentence)
    expect(page.locator(":popover-open")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    expect(page.locator(":popover-open")).to_have_count(0)

    open_deck(page, f"{site}{DECK}?explorer=sigmoid-curve&width=5&w0=99")
    expect(figure.locator(".ll-state")).to_contain_text("defaults")
    assert page.locator("#curve").bounding_box()["width"] == 1280


def test_the_speaker_sees_notes_that_the_class_does_not(new_page, site):
    page = new_page(**PROJECTOR)
    open_deck(page, f"{site}{DECK}#/odds")
    notes = page.locator("#odds aside.notes p").last
    expect(notes).to_be_hidden()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    expect(speaker.locator(".speaker-controls-notes")).to_contain_text(notes.text_content())
    expect(speaker.frame_locator("#current-slide iframe").locator("#odds")).to_be_visible()
    assert speaker.workers == []


def test_a_deck_opened_from_a_file_turns_and_keeps_its_stills(new_page, site_folder, problems):
    page = new_page(**PROJECTOR)
    page.goto((site_folder / DECK).as_uri() + "#/model")
    page.wait_for_selector("html[data-ready]")
    for _ in ("the formula", "the next slide"):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#curve .ll-broad-still")).to_be_visible()
    expect(page.locator("#curve .ll-state")).to_contain_text("from a file")
    problems[:] = [problem for problem in problems if "file:" not in problem]


@pytest.mark.parametrize("chapter", COURSE.chapters, ids=lambda chapter: chapter.stem)
def test_notes_are_in_the_deck_and_not_in_the_book(site_folder, chapter):
    def words(text):
        return " ".join(re.findall(r"[a-z\u4e00-\u9fff]+", text))

    def words_in(folder):
        html = (site_folder / folder / f"{chapter.stem}.html").read_text(encoding="utf-8")
        return words(re.sub(r"<[^>]*>|&\w+;", " ", html))

    deck, book = words_in("slides"), words_in("chapters")
    notes = [slide.block.slide.notes for slide in slides(chapter)]
    plain = [words(note) for note in notes if note and "$" not in note]
    assert plain
    assert [note for note in plain if note not in deck or note in book] == []
