"""The real book, for a reader who only scrolls."""

import pytest
from playwright.sync_api import expect

from logitlab.book.blocks import Prose
from logitlab.book.sittings import sittings
from logitlab.explorers import find_explorer
from tests.browser.figures import change, open_live
from tests.browser.learner import WELCOME, press, without_python
from tests.contents import CHAPTERS

LAPTOP = {"width": 1366, "height": 800}
PART_ONE = [chapter for chapter in CHAPTERS if chapter.number in range(1, 6)]


@pytest.fixture
def sees_into_folds():
    return False


def test_part_one_shows_every_formula_and_explorer_in_under_66_000_pixels(new_page, site):
    page, height = without_python(new_page(viewport=LAPTOP)), 0
    for chapter in PART_ONE:
        page.goto(f"{site}chapters/{chapter.stem}.html?true-heights")
        page.evaluate("document.fonts.ready")
        height += page.evaluate("document.documentElement.scrollHeight")
        expect(page.locator("article section > p").first).to_be_in_viewport(ratio=1)
        blocks = [block for sitting in sittings(chapter) for block in sitting.main_path]
        formulas = [tex for block in blocks if isinstance(block, Prose) for tex in block.formulas]
        expect(page.locator(":is(.ll-formula, .ll-steps):visible")).to_have_count(len(formulas))
        expect(page.locator("logit-explorer:visible")).to_have_count(len(chapter.items("explore")))
    assert height < 66_000


@pytest.mark.parametrize("name", ["welcome", "overview", "overview-zh"])
@pytest.mark.fresh_profile
def test_a_first_page_needs_under_a_megabyte_and_no_python(new_page, host, name):
    page = new_page(service_workers=True)
    page.clock.install()
    open_live(page, f"{host.url}chapters/{name}.html")
    for figure in page.locator("logit-explorer").all():
        explorer = find_explorer(figure.get_attribute("name"))
        with change(figure):
            figure.get_by_role("slider").first.press("End")
        first = explorer.controls[0]
        scene = explorer.scene(**{first.name: first.stops()[-1]})
        expect(figure.locator(".ll-sentence")).to_have_text(scene.sentence)
    page.keyboard.press("Tab")
    page.evaluate("scrollTo({top: 1e6, behavior: 'instant'})")
    page.clock.run_for(30_000)
    assert (
        page.evaluate("async () => (await navigator.serviceWorker.getRegistrations()).length") == 0
    )
    assert [path for path in host.asked if "worker" in path or "python-" in path] == []
    assert host.sent.total() < 1_000_000


@pytest.mark.fresh_profile
def test_running_the_overviews_program_starts_python_and_the_offline_copy(new_page, host):
    page = new_page(service_workers=True)
    page.goto(host.url + WELCOME)
    page.locator("article .ll-way-in").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("in 20 minutes")
    expect(page.locator("article details, article logit-progress")).to_have_count(0)
    program = page.locator("#code-program")
    press(program, "Edit and run")
    press(program, "Run")
    expect(page.locator(".ll-offline")).to_be_attached()
    expect(program).to_contain_text("accuracy: 100.0%")


def test_python_draws_a_stored_explorer_whose_frames_are_damaged(page, host):
    def damaged(request):
        request.send_response(200)
        request.send_header("Content-Length", "0")
        request.end_headers()

    host.faults["sigmoid-first-look.pack"] = damaged
    open_live(page, host.url + WELCOME)
    assert "worker.js" in host.files_asked()


def test_the_contents_mark_the_section_on_screen_after_a_reload(new_page, site):
    page = without_python(new_page(viewport=LAPTOP))
    page.goto(f"{site}chapters/02-sigmoid.html#odds-and-log-odds")
    current = page.locator("#pst-page-toc-nav a.active")
    expect(current).to_have_text("Odds and log-odds")
    page.locator("#cell-sigmoid-read").evaluate("one => one.scrollIntoView({behavior: 'instant'})")
    expect(current).to_have_text("From log-odds to the sigmoid")
    page.reload()
    expect(page.locator("#cell-sigmoid-read + p")).to_be_in_viewport()
    expect(current).to_have_text("From log-odds to the sigmoid")
