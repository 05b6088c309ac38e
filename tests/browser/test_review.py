"""The review page, with a moved clock."""

import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.axe import serious_findings
from tests.browser.learner import (
    PAGE,
    WELCOME,
    an_export,
    export,
    import_file,
    press,
    without_python,
)
from tests.browser.returner import (
    EVENING,
    PROMPTS,
    REVIEW,
    ZONE,
    answer,
    asked,
    choose,
    entries,
    visit,
)

pytestmark = pytest.mark.only("quiz")

KNOWN, MISSED = "quiz/sigmoid-conditional", "quiz/sigmoid-intercept"
THEN = int(EVENING.timestamp() * 1000)


@pytest.fixture
def page(new_page):
    return new_page(timezone_id=ZONE)


def quiz(key):
    return PROMPTS[key].block.item


def study(page, site, **later):
    """Get one question right, and another right at the second try."""
    visit(without_python(page), site + PAGE, **later)
    choose(page.locator(f"#quiz-{quiz(KNOWN).name}"), quiz(KNOWN))
    for right in (False, True):
        choose(page.locator(f"#quiz-{quiz(MISSED).name}"), quiz(MISSED), right)


def done(key, **fields):
    kind, name = key.split("/")
    attempts = [{"at": THEN, "verdict": "passed"}]
    return {"kind": kind, "name": name, "done": True, "attempts": attempts} | fields


def bring(page, site, *items, version=2):
    visit(page, site + WELCOME)
    assert "Imported" in import_file(page, an_export(*items, version=version))


def due(page, site, **later):
    """The items of the sitting that the review page offers."""
    visit(page, site + REVIEW, **later)
    view = page.locator("[data-view]:visible:not([data-view=loading])").get_attribute("data-view")
    return entries(page)["review|sitting"]["state"]["items"] if view == "asking" else []


def chapter_work(page):
    return {k: entry for k, entry in entries(page).items() if not k.startswith(("review", "place"))}


def test_a_mistake_returns_after_a_day_and_the_rest_later(page, site):
    assert due(page, site) == []
    expect(page.get_by_text("There is nothing to review yet.")).to_be_visible()
    study(page, site)
    before = chapter_work(page)
    assert due(page, site, hours=1) == []
    expect(page.get_by_text("Come back tomorrow")).to_be_visible()

    visit(page, site + WELCOME, days=1)
    expect(page.locator("logit-due")).to_contain_text("1 min")
    assert due(page, site, days=1) == [MISSED]
    card, _ = asked(page)
    expect(card.locator("[open], [data-chosen]")).to_have_count(0)
    expect(page.locator(".ll-again a")).to_have_attribute(
        "href", re.compile("02-sigmoid.html#cell-")
    )
    answer(card, MISSED)
    press(page, "Next")
    expect(page.locator(".ll-outcomes li")).to_have_text([re.compile("Remembered.*chapter 2")])
    assert due(page, site, days=1, hours=1) == []
    visit(page, site + WELCOME, days=1, hours=1)
    expect(page.locator("logit-due")).to_have_attribute("data-state", "clear")
    expect(page.locator("logit-due")).to_be_hidden()
    expect(page.locator(".ll-levels [data-level=known] .ll-tally")).to_have_text("1")

    assert due(page, site, days=2) == []
    assert sorted(due(page, site, days=30)) == [KNOWN, MISSED]
    card, missed_again = asked(page)
    choose(card, quiz(missed_again), right=False)
    press(page, "Next")
    expect(page.get_by_text("2 of 2")).to_be_visible()
    answer(*asked(page))
    press(page, "Next")
    assert due(page, site, days=33) == [missed_again]
    assert chapter_work(page) == before


def test_midnight_does_not_end_an_evening(page, site):
    study(page, site, hours=3, minutes=55)
    assert due(page, site, hours=4, minutes=5) == []
    assert due(page, site, hours=12) == [MISSED]
    both = due(page, site, days=5, hours=3, minutes=58)
    answer(*asked(page))
    press(page, "Next")
    assert due(page, site, days=5, hours=4, minutes=2) == both
    assert asked(page)[1] == both[1]


def test_the_schedule_travels_in_the_export(page, new_page, site):
    study(page, site)
    due(page, site, days=1)
    answer(*asked(page))
    press(page, "Next")
    visit(page, site + WELCOME, days=1)
    other = without_python(new_page(timezone_id=ZONE))
    bring(other, site, *export(page)["items"])
    assert due(other, site, days=2) == []
    assert sorted(due(other, site, days=30)) == [KNOWN, MISSED]


def test_a_month_away_leaves_ten_mixed_minutes_with_the_mistake_first(page, site):
    slip = [{"at": THEN, "verdict": "wrong"}]
    work = [done(key) for key in PROMPTS if key != MISSED]
    bring(without_python(page), site, *work, done(MISSED, done=False, attempts=slip))
    items = due(page, site, days=30)
    assert items[0] == MISSED
    assert 9 <= sum(PROMPTS[key].minutes for key in items) <= 10
    assert len({PROMPTS[key].chapter.topic for key in items}) >= 3
    for place in range(len(items)):
        expect(page.get_by_text(f"{place + 1} of {len(items)}", exact=True)).to_be_visible()
        page.get_by_role("button", name="I don't remember").click()
        press(page, "Next")
    expect(page.locator(".ll-outcomes a[href*='#cell-']")).to_have_count(len(items))
    assert due(page, site, days=30, hours=1) == []
    press(page, "Review a little more")
    assert asked(page)[1] not in items


def test_version_1_is_due_at_once_and_dropped_items_are_passed_over(page, site):
    old = [{"kind": "quiz", "name": name, "done": True} for name in (quiz(KNOWN).name, "gone")]
    bring(without_python(page), site, *old, version=1)
    state = {"started": THEN, "items": ["quiz/gone", KNOWN], "current": "quiz/gone"}
    assert due(page, site) == [KNOWN]
    bring(page, site, {"kind": "review", "name": "sitting", "state": state, "changed": THEN + 99})
    due(page, site)
    answer(asked(page)[0], KNOWN)
    press(page, "Next")
    assert due(page, site, days=5) == []
    assert due(page, site, days=30) == [KNOWN]


def test_options_are_shuffled_and_two_tabs_keep_step(page, site):
    bring(without_python(page), site, done(KNOWN))

    def order(tab):
        return tuple(asked(tab)[0].locator(".ll-option-text").all_text_contents())

    orders = set()
    for day in range(5, 9):
        due(page, site, days=day)
        orders.add(order(page))
    assert len(orders) > 1
    assert page.locator(".ll-letter").all_text_contents()[:3] == ["A", "B", "C"]
    other = page.context.new_page()
    other.goto(site + REVIEW)
    assert order(other) == order(page)
    page.locator("[data-right] > summary").press("Enter")
    other.get_by_role("button", name="Next").press("Enter")
    expect(other.get_by_text("That is today's review done.")).to_be_focused()
    expect(page.get_by_text("That is today's review done.")).to_be_visible()
    assert len(entries(page)[f"review|{KNOWN}"]["attempts"]) == 1


def test_tasks_come_back_blank_and_leave_the_chapters_alone(new_page, site):
    page = new_page(timezone_id=ZONE, viewport={"width": 375, "height": 800}, color_scheme="dark")
    keys = ["exercise/descent-gradient", "problem/sigmoid-loan", "derivation/sigmoid-slope"]
    lines = json.dumps({stage.name: {"lines": ["1"]} for stage in quiz(keys[2]).stages})
    bring(
        page, site, done(keys[0], code="mine"), done(keys[1], answer="7"), done(keys[2], code=lines)
    )
    before = chapter_work(page)
    assert sorted(due(page, site, days=30)) == sorted(keys)
    for place in range(len(keys)):
        expect(page.get_by_text(f"{place + 1} of 3", exact=True)).to_be_visible()
        card, key = asked(page)
        if key == keys[0]:
            expect(card.get_by_role("textbox")).to_contain_text("return ...")
        else:
            expect(card.get_by_role("textbox").first).to_have_value("")
            assert card.get_attribute("data-seed") != "0"
        answer(card, key)
        expect(card).to_have_attribute("data-state", "passed")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert serious_findings(page, "logit-review") == []
        press(page, "Next")
    expect(page.locator(".ll-how-it-went")).to_have_text(["Remembered"] * 3)
    assert chapter_work(page) == before


def test_a_forgotten_derivation_shows_its_solution(page, site):
    bring(without_python(page), site, done("derivation/sigmoid-slope"))
    due(page, site, days=30)
    solution = asked(page)[0].locator(".ll-solution")
    expect(solution).to_be_hidden()
    page.get_by_role("button", name="I don't remember").click()
    expect(solution.locator(".ll-route")).to_be_visible()
    page.reload()
    expect(solution).to_be_visible()


@pytest.mark.parametrize(("paper", "theme"), [("A4", "light"), ("Letter", "dark")])
def test_the_derivation_prints_on_one_page(new_page, site, paper, theme):
    page = new_page(color_scheme=theme)
    page.goto(f"{site}chapters/reference/sheet.html")
    page.evaluate("document.fonts.ready")
    (sheet,) = PdfReader(BytesIO(page.pdf(format=paper))).pages
    text = sheet.extract_text()
    assert "derivation on one page" in text and "Back to the original units" in text


@pytest.mark.parametrize(
    ("stem", "cover", "show"),
    [
        ("questions", "Cover the answers", "Show the answers"),
        ("questions-zh", "遮住全部答案", "显示全部答案"),
    ],
)
def test_model_answers_can_be_covered_and_stay_so_after_following_a_link(
    page, site, stem, cover, show
):
    page.goto(f"{site}chapters/reference/{stem}.html")
    answers, shown = page.locator(".ll-model-answer"), page.locator(".ll-model-answer[open]")
    page.get_by_role("button", name=cover).click()
    expect(shown).to_have_count(0)
    answers.nth(7).locator("summary").click()
    shown.get_by_role("link").first.click()
    expect(page.locator("#cell-chain")).to_be_in_viewport()
    page.go_back()
    expect(shown).to_have_count(1)
    page.get_by_role("button", name=show).click()
    expect(shown).to_have_count(answers.count())
