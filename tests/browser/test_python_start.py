"""Python's start: on poor hosts, in old browsers, and across pages, tabs and editions."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.figures import change, expect_still, open_live
from tests.browser.server import missing, replaced

pytestmark = pytest.mark.only("explorer")

LINEAR, SIGMOID = "chapters/01-linear.html", "chapters/02-sigmoid.html"
WASM = "pyodide.asm.wasm"


def expect_failure(page, words, problems):
    expect(page.locator("#explorer-sigmoid-curve")).to_have_attribute("data-state", "failed")
    expect_still(page, words)
    page.goto("about:blank")
    problems.clear()


def move(page, name):
    figure = page.locator(f"#explorer-{name}")
    with change(figure):
        figure.get_by_role("slider").first.press("ArrowRight")


def test_one_python_serves_pages_and_tabs_until_a_new_edition(page, host, site_folder):
    open_live(page, host.url + LINEAR)
    packs = {name for name in host.files_asked() if name.endswith(".pack")}
    assert packs <= {"stdlib.pack", "numpy.pack", "library.pack", "masked.pack"}
    page.goto(host.url + "chapters/reference/glossary.html")
    open_live(page, host.url + SIGMOID)
    tab = page.context.new_page()
    open_live(tab, host.url + LINEAR)
    move(page, "sigmoid-curve")
    page.close()
    move(tab, "linear-bowl")
    assert host.files_asked().count(WASM) == 1

    old = tab.locator("meta[name=logitlab-edition]").get_attribute("content")
    html = (site_folder / SIGMOID).read_bytes().replace(old.encode(), b"next")
    host.faults["02-sigmoid.html"] = replaced(html)
    open_live(tab.context.new_page(), host.url + SIGMOID)
    assert host.files_asked().count("library.pack") == 2
    move(tab, "linear-bowl")


@pytest.mark.parametrize(
    "script",
    [
        "delete window.SharedWorker",
        "window.SharedWorker = class extends SharedWorker"
        " { constructor(url) { super(url, {type: 'module'}) } }",
    ],
    ids=["no shared workers", "no extended lifetime"],
)
def test_browsers_that_cannot_keep_python_start_it_again(page, host, script):
    page.add_init_script(script)
    open_live(page, host.url + LINEAR)
    open_live(page, host.url + SIGMOID)
    move(page, "sigmoid-curve")


@pytest.mark.fresh_profile
def test_a_shared_worker_that_never_answers_is_left_behind(page, host):
    page.add_init_script("window.SharedWorker = class { port = new MessageChannel().port1 }")
    page.clock.install()
    page.goto(host.url + LINEAR)
    page.clock.run_for(11_000)
    expect(page.locator("#explorer-linear-bowl")).to_have_attribute("data-state", "live")


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("worker.js", missing),
        ("pyodide.asm.js", missing),
        (WASM, missing),
        (WASM, replaced(b"<h1>Sign in to the network</h1>")),
        ("stdlib.pack", replaced(b"<h1>Sign in to the network</h1>")),
        ("library.pack", missing),
    ],
)
def test_a_file_that_fails_leaves_the_still_and_says_why(page, host, problems, file, fault):
    host.faults[file] = fault
    page.goto(host.url + SIGMOID)
    expect_failure(page, "could not be loaded", problems)


def test_a_failed_start_is_not_kept(page, host, problems):
    host.faults["numpy.pack"] = missing
    page.goto(host.url + SIGMOID)
    expect_failure(page, "could not be loaded", problems)
    host.faults.clear()
    open_live(page, host.url + SIGMOID)
    assert page.workers == [], "the shared worker has started afresh"


def test_a_later_pack_that_fails_is_a_download_that_failed(page, host, problems):
    host.faults["random.pack"] = missing
    page.goto(host.url + SIGMOID)
    state = page.locator("#explorer-sigmoid-boundary .ll-state")
    expect(state).to_contain_text("could not be loaded")
    host.faults.clear()
    move(page, "sigmoid-curve")
    open_live(page, host.url + SIGMOID)
    problems.clear()


@pytest.mark.fresh_profile
def test_a_download_that_stalls_does_not_hang(page, host, problems):
    over = threading.Event()
    host.faults[WASM] = lambda _: over.wait(60)
    page.clock.install()
    page.goto(host.url + SIGMOID)
    for _ in range(100):
        page.clock.run_for(30_000)
        if not page.locator("logit-explorer[data-state=still]").count():
            break
    over.set()
    expect_failure(page, "stopped part of the way", problems)


@pytest.mark.parametrize(
    ("lacks", "words"),
    [
        ("DecompressionStream", "too old"),
        ("WebAssembly.Tag", "too old"),
        ("WebAssembly", "needs WebAssembly"),
    ],
)
def test_a_browser_is_told_what_it_lacks(page, host, problems, lacks, words):
    page.add_init_script(f"delete window.{lacks}")
    page.goto(host.url + SIGMOID)
    expect_failure(page, words, problems)
    assert WASM not in host.files_asked()


def test_a_browser_that_cannot_compile_python_is_too_old(page, host, site_folder, problems):
    (wasm,) = site_folder.glob(f"_static/logitlab/python-*/{WASM}")
    later_version = b"\0asm\2" + wasm.read_bytes()[5:]
    host.faults[WASM] = replaced(later_version)
    page.goto(host.url + SIGMOID)
    expect_failure(page, "too old", problems)
