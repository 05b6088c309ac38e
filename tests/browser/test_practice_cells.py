"""A page's cells behave as a notebook's do, and imported code waits to be run."""

import re

import pytest
from playwright.sync_api import expect

from logitlab.practice.misconceptions import MISCONCEPTIONS
from tests.browser.axe import serious_findings
from tests.browser.learner import (
    PAGE,
    QUIZZES,
    SIGMOID,
    WELCOME,
    an_export,
    card,
    check,
    import_file,
    press,
    type_code,
    without_python,
)

pytestmark = pytest.mark.only("cell")

FIRST_HUNDRED = """tumours = load_breast_cancer()
radius, y = tumours["mean_radius"][:100], tumours["malignant"][:100]"""


def cell(page, name):
    return page.locator(f"logit-cell[data-name='sigmoid/{name}']")


def run(box):
    press(box, "Run")
    expect(box).not_to_have_attribute("data-state", "running")
    return box.get_by_role("status")


@pytest.mark.fresh_profile
def test_an_edit_reaches_the_cells_below_unless_it_was_imported(page, site):
    page.clock.install()
    page.goto(site + WELCOME)
    import_file(page, an_export({"kind": "cell", "name": "sigmoid/load", "code": FIRST_HUNDRED}))
    page.goto(site + PAGE)
    load, similar, bins = (cell(page, name) for name in ("load", "similar", "bins"))
    press(similar, "Edit and run")
    expect(run(similar)).to_contain_text("43 of 49")
    expect(similar.get_by_role("status")).to_contain_text("imported code that you have not run")
    expect(page.locator(".ll-stale:visible")).to_have_count(0)

    run(load)
    for box in (similar, bins):
        expect(box).to_contain_text("out of date: a cell above", use_inner_text=True)
    expect(page.get_by_text("without your changes above").last).to_be_attached()
    assert serious_findings(page, "logit-cell") == []
    press(similar, "Update")
    expect(similar.get_by_role("status")).to_contain_text("11 of 11")
    expect(similar).not_to_have_attribute("data-stale", "")
    press(bins, "Update")
    expect(bins.get_by_role("status")).to_contain_text("invalid value encountered in divide")

    type_code(load, "1 / 0")
    expect(run(similar)).to_contain_text("A cell above ended with an error")
    type_code(load, "while True: pass")
    press(similar, "Run")
    expect(similar.get_by_role("status")).to_contain_text("Running your code")
    page.clock.fast_forward(15_000)
    expect(similar.get_by_role("status")).to_contain_text("A cell above was still running")
    expect(similar.get_by_role("link")).to_have_attribute("href", "#code-load")

    type_code(load, "import time; time.sleep(1); print('too late')")
    press(load, "Run")
    press(load, "Reset")
    expect(run(similar)).to_contain_text("43 of 49")
    expect(load.get_by_role("status")).to_be_empty()
    expect(load.locator(".ll-cell-output")).to_be_visible()
    expect(bins).to_have_attribute("data-stale", "")

    code = "import importlib\nimportlib.import_module('logitlab.' + 'tab' + 'les').read_table"
    expect(check(load, code, "Run")).to_contain_text("<function read_table")


@pytest.mark.only("exercise")
def test_code_counts_as_imported_until_none_of_it_is_left(page, site):
    without_python(page).goto(site + WELCOME)
    theirs = f"{SIGMOID.starter.strip().splitlines()[0]}\n    return 1"
    import_file(page, an_export({"kind": "exercise", "name": SIGMOID.name, "code": theirs}))
    page.goto(site + PAGE)
    box = card(page)
    notice = box.get_by_text("came from an imported file")
    press(box, "Reset")
    expect(notice).to_be_hidden()
    box.get_by_text("Earlier versions").click()
    press(box, "Restore")
    expect(notice).to_be_visible()
    for key in ("ControlOrMeta+End", "Backspace", "2"):
        page.keyboard.press(key)
    expect(notice).to_be_visible()
    for key in ("Shift+Home", "Backspace"):
        page.keyboard.press(key)
    expect(notice).to_be_hidden()
    page.keyboard.press("ControlOrMeta+z")
    expect(notice).to_be_visible()
    type_code(box, theirs)
    expect(notice).to_be_hidden()


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.only("quiz")
def test_a_wrong_option_links_to_its_cure_unless_that_chapter_is_dropped(page, site, dropped):
    quiz, option = next(
        (quiz, option)
        for quiz in QUIZZES
        for option in quiz.options
        if option.misconception and not quiz.prediction
    )
    topic, place = MISCONCEPTIONS[option.misconception].cure.split("/")
    if dropped:
        text = page.request.get(site + PAGE).text()
        text = re.sub(f'("|&quot;){topic}\\1:', r"\1another\1:", text)
        page.route(site + PAGE, lambda route: route.fulfill(body=text, content_type="text/html"))
    without_python(page).goto(site + PAGE)
    fold = page.locator(f'#quiz-{quiz.name} [data-option="{option.name}"]')
    fold.locator("summary").click()
    expect(fold).to_have_attribute("data-chosen", "")
    expect(fold.locator(".ll-cure")).to_have_count(0 if dropped else 1)
    if not dropped:
        fold.locator(".ll-cure").click()
        assert page.locator(":target").get_attribute("id").endswith(place)


@pytest.mark.only("exercise", "quiz")
def test_the_browser_is_asked_once_to_keep_the_work_when_there_is_some(page, site):
    page.add_init_script("asked = 0; navigator.storage.persist = async () => ++asked")
    without_python(page).goto(site + PAGE)
    expect(card(page).get_by_role("textbox")).to_be_attached()
    assert page.evaluate("asked") == 0
    for quiz in QUIZZES[:2]:
        page.locator(f"#quiz-{quiz.name} summary").first.click()
    assert page.evaluate("asked") == 1


def test_each_line_number_stands_beside_its_line_when_lines_wrap(page, site):
    page.goto(site + PAGE)
    box = cell(page, "similar")
    press(box, "Edit and run")
    type_code(box, f"a = 1  # {'word ' * 60}\nb = 2\nc = 3")
    page.wait_for_function(
        """box => {
            const last = selector => [...box.querySelectorAll(selector)].at(-1);
            const top = selector => last(selector).getBoundingClientRect().top;
            return Math.abs(top(".cm-line") - top(".cm-gutterElement")) < 3;
        }""",
        arg=box.element_handle(),
    )
