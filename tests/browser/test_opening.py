"""A page's first moments: what comes first, and that nothing put off is missed or misplaced."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.figures import change, open_live, wait_for_scrolling_to_end
from tests.browser.learner import SIGMOID as EXERCISE
from tests.browser.learner import card, expect_code, stored, without_python
from tests.browser.profiles import PHONE, PRACTISE
from tests.browser.server import missing
from tests.contents import CHAPTERS

SIGMOID, DESCENT = "chapters/02-sigmoid.html", "chapters/05-descent.html"
CALLS = """window.calls = [];
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (request) {
  const live = document.querySelectorAll("logit-explorer[data-state=live]").length;
  calls.push([JSON.parse(request.json).name, live]);
  post.call(this, request);
}"""
TOP = "one => Math.round(one.getBoundingClientRect().top)"
IN_SIGHT = """async () => {
  await document.fonts.ready;
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const blocks = [...document.querySelectorAll("section > :not(section, span)")];
  const tops = blocks.map(block => Math.round(block.getBoundingClientRect().top));
  return tops.filter(top => top < innerHeight);
}"""
HEIGHT = "document.documentElement.scrollHeight"


@pytest.fixture
def sees_into_folds():
    return False


def settle(page):
    expect(page.locator("html.ll-opening")).to_have_count(0)
    expect(page.locator("logit-exercise:not(:has(.cm-editor))")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


@pytest.mark.only("explorer")
def test_each_first_frame_is_asked_for_once_and_after_the_last_is_drawn(page, site):
    page.add_init_script(CALLS)
    open_live(page, site + DESCENT)
    (chapter,) = (chapter for chapter in CHAPTERS if chapter.stem in DESCENT)
    names = chapter.items("explore")
    assert page.evaluate("calls") == [[name, place] for place, name in enumerate(names)]


@pytest.mark.only("explorer")
def test_a_linked_state_is_not_drawn_from_the_early_frame(page, site):
    link = f"{site}chapters/06-decisions.html?explorer=decisions-threshold"
    sentence = page.locator("#explorer-decisions-threshold .ll-sentence")
    open_live(page, link)
    usual = sentence.inner_text()
    open_live(page, f"{link}&threshold=0.1")
    assert sentence.inner_text() != usual


def test_an_explorer_works_and_its_goal_is_saved_before_the_page_has_arrived(
    page, host, site_folder
):
    html, rest = (site_folder / SIGMOID).read_bytes(), threading.Event()
    cut = html.index(b"</logit-explorer>", html.index(b'id="explorer-sigmoid-boundary"'))

    def slowly(request):
        request.send_response(200)
        request.send_header("Content-Type", "text/html; charset=utf-8")
        request.send_header("Content-Length", str(len(html)))
        request.end_headers()
        request.wfile.write(html[: cut + 200])
        rest.wait(60)
        request.wfile.write(html[cut + 200 :])

    host.faults["02-sigmoid.html"] = slowly
    page.goto(host.url + SIGMOID, wait_until="commit")
    figure = page.locator("#explorer-sigmoid-boundary")
    expect(figure).to_have_attribute("data-state", "live")
    with change(figure):
        figure.get_by_role("slider", name="Threshold").fill("0.25")
    expect(figure.locator(".ll-goal[data-done]")).to_have_count(1)
    assert page.evaluate("document.readyState") == "loading"
    assert "sigmoid-boundary-recall" in json.dumps(stored(page))
    rest.set()
    settle(page)


def test_editors_wait_for_python_unless_the_reader_comes_near(page, host):
    without_python(page).add_init_script(PRACTISE)
    page.goto(host.url + DESCENT)
    assert not [name for name in host.files_asked() if name.startswith("editor-")]
    last = page.locator("logit-exercise:visible").last
    last.scroll_into_view_if_needed()
    expect(last.locator(".cm-editor")).to_be_visible()
    expect(page.locator("#exercise-descent-gradient .cm-editor")).to_have_count(0)


@pytest.mark.only("exercise")
def test_typing_before_the_editor_arrives_is_kept_and_carries_on(page, host):
    arrives = threading.Event()
    (editor,) = host.folder.glob("_static/logitlab/editor-*.js")
    host.faults[editor.name] = lambda request: arrives.wait(60) and request.serve()
    page.add_init_script(PRACTISE)
    page.goto(host.url + SIGMOID)
    box = card(page)
    box.get_by_role("textbox").fill("def my_sigmoid(z):\n    return 1 / (1 + np.exp())")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert "np.exp()" in json.dumps(stored(page))
    arrives.set()
    expect(box.locator(".cm-content")).to_be_focused()
    page.keyboard.type("-z")
    expect_code(box, "def my_sigmoid(z):\n    return 1 / (1 + np.exp(-z))")


@pytest.mark.only("exercise")
def test_an_exercise_can_be_done_if_the_editor_never_arrives(page, host, problems):
    (editor,) = host.folder.glob("_static/logitlab/editor-*.js")
    host.faults[editor.name] = missing
    page.add_init_script(PRACTISE)
    page.goto(host.url + SIGMOID)
    card(page).get_by_role("textbox").fill(EXERCISE.solution)
    page.keyboard.press("Control+Enter")
    expect(card(page)).to_have_attribute("data-state", "passed")
    expect(card(page)).to_contain_text("this is a plain box")
    problems.clear()


def test_a_reload_that_lost_its_place_finds_the_saved_one(page, site):
    open_live(page, site + DESCENT)
    settle(page)
    page.mouse.move(700, 400)
    page.mouse.wheel(0, 9000)
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('|place|'))")
    page.evaluate("history.scrollRestoration = 'manual'")
    page.reload()
    expect(page.get_by_text("You left off here.")).to_be_visible()
    assert 8000 < page.evaluate("scrollY") < 9300
    page.locator("#explorer-descent-steps").get_by_role("slider").first.press("ArrowRight")
    assert page.get_by_text("You left off here.").count() == 0


@pytest.mark.parametrize("place", ["#the-update-rule > h2", "#explorer-descent-steps"])
@pytest.mark.fresh_profile
def test_turning_a_phone_keeps_the_place(new_page, site, place):
    page = new_page(**PHONE)
    open_live(page, site + DESCENT)
    settle(page)
    # The test drives the timers, while frames keep step with the browser's layout.
    real_frames = page.evaluate_handle("() => requestAnimationFrame")
    page.clock.install()
    real_frames.evaluate("real => { window.requestAnimationFrame = real }")
    page.locator(place).evaluate("one => scrollBy(0, one.getBoundingClientRect().top - 95)")
    for width, height in ((667, 375), (375, 667)):
        wait_for_scrolling_to_end(page)
        page.clock.run_for(400)  # the place is noted on a timer
        page.set_viewport_size({"width": width, "height": height})
        near = f"Math.abs(document.querySelector('{place}').getBoundingClientRect().top - 95) < 10"
        page.wait_for_function(near)


def test_a_page_left_alone_ends_as_tall_as_one_laid_out_at_once(page, site):
    page.goto(f"{site}{DESCENT}?plain")
    settle(page)
    height = page.evaluate(HEIGHT)
    page.goto(site + DESCENT)
    settle(page)
    assert page.evaluate(HEIGHT) == height


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "phone"])
def test_editors_and_late_buttons_take_no_extra_room(new_page, site, screen):
    page = new_page(**screen)
    without_python(page).add_init_script(PRACTISE)
    page.add_init_script(f"addEventListener('load', () => self.early = {HEIGHT})")
    page.goto(f"{site}{SIGMOID}#the-logistic-regression-model")
    page.reload()
    for exercise in page.locator("logit-exercise:visible").all():
        exercise.scroll_into_view_if_needed()
        expect(exercise.locator(".cm-editor")).to_be_visible()
    assert page.evaluate(HEIGHT) == pytest.approx(page.evaluate("early"), abs=12)


def test_nothing_in_sight_moves_when_the_rest_is_laid_out(new_page, site):
    page = new_page(viewport={"width": 1400, "height": 1800})
    without_python(page)
    for chapter in (chapter for chapter in CHAPTERS if chapter.items("explore")):
        page.goto(f"{site}chapters/{chapter.stem}.html")
        before = page.evaluate(IN_SIGHT)
        expect(page.locator("html.ll-opening")).to_have_count(1)
        page.keyboard.press("Shift")
        assert page.evaluate(IN_SIGHT) == before, chapter.stem


@pytest.mark.parametrize("how", ["click", "press"])
def test_the_contents_land_on_their_heading_while_python_is_loading(page, site, how):
    without_python(page)
    page.goto(site + DESCENT)
    expect(page.locator("html.ll-opening")).to_have_count(1)
    # As in Safari, where nothing holds the text still when what is above it grows.
    page.add_style_tag(content="* { overflow-anchor: none }")
    link = page.locator(".bd-sidebar-secondary .toc-h2 > a").nth(-2)
    link.click() if how == "click" else link.press("Enter")
    expect(page.locator("html.ll-opening")).to_have_count(0)
    assert 0 <= page.locator(link.get_attribute("href")).evaluate(TOP) < 150


@pytest.mark.only()
def test_a_dark_page_is_dark_before_the_themes_script_runs(new_page, site):
    page = new_page(color_scheme="dark")
    page.route("**/pydata-sphinx-theme.js*", lambda route: route.fulfill(body=""))
    page.goto(site + SIGMOID)
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 30)")


def test_listings_in_closed_folds_are_not_measured(page, site):
    open_live(page, site + SIGMOID)
    settle(page)
    assert page.locator("details:not([open]) pre").count() > 0
    assert page.locator("details:not([open]) pre[tabindex]").count() == 0
