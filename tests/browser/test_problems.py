"""Pencil problems in the page, and in JupyterLab."""

import pytest
from playwright.sync_api import expect

from logitlab.practice.problems import find_problem, judge
from logitlab.practice.record import read_notebook
from tests.browser.axe import serious_findings
from tests.browser.learner import PAGE, WELCOME, export, import_file, press, without_python

pytestmark = pytest.mark.only("problem")

LOAN = find_problem("sigmoid-loan")
FRESH = LOAN.next_seed(0)
HAS_KATEX = "performance.getEntriesByType('resource').some(({name}) => name.includes('/katex-'))"


def card(page):
    return page.locator(f"#problem-{LOAN.name}")


def answers(seed):
    return [f"{part.target.value:#.3g}" for part in LOAN.pose(seed).parts]


def answer(box, *texts):
    for place, text in enumerate(texts):
        box.get_by_role("textbox").nth(place).fill(text)
    press(box, "Check")
    expect(box).not_to_have_attribute("data-state", "running")
    return box.get_by_role("status")


def expect_numbers(box, seed):
    expect(box.locator(".ll-statement annotation").first).to_have_text(
        LOAN.pose(seed).statement.split("$")[1]
    )


def test_a_problem_is_checked_renewed_by_keyboard_and_carried_to_another_browser(new_page, site):
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto(site + PAGE)
    box = card(page)
    expect(answer(box, "0.05", "<b>two")).to_contain_text("(b) That could not be read.")
    expect(box).to_have_attribute("data-state", "idle")
    status = answer(box, "95%", "2,01", "5")
    expect(status).to_contain_text("That is the probability of no default.")
    expect(status.get_by_role("link")).to_have_attribute("href", "#cell-symmetry")
    expect(box).to_have_attribute("data-state", "failed")
    expect(box.get_by_role("textbox").first).to_have_attribute("aria-invalid", "true")
    assert serious_findings(page, f"#problem-{LOAN.name}") == []
    assert not page.evaluate(HAS_KATEX)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_numbers(box, FRESH)
    expect(box.locator(".ll-statement")).to_be_focused()
    assert page.evaluate(HAS_KATEX)
    for text in answers(FRESH):
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(box).to_have_attribute("data-state", "passed")
    expect(page.locator("[data-count=problem]").first).to_contain_text("1 of")
    box.get_by_text("Worked solution", exact=True).click()
    expect(box.locator(".ll-worked .ll-formula")).to_contain_text(answers(FRESH)[0])
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")

    page.goto(site + WELCOME)
    file = export(page)
    (work,) = (item for item in file["items"] if item["kind"] == "problem")
    tried = [(one["verdict"], one["seed"]) for one in work["attempts"]]
    assert tried == [("swapped-classes", 0), ("passed", FRESH)]
    assert list(work["help"]) == ["solution"]
    assert judge(LOAN, work["seed"], work["answer"]).mark == 1

    other = new_page()
    other.goto(site + WELCOME)
    import_file(other, file)
    other.goto(site + PAGE)
    expect_numbers(card(other), FRESH)
    expect(card(other)).to_have_attribute("data-state", "passed")
    card(other).get_by_role("textbox").first.fill("0.5")
    expect(card(other)).to_have_attribute("data-state", "idle")
    expect(card(other).get_by_text("Solved")).to_be_visible()


def test_a_copy_with_its_own_seed_and_record_leaves_the_chapters_work_alone(page, site):
    page.goto(site + PAGE)
    card(page).get_by_role("textbox").first.fill("0.1")
    card(page).evaluate("""box => {
        const copy = box.cloneNode(true);
        Object.assign(copy.dataset, {seed: 77, kind: "review", savedAs: "problem/sigmoid-loan"});
        box.after(Object.assign(copy, {id: "copy"}));
    }""")
    copy = page.locator("#copy")
    expect_numbers(copy, 77)
    expect(copy.get_by_role("button", name="New numbers")).to_be_hidden()
    answer(copy, *answers(77))
    expect(copy).to_have_attribute("data-state", "passed")
    page.reload()
    expect(card(page).get_by_role("textbox").first).to_have_value("0.1")
    expect(card(page).get_by_text("Solved")).to_be_hidden()


def test_with_no_script_it_can_be_read_and_so_can_its_solution(new_page, site):
    page = without_python(new_page(java_script_enabled=False))
    page.goto(site + PAGE)
    page.locator("#task-problem-sigmoid-loan > summary").click()
    expect(card(page).get_by_text("By what factor")).to_be_visible()
    expect(card(page).locator(".ll-worked")).to_be_hidden()
    card(page).get_by_text("Worked solution", exact=True).click()
    expect(card(page).get_by_text("so it takes")).to_be_visible()


@pytest.mark.fresh_profile
def test_without_python_it_says_why_and_keeps_the_answer(page, site, problems):
    page.context.route("**/worker.js*", lambda route: route.abort())
    page.goto(site + PAGE)
    expect(answer(card(page), "0.047")).to_contain_text("Python could not be loaded")
    press(card(page), "New numbers")
    page.reload()
    expect(card(page).get_by_role("textbox").first).to_have_value("0.047")
    problems[:] = [problem for problem in problems if "worker.js" not in problem]


def test_in_jupyterlab_the_saved_notebook_can_be_judged_again(page, lab):
    cells = lab.run(page, ["from logitlab.notebook import problem", f"problem({LOAN.name!r})"])
    view = cells.nth(1).locator(".jp-OutputArea")
    expect(view.locator(".katex").first).to_be_visible()
    view.get_by_role("textbox").first.fill("0.95")
    press(view, "Check")
    expect(view).to_contain_text("That is the probability of no default.")
    press(view, "New numbers")
    expect(view.get_by_role("textbox").first).to_have_value("")
    for place, text in enumerate(answers(FRESH)):
        view.get_by_role("textbox").nth(place).fill(text)
    press(view, "Check")
    expect(view).to_contain_text("(c) Correct.")
    work = read_notebook(lab.save(page)).work["problem", LOAN.name]
    assert (work.done, work.seed, judge(LOAN, work.seed, work.answer).mark) == (True, FRESH, 1)
