import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from logitlab.publish.chromium import launch_chromium
from logitlab.publish.paths import BOOK
from logitlab.publish.site.build import build_site
from tests.browser.lab import jupyter_lab
from tests.browser.profiles import DESK, PATIENCE_MS, new_profile
from tests.browser.server import serving
from tests.contents import COURSE

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_folder():
    folder = Path(os.environ.get("LOGITLAB_SITE", COURSE.folder / "_build/html"))
    if COURSE.folder != BOOK:
        build_site(folder, COURSE.folder, BOOK / "_build")
    assert (folder / "index.html").exists(), "Build the book first: logitlab build"
    return folder.resolve()


@pytest.fixture(scope="session")
def site(site_folder, tmp_path_factory):
    """The book's address, under a sub-path. A second copy stands at ../other/."""
    root = tmp_path_factory.mktemp("host")
    (root / "courses").mkdir()
    (root / "courses/blank.html").write_text("<link rel=icon href=data:,>")
    for name in ("logit", "other"):
        (root / "courses" / name).symlink_to(site_folder)
    with serving(root) as host:
        yield f"{host.url}courses/logit/"


@pytest.fixture
def host(site_folder):
    """A host that knows neither .wasm nor .mjs, and lets nothing be cached."""
    with serving(site_folder, poor=True) as host:
        yield host


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def chromium_options():
    """Options that spare Chromium work which no test sees."""
    with sync_playwright() as playwright:
        tools = launch_chromium(playwright).new_browser_cdp_session()
        command = tools.send("SystemInfo.getInfo")["commandLine"]
    # A second --disable-features replaces Playwright's own, so it must repeat that list.
    disabled = re.search(r"--disable-features=[\w,]+", command)[0]
    return [
        # Each window would load the address bar's pop-ups, in a process of their own.
        f"{disabled},WebUIOmniboxPopup,WebUIOmniboxAimPopup",
        # Optimising Python's WebAssembly costs more than it saves in a short visit.
        "--js-flags=--wasm-tiering-budget=1000000000",
    ]


@pytest.fixture(scope="module")
def browser(chromium_options):
    """One for each module, since a thread cannot run two Playwrights and other tests start one."""
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, chromium_options)


@pytest.fixture
def problems():
    """Console errors and foreign requests. A test that provokes some may clear them."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def sees_into_folds():
    """A test of an item need not care whether its author has folded it."""
    return True


@pytest.fixture
def new_page(browser, problems, sees_into_folds):
    """Opens a page in a fresh profile. It takes the options of `new_profile`."""
    contexts = []

    def open_page(**options):
        contexts.append(new_profile(browser, problems, sees_into_folds, **options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def shared_tabs(browser):
    """Gives the module's one tab with these options, and the problems that it has met."""
    tabs = {}

    def shared_tab(**options):
        key = repr(options)
        if key not in tabs:
            found = []
            tabs[key] = new_profile(browser, found, **options).new_page(), found
        return tabs[key]

    return shared_tab


@pytest.fixture
def reuse_page(shared_tabs, site, problems, sees_into_folds):
    """Like `new_page`, but Python is still running from the test before, and the caches are full.

    Storage, size and media are reset. Routes, init scripts and clocks would last: use `new_page`.
    """
    used = []

    def open_page(**options):
        page, found = shared_tabs(sees_into_folds=sees_into_folds, **options)
        page.set_viewport_size(options.get("viewport", DESK))
        page.emulate_media(
            color_scheme=options.get("color_scheme", "light"),
            reduced_motion=options.get("reduced_motion", "no-preference"),
        )
        used.append((page, found))
        return page

    yield open_page
    for page, found in used:
        # A page of the book may save its state as it is left.
        page.goto(f"{site}../blank.html")
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        problems += found
        found.clear()
