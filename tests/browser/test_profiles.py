"""The checks that every browser test relies on can fail, and tests that share a tab stay apart."""

from tests.browser.profiles import DESK, Profile

CREDITS = "chapters/reference/credits.html"


def test_a_request_to_another_host_is_reported(page, site, problems):
    page.goto(site + CREDITS)
    with page.expect_event("requestfailed"):
        page.evaluate("() => { new Image().src = 'http://elsewhere.invalid/' }")
    page.goto("about:blank")
    assert "request to http://elsewhere.invalid/" in problems
    problems.clear()


def test_a_reused_tab_keeps_nothing_of_the_last_test(browser, site):
    profile = Profile(browser)
    page = profile.tab(DESK, "light")
    page.add_init_script("window.mark = 1")
    page.goto(site + CREDITS)
    page.evaluate("localStorage.mark = sessionStorage.mark = 1")
    profile.clear()
    assert profile.tab(DESK, "light") is page
    page.goto(site + CREDITS)
    assert page.evaluate("[window, localStorage, sessionStorage].filter(one => one.mark)") == []
    profile.context.close()
