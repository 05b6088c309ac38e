"""Two counts of hands on a question's slide."""

from playwright.sync_api import expect

from logitlab.publish.slides.plan import slides
from tests.browser.axe import serious_findings
from tests.browser.learner import CHAPTER, stored, without_python

PREDICTION = next(slide for slide in slides(CHAPTER) if not slide.answers)


def test_two_votes_stand_side_by_side_and_come_back_with_the_answer(page, site):
    without_python(page).goto(f"{site}slides/{CHAPTER.stem}.html#/{PREDICTION.id}")
    page.wait_for_selector("html[data-ready]")
    slide, spare = page.locator("section.present"), len(PREDICTION.block.item.options) - 2
    page.keyboard.press("v")
    for hands in ["30", "1x0", *[""] * spare, "5", "15"]:
        page.keyboard.type(hands)
        page.keyboard.press("Enter")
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
