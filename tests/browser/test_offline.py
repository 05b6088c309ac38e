"""One visit, then no network; and how a new edition takes the place of the old."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from logitlab.publish.site.offline import write_service_worker
from tests.browser.figures import change, open_live
from tests.browser.learner import PAGE, SIGMOID, card, check, expect_code, type_code
from tests.browser.server import missing, serving
from tests.contents import COURSE

pytestmark = pytest.mark.fresh_profile
CREDITS, GLOSSARY = "chapters/reference/credits.html", "chapters/reference/glossary.html"
UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise(changed => worker.onstatechange = changed);
    }
    return worker.state;
}"""


def publish(host, book, mark):
    """A new edition: new words, a new stamp, and none of the old scripts' hashed names."""
    site = host.folder / book
    stamp = re.search(r'"stamp": "(\w+)"', (site / "service-worker.js").read_text())[1]
    for name in (PAGE, CREDITS, GLOSSARY):
        if (page := site / name).exists():
            text = page.read_text(encoding="utf-8").replace(stamp, mark)
            page.write_text(text.replace("</h1>", f" {mark}</h1>"), encoding="utf-8")
    (site / "_static/logitlab/library.pack").write_bytes(mark.encode())
    for script in site.glob("_static/logitlab/editor-*.js"):
        script.unlink()
    write_service_worker(site, mark)


@pytest.fixture
def host(tmp_path):
    with serving(tmp_path) as host:
        yield host


@pytest.fixture
def small(host, site_folder):
    """Copies the book without Python or its chapters, to save seconds."""

    def copy(name):
        left_out = shutil.ignore_patterns("python-*", "[01]*", "downloads")
        shutil.copytree(site_folder, host.folder / name, ignore=left_out)
        publish(host, name, "first")
        return f"{host.url}{name}/"

    return copy


@pytest.fixture
def page(new_page):
    return new_page(service_workers=True)


def save(page, address):
    page.goto(address)
    expect(page.locator(".ll-offline")).to_have_attribute("data-state", "saved")
    page.wait_for_function("navigator.serviceWorker.controller")


def heading(page, address):
    page.goto(address)
    return page.locator("article h1").inner_text()


def test_one_visit_is_enough_and_an_update_spares_the_open_page(page, host, site_folder, problems):
    shutil.copytree(site_folder, host.folder / "book")
    book = f"{host.url}book/"
    save(page, book + CREDITS)
    tools = page.context.new_cdp_session(page)
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}

    host.is_up = False
    tools.send("Network.clearBrowserCache")
    names = [f"{p.name}.html" for p in COURSE.pages]
    names += [f"slides/{chapter.stem}.html" for chapter in COURSE.chapters]
    fetched = "names => Promise.all(names.map(async name => (await fetch(name)).status))"
    assert set(page.evaluate(fetched, [book + name for name in names])) == {200}
    page.goto(book)
    expect(page).to_have_url(re.compile("welcome"))
    open_live(page, f"{book}{PAGE}?explorer=sigmoid-curve")
    figure = page.locator("#explorer-sigmoid-curve")
    with change(figure):
        figure.get_by_role("slider").first.press("End")
    page.keyboard.press("Control+k")
    page.keyboard.type("odds ratio")
    expect(page.get_by_role("option").first).to_contain_text("odds ratio")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("link", name="Jupyter notebook").click()
    assert b"sigmoid" in download.value.path().read_bytes()
    card(page).scroll_into_view_if_needed()
    type_code(card(page), "def half_written(")

    # The new edition's Python is broken, so a page that mixed the two would fail.
    publish(host, "book", "second")
    host.is_up, host.asked = True, []
    assert page.evaluate(UPDATE) == "activated"
    assert not any("python-" in path for path in host.asked)
    expect_code(card(page), "def half_written(")
    expect(page.locator("article h1")).not_to_contain_text("second")
    host.is_up = False
    assert "second" in heading(page.context.new_page(), book + GLOSSARY)
    check(card(page), SIGMOID.solution)
    expect(card(page)).to_have_attribute("data-state", "passed")
    # The browser itself asks the absent host for the worker's script, and for the host's icon.
    its_own = ("fetching the script", f"{host.url}favicon.ico")
    problems[:] = [problem for problem in problems if not any(part in problem for part in its_own)]


def test_an_edition_comes_by_itself_and_only_whole(page, host, small):
    book = small("book")
    save(page, book + CREDITS)
    glossary = host.folder / "book" / GLOSSARY
    old = glossary.read_bytes()
    publish(host, "book", "second")
    new = glossary.read_bytes()
    glossary.write_bytes(old)  # as from a cache on the way, or an upload that is half done
    assert page.evaluate(UPDATE) == "redundant"
    assert "second" not in heading(page, book + CREDITS)

    glossary.write_bytes(new)
    page.evaluate("new Promise(done => navigator.serviceWorker.oncontrollerchange = () => done())")
    expect(page.locator("article h1")).not_to_contain_text("second")
    old_script = "fetch('../../_static/logitlab/library.pack?v=first').then(r => r.text())"
    assert page.evaluate(old_script) == "first"
    host.is_up = False
    assert all("second" in heading(page, book + name) for name in (GLOSSARY, CREDITS))


def test_a_plus_in_a_files_name_is_asked_for_in_a_form_that_no_host_misreads(page, host, small):
    site = small("book")
    (host.folder / "book/a+b.whl").write_text("A wheel")
    write_service_worker(host.folder / "book", "plus")
    host.faults["a+b.whl"] = missing  # as on Amazon S3, which reads the + as a space
    page.goto(site + CREDITS)
    assert page.evaluate(UPDATE) == "activated"
    assert "a%2Bb.whl" in host.files_asked()


def test_an_author_sees_each_build_at_once(page, host, small):
    book = small("book")
    save(page, book + CREDITS)
    host.latest = True
    publish(host, "book", "second")
    assert "second" in heading(page, book + GLOSSARY)
    assert page.evaluate(UPDATE) == "activated"
    host.is_up = False
    assert "second" in heading(page, book + CREDITS)


def test_two_books_keep_apart_and_a_local_port_is_given_back(page, host, small):
    one, other = small("one"), small("other")
    save(page, one + CREDITS)
    save(page, other + CREDITS)
    publish(host, "other", "second")
    assert page.evaluate(UPDATE) == "activated"

    shutil.rmtree(host.folder / "other")
    (host.folder / "other").mkdir()
    (host.folder / "other/index.html").write_text("<link rel=icon href=data:,><article><h1>Mine")
    assert heading(page, other) == "Mine"
    assert page.evaluate("caches.keys()") == ["logitlab " + one]
    host.is_up = False
    assert "second" not in heading(page, one + GLOSSARY)


def test_nothing_is_saved_before_the_first_explorer_is_live(page, host, site_folder):
    (host.folder / "book").symlink_to(site_folder)
    page.add_init_script(
        """navigator.serviceWorker.register = async () => {
            window.stills = document.querySelectorAll("logit-explorer[data-state=still]").length;
            throw new Error("Refused");
        }"""
    )
    page.goto(f"{host.url}book/chapters/09-softmax.html")
    page.wait_for_function("'stills' in window")
    assert page.evaluate("stills") == 0
    assert not any("07-newton" in path for path in host.asked)
