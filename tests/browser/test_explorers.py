"""The explorers on the built site."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from logitlab import lessons
from logitlab.explorers.controls import Button, Choice, Toggle
from logitlab.explorers.explorer import Explorer
from tests.browser.figures import change, expect_still, open_live, picture
from tests.contents import COURSE

pytestmark = pytest.mark.only("explorer")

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
    "chapter", [c for c in COURSE.chapters if c.items("explore")], ids=lambda c: c.stem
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


def hold_python(page):
    """The requests for Python's worker, unanswered. Routes see only a page's own worker."""
    held = []
    page.add_init_script("delete window.SharedWorker")
    page.route("**/worker.js*", lambda route: held.append(route))
    return held


def test_the_controls_agree_with_the_still_until_python_is_live(new_page, site):
    page = new_page(viewport={"width": 375, "height": 667})
    held = hold_python(page)
    page.goto(f"{site}{SIGMOID}?explorer=sigmoid-boundary&ref=x&w0=2#explorer-sigmoid-boundary")
    figure = page.locator("#explorer-sigmoid-boundary")
    slider = figure.get_by_role("slider", name="Intercept")
    expect(slider).to_be_disabled()
    expect(slider).to_have_value("-1")
    for part in (".ll-card-head", ".ll-sentence"):
        figure.locator(part).scroll_into_view_if_needed()
        expect(figure.get_by_text("Starting Python")).to_be_in_viewport(ratio=1)
    held[0].continue_()
    expect(slider).to_have_value("2")
    expect(figure.locator(".ll-equation")).to_contain_text("where 2.0 ")


@pytest.mark.parametrize("width", [375, 1400])
@pytest.mark.only(None)
def test_the_still_gives_way_without_a_jump(new_page, site, width):
    page = new_page(viewport={"width": width, "height": 800})
    held = hold_python(page)
    page.goto(site + SIGMOID)
    page.locator("#explorer-sigmoid-curve").scroll_into_view_if_needed()
    expect(page.locator("html.ll-opening")).to_have_count(0)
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


@pytest.mark.fresh_profile
def test_blocked_scripts_leave_the_still_and_say_why(page, site, problems):
    page.context.route("**/logitlab/*.js*", lambda route: route.abort())
    page.goto(site + SIGMOID)
    expect(page.locator("#explorer-sigmoid-curve")).to_have_attribute("data-state", "failed")
    expect_still(page, "scripts were blocked")
    page.context.close()
    problems.clear()


def test_a_page_opened_from_a_file_says_what_to_do(page, site_folder, problems):
    page.goto((site_folder / SIGMOID).as_uri())
    expect(page.locator("#explorer-sigmoid-curve")).to_have_attribute("data-state", "failed")
    expect_still(page, "logitlab serve")
    page.context.close()
    problems.clear()


@pytest.mark.parametrize("name", [SIGMOID, "slides/02-sigmoid.html"])
def test_a_page_of_the_zip_names_its_own_server(page, site_folder, tmp_path, problems, name):
    (tmp_path / "site").symlink_to(site_folder)
    page.goto((tmp_path / "site" / name).as_uri())
    expect(page.locator("#explorer-sigmoid-curve .ll-state")).to_contain_text("python serve.py")
    page.context.close()
    problems.clear()


@pytest.mark.only(None)
def test_without_javascript_the_maths_and_the_still_show(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + SIGMOID)
    expect_still(page, "JavaScript is off")
    expect(page.locator(".ll-step .katex").first).to_be_visible()


def test_a_copied_link_reopens_the_same_state_in_full_screen(page, site):
    open_live(page, site + SIGMOID)
    figure = page.locator("#explorer-sigmoid-boundary")
    figure.get_by_role("slider", name="Threshold").fill("0.8")
    figure.get_by_role("radio", name="class").check()
    figure.get_by_role("button", name="Full screen").click()
    figure.get_by_role("button", name="Copy link").click()
    link = figure.get_by_role("textbox").input_value()
    assert parse_qs(urlsplit(link).query)["threshold"] == ["0.8"]

    open_live(page, link)
    expect(figure.locator(".ll-equation")).to_contain_text("≥ 1.39")
    expect(figure.get_by_role("radio", name="class")).to_be_checked()
    assert figure.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Full screen")).to_be_visible()


@pytest.mark.parametrize("settings", ["w0=2&w1=99", "w0=2&w1=", "w0=2&rule=<b>"])
def test_a_bad_link_falls_back_to_the_defaults_and_says_so(page, site, settings):
    page.goto(f"{site}{SIGMOID}?explorer=sigmoid-boundary&{settings}")
    figure = page.locator("#explorer-sigmoid-boundary")
    expect(figure.locator(".ll-state")).to_contain_text("out of date")
    expect(figure.get_by_role("slider", name="Intercept")).to_have_value("-1")


def test_no_link_goes_stale_and_back_keeps_the_settings(page, site):
    open_live(page, f"{site}{SIGMOID}?explorer=sigmoid-curve&w0=-9")
    curve, scales = (page.locator(f"#explorer-sigmoid-{name}") for name in ("curve", "scales"))
    curve.get_by_role("button", name="Copy link").click()
    expect(curve.get_by_text("Link copied")).to_be_in_viewport(ratio=1)
    for figure, value in [(curve, "-12"), (scales, "-2")]:
        with change(figure):
            figure.get_by_role("slider").first.fill(value)
    expect(curve.locator(".ll-state")).to_be_empty()
    assert "w0=-12&" in page.url

    page.goto(f"{site}chapters/reference/glossary.html")
    page.go_back()
    expect(curve.locator(".ll-equation")).to_contain_text("σ(−12.0")
    expect(scales.get_by_role("slider")).to_have_value("-2")
    open_live(page, site + SIGMOID)
    expect(scales.get_by_role("slider")).to_have_value("0.5")


@pytest.mark.fresh_profile
def test_a_link_is_copied_on_plain_http(page, site):
    # Loopback counts as secure under its own address, so `chromium_options` gives it a name.
    open_live(page, site.replace("127.0.0.1", "classroom.test") + SIGMOID)
    assert page.evaluate("navigator.clipboard") is None
    figure = page.locator("#explorer-sigmoid-curve")
    figure.get_by_role("slider").first.fill("-9")
    expect(figure.locator(".ll-equation")).to_contain_text("−9.0")
    figure.get_by_role("button", name="Copy link").click()
    expect(figure.locator(".ll-state")).to_have_text("Link copied.")
    page.set_content("<input>")
    page.locator("input").press("ControlOrMeta+v")
    assert "?explorer=sigmoid-curve&w0=-9&" in page.locator("input").input_value()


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
