"""The explorers in JupyterLab."""

import re

from playwright.sync_api import expect

from logitlab.explorers.controls import Button, Choice, Toggle
from tests.browser.figures import change, picture, point_at
from tests.contents import EXPLORERS

IMPORT = "from logitlab.notebook import explore"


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


def test_every_control_changes_its_figure(page, lab):
    cells = lab.run(page, [IMPORT])
    # One explorer at a time, since JupyterLab slows down with every widget on the page.
    for explorer in EXPLORERS:
        # Each control gets a view of its own, so that it is moved from the defaults.
        lab.replace_cells(page, [f"explore({explorer.name!r})"] * len(explorer.controls))
        sentence = explorer.scene().sentence
        for index, control in enumerate(explorer.controls):
            figure = cells.nth(index).locator(".ll-widget")
            figure.scroll_into_view_if_needed()
            expect(figure.locator(".ll-sentence")).to_have_text(sentence)
            before = picture(figure)
            with change(figure):
                operate(cells.nth(index), control)
            assert picture(figure) != before, f"{explorer.name}: {control.name}"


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
