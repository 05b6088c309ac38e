"""A table saved from a spreadsheet goes from file to summary, in the page and in JupyterLab."""

import re
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from logitlab.tables.limits import MAX_BYTES
from tests.browser.axe import serious_findings
from tests.tables.made_up import people, rows_of, text_of, with_cells, workbook

pytestmark = pytest.mark.only()
TAG = "<img src=x onerror=alert(1)>"
BROKEN_WORKER = {
    "content_type": "text/javascript",
    "body": "postMessage({kind: 'unavailable', cause: 'blocked'})",
}


def spreadsheet(name, encoding, no, yes):
    """The Challenger flights with a title, an ID, semicolons, decimal commas and one gap."""
    flights = (files("logitlab.datasets") / "challenger.csv").read_text().split()[1:]
    rows = [
        f"{k + 1};{flight.split(',')[0]},0;{yes if flight.endswith('1') else no}"
        for k, flight in enumerate(flights)
    ]
    lines = ["Flights;;", ";;", f"ID;{name};distress", *rows, f"24;;{no}", ";;"]
    return upload("flights.csv", "\r\n".join(lines).encode(encoding))


def upload(name, data):
    return {"name": name, "mimeType": "text/csv", "buffer": data}


def assert_shows_the_challenger_fit(place, name, yes):
    expect(place.get_by_role("row").filter(has_text=name).first).to_contain_text("−0.2322")
    expect(place).to_contain_text("15.0429")
    expect(place).to_contain_text(f'"{yes}" (7 rows) counts as 1')
    expect(place).to_contain_text("1 row left out for missing values")
    expect(place).to_contain_text('Left out "ID": it looks like an ID')
    assert place.locator("img").count() == 0


def open_workbench(page, site):
    page.goto(f"{site}chapters/10-project.html")
    bench = page.locator("logit-workbench")
    bench.scroll_into_view_if_needed()
    return bench


@pytest.mark.fresh_profile
def test_a_session_in_the_page_on_a_phone(new_page, site, tmp_path):
    page = new_page(viewport={"width": 375, "height": 800})
    bench = open_workbench(page, site)
    status, picker = (
        bench.locator(".ll-bench-status"),
        bench.get_by_label("Open a CSV or Excel file"),
    )
    still = bench.locator(".ll-bench-fit").text_content(), bench.bounding_box()["height"]
    expect(bench).to_have_attribute("data-state", "live")
    assert (bench.locator(".ll-bench-fit").text_content(), bench.bounding_box()["height"]) == still

    # By keyboard: a new target keeps the focus, and its advice names the next control.
    bench.get_by_label("Target").focus()
    page.keyboard.press("Home")
    expect(bench).to_contain_text("separated by")
    expect(bench.locator(".ll-bench-results")).to_be_hidden()
    for key in ("Tab", "Tab", "End"):
        page.keyboard.press(key)
    expect(bench).to_contain_text('"species" has 3 classes')
    expect(bench).to_contain_text("standard errors are not valid")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(bench).to_contain_text("island=Dream")

    sent = []
    page.context.on("request", lambda request: sent.append(request.url))
    picker.set_input_files(spreadsheet("发射温度", "gbk", "否", "是"))
    assert_shows_the_challenger_fit(bench, "发射温度", "是")
    picker.set_input_files(spreadsheet(TAG, "utf-8-sig", "no", f"yes {TAG}"))
    assert_shows_the_challenger_fit(bench, TAG, f"yes {TAG}")
    assert [url for url in sent if not url.endswith(".woff2")] == []
    bench.get_by_label("Threshold").press("Home")
    expect(bench).to_contain_text("At a threshold of 0.00, the model finds 100%")

    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(bench).not_to_have_attribute("data-busy", "")
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert serious_findings(page, "logit-workbench", colour_only=theme == "dark") == []

    # A dropped file that needs a question answered.
    text = "x,y\n" + "".join(f'"1,00{x}",{y}\n' for x, y in enumerate("00101011"))
    dropped = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a')); return d }",
        text,
    )
    bench.dispatch_event("drop", {"dataTransfer": dropped})
    expect(status).to_contain_text("decimals or thousands")
    bench.get_by_role("button", name="The decimal mark is a point").click()
    expect(bench).to_contain_text("0.5941")

    picker.set_input_files(upload("book.xlsx", b"PK\x03\x04"))
    expect(status).to_contain_text("book.xlsx: The file is a zip archive, a damaged workbook")

    # Slow work leaves the page free and can be stopped, and the next table opens as usual.
    (tmp_path / "slow.csv").write_bytes(b"x,y\n" + b"1,0\n2,1\n2,0\n1,1\n" * 1_000_000)
    picker.set_input_files(tmp_path / "slow.csv")
    expect(status).to_contain_text(re.compile(r"… \d+%"))
    bench.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped.")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    picker.set_input_files(huge.name)
    expect(status).to_contain_text("huge.csv: The file is larger than the limit")
    bench.get_by_text("How the file is written").click()
    frame = bench.get_attribute("data-frame")
    bench.get_by_label("Decimal mark").select_option(",")
    expect(bench).not_to_have_attribute("data-frame", frame)
    expect(status).to_contain_text("huge.csv: The file is larger than the limit")
    bench.get_by_label("Or an example").select_option("challenger.csv")
    expect(bench).to_contain_text("15.0429")


def go_from_upload_to_downloads(page, bench, old):
    """Answer a question, bend a line, price the errors, and take the results away."""
    new = people(30, seed=1).assign(id=[f"{k:03}" for k in range(30)])
    coded = text_of(with_cells(old, "age", -999, range(9))).encode()
    bench.get_by_label("Open a CSV or Excel file").set_input_files(upload("mine.csv", coded))
    bench.get_by_role("button", name="Read age=-999 as missing").click()
    bench.get_by_label("Use income as").select_option("log")
    bench.get_by_label("Reference level of region").select_option("west")
    bench.get_by_label("Cost of a false negative").fill("3")
    page.keyboard.press("Enter")
    expect(bench.get_by_label("Threshold")).to_have_value("0.25")
    bench.get_by_label("Score new rows").set_input_files(upload("new.csv", text_of(new).encode()))
    expect(bench).to_contain_text("Scores on the test set")

    def with_log(rows):
        return rows.assign(logged=np.log(rows.income))

    def download(what):
        with page.expect_download() as started:
            bench.get_by_role("button", name=f"Download the {what}").click()
        return started.value.path()

    peer = smf.logit("y ~ age + logged + region", with_log(old[9:])).fit(disp=0)
    scored = pd.read_csv(download("scored rows"), dtype={"id": str})
    assert_allclose(scored.probability, peer.predict(with_log(new)), rtol=1e-7)
    assert scored.id.equals(new.id) and scored.prediction.equals((scored.probability >= 0.25) * 1)
    assert_allclose(pd.read_csv(download("coefficients")).coefficient[1], peer.params["age"])
    report = page.context.new_page()
    report.set_content(download("report").read_text(encoding="utf-8"))
    expect(report.locator("code")).to_have_text(
        "logitlab fit mine.csv --target y --log income --reference region=west "
        "--missing age=-999 --costs 1 3 --predict new.csv --out new-scored.csv"
    )
    expect(report.get_by_role("img", name="ROC").first).to_be_visible()


def test_a_table_goes_from_upload_to_a_report_and_scored_rows(page, site):
    go_from_upload_to_downloads(page, open_workbench(page, site), people())


@pytest.mark.fresh_profile
def test_without_python_the_example_stays_with_one_line(page, site):
    page.context.route("**/worker.js*", lambda route: route.fulfill(**BROKEN_WORKER))
    bench = open_workbench(page, site)
    expect(bench).to_have_attribute("data-state", "failed")
    expect(bench.locator(".ll-state")).to_contain_text("Python could not be loaded")
    expect(bench.get_by_role("row", name="bill_depth_mm").first).to_be_visible()
    expect(bench.get_by_label("Target")).to_be_disabled()


def test_an_upload_in_jupyterlab(page, lab):
    cell = lab.run(page, ["from logitlab.notebook import workbench\nworkbench()"]).first
    expect(cell.get_by_role("img", name="ROC")).to_be_visible()
    # More than the 10 MiB that Jupyter lets through in one message.
    go_from_upload_to_downloads(
        page, cell, people(remark=[f"{k} {'x' * 42_000}" for k in range(300)])
    )
    picker = cell.get_by_label("Open a CSV or Excel file")
    picker.set_input_files(spreadsheet(f"température {TAG}", "cp1252", "Non", "Oui"))
    assert_shows_the_challenger_fit(cell, f"température {TAG}", "Oui")
    cell.get_by_label("Counts as 1").select_option("Non")
    expect(cell).to_contain_text("−15.0429")


DROP = """(place, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "new.xlsx"));
  place.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.mark.fresh_profile
def test_a_workbook_from_upload_to_scored_rows(new_page, site):
    page, fetched, frame = new_page(), [], people()
    page.context.on("request", lambda request: fetched.append(request.url))
    bench = open_workbench(page, site)
    expect(bench).to_have_attribute("data-state", "live")
    assert not any("openpyxl" in address for address in fetched)
    data = workbook(Old=rows_of(frame[:30]), Now=[["People"], *rows_of(frame)])
    bench.get_by_label("Open a CSV or Excel file").set_input_files(upload("people.xlsx", data))
    bench.get_by_role("button", name="Read the sheet Now").click()
    expect(bench).to_contain_text(f'people.xlsx: fitted "y" on {len(frame)} rows')

    costs = bench.locator("[name=cost]")
    for box, text in [(0, "20"), (1, "150"), (0, ""), (0, "-4"), (0, "25")]:
        frames = bench.get_attribute("data-frame")
        costs.nth(box).fill(text)
        page.keyboard.press("Tab")
        expect(bench).not_to_have_attribute("data-frame", frames)
        shown = [one.input_value() or "1" for one in costs.all()]
        expect(bench).to_contain_text(re.compile("costs {}, and .* costs {}".format(*shown)))
    assert shown == ["25", "150"]

    bench.get_by_text("Score new rows").evaluate(DROP, list(workbook(New=rows_of(frame[:9]))))
    expect(bench).to_contain_text("Scored 9 of 9 new rows")
    with page.expect_download() as download:
        bench.get_by_role("button", name="Download the scored rows").click()
    scored = pd.read_csv(download.value.path())
    model = smf.logit(f"y ~ {' + '.join(frame.columns.drop('y'))}", frame).fit(disp=0)
    assert_allclose(scored.probability, model.predict(frame[:9]), rtol=1e-6)
    assert list(scored.prediction) == list(scored.probability >= 25 / 175)
