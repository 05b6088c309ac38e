"""The explorers in JupyterLab."""

import re

from playwright.sync_api import expect

from logitlab.book.blocks import ExplorerCall, Setup
from logitlab.explorers.controls import Button, Choice, Toggle
from logitlab.publish.handouts.notebooks import handout
from tests.browser.figures import change, picture, point_at
from tests.contents import COURSE, EXPLORERS

IMPORT = "from logitlab.notebook import explore"
RESET = """view = [view for view in Out.values() if view.explorer.name == {name!r}][-1]
view.set(**view.explorer.settings({{}}))"""


def operate(cell, control):
    if isinstance(control, Button):
        cell.get_by_role("button", name=control.label).click()
    elif isinstance(control, Toggle):
        cell.get_by_role("checkbox", name=control.label).click()
    elif isinstance(control, Choice):
        other = next(text for name, text in control.options.items() if name != control.value)
        cell.get_by_role("combobox", name=control.label).select_option(label=other)
    else:
        row = cell.locator(".widget-slider").filter(
            has=cell.page.get_by_text(control.label, exact=True)
        )
        row.get_by_role("slider").press(
            "Home" if control.value == control.extremes()[-1] else "End"
        )


def expect_live(cell, explorer):
    cell.scroll_into_view_if_needed()
    expect(cell.locator("canvas").first, explorer.name).to_be_visible()
    expect(cell.locator(".ll-sentence"), explorer.name).to_have_text(explorer.scene().sentence)
    expect(cell.locator("img").filter(visible=True)).to_have_count(0)


def expect_each_control_to_change_it(lab, cell, explorer):
    figure = cell.locator(".ll-widget")
    before = picture(figure)
    for control in explorer.controls:
        with change(figure):
            operate(cell, control)
        assert picture(figure) != before, f"{explorer.name}: {control.name}"
        with change(figure):
            lab.execute(cell.page, RESET.format(name=explorer.name))
        assert picture(figure) == before, explorer.name


def notebooks():
    """Each notebook's set-up and explorers, as learners get them; then the site's own explorers."""
    in_chapters = {call.name for chapter in COURSE.chapters for call in chapter.of(ExplorerCall)}
    for chapter in COURSE.chapters:
        source = {cell.id: cell.source for cell in handout(chapter, "folded", []).cells}
        setup = "\n".join(source[block.id] for block in chapter.of(Setup))
        yield setup, [(source[call.id], call.item) for call in chapter.of(ExplorerCall)]
    others = [explorer for explorer in EXPLORERS if explorer.name not in in_chapters]
    yield IMPORT, [(f"explore({explorer.name!r})", explorer) for explorer in others]


def test_every_explorer_of_every_notebook_is_seen_and_each_control_changes_it(page, lab):
    cells = lab.run(page, [])
    # One notebook at a time, since JupyterLab slows down with every widget on the page.
    for setup, calls in notebooks():
        lab.replace_cells(page, [setup, *(source for source, _ in calls)])
        for index, (_, explorer) in enumerate(calls, 1):
            expect_live(cells.nth(index), explorer)
            expect_each_control_to_change_it(lab, cells.nth(index), explorer)


def test_python_and_the_page_share_the_controls(page, lab):
    cells = lab.run(
        page,
        [
            f"{IMPORT}\nview = explore('sigmoid-scales')\nview",
            "view.controls['z'].value = 2.15",
            "view.values",
        ],
    )
    figure = cells.first.locator(".ll-widget")
    expect(figure.locator(".ll-equation")).to_contain_text("log-odds 2.15")
    expect(figure.locator(".ll-lesson")).to_be_hidden()

    with change(figure):
        figure.locator(".ll-handle").press("ArrowRight")
    expect(figure.locator(".ll-lesson")).to_be_visible()
    cells.nth(2).locator(".cm-content").press("Control+Enter")
    expect(cells.nth(2).locator(".jp-OutputArea")).to_contain_text("{'z': 2.2}")


def test_a_goal_is_earned_where_the_hand_lets_go(page, lab):
    cells = lab.run(
        page,
        [
            f"{IMPORT}, journal\nexplore('likelihood-sweep', p=0.7)",
            "explore('loss-one-case')",
            "explore('likelihood-barrel')",
            "explore('newton-race', rate=6)",
            "journal.recall('goal', 'newton-race-tune').done",
        ],
    )
    given, one_case, barrel, race, record = (cells.nth(place) for place in range(5))
    expect(given.locator(".ll-given").first).to_be_visible()

    track = one_case.locator(".noUi-target")
    one_case.get_by_role("slider").hover()
    page.mouse.down()
    point_at(track, 0)
    expect(one_case.locator(".ll-reading").first).to_contain_text(re.compile(r"is [56]\."))
    point_at(track, 0.9)
    page.mouse.up()
    expect(one_case.locator(".ll-reading").first).to_contain_text("is 0.0")

    barrel.get_by_role("checkbox").click()
    expect(barrel.locator(".ll-reading")).to_contain_text("out by 0.15")
    for _ in range(15):
        with change(barrel.locator(".ll-widget")):
            barrel.get_by_role("slider").nth(1).press("ArrowLeft")
    expect(barrel.locator(".ll-reading")).to_contain_text("You have seen inside")
    barrel.locator(".widget-play button").first.click()
    expect(barrel.locator(".ll-sentence")).not_to_contain_text("of 10,")
    barrel.get_by_role("button", name="New barrel").click()

    race.locator(".widget-play button").first.click()
    expect(race.get_by_text("Reached.")).to_be_visible()
    expect(barrel.locator(".ll-sentence")).to_contain_text("of 10,", timeout=1)
    assert page.locator(".ll-goal[data-done]").count() == 1
    one_case.get_by_role("combobox").select_option(label="y = 0")
    one_case.get_by_role("slider").press("End")
    expect(one_case.get_by_text("Reached.")).to_be_visible()
    record.locator(".cm-content").press("Control+Enter")
    expect(record.locator(".jp-OutputArea")).to_contain_text("True")
