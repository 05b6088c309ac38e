"""Work is done only if what is saved would be marked right, and nothing replaces it unasked."""

import re

import pytest
from playwright.sync_api import expect

from logitlab.practice import find_exercise
from logitlab.practice.exercises import earlier_exercises
from logitlab.practice.problems import find_problem
from tests.browser.learner import (
    PAGE,
    SIGMOID,
    WELCOME,
    an_export,
    card,
    check,
    expect_code,
    export,
    import_file,
    press,
    without_python,
)
from tests.browser.profiles import PHONE
from tests.browser.returner import EVENING, PROMPTS, REVIEW, answer, asked, entries, visit
from tests.browser.test_self_test import TEST

pytestmark = pytest.mark.only("exercise")

PROBLEM = find_problem("sigmoid-chances")
THEN = int(EVENING.timestamp() * 1000)


def open_homework(page, site, title, item):
    page.goto(f"{site}{PAGE}?homework={title}&items={item}")
    page.get_by_label("Your student ID").fill("s1")
    page.get_by_label("Your name").fill("Made Up")
    page.get_by_label("Your name").press("Escape")
    return page.get_by_role("complementary", name="Homework")


def line(box, number):
    return box.get_by_role("textbox", name=f"Line {number}", exact=True)


@pytest.mark.only("derivation")
def test_a_derivation_that_was_reset_must_be_done_again(page, site):
    checklist = open_homework(page, site, "One", "derivation/sigmoid-slope")
    box = page.locator("#derivation-sigmoid-slope")
    line(box, 1).fill("p(1-p)")
    press(box, "Check")
    expect(checklist).to_contain_text("1 of 1 done")
    press(box, "Reset")
    expect(checklist).to_contain_text("0 of 1 done")
    expect(checklist.locator("li")).to_have_attribute("data-progress", "stale")
    expect(box).to_have_attribute("data-stale", "")


@pytest.mark.only("problem")
def test_two_homeworks_with_one_problem_each_keep_their_answers(page, site):
    box, item = page.locator(f"#problem-{PROBLEM.name}"), f"problem/{PROBLEM.name}"
    first = box.get_by_role("textbox").first
    open_homework(page, site, "One", item)
    key = answer_here(box)
    expect(box.get_by_text("Solved")).to_be_visible()
    checklist = open_homework(page, site, "Two", item)
    expect(first).to_be_editable()
    expect(first).to_have_value("")
    expect(box.get_by_text("Solved")).to_be_hidden()
    first.fill("1/7")
    checklist.locator("summary").first.click()
    for title, typed, done in [("One", key, 1), ("Two", "1/7", 0)]:
        checklist.get_by_role("combobox").select_option(label=title)
        expect(first).to_have_value(typed)
        expect(checklist).to_contain_text(f"{done} of 1 done")


def answer_here(box):
    expect(box).to_have_attribute("data-seed", re.compile(r"\d"))
    answer(box, f"problem/{PROBLEM.name}")
    return box.get_by_role("textbox").first.input_value()


def test_an_old_backup_does_not_replace_newer_work(page, site):
    wrong = SIGMOID.mistakes[0].source
    page.goto(site + PAGE)
    check(card(page), wrong)
    page.goto(site + WELCOME)
    backup = export(page)
    page.goto(site + PAGE)
    expect(check(card(page), SIGMOID.solution)).to_contain_text("Correct.")
    page.goto(site + WELCOME)
    assert "The later one is shown" in import_file(page, backup)
    page.goto(site + PAGE)
    expect_code(card(page), SIGMOID.solution)
    expect(card(page)).to_have_attribute("data-state", "passed")
    assert entries(page)[f"exercise|{SIGMOID.name}"]["earlier"] == [wrong]


def test_a_later_copy_with_less_in_it_takes_nothing_away(page, site):
    homework = {"title": "Odds", "items": ["quiz/sigmoid-intercept"], "name": "A", "id": "1"}
    copies = {
        "derivation": [{"code": f'{{"slope": {{"blank": ["{line}"]}}}}'} for line in ("p", "")],
        "problem": [{"answer": "0.5"}, {"answer": "\n"}],
        "assignment": [{"state": homework}, {"state": {"name": "A", "id": "1"}}],
    }
    without_python(page).goto(site + WELCOME)
    for place in (0, 1, 0):
        items = [
            {"kind": kind, "name": "a", "changed": place + 1, **pair[place]}
            for kind, pair in copies.items()
        ]
        assert "different code" not in import_file(page, an_export(*items, version=2))
        for kind, (fuller, _) in copies.items():
            assert fuller.items() <= entries(page)[f"{kind}|a"].items()


def test_an_item_that_does_not_fit_is_named_and_the_rest_is_imported(page, site):
    without_python(page).goto(site + WELCOME)
    huge = {"kind": "exercise", "name": SIGMOID.name, "code": "#" * 6_000_000}
    said = import_file(page, an_export(huge, {"kind": "quiz", "name": "a", "done": True}))
    assert "Imported 1 item." in said and f"no room for “{SIGMOID.name}”" in said
    assert entries(page)["quiz|a"]["done"]


def test_imported_answers_are_accepted_at_one_go_for_a_later_exercise(page, site):
    finale = find_exercise("descent-fit")
    page.goto(site + WELCOME)
    earlier = earlier_exercises(finale)
    items = [
        {"kind": "exercise", "name": e.name, "code": e.solution, "done": True} for e in earlier
    ]
    import_file(page, an_export(*items))
    page.goto(f"{site}chapters/05-descent.html")
    status = check(card(page, finale), finale.solution)
    expect(status.locator("pre")).to_have_count(len(earlier))
    press(status, "Use this code, and check again")
    expect(status).to_contain_text("Correct.")


def a_round(started, items, **more):
    state = {"started": started, "items": items, "current": items[0], **more}
    return {"kind": "test", "name": "test1", "changed": started, "state": state}


@pytest.mark.fresh_profile
def test_a_finished_self_test_outlives_an_import_and_a_new_test(page, site):
    quiz = "quiz/sigmoid-intercept"
    visit(without_python(page), site + WELCOME)
    import_file(page, an_export(a_round(THEN - 9, [quiz], marks={quiz: "passed"}), version=2))
    import_file(page, an_export(a_round(THEN - 5, [quiz]), version=2))
    page.goto(site + TEST)
    page.get_by_role("button", name="See the result of").click()
    expect(page.locator("[data-score]")).to_contain_text("you showed 1 of")
    press(page, "Start a new test")  # Playwright dismisses the question
    expect(page.locator("[data-score]")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start a new test")
    expect(page.get_by_role("button", name="Go on with the test of")).to_have_count(1)
    page.get_by_role("button", name="See the result of").click()
    expect(page.locator("[data-score]")).to_contain_text("you showed 1 of")


@pytest.mark.fresh_profile
def test_one_stage_of_two_is_shown_as_unfinished(page, site):
    key = "derivation/likelihood-peak"
    visit(page, site + WELCOME)
    import_file(page, an_export(a_round(THEN - 5, [key]), version=2))
    page.goto(site + TEST)
    line(asked(page)[0], 1).fill(PROMPTS[key].block.item.stages[0].route[-1].line)
    expect(page.locator(".ll-jumps button")).to_have_attribute("data-state", "unfinished")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Finish and mark")
    page.get_by_text("Question 1: unfinished").click()
    expect(page.get_by_text("Finished this stage.")).to_be_visible()


def due_quizzes(page, site):
    """Two mistakes in one chapter and a right answer in another, a month ago."""
    keys = [key for key in PROMPTS if key.startswith("quiz/") and PROMPTS[key].is_short]
    missed = [key for key in keys if "/sigmoid-" in key][:2]
    known = next(key for key in keys if "/loss-" in key)
    items = []
    for key in (*missed, known):
        attempts = [{"at": THEN, "verdict": "passed" if key == known else "wrong"}]
        items.append({"kind": "quiz", "name": key[5:], "done": key == known, "attempts": attempts})
    visit(without_python(page), site + WELCOME)
    import_file(page, an_export(*items, version=2))
    visit(page, site + REVIEW, days=30)
    asked(page)
    return missed, known


@pytest.mark.fresh_profile
def test_review_asks_mistakes_first_and_skipping_is_not_doing(page, site):
    missed, known = due_quizzes(page, site)
    *first, last = entries(page)["review|sitting"]["state"]["items"]
    assert (sorted(first), last) == (sorted(missed), known)
    for _ in range(3):
        press(page, "Not today")
    expect(page.get_by_text("You skipped everything")).to_be_visible()


@pytest.mark.fresh_profile
def test_a_double_click_on_next_moves_on_once_and_stays_on_the_page(page, site):
    due_quizzes(page, site)
    for number in (1, 2, 3):
        expect(page.get_by_text(f"{number} of 3")).to_be_visible()
        expect(page.get_by_role("button", name="Not today")).to_be_visible()
        press(page, "I don't remember")
        page.get_by_role("button", name="Next", exact=True).dblclick()
    link = page.locator("[data-view=resting]").get_by_role("link", name="Go to the chapters")
    second_click = (
        "link => link.dispatchEvent(new MouseEvent('click', {detail: 2, cancelable: true}))"
    )
    assert not link.evaluate(second_click)


@pytest.mark.fresh_profile
def test_an_installed_app_with_no_work_points_to_import(page, site):
    without_python(page).goto(site + WELCOME)
    note = page.get_by_text("An installed app may keep its own storage")
    expect(note).to_be_hidden()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(note).to_be_in_viewport()
    import_file(page, an_export({"kind": "quiz", "name": "a", "done": True}))
    expect(note).to_be_hidden()


@pytest.mark.only("derivation")
def test_a_wrong_line_takes_the_cursor_and_its_words_are_in_view_above_a_keyboard(new_page, site):
    page = new_page(**PHONE)
    page.set_viewport_size({"width": 375, "height": 400})
    page.goto(site + PAGE)
    box = page.locator("#derivation-sigmoid-from-odds")
    gaps = box.get_by_role("textbox")
    gaps.first.fill("p = 2z")
    gaps.last.fill("p = 1/(1+e^-z)")
    gaps.last.press("Enter")
    expect(gaps.first).to_be_focused()
    expect(box.get_by_role("status").locator("p")).to_be_in_viewport(ratio=1)
    given = box.locator(".ll-solution .ll-line").first.get_attribute("data-text")
    gaps.first.fill(given)
    gaps.first.press("Enter")
    expect(box.locator(".ll-written [data-verdict=aside]")).to_contain_text("The line above again")
