"""A goal is earned by the reader's own move, where they let go."""

import re

import pytest
from playwright.sync_api import expect

from logitlab.explorers import find_explorer
from tests.browser.figures import change, open_live, point_at

pytestmark = pytest.mark.only("explorer")

LIKELIHOOD = "chapters/03-likelihood.html"
HEAR = """window.earned = [];
addEventListener("logit-goal", event => earned.push(event.detail.name))"""


def open_figure(page, address, name):
    page.add_init_script(HEAR)
    open_live(page, address)
    return page.locator(f"#explorer-{name}")


def fill(figure, label, value):
    with change(figure):
        figure.get_by_role("slider", name=label).fill(value)


def test_a_link_earns_nothing_and_an_earlier_goal_says_so(page, site):
    link = f"{site}{LIKELIHOOD}?explorer=likelihood-sweep&p=0.7&n=1000&reds=70"
    figure = open_figure(page, link, "likelihood-sweep")
    peak = figure.locator("[data-goal=likelihood-sweep-peak]")
    expect(peak.locator(".ll-given")).to_be_visible()
    figure.get_by_role("button", name="Copy link").click()
    fill(figure, "Candidate", "0.69")
    assert page.evaluate("earned") == []

    fill(figure, "Candidate", "0.7")
    assert page.evaluate("earned") == ["likelihood-sweep-peak"]
    expect(peak.locator("b")).to_have_text("Reached.")
    fill(figure, "Candidate", "0.2")
    expect(peak.locator("b")).to_have_text("Reached earlier.")
    open_live(page, site + LIKELIHOOD)
    expect(peak.get_by_text("Reached earlier.")).to_be_visible()
    expect(figure.locator("[data-done]")).to_have_count(1)


def test_passing_through_the_answer_earns_nothing(page, site):
    figure = open_figure(page, f"{site}chapters/08-separation.html", "separation-drag")
    slider, reading = figure.get_by_role("slider").first, figure.locator(".ll-reading")
    steep, separated = re.compile(r"weight is [34]\."), "no best weight"
    point_at(slider, 0.25)
    page.mouse.down()
    for share, words in [(0.488, steep), (0.9, separated)]:
        point_at(slider, share)
        expect(reading).to_contain_text(words)
    page.mouse.up()
    fill(figure, "Ringed", "0.05")
    for _ in range(8):  # a key that is held down repeats
        with change(figure):
            page.keyboard.down("ArrowLeft")
    page.keyboard.up("ArrowLeft")
    assert float(slider.input_value()) < -0.1
    assert page.evaluate("earned") == []

    page.mouse.down()
    point_at(slider, 0.488)
    expect(reading).to_contain_text(steep)
    assert page.evaluate("earned") == []
    page.mouse.up()
    expect(figure.get_by_text("Reached.")).to_be_visible()


def test_a_guess_counts_only_before_the_first_look(page, site):
    figure = open_figure(page, site + LIKELIHOOD, "likelihood-barrel")
    look = figure.get_by_role("checkbox")

    def guess_then_look(share):
        fill(figure, "Guess", share)
        with change(figure):
            look.check()

    guess_then_look("0.9")
    expect(figure.locator(".ll-reading")).to_contain_text("out by 0.55")
    fill(figure, "Guess", "0.35")
    look.uncheck()
    guess_then_look("0.36")
    assert page.evaluate("earned") == []
    open_live(page, site + LIKELIHOOD)
    guess_then_look("0.35")
    expect(figure.locator(".ll-reading")).to_contain_text("You have seen inside")
    assert page.evaluate("earned") == []

    figure.get_by_role("button", name="New barrel").click()
    truth = find_explorer("likelihood-barrel").scene(barrel=1, reveal=True).sentence[-5:-1]
    guess_then_look(f"{float(truth):g}")
    expect(figure.get_by_text("Reached.")).to_be_visible()


@pytest.mark.fresh_profile
def test_reset_and_new_barrel_stop_play(page, site):
    figure = open_figure(page, site + LIKELIHOOD, "likelihood-barrel")
    draws = figure.get_by_role("slider", name="Draws")
    page.clock.install()
    for button in ("Reset", "New barrel"):
        figure.get_by_role("button", name="Play").click()
        expect(draws).not_to_have_value("10")
        figure.get_by_role("button", name=button).click()
        page.clock.run_for(250)
        assert draws.input_value() == "10"
        assert figure.get_by_role("button", name="Pause").count() == 0


def test_play_earns_a_goal_where_it_ends(page, site):
    figure = open_figure(page, f"{site}chapters/07-newton.html", "newton-race")
    fill(figure, "rate", "4")
    assert page.evaluate("earned") == []
    figure.get_by_role("button", name="Play").click()
    expect(figure.get_by_text("Reached.")).to_be_visible()
    assert figure.get_by_role("slider", name="Iteration").input_value() == "30"
