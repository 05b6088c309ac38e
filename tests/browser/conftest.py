import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from logitlab.publish.chromium import launch_chromium
from logitlab.publish.paths import BOOK
from logitlab.publish.site.build import build_site
from tests.browser.lab import jupyter_lab
from tests.browser.profiles import NO_SERVICE_WORKERS, SEE_INTO_FOLDS
from tests.browser.server import serving
from tests.contents import COURSE

PATIENCE_MS = 60_000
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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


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
    """Opens a page in a fresh profile; it takes the options of Playwright's `new_context`.

    The profile has no service workers unless they are asked for.
    """
    contexts = []

    def on_console(message):
        in_jupyter = "/doc/" in (message.page.url if message.page else "")
        if message.type in ("error", "warning") and not in_jupyter:
            problems.append(f"{message.text} {message.location['url']}")

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            problems.append(f"request to {request.url}")

    def open_page(service_workers=False, **options):
        context = browser.new_context(**{"viewport": {"width": 1400, "height": 900}} | options)
        if not service_workers:
            context.add_init_script(NO_SERVICE_WORKERS)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda event: problems.append(str(event.error)))
        if sees_into_folds:
            context.add_init_script(SEE_INTO_FOLDS)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
