"""A whole chapter, by keyboard alone."""

from playwright.sync_api import expect

from logitlab.book.sittings import main_tasks
from logitlab.explorers import find_explorer
from logitlab.explorers.controls import Button, Choice, Ladder, Slider
from logitlab.practice import find_exercise, find_quiz
from tests.browser.learner import CHAPTER, EXERCISES, PAGE, QUIZZES, WELCOME, card, expect_code

FOCUS_IS = """target => {
  if (target === document.activeElement) return "here";
  const order = target.compareDocumentPosition(document.activeElement);
  return order & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
}"""


def tab_to(page, locator):
    target = locator.element_handle()
    for _ in range(200):
        if (key := target.evaluate(FOCUS_IS)) == "here":
            return
        page.keyboard.press(key)
    raise AssertionError(f"Tab never reached {locator}")


def solve(page, exercise):
    box = card(page, exercise)
    tab_to(page, box.locator(".cm-content"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(exercise.solution.strip())
    page.keyboard.press("ControlOrMeta+Enter")
    expect(box).to_have_attribute("data-state", "passed")


def answer(page, quiz):
    """A prediction is done whatever the guess."""
    option = next(option for option in quiz.options if option.right != quiz.prediction)
    fold = page.locator(f'#quiz-{quiz.name} [data-option="{option.name}"]')
    tab_to(page, fold.locator("summary"))
    page.keyboard.press("Enter")
    expect(fold.locator(".ll-explanation")).to_be_visible()


def move(page, box, control, old, new):
    place = box.locator(f'[data-control="{control.name}"]')
    if isinstance(control, Button):
        target, keys = place, ["Enter"] * (new - old)
    elif isinstance(control, Slider | Ladder | Choice):
        if isinstance(control, Slider):
            steps = round((new - old) / control.step)
        else:
            values = list(control.options if isinstance(control, Choice) else control.rungs)
            steps = values.index(new) - values.index(old)
        target = place.locator("input:is([type=range], :checked)")
        keys = ["ArrowRight"] * steps + ["ArrowLeft"] * -steps
    else:
        target, keys = place.locator("input"), ["Space"]
    tab_to(page, target)
    for key in keys:
        page.keyboard.press(key)


def reach_goals(page, explorer):
    box, now = page.locator(f"#explorer-{explorer.name}"), explorer.settings({})
    for goal in explorer.goals:
        expect(box).to_have_attribute("data-state", "live")
        wanted = explorer.settings(goal.answer)
        for control in explorer.controls:
            if now[control.name] != wanted[control.name]:
                move(page, box, control, now[control.name], wanted[control.name])
        now = wanted
        expect(box.locator(f'[data-goal="{goal.name}"]')).to_have_attribute("data-done", "")


def test_a_chapter_completed_by_keyboard_is_still_complete_after_a_reload(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.goto(site + PAGE)
    expect(page.locator("logit-progress [data-done]")).to_have_count(0)
    tasks = {
        "exercise": (solve, find_exercise),
        "quiz": (answer, find_quiz),
        "explore": (reach_goals, find_explorer),
    }
    for cell in CHAPTER.blocks:
        if cell.kind in tasks:
            do, find = tasks[cell.kind]
            do(page, find(cell.name))
    # Problems and derivations are done by keyboard in their own tests.
    for kind, name in CHAPTER.tasks:
        if kind in ("problem", "derivation"):
            key = f"logitlab|/courses/logit/|{kind}|{name}"
            page.evaluate("key => localStorage[key] = JSON.stringify({done: true})", key)

    page.reload()
    meter = page.locator("logit-progress .ll-meter")
    expect(meter).to_have_attribute("data-done", "")
    count = sum(task.kind == "exercise" for task in main_tasks(CHAPTER))
    expect(meter).to_contain_text(f"{count} of {count} exercises")
    for exercise in EXERCISES:
        expect(card(page, exercise)).to_have_attribute("data-state", "passed")
        card(page, exercise).scroll_into_view_if_needed()
        expect_code(card(page, exercise), exercise.solution)
    expect(page.locator("logit-quiz[data-done] .ll-option[open]")).to_have_count(len(QUIZZES))
    goals = page.locator("[data-goal]").count()
    assert page.locator("[data-goal][data-done]").count() == goals > 0

    page.goto(site + WELCOME)
    expect(page.locator("a:has(.ll-meter[data-done])")).to_have_attribute(
        "href", f"{CHAPTER.stem}.html"
    )
