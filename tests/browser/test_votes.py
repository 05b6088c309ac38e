"""Two counts of hands on a question's slide."""

from playwright.sync_api import expect

from logitlab.publish.slides.plan import slides
from tests.browser.axe import serious_findings
from tests.browser.learner import CHAPTER, stored, without_python

PREDICTION = next(slide for slide in slides(CHAPTER) if not slide.answers)


def vote(page, *counts):
    page.keyboard.press("v")
    expect(page.locator("section.present input:focus")).to_have_count(1)
    for hands in counts:
        page.keyboard.type(hands)
        page.keyboard.press("Enter")


def open_question(page, site):
    without_python(page).goto(f"{site}slides/{CHAPTER.stem}.html#/{PREDICTION.id}")
    page.wait_for_selector("html[data-ready]")
    return page.locator("section.present")


def test_after_a_vote_the_keys_are_the_decks(page, site):
    slide = open_question(page, site)
    vote(page, *["7"] * len(PREDICTION.block.item.options))
    page.keyboard.press("g")
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    expect(slide).to_have_id("objectives")
    typed = "boxes => boxes.map(box => box.value).filter(Boolean)"
    assert set(page.locator(".ll-votes input").evaluate_all(typed)) == {"7"}


def test_tab_goes_down_a_vote(page, site):
    slide = open_question(page, site)
    vote(page)
    page.keyboard.press("Tab")
    expect(slide.get_by_label("First vote: hands for B")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(slide.get_by_label("First vote: hands for A")).to_be_focused()


def test_the_speaker_view_shares_its_votes_and_follows_a_new_deck(page, site):
    slide = open_question(page, site)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    preview = opened.value.frame_locator("#current-slide iframe")
    preview.locator("html[data-ready]").wait_for()
    expect(preview.locator("section.present")).to_have_id(PREDICTION.id)
    opened.value.keyboard.press("v")
    expect(preview.locator("section.present input:focus")).to_have_count(1)
    opened.value.keyboard.type("12")
    expect(slide.get_by_label("First vote: hands for A")).to_have_value("12")
    expect(slide.locator("output").first).to_be_visible()

    page.goto(f"{site}slides/04-loss.html")
    expect(preview.locator("#title h1")).to_have_text(page.locator("#title h1").text_content())


def test_two_votes_stand_side_by_side_and_come_back_with_the_answer(page, site):
    slide, spare = open_question(page, site), len(PREDICTION.block.item.options) - 2
    vote(page, "30", "10", *[""] * spare)
    vote(page, "5", "15")
    shares = ["75%", "25%", "25%", "75%", *["0%"] * 2 * spare]
    expect(slide.locator("output")).to_have_text(shares)
    expect(slide).to_have_id(PREDICTION.id)
    assert serious_findings(page, "section.present") == []

    slide.get_by_label("First vote: hands for A").focus()
    page.keyboard.press("PageDown")
    expect(slide).not_to_have_id(PREDICTION.id)
    page.evaluate("name => location.hash = `#/${name}-answer`", PREDICTION.id)
    expect(slide).to_have_id(f"{PREDICTION.id}-answer")
    slide.get_by_role("button", name="Count the hands").click()
    expect(slide.locator("output")).to_have_text(shares)
    assert slide.locator(".ll-body").evaluate("body => body.scrollHeight <= body.clientHeight")
    assert stored(page) == {}
