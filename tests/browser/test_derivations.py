"""Derivation tasks in the page, and in JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from logitlab import lessons
from logitlab.practice.derivations import Derivation
from logitlab.practice.derivations.judge import mark
from logitlab.practice.record import read_notebook
from tests.browser.axe import serious_findings
from tests.browser.learner import PAGE, WELCOME, an_export, export, import_file, press
from tests.browser.profiles import PHONE

pytestmark = pytest.mark.only("derivation")

SLOPE, WHITEBOARD = "sigmoid-slope", "descent-whiteboard"
# None of these lines but a stage's last is in the book, and they are typed in several styles.
OWN_ROUTE = [
    ["log(1/p - 1) = -z", "1/p = exp(-z) + 1", "p = (exp(-z) + 1)**-1"],
    [
        "let u = 1 + e^-z",
        "= -(du/dz) / u^2",
        "= (u - 1)/u^2",
        r"\frac{1}{u} - \frac{1}{u^2}",
        "p - p²",
    ],
    ["= -1/n sum_i ln((1 - p_i) (p_i/(1 - p_i))^y_i)", "-mean(y*log(p) + (1-y)*log(1-p))"],
    [
        "= 1/n Σ_i ∂/∂w_j (y_i ln(1 + e^(-z_i)) + (1 - y_i) ln(1 + e^(z_i)))",
        "= 1/n sum_i (-y_i (1 - p_i) + (1 - y_i) p_i) x_ij",
        "sum_i x_ij（p_i－y_i）/n",
    ],
    ["w - alpha * (X.T @ p - X.T @ y) / n"],
]


def task(page, name=SLOPE):
    return page.locator(f"#derivation-{name}")


def line(box, number):
    return box.get_by_role("textbox", name=f"Line {number}", exact=True)


def write(box, *lines):
    """Type each line where the cursor is, and return the feedback on the last."""
    for text in lines:
        # Each key repaints the page, so only the start of a line is typed key by key.
        box.page.keyboard.type(text[:8])
        if text[8:]:
            box.page.keyboard.insert_text(text[8:])
        box.page.keyboard.press("Enter")
        expect(box).not_to_have_attribute("data-state", "running")
    return box.get_by_role("status")


def verdicts(box):
    return box.locator(".ll-written > *").evaluate_all("all => all.map(one => one.dataset.verdict)")


def texts(box):
    return box.locator("textarea").evaluate_all("all => all.map(one => one.value)")


def saved(page, name=SLOPE):
    key = f"logitlab|/courses/logit/|derivation|{name}"
    return json.loads(page.evaluate("key => localStorage.getItem(key)", key) or "{}")


def share(name, code):
    return mark(lessons.find(name, Derivation), json.loads(code)).share


def test_the_whiteboard_by_keyboard_alone(page, site, site_folder):
    if not (site_folder / "chapters/05-descent.html").exists():
        pytest.skip("The book has dropped the whiteboard's chapter.")
    page.goto(f"{site}chapters/05-descent.html#derivation-{WHITEBOARD}")
    box = task(page, WHITEBOARD)
    expect(line(box, 1)).to_be_visible()
    for _ in range(1 + len(OWN_ROUTE)):
        page.keyboard.press("Tab")
    for lines in OWN_ROUTE:
        expect(line(box, 1)).to_be_focused()
        assert not saved(page, WHITEBOARD).get("done")
        status = write(box, *lines)
        assert status.inner_text().startswith("Finished this stage."), texts(box)
        if lines is not OWN_ROUTE[-1]:
            assert line(box, len(lines) + 1).get_attribute("placeholder").endswith("next stage")
            page.keyboard.press("Enter")
    expect(box).to_have_attribute("data-state", "passed")
    expect(page.locator("[data-count=derivation]").first).to_contain_text("1 of")
    work = saved(page, WHITEBOARD)
    assert (share(WHITEBOARD, work["code"]), work.get("help")) == (1, None)
    assert serious_findings(page, f"#derivation-{WHITEBOARD}") == []


def test_a_task_by_touch_on_a_phone(new_page, site):
    page = new_page(**PHONE)
    page.goto(site + PAGE)
    box = task(page)
    line(box, 1).tap()
    line(box, 1).evaluate("box => box.onblur = () => box.dataset.left = ''")
    keys = ["Type σ()", "Type z", "Move right", "Type ()", "Type 1", "Type -", "Type σ()", "Type z"]
    for name in keys:
        box.get_by_role("button", name=name, exact=True).tap()
    # The keyboard of a phone closes when its box loses the focus.
    assert line(box, 1).get_attribute("data-left") is None
    expect(box.locator(".ll-written annotation")).to_contain_text(r"1 - \sigma")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert serious_findings(page, f"#derivation-{SLOPE}") == []
    box.get_by_role("button", name="Check").tap()
    expect(box).to_have_attribute("data-state", "passed")


@pytest.mark.fresh_profile
def test_lines_are_judged_edited_and_never_lost(new_page, site):
    page, fetched = new_page(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(site + PAGE)
    box = task(page)
    box.scroll_into_view_if_needed()
    expect(line(box, 1)).to_be_visible()
    assert not any("/katex-" in url for url in fetched)

    line(box, 1).focus()
    status = write(box, "d/dz (1+e^-z)^-1", "-(1+e^-z)^-2")
    expect(status).to_contain_text("Line 2 does not follow. At z =")
    expect(box).to_have_attribute("data-state", "failed")
    expect(line(box, 2)).to_be_focused()
    assert serious_findings(page, f"#derivation-{SLOPE}") == []

    page.keyboard.type(" 𝑧 <b>")
    assert (verdicts(box)[:2], status.inner_text()) == (["right", ""], "")
    line(box, 2).fill("𝑧 + q")
    expect(write(box, "")).to_contain_text("Line 2 has not been judged.")
    expect(box.locator("mark")).to_have_text("q")
    expect(box).to_have_attribute("data-state", "idle")

    line(box, 2).fill("")
    page.keyboard.insert_text("= e^-z/(1+e^-z)^2 \\\\\n&= p e^-z/(1+e^-z)\n")
    expect(status).to_contain_text("Right so far.")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Home")
    write(box, "", "-(1+e^-z)^-2 (-e^-z)")
    assert texts(box)[1:] == [
        "-(1+e^-z)^-2 (-e^-z)",
        "",
        "= e^-z/(1+e^-z)^2",
        "&= p e^-z/(1+e^-z)",
        "",
    ]
    page.keyboard.press("Backspace")
    assert verdicts(box)[:4] == ["right"] * 4
    written = texts(box)

    second = page.context.new_page()
    second.goto(site + PAGE)
    assert texts(task(second)) == written
    press(task(second), "Reset")
    expect(line(box, 1)).to_have_value("")
    second.close()
    page.reload()
    box.get_by_text("Earlier versions (1)").click()
    press(box, "Restore")
    expect(status).to_contain_text("Right so far.")
    assert texts(box) == written
    write(box, "", "p(1-p)")
    expect(box).to_have_attribute("data-state", "passed")

    page.goto(site + WELCOME)
    (work,) = (item for item in export(page)["items"] if item["kind"] == "derivation")
    assert [one["verdict"] for one in work["attempts"]] == ["outer-slope-only", "passed"]
    other = new_page()
    other.goto(site + WELCOME)
    import_file(other, an_export(work, version=2))
    other.goto(site + PAGE)
    expect(task(other)).to_have_attribute("data-state", "passed")
    assert texts(task(other)) == [*written[:-1], "p(1-p)"]


def test_help_fades_and_more_can_be_asked_for(page, site):
    page.goto(site + PAGE)
    name = "sigmoid-from-odds"
    box = task(page, name)
    box.get_by_role("textbox").first.focus()
    expect(write(box, "p/(1-p) = exp(z)")).to_contain_text("Fill in the next gap.")
    write(box, "p(1+e^z) = e^z", "p = 1/(1+e^-z)")
    expect(box).to_have_attribute("data-state", "passed")
    press(box, "Now try it on a blank page")
    write(box, "1/p - 1 = e^-z")
    work = saved(page, name)
    assert (share(name, work["code"]), work.get("help")) == (1, None)

    box = task(page)
    line(box, 1).focus()
    write(box, "e^-z/(1+e^-z)^2")
    press(box, "Hint")
    expect(box.get_by_role("status")).to_contain_text("Split it into two fractions")
    press(box, "Show where that leads")
    press(box, "With gaps")
    assert list(saved(page)["help"]) == ["hint-1", "hint-2"]
    press(box, "Blank page")
    expect(line(box, 1)).to_have_value("e^-z/(1+e^-z)^2")
    page.locator("#fold-slope > summary").click()
    page.wait_for_function("Object.values(localStorage).some(v => v.includes('\"solution\"'))")

    box = task(page, "sigmoid-symmetry")
    box.get_by_role("textbox").first.focus()
    expect(write(box, "σ(z)").get_by_role("link")).to_have_attribute("href", "#cell-symmetry")

    box = task(page, "sigmoid-wrong-line")
    picks = box.locator("button.ll-line")
    picks.nth(1).click()
    expect(box.get_by_role("status")).to_contain_text("That line does follow")
    picks.nth(3).click()
    expect(box.get_by_role("status")).to_contain_text("log of a sum")
    expect(line(box, 1)).to_be_focused()
    write(box, "z")
    expect(box).to_have_attribute("data-state", "passed")
    assert share("sigmoid-wrong-line", saved(page, "sigmoid-wrong-line")["code"]) == 1


def test_on_a_phone_the_verdict_on_a_pick_comes_into_sight(new_page, site):
    page = new_page(**PHONE)
    page.goto(site + PAGE)
    box = task(page, "sigmoid-wrong-line")
    first = box.locator("button.ll-line").first
    first.evaluate("line => line.scrollIntoView({ block: 'center', behavior: 'instant' })")
    first.tap()
    expect(box.get_by_role("status")).to_contain_text("That line does follow")
    expect(box.get_by_role("status")).to_be_in_viewport(ratio=0.9)


def test_the_enter_that_ends_composing_does_not_end_the_line(page, site):
    page.goto(site + PAGE)
    box = task(page)
    line(box, 1).focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "p", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    keyboard.send("Input.dispatchKeyEvent", enter)
    keyboard.send("Input.insertText", {"text": "p（1－p）"})
    assert texts(box) == ["p（1－p）"]
    expect(write(box, "")).to_contain_text("Finished.")


def test_an_unaided_copy_starts_blank_and_leaves_the_chapters_work_alone(page, site):
    page.goto(site + PAGE)
    name = "sigmoid-symmetry"
    task(page, name).get_by_role("textbox").first.fill("e^-z")
    before = saved(page, name)
    add_copy = """(box, settings) => {
        document.querySelector("#copy")?.remove();
        const copy = box.cloneNode(true);
        Object.assign(copy.dataset, {unaided: "", kind: "review", savedAs: "round"}, settings);
        box.after(Object.assign(copy, {id: "copy"}));
    }"""
    copy = page.locator("#copy")
    task(page, name).evaluate(add_copy, {"closed": ""})
    assert texts(copy) == [""]
    expect(copy.get_by_role("button")).to_have_text(["Reset"])
    line(copy, 1).focus()
    status = write(copy, "sigmoid(-z)")
    expect(copy.locator(".ll-written annotation")).to_contain_text(r"\sigma")
    assert (verdicts(copy), status.inner_text()) == (["", ""], "")
    task(page, name).evaluate(add_copy, {})
    expect(copy.get_by_role("button")).to_have_text(["Check", "Reset"])
    press(copy, "Check")
    expect(copy).to_have_attribute("data-state", "passed")
    assert saved(page, name) == before


def test_with_no_script_it_can_be_read_and_so_can_its_solution(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + PAGE)
    for fold in ("#trip-wrong-line-intro", "#task-derivation-sigmoid-wrong-line"):
        page.locator(f"{fold} > summary").click()
    box = task(page, "sigmoid-wrong-line")
    expect(box.locator("button.ll-line")).to_have_count(5)
    box.get_by_text("Solution", exact=True).click()
    expect(box.get_by_text("Line D is the first wrong one.")).to_be_visible()


@pytest.mark.fresh_profile
def test_without_python_it_says_why_and_keeps_the_lines(page, site, problems):
    page.context.route("**/worker.js*", lambda route: route.abort())
    page.goto(site + PAGE)
    line(task(page), 1).focus()
    expect(write(task(page), "p(1-p)")).to_contain_text("Python could not be loaded")
    page.reload()
    expect(line(task(page), 1)).to_have_value("p(1-p)")
    problems[:] = [problem for problem in problems if "worker.js" not in problem]


def test_in_jupyterlab_the_saved_notebook_can_be_judged_again(page, lab):
    handed_out = "derive('sigmoid-from-odds', solution=False)"
    cells = lab.run(
        page, ["from logitlab.notebook import derive", f"derive({SLOPE!r})", handed_out]
    )
    bare = cells.nth(2).locator(".ll-derive")
    expect(line(bare, 1)).to_be_visible()
    expect(bare.locator(".ll-solution, [data-given]")).to_have_count(0)
    box = cells.nth(1).locator(".ll-derive")
    line(box, 1).click()
    expect(write(box, "p(p-1)")).to_contain_text("Line 1 does not follow.")
    line(box, 1).fill("")
    write(box, "exp(-z)/(1+exp(-z))**2")
    expect(box.locator(".ll-written .katex-html")).to_be_visible()
    press(box, "Hint")
    press(box, "Show where that leads")
    write(box, "p(1-p)")
    expect(box.get_by_text("Derived")).to_be_visible()
    work = read_notebook(lab.save(page)).work["derivation", SLOPE]
    assert (work.standing, len(work.attempts), share(SLOPE, work.code)) == ("hints", 2, 1)
    assert not work.earlier
