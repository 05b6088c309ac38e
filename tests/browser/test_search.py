"""From a query to the passage."""

import json
import re

from playwright.sync_api import expect

from logitlab.book.glossary import read_glossary
from tests.browser.axe import serious_findings
from tests.browser.learner import without_python
from tests.browser.profiles import PHONE
from tests.contents import COURSE

START = "chapters/reference/credits.html"
FIRST_RESULTS = """async queries => {
    const input = document.querySelector(".ll-search input"), found = [];
    for (const query of queries) {
        const listed = new Promise(done => new MutationObserver(done)
            .observe(input, {attributeFilter: ["aria-expanded"]}));
        input.value = query;
        input.dispatchEvent(new Event("input"));
        await listed;
        found.push([...document.querySelectorAll("#ll-results a")].slice(0, 2)
            .map(link => link.pathname.split("/").pop() + link.hash));
    }
    return found;
}"""


def search(page, query):
    page.keyboard.press("Control+k")
    page.keyboard.type(query)
    expect(page.get_by_role("option").first).to_be_visible()
    return page.get_by_role("option")


def test_the_keyboard_leads_to_the_definition(page, site):
    without_python(page).goto(site + START)
    results = search(page, "odds ratio")
    expect(results.first).to_contain_text("This factor is called the odds ratio")
    assert serious_findings(page, ".ll-search") == []
    page.keyboard.press("ArrowDown")
    expect(results.nth(1)).to_have_attribute("aria-selected", "true")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"02-sigmoid.html#cell-[\w-]+$"))
    expect(page.locator("strong > mark").first).to_have_text("odds ratio")
    expect(page.locator("strong > mark").first).to_be_in_viewport()
    expect(page.locator(".ll-found")).to_be_focused()
    search(page, "odds")
    page.keyboard.press("Escape")
    expect(page.locator(".ll-search")).to_be_hidden()


def test_definitions_come_first(page, site):
    page.goto(site + START)
    search(page, "odds")
    entries = read_glossary(COURSE)
    terms = page.evaluate(FIRST_RESULTS, [entry.names[0] for entry in entries])
    for entry, found in zip(entries, terms, strict=True):
        own = f"glossary.html#{entry.anchor}"
        assert own in found and found[0] in (own, entry.place.address.split("/")[-1]), entry.term

    chinese = [(n, e) for e in entries for names in e.translations.values() for n in names]
    found = page.evaluate(FIRST_RESULTS, [name for name, _ in chinese])
    assert [first for first, *_ in found] == [f"glossary.html#{e.anchor}" for _, e in chinese]

    symbols = page.evaluate(FIRST_RESULTS, ["α", "∇", "∂", "λ", "alpha", "ℓ"])
    assert {first for first, *_ in symbols} == {"notation.html#fitting"}
    spellings = ["regularisation", "regularization", "regularisa", "regulariastion"]
    assert len({first for first, *_ in page.evaluate(FIRST_RESULTS, spellings)}) == 1


def test_a_query_stays_text(page, site):
    page.goto(site + START)
    search(page, "odds")
    page.get_by_role("combobox").fill("<img src=x> zzzz (")
    expect(page.locator(".ll-search [role=status]")).to_contain_text("“<img src=x> zzzz (”")
    expect(page.get_by_role("option")).to_have_count(0)


def test_a_word_that_every_javascript_object_has_is_a_word_like_any_other(page, site):
    def with_the_word(route):
        route.fulfill(body=route.fetch().text().replace("straight line", "constructor"))

    page.route("**/passages.js*", with_the_word)
    without_python(page).goto(site + START)
    expect(search(page, "constructor").first.locator("mark").first).to_have_text("constructor")


def test_a_hit_opens_its_fold_and_the_page_is_not_reloaded(page, site):
    without_python(page).goto(site + "chapters/07-newton.html")
    page.get_by_text("The ratio of two probabilities is").evaluate(
        """passage => {
            const [outer, inner] = [0, 1].map(() => document.createElement("details"));
            passage.before(outer);
            outer.append(inner);
            inner.append(passage);
        }"""
    )
    search(page, "risk ratio").first.click()
    expect(page.locator("details[open] > details[open] mark").first).to_be_in_viewport()


def test_a_folded_answer_is_found_but_not_quoted(page, site):
    without_python(page).goto(site + START)
    result = search(page, "collect the terms, the bracket is, which is").first
    expect(result).to_have_attribute("href", re.compile("#cell-from-score$"))
    expect(result).to_contain_text("Going there opens that answer.")
    expect(result).not_to_contain_text("bracket")


def test_a_phone_can_ask_for_a_symbol(new_page, site):
    page = without_python(new_page(**PHONE, color_scheme="dark"))
    page.goto(site + START)
    page.locator(".search-button").tap()
    page.get_by_role("button", name="∇").tap()
    icon, field = (page.locator(f".ll-search form > {p}").bounding_box() for p in ("i", "input"))
    assert icon["x"] + icon["width"] <= field["x"]
    expect(page.get_by_role("option").first).to_contain_text("grad J")
    assert serious_findings(page, ".ll-search") == []
    page.get_by_role("option").first.tap()
    expect(page.locator("tr.ll-found mark")).to_have_text("∇")
    expect(page.locator("tr.ll-found")).to_be_in_viewport()


def test_search_works_in_a_page_opened_from_a_file(page, site_folder, problems):
    page.goto((site_folder / START).as_uri())
    search(page, "勝算比").first.click()
    expect(page.locator("dt.ll-found")).to_have_text("Odds ratio")
    problems.clear()  # The page's modules may not load from a file.


def test_every_passage_has_its_anchor(site_folder):
    script = (site_folder / "_static/logitlab/passages.js").read_text(encoding="utf-8")
    places = {(p["page"], p["anchor"]) for p in json.loads(script.partition("=")[2])}
    pages = {page: (site_folder / f"{page}.html").read_text("utf-8") for page, _ in places}
    assert [(page, name) for page, name in places if f'id="{name}"' not in pages[page]] == []
