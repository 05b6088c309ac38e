"""Nothing is lost: tabs, crashes, editions, export, import, and storage that fails."""

import json
from contextlib import suppress
from pathlib import Path
from unittest.mock import ANY

import pytest
from playwright.sync_api import Error, expect

from logitlab.practice.record import read_export
from tests.browser.learner import (
    PAGE,
    QUIZZES,
    SIGMOID,
    WELCOME,
    an_export,
    card,
    expect_code,
    export,
    import_file,
    press,
    stored,
    type_code,
    without_python,
)

pytestmark = pytest.mark.only("exercise", "quiz")

VERSION_1 = Path(__file__).parent / "fixtures/progress-version-1.json"
KEY = f"logitlab|/courses/logit/|exercise|{SIGMOID.name}"
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(`filler${n}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); }
})"""


@pytest.fixture
def page(page):
    return without_python(page)


def work(code):
    return {"kind": "exercise", "name": SIGMOID.name, "code": code}


def restore(box):
    box.get_by_text("Earlier versions").click()
    box.get_by_role("button", name="Restore").first.click()


@pytest.mark.fresh_profile
def test_tabs_follow_each_other_a_crash_loses_nothing_and_other_books_keep_apart(page, site):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(site + PAGE)
    type_code(card(page), "first = 1")
    expect_code(card(other), "first = 1")
    quiz = next(quiz for quiz in QUIZZES if not quiz.prediction)
    wrong = f"#quiz-{quiz.name} .ll-option:not([data-right])"
    other.locator(f"{wrong} summary").first.click()
    # A write that this tab has not heard of, as if it had been asleep.
    other.evaluate("key => localStorage.setItem(key, JSON.stringify({code: 'unheard'}))", KEY)
    type_code(card(other), "second = 2")
    expect_code(card(page), "second = 2")
    other.close()

    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")
    page = page.context.new_page()
    page.goto(site + PAGE)
    card(page).scroll_into_view_if_needed()
    expect_code(card(page), "second = 2")
    expect(card(page).locator(".ll-version")).to_contain_text("unheard")
    expect(page.locator(wrong).first).to_have_attribute("open", "")
    expect(page.locator("logit-quiz[data-done]")).to_have_count(0)

    page.goto(f"{site}../other/{PAGE}")
    card(page).scroll_into_view_if_needed()
    expect_code(card(page), SIGMOID.starter)


def test_reset_and_import_leave_a_way_back(page, site):
    page.goto(site + PAGE)
    type_code(card(page), "mine = 1")
    press(card(page), "Reset")
    expect_code(card(page), SIGMOID.starter)
    restore(card(page))
    expect_code(card(page), "mine = 1")

    page.goto(site + WELCOME)
    later = work("theirs = '<b>'") | {"changed": page.evaluate("Date.now()") + 1000}
    assert "Earlier versions" in import_file(page, an_export(later, version=2))
    page.goto(site + PAGE)
    expect(card(page).get_by_text("came from an imported file")).to_be_visible()
    restore(card(page))
    expect_code(card(page), "mine = 1")
    expect(card(page).locator(".ll-version")).to_contain_text("theirs = '<b>'")


def test_a_version_1_file_imports_and_exports_whole_with_items_from_other_editions(page, site):
    page.goto(site + WELCOME)
    original = json.loads(VERSION_1.read_text(encoding="utf-8"))
    assert f"Imported {len(original['items'])} items" in import_file(page, VERSION_1.read_bytes())
    expect(page.locator(f'[data-item="{SIGMOID.name}"][data-done]')).to_have_count(1)
    page.reload()
    assert export(page) == original | {"version": 2}


def test_bad_imports_are_refused_and_change_nothing(page, site):
    page.goto(site + WELCOME)
    import_file(page, an_export(work("mine = 1")))
    before = stored(page)
    many = [{"kind": "goal", "name": f"goal-{n}"} for n in range(5001)]
    for content, told in [
        (VERSION_1.read_bytes()[:-40], "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"null", "not an export"),
        ({"cells": []}, "not an export"),
        (an_export(work("new"), version=3), "newer edition"),
        (an_export(work("new"), {"kind": "quiz", "name": "q", "done": "yes"}), "damaged"),
        (an_export(work("new"), work("twice")), "damaged"),
        (an_export(*many), "over 5000 items"),
        (b" " * 10_000_001, "over 10 MB"),
        (an_export({"kind": "cell", "name": "c", "code": "x" * 6_000_000}), "full"),
    ]:
        said = import_file(page, content)
        assert said.startswith("Nothing was imported.") and told in said
        assert stored(page) == before


def test_full_storage_is_reported_and_saving_resumes_when_there_is_room(page, site):
    page.goto(site + PAGE)
    type_code(card(page), "old")
    page.evaluate(FILL_STORAGE)
    longer = "new = 'much longer than the room that is left'"
    type_code(card(page), longer)
    banner = page.locator(".ll-unsaved")
    expect(banner).to_contain_text("is full")
    assert json.loads(stored(page)[KEY])["code"] == "old"
    assert export(page, banner)["items"] == [work(longer) | {"changed": ANY}]
    page.evaluate("localStorage.removeItem('filler0')")
    type_code(card(page), longer + "  # again")
    expect(banner).to_have_count(0)
    assert json.loads(stored(page)[KEY])["code"].endswith("again")


@pytest.mark.fresh_profile
def test_blocked_storage_is_reported_and_the_work_can_be_exported(page, site, problems):
    stacks = []
    page.on("pageerror", lambda error: stacks.append(error.stack))
    page.add_init_script(BLOCK_STORAGE)
    page.goto(site + PAGE)
    page.get_by_role("radio", name="Practise").check()
    type_code(card(page), "mine = 1")
    banner = page.locator(".ll-unsaved")
    expect(banner).to_contain_text("blocked storage")
    assert export(page, banner)["items"] == [work("mine = 1") | {"changed": ANY}]
    # The Sphinx theme's own scripts do trip on blocked storage.
    assert not [stack for stack in stacks if "_static/logitlab/" in stack]
    problems[:] = [p for p in problems if p != "Access is denied" and "sphinx-theme.js" not in p]


def test_a_damaged_record_is_kept_as_an_earlier_version(page, site):
    page.goto(site + WELCOME)
    page.evaluate('key => localStorage.setItem(key, \'{"code": "half a thou\')', KEY)
    page.goto(site + PAGE)
    type_code(card(page), "new = 1")
    expect(card(page).locator(".ll-version")).to_contain_text("half a thou")


def test_storage_from_version_1_opens_whole_and_new_attempts_add_to_it(page, site):
    quiz = next(quiz for quiz in QUIZZES if not quiz.prediction)
    *wrong, right = (option.name for option in sorted(quiz.options, key=lambda one: one.right))
    old = {
        KEY: {"code": "mine = 2", "earlier": ["mine = 1"], "done": True, "status": "passed"},
        f"logitlab|/courses/logit/|quiz|{quiz.name}": {"choice": wrong[0], "done": False},
    }
    page.goto(site + WELCOME)
    page.evaluate("old => { for (const k in old) localStorage[k] = JSON.stringify(old[k]) }", old)
    page.goto(site + PAGE)
    expect(card(page)).to_have_attribute("data-state", "passed")
    expect_code(card(page), "mine = 2")
    card(page).locator(".ll-hint > summary").first.click()
    other = page.context.new_page()
    other.goto(site + PAGE)
    for tab, option in [(page, wrong[1]), (other, right)]:
        tab.locator(f'#quiz-{quiz.name} [data-option="{option}"] summary').click()
        expect(page.locator(f'[data-option="{option}"][data-chosen]')).to_have_count(1)

    # An open tab may save its place at any time, so the one left is on the welcome page.
    other.goto(site + WELCOME)
    page.goto(site + WELCOME)
    file = export(page)
    saved = read_export(json.dumps(file).encode()).work
    solved, answered = saved["exercise", SIGMOID.name], saved["quiz", quiz.name]
    assert (solved.earlier, list(solved.help)) == (["mine = 1"], ["hint-1"])
    assert solved.standing == "unrecorded"
    assert [one.answer for one in answered.attempts] == [wrong[0], wrong[1], right]
    import_file(page, file)
    assert export(page) == file
