"""A notebook that is opened again, with a new kernel."""

from playwright.sync_api import expect

from tests.browser.learner import QUIZZES

CELLS = [
    "from logitlab.notebook import explore, quiz",
    "explore('sigmoid-curve')",
    f"quiz({QUIZZES[0].name!r})",
]


def test_a_lost_widget_says_to_run_its_cell(page, lab):
    def command(name):
        page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def expect_notes(count):
        notes = page.get_by_text("Run this cell").filter(visible=True)
        expect(notes).to_have_count(count)

    cells = lab.run(page, CELLS)
    expect(cells.nth(1).locator("canvas")).to_be_visible()
    expect(cells.nth(2).get_by_role("button", name="A", exact=True)).to_be_visible()
    expect_notes(0)
    command("docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect_notes(2)
    page.reload()
    errors = page.get_by_text("model not found")
    expect(errors).to_have_count(2)
    expect(errors.filter(visible=True)).to_have_count(0)
    expect_notes(2)
    command("notebook:run-all-cells")
    expect(cells.nth(1).locator("canvas")).to_be_visible()
    expect_notes(0)
