import os
import re
from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from logitlab.publish.chromium import launch_chromium
from logitlab.publish.paths import BOOK
from logitlab.publish.site.build import build_site
from tests.browser.lab import jupyter_lab
from tests.browser.profiles import DESK, NO_SPARE_PYTHON, PATIENCE_MS, Profile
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
def shared_host(site_folder, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "courses").mkdir()
    for name in ("logit", "other"):
        (root / "courses" / name).symlink_to(site_folder)
    with serving(root) as host:
        yield host


@pytest.fixture
def kinds_of_card(request):
    marker = request.node.get_closest_marker("only")
    return frozenset(marker.args) if marker and marker.args != (None,) else None


@pytest.fixture
def site(shared_host, kinds_of_card):
    """The book's address, under a sub-path. A second copy stands at ../other/."""
    shared_host.only = kinds_of_card
    return f"{shared_host.url}courses/logit/"


@pytest.fixture
def host(site_folder, kinds_of_card):
    """A host that knows neither .wasm nor .mjs, and lets nothing be cached."""
    with serving(site_folder, poor=True) as host:
        host.only = kinds_of_card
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
        # A request to any other host fails, and `Profile` reports it.
        "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        # Optimising Python's WebAssembly costs more than it saves in a short visit.
        "--js-flags=--wasm-tiering-budget=1000000000",
    ]


@pytest.fixture(scope="package")
def browser(chromium_options):
    """It ends with this folder, since a thread cannot run two Playwrights and others start one."""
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


@pytest.fixture(scope="package")
def idle_profiles(browser):
    """The profiles that earlier tests have finished with, by their options."""
    return defaultdict(list)


@pytest.fixture
def new_page(request, browser, idle_profiles, problems, sees_into_folds):
    """Opens a page in a profile of its own, with nothing saved. It takes the options of `Profile`.

    The profile may have served an earlier test, so that its caches are full and Python is running.
    Its own `host` has another address, and so none of that. One marked `fresh_profile` shares none.
    """
    is_fresh = "fresh_profile" in request.keywords
    lent = []

    def open_page(viewport=DESK, color_scheme="light", spare_python=False, **options):
        options["sees_into_folds"] = sees_into_folds
        idle = [] if is_fresh else idle_profiles[repr(options)]
        profile = idle.pop() if idle else Profile(browser, **options)
        profile.problems = problems
        lent.append((profile, idle))
        page = profile.tab(viewport, color_scheme)
        if not spare_python:
            page.add_init_script(NO_SPARE_PYTHON)
        return page

    yield open_page
    for profile, idle in reversed(lent):
        if is_fresh or not profile.context.pages:
            profile.context.close()
        else:
            profile.problems = []
            profile.clear()
            idle.append(profile)


@pytest.fixture
def page(new_page):
    return new_page()
