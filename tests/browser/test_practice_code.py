"""Checking and running code in the page, whatever that code does."""

import pytest
from playwright.sync_api import expect

from logitlab.book import Chapter
from logitlab.practice import find_exercise
from logitlab.practice.exercises import earlier_exercises
from logitlab.publish.paths import BOOK
from tests.browser.axe import serious_findings
from tests.browser.learner import (
    PAGE,
    SIGMOID,
    WELCOME,
    an_export,
    card,
    check,
    expect_code,
    import_file,
    press,
    type_code,
    without_python,
)

pytestmark = pytest.mark.only("exercise")

MARKUP = "<img src=x onerror=alert(1)>"
PRACTICE = "logit-exercise, logit-quiz, logit-cell, logit-progress"
FOREVER = "while True: pass"


def body(line):
    return f"def {SIGMOID.function}(z):\n    {line}"


@pytest.mark.only("exercise", "cell", "quiz")
def test_feedback_on_mistakes_cells_and_imported_code(page, site):
    later = find_exercise("sigmoid-model")
    earlier = earlier_exercises(later)
    work = [{"kind": "exercise", "name": e.name, "code": e.solution} for e in earlier]
    page.goto(site + WELCOME)
    import_file(page, an_export(*work))
    page.goto(site + PAGE)

    expect(check(card(page, later), later.solution)).to_contain_text("came from an imported file")
    for exercise in earlier:
        expect(card(page, exercise)).to_have_attribute("data-state", "idle")
        press(card(page, exercise), "Check")
        expect(card(page, exercise)).to_have_attribute("data-state", "passed")
    expect(check(card(page, later), later.solution)).to_contain_text("Correct.")

    box, mistake = card(page), SIGMOID.mistakes[0]
    expect(check(box, mistake.source)).to_contain_text(mistake.message.replace("`", ""))
    expect(box).to_have_attribute("data-state", "failed")
    feedback = check(box, body(f"print({MARKUP!r}); raise ValueError({MARKUP!r})"))
    expect(feedback).to_contain_text(f"ValueError: {MARKUP}")
    assert page.locator("logit-exercise img").count() == 0

    cell = page.locator("logit-cell").last
    source, output = cell.get_attribute("data-source"), cell.locator(".ll-cell-output").inner_text()
    press(cell, "Edit and run")
    expect(cell.get_by_role("textbox")).to_be_focused()
    expect(check(cell, source, "Run")).to_have_text(output)
    expect(check(cell, f"print({MARKUP!r}, 6 * 7)", "Run")).to_have_text(f"{MARKUP} 42")

    page.evaluate("document.querySelectorAll('.ll-card details').forEach(d => d.open = true)")
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert serious_findings(page, PRACTICE, colour_only=theme == "dark") == []

    page.reload()
    cell.scroll_into_view_if_needed()
    expect_code(cell, f"print({MARKUP!r}, 6 * 7)")
    expect(cell.locator(".ll-cell-output")).to_be_hidden()
    press(cell, "Reset")
    expect(cell.locator(".ll-cell-output")).to_have_text(output)


@pytest.mark.fresh_profile
@pytest.mark.only("exercise", "explorer")
def test_bad_code_ends_with_a_message_and_the_next_check_works(new_page, site):
    page = new_page(spare_python=True)
    page.clock.install()
    page.goto(site + PAGE)
    box = card(page)
    for code, told in [
        (body("input()"), "nobody to ask"),
        (body("import sys; sys.exit()"), "tries to close Python"),
        (body("while True: print('again')"), "printed so much"),
        (body("return np.ones((15_000, 15_000))"), "more memory"),
        (body("return [bytes(10**7) for _ in range(10**4)]"), "more memory"),
        ("#" * 100_001, "Too long"),
        ("from logitlab.practice.verdict import Verdict\nVerdict.headline = 'x'", "no function"),
    ]:
        expect(check(box, code)).to_contain_text(told)

    type_code(box, FOREVER)
    press(box, "Check")
    expect(box.get_by_role("status")).to_contain_text("Running your code")
    explorer = page.locator("logit-explorer").first
    expect(explorer).to_have_attribute("data-state", "live")
    frame = explorer.get_attribute("data-frame")
    explorer.get_by_role("slider").first.press("ArrowRight")
    expect(explorer).not_to_have_attribute("data-frame", frame)
    press(box, "Stop")
    expect(box.get_by_role("status")).to_contain_text("Stopped.")
    expect_code(box, FOREVER)

    press(box, "Check")
    expect(box.get_by_role("status")).to_contain_text("Running your code")
    page.clock.fast_forward(15_000)
    expect(box.get_by_role("status")).to_contain_text("a loop that never ends")
    expect(check(box, SIGMOID.solution)).to_contain_text("Correct.")


def test_tab_indents_only_where_that_is_meant(page, site):
    without_python(page).goto(site + PAGE)
    box = card(page)
    type_code(box, "if a:")
    for key in ("Enter", "Tab", "b", "Tab"):
        page.keyboard.press(key)
    expect(box.get_by_role("button", name="Check")).to_be_focused()
    assert box.locator(".cm-line").last.text_content() == " " * 8 + "b"
    for key in ("Shift+Tab", "Enter", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(box.get_by_role("button", name="Check")).to_be_focused()


def test_the_learners_own_functions_draw_the_challenger_curve(page, site):
    chapter = Chapter.read(BOOK / "chapters/05-descent.ipynb")
    exercises = [find_exercise(name) for name in chapter.items("exercise")]
    last = [exercise for exercise in exercises if exercise.finale][-1]
    page.goto(f"{site}chapters/{chapter.stem}.html")
    expect(check(card(page, last), last.solution)).to_contain_text("first")
    for exercise in [*earlier_exercises(last), last]:
        expect(check(card(page, exercise), exercise.solution)).to_contain_text("Correct.")
    expect(card(page, last).locator(".ll-finale .ll-plot").first).to_be_visible()
    expect(card(page, last).locator(".ll-finale")).to_contain_text("15.04")
    page.reload()
    expect(card(page, last).locator(".ll-finale .ll-plot").first).to_be_visible()
    expect(card(page, last).locator(".ll-finale")).to_contain_text("15.04")
    press(card(page, last), "Reset")
    expect(card(page, last).locator(".ll-finale")).to_be_hidden()


@pytest.mark.fresh_profile
def test_without_python_check_says_why_and_keeps_the_code(page, site, problems):
    page.context.route("**/worker.js*", lambda route: route.abort())
    page.goto(site + PAGE)
    expect(check(card(page), "mine = 1")).to_contain_text("Python could not be loaded")
    expect_code(card(page), "mine = 1")
    problems[:] = [problem for problem in problems if "worker.js" not in problem]


@pytest.mark.only("cell")
def test_a_cell_that_reads_a_table_gets_the_reader(page, site):
    page.goto(site + "chapters/10-project.html")
    cell = page.locator("logit-cell[data-name='project/load']")
    cell.get_by_role("button", name="Edit and run").click()
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.get_by_role("status")).to_contain_text("333 birds")
