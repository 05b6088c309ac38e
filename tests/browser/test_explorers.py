"""The explorers on the built site."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from logitlab import lessons
from logitlab.explorers.controls import Button, Choice, Toggle
from logitlab.explorers.explorer import Explorer
from tests.browser.figures import change, open_live, picture
from tests.contents import CHAPTERS

SIGMOID = "chapters/02-sigmoid.html"
BOXES = """[...document.querySelectorAll("logit-explorer, .ll-plot")]
    .map(box => box.getBoundingClientRect()).map(box => [box.top + scrollY, box.height])"""


def operate(figure, control):
    """Move a control to another value with the keyboard."""
    box = figure.locator(f"[data-control='{control.name}']")
    if isinstance(control, Button):
        box.press("Enter")
    elif isinstance(control, Toggle):
        box.get_by_role("checkbox", name=control.label).press("Space")
    elif isinstance(control, Choice):
        box.get_by_role("radio", checked=True).press("ArrowRight")
    else:
        at_the_top = control.value == control.extremes()[-1]
        box.get_by_role("slider", name=control.label).press("Home" if at_the_top else "End")


@pytest.mark.parametrize(
    "chapter", [c for c in CHAPTERS if c.items("explore")], ids=lambda c: c.topic
)
def test_every_control_changes_its_figure(page, site, chapter):
    explorers = lessons.defined_in(chapter.topic, Explorer)
    open_live(page, f"{site}chapters/{chapter.stem}.html")
    for name in chapter.items("explore"):
        figure = page.locator(f"#explorer-{name}")
        # The browser's Python must say what the native one does.
        expect(figure.locator(".ll-sentence")).to_have_text(explorers[name].scene().sentence)
        for control in explorers[name].controls:
            before = picture(figure)
            with change(figure):
                operate(figure, control)
            assert picture(figure) != before, f"{name}: {control.name}"
            with change(figure):
                figure.get_by_role("button", name="Reset", exact=True).press("Enter")


@pytest.mark.parametrize("width", [375, 1400])
def test_the_still_gives_way_without_a_jump(new_page, site, width):
    page = new_page(viewport={"width": width, "height": 800})
    held = []
    page.route("**/worker.js*", lambda route: held.append(route))
    page.goto(site + SIGMOID)
    page.evaluate("document.fonts.ready")
    expect(page.locator("#explorer-sigmoid-curve svg:visible")).to_have_count(1)
    before = page.evaluate(BOXES)
    held[0].continue_()
    expect(page.locator("logit-explorer:not([data-state=live])")).to_have_count(0)
    assert page.evaluate(BOXES) == before


def test_a_fast_drag_draws_the_last_value_and_no_stale_ones(page, site):
    open_live(page, site + SIGMOID)
    figure = page.locator("#explorer-sigmoid-scales")
    before = int(figure.get_attribute("data-frame"))
    figure.get_by_role("slider").evaluate("""slider => {
        for (let step = -60; step <= 40; step++) {
            slider.value = step / 20;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
        }
    }""")
    expect(figure.locator(".ll-equation")).to_contain_text("log-odds 2.00")
    assert int(figure.get_attribute("data-frame")) - before <= 2


def test_a_point_moves_by_keyboard_mouse_and_touch(new_page, site):
    page = new_page(viewport={"width": 375, "height": 800}, has_touch=True, color_scheme="dark")
    open_live(page, site + SIGMOID)
    figure = page.locator("#explorer-sigmoid-scales")
    handle, slider = figure.locator(".ll-handle"), figure.get_by_role("slider")
    with change(figure):
        handle.press("ArrowRight")
    expect(slider).to_have_value("0.55")

    def middle():
        box = handle.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    x, y = middle()
    with change(figure):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 100, y)
        page.mouse.up()
    assert float(slider.input_value()) < -1

    x, y = middle()
    finger = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [x]), ("touchMove", [x + 160]), ("touchEnd", [])]:
        touches = [{"x": at, "y": y} for at in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    expect(figure.locator(".ll-equation")).not_to_contain_text("−")


def test_the_figure_follows_the_theme(page, site):
    open_live(page, site + SIGMOID)
    figure = page.locator("#explorer-sigmoid-curve")
    light = picture(figure)
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert picture(figure) != light


def expect_still(page, words):
    figure = page.locator("#explorer-sigmoid-curve")
    assert words in figure.locator(".ll-state").inner_text()
    expect(figure.locator("svg:visible")).to_have_count(1)
    expect(figure.get_by_role("slider").first).to_be_disabled()


@pytest.mark.parametrize(
    ("blocked", "words"),
    [
        ("**/*.wasm", "could not be loaded"),
        ("**/numpy.pack", "could not be loaded"),
        ("**/worker.js*", "could not be loaded"),
        ("**/main.js*", "scripts were blocked"),
    ],
)
def test_a_blocked_file_leaves_the_still_and_says_why(page, site, problems, blocked, words):
    page.context.route(blocked, lambda route: route.abort())
    page.goto(site + SIGMOID)
    expect(page.locator("#explorer-sigmoid-curve")).to_have_attribute("data-state", "failed")
    expect_still(page, words)
    page.context.close()
    problems.clear()


def test_a_page_opened_from_a_file_says_what_to_do(page, site_folder, problems):
    page.goto((site_folder / SIGMOID).as_uri())
    expect(page.locator("#explorer-sigmoid-curve")).to_have_attribute("data-state", "failed")
    expect_still(page, "logitlab serve")
    page.context.close()
    problems.clear()


def test_without_javascript_the_maths_and_the_still_show(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + SIGMOID)
    expect_still(page, "JavaScript is off")
    expect(page.locator(".ll-step .katex").first).to_be_visible()


def test_a_copied_link_reopens_the_same_state_in_full_screen(page, site):
    open_live(page, site + SIGMOID)
    figure = page.locator("#explorer-sigmoid-boundary")
    figure.get_by_role("slider", name="Threshold").fill("0.8")
    figure.get_by_role("radio", name="yes or no").check()
    figure.get_by_role("button", name="Full screen").click()
    figure.get_by_role("button", name="Copy link").click()
    link = figure.get_by_role("textbox").input_value()
    assert parse_qs(urlsplit(link).query)["threshold"] == ["0.8"]

    open_live(page, link)
    expect(figure.locator(".ll-equation")).to_contain_text("≥ 1.39")
    expect(figure.get_by_role("radio", name="yes or no")).to_be_checked()
    assert figure.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Full screen")).to_be_visible()


@pytest.mark.parametrize("settings", ["w0=2&w1=99", "w0=2&gone=1", "w0=2&rule=<b>"])
def test_a_bad_link_falls_back_to_the_defaults_and_says_so(page, site, settings):
    page.goto(f"{site}{SIGMOID}?explorer=sigmoid-boundary&{settings}")
    figure = page.locator("#explorer-sigmoid-boundary")
    expect(figure.locator(".ll-state")).to_contain_text("out of date")
    expect(figure.get_by_role("slider", name="Intercept")).to_have_value("-1")


def test_a_link_to_a_removed_explorer_says_so(page, site):
    page.goto(f"{site}{SIGMOID}?explorer=sigmoid-gone&w0=2")
    expect(page.get_by_role("alert")).to_contain_text("not on this page any more")


def test_play_runs_to_the_end_and_reduced_motion_jumps_there(page, site):
    open_live(page, f"{site}chapters/05-descent.html")
    figure = page.locator("logit-explorer:has(.ll-player)").first
    slider = figure.locator(".ll-playable input").first
    end = slider.get_attribute("max")
    slider.fill(str(int(end) - 5))
    figure.get_by_role("button", name="Play").click()
    expect(slider).to_have_value(end)
    figure.get_by_role("button", name="Back").click()
    expect(slider).to_have_value(str(int(end) - 1))

    page.emulate_media(reduced_motion="reduce")
    slider.fill("0")
    figure.get_by_role("button", name="Play").click()
    assert slider.input_value() == end
