"""From ticking items to uploaded marks. The class is made up."""

import json
import re

import pytest
from playwright.sync_api import expect

from logitlab.practice import find_exercise, find_quiz
from logitlab.practice.problems import find_problem
from logitlab.practice.record.homework import own_seed
from tests.browser.axe import serious_findings
from tests.browser.figures import change, open_live
from tests.browser.learner import PAGE, card, check, press, without_python
from tests.contents import COURSE
from tests.grading.classes import mistake, table, zipped
from tests.kit.commands import logitlab

pytestmark = pytest.mark.only("quiz")

SETTER = "chapters/teaching/homework.html"
LOGIT, QUIZ = find_exercise("sigmoid-log-odds"), find_quiz("sigmoid-intercept")
PROBLEM, GOAL = find_problem("sigmoid-chances"), "sigmoid-scales-nine"
ITEMS = [f"goal/{GOAL}", f"problem/{PROBLEM.name}", f"exercise/{LOGIT.name}", f"quiz/{QUIZ.name}"]
ITEMS.append("derivation/sigmoid-slope")
BASE_TEN = mistake(LOGIT.name, "log10")


def saved(page, box, button):
    with page.expect_download() as download:
        press(box, button)
    return download.value.path().read_bytes()


def set_homework(page, site):
    without_python(page).goto(site + SETTER)
    form = page.locator("logit-setter")
    form.get_by_label("Title").fill("Odds & ends")
    form.get_by_text(re.compile(r"^2\. ")).click()
    for item in ITEMS:
        form.locator(f"[value='{item}']").check()
    file = saved(page, form, "Save the file for marking")
    return form.get_by_label("The link for your class").input_value(), file


class Learner:
    def __init__(self, page, link, name, id):
        self.page, self.list = page, page.get_by_role("complementary", name="Homework")
        page.goto(link)
        self.list.get_by_label("Your name").fill(name)
        self.list.get_by_label("Your student ID").fill(id)
        self.list.get_by_role("link", name=LOGIT.title).click()
        page.wait_for_url(f"**/{PAGE}*")

    def choose(self, *options):
        for option in options:
            self.page.locator(f"#quiz-{QUIZ.name} [data-option='{option}'] summary").click()

    def solve(self, seed, parts):
        """Get the first few parts right."""
        box, posed = self.page.locator(f"#problem-{PROBLEM.name}"), PROBLEM.pose(seed)
        expect(box.get_by_role("button", name="New numbers")).to_be_hidden()
        for place, part in enumerate(posed.parts[:parts]):
            box.get_by_role("textbox").nth(place).fill(f"{part.target.value:.4g}")
        press(box, "Check")
        expect(box.get_by_role("status")).to_contain_text("Correct.")

    def derive(self, state, *lines):
        box = self.page.locator("#derivation-sigmoid-slope")
        for number, line in enumerate(lines, 1):
            box.get_by_role("textbox", name=f"Line {number}", exact=True).fill(line)
            self.page.keyboard.press("Enter")
            expect(box).not_to_have_attribute("data-state", "running")
        expect(box).to_have_attribute("data-state", state)

    def reach_goal(self):
        figure = self.page.locator("logit-explorer", has=self.page.locator(f"[data-goal={GOAL}]"))
        with change(figure):
            figure.locator("input[type=range]").first.fill("2.2")

    def hand_in(self, done):
        self.list.get_by_text(f"{done} of {len(ITEMS)} done").click()
        press(self.list, "Hand in")
        expect(self.list.get_by_role("region")).to_contain_text("The file holds your name")
        file = saved(self.page, self.list, "Save the file")
        self.page.close()
        return file


def in_jupyter(page, lab, link, seed):
    without_python(page).goto(link)
    page.get_by_label("Your name").fill("Jupyter Made-up")
    page.get_by_label("Your student ID").fill("s4")
    page.get_by_text("Working in Jupyter?").click()
    signing = page.locator(".ll-in-jupyter pre").inner_text()
    call = f"\ncheck({LOGIT.name!r}, {LOGIT.function})"
    cells = lab.run(
        page,
        [
            "import numpy as np\nfrom numpy import log as ln\nfrom logitlab.notebook import *",
            signing,
            BASE_TEN + call,
            f"def {LOGIT.function}(p):\n    return ln(p / (1 - p))\n{call}",
            f"problem({PROBLEM.name!r})",
            f"quiz({QUIZ.name!r})",
        ],
    )
    problem, quiz = (cells.nth(place).locator(".jp-OutputArea") for place in (4, 5))
    for place, part in enumerate(PROBLEM.pose(seed).parts):
        problem.get_by_role("textbox").nth(place).fill(f"{part.target.value:.4g}")
    press(problem, "Check")
    expect(problem).to_contain_text("Correct.")
    quiz.locator("[data-right] summary").click()
    expect(quiz.get_by_text("Answered")).to_be_visible()
    notebook = lab.save(page)
    page.close()
    return notebook


@pytest.mark.only("derivation", "exercise", "explorer", "problem", "quiz")
def test_a_class_from_the_link_to_the_marks(new_page, site, lab, tmp_path):
    link, file = set_homework(new_page(), site)
    (homework := tmp_path / "set.json").write_bytes(file)
    seeds = [own_seed(json.loads(file)["name"], f"s{number}") for number in range(1, 5)]
    assert len({PROBLEM.pose(seed).statement for seed in seeds}) > 1

    first = Learner(new_page(), link, "Ана Выдуманная", " S1")
    open_live(first.page, site + PAGE)
    first.reach_goal()
    first.solve(seeds[0], len(PROBLEM.pose().parts))
    check(card(first.page, LOGIT), LOGIT.solution)
    first.derive("passed", "= e^-z / (1 + e^-z)^2", "= σ(z) (1 - σ(z))")
    first.choose("log-odds")
    first.page.locator("#quiz-sigmoid-conditional summary").first.click()  # not set
    files = [first.hand_in(5)]
    assert sorted(f"{i['kind']}/{i['name']}" for i in json.loads(files[0])["items"]) == sorted(
        ITEMS
    )

    second = Learner(new_page(), link, "虚构 二", "s2")
    second.solve(seeds[1], 1)
    check(card(second.page, LOGIT), BASE_TEN)
    second.derive("failed", "= -(1 + e^-z)^-2")
    second.choose("odds", "log-odds")
    files.append(second.hand_in(1))

    third = Learner(without_python(new_page()), link, "Third Made-up", "s3")
    third.choose("base-ten")
    forged = json.loads(third.hand_in(0))
    forged["items"] = [item | {"done": True} for item in forged["items"]]
    files += [json.dumps(forged).encode(), in_jupyter(new_page(), lab, link, seeds[3])]

    endings = ["json", "json", "json", "ipynb"]
    systems = {
        "madeup_{0}_9{0}_work (1).{1}": (
            "Student,ID,Section,Odds & ends (7)\nPoints Possible,,,15\n",
            "Made-up,{},A,\n",
        ),
        "Made Up_{0}_assignsubmission_file/work.{1}": (
            "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)\n",
            "Participant {},Made Up,Submitted,,15.00,-\n",
        ),
    }
    for pattern, (head, line) in systems.items():
        named = {pattern.format(11 + n, endings[n]): one for n, one in enumerate(files)}
        (sheet := tmp_path / "sheet.csv").write_text(
            head + "".join(map(line.format, range(11, 16)))
        )
        options = ["--assignment", homework, "--gradebook", sheet, "--book", COURSE.folder]
        logitlab("grade", zipped(tmp_path / "a.zip", named), "--out", tmp_path / "out", *options)
        heading, *lines = table(tmp_path / "out/gradebook.csv")
        rows = [dict(zip(heading, line, strict=True)) for line in lines]
        marks = {row["id"]: [row[item.partition("/")[2]] for item in ITEMS] for row in rows}
        assert marks == {
            "11": ["1", "1", "1", "1", "1"],
            "12": ["0", "0.333", "0", "1", "0"],
            "13": ["", "0", "0", "0", "0"],
            "14": ["0", "1", "1", "1", "0"],
            "15": ["", "", "", "", ""],
        }
        uploaded = [row[3] for row in table(tmp_path / "out/upload.csv")[-3:]]
        assert uploaded == ["15.00", "4.00", "9.00"]  # the forged file is held back

    page = new_page()
    page.goto((tmp_path / "out/report.html").as_uri())
    top = page.locator(".idea").first
    expect(top).to_have_attribute("data-misconception", "log-base-ten")
    expect(top).to_contain_text("3 of 4")
    for cure in top.get_by_role("link").all():
        address, _, anchor = cure.get_attribute("href").partition("#")
        assert f'id="{anchor.lstrip("/")}"' in page.request.get(address).text()
    assert top.get_by_role("link").count() == 2
    learner = page.locator(".learner").first
    learner.locator("summary").click()
    assert serious_findings(page) == []
    feedback = saved(page, learner, "Save this feedback").decode()
    assert "the same as the book’s solution" in feedback
    assert feedback.count('class="work ') == len(ITEMS)
    page.get_by_label("Hide names").check()
    assert not re.search("Made.[Uu]p", page.locator("body").inner_text())
    page.reload()
    expect(page.get_by_label("Hide names")).to_be_checked()
    assert not re.search("Made.[Uu]p", page.locator("body").inner_text())


@pytest.mark.only("quiz", "exercise")
def test_two_learners_in_one_browser_keep_their_own_work(page, site):
    link, _ = set_homework(page, site)
    ann = Learner(page, link, "Ann Made-up", "s1")
    ann.choose("log-odds")
    hint = page.locator(f"#hint-1-{LOGIT.name}")
    hint.locator("summary").first.click()
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('|open '))")

    def become(name, id):
        ann.list.get_by_text(re.compile(r"\d of 5 done")).click()
        ann.list.get_by_label("Your name").fill(name)
        ann.list.get_by_label("Your student ID").fill(id)
        page.keyboard.press("Tab")
        expect(ann.list.get_by_role("button", name="I am someone else")).to_be_focused()
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(ann.list.get_by_label("Your name")).to_have_value(name)

    become("Bob Made-up", "s2")
    expect(ann.list).to_contain_text("0 of 5 done")
    expect(hint).not_to_have_attribute("open", "")
    ann.choose("base-ten")
    page.goto(link.replace("Odds", "Other"))
    expect(ann.list.get_by_label("Your name")).to_have_value("Bob Made-up")
    page.goto(site + PAGE)
    become("Ann Made-up", "S1")
    expect(ann.list).to_contain_text("1 of 5 done")
    become("Bob Made-up", "s2")
    file = json.loads(ann.hand_in(0))
    assert file["learner"] == {"name": "Bob Made-up", "id": "s2"}
    assert [item["choice"] for item in file["items"] if "choice" in item] == ["base-ten"]
    assert not any("help" in item for item in file["items"] if item["kind"] == "exercise")


def test_the_choices_of_homework_survive_a_reload(page, site):
    link, _ = set_homework(page, site)
    page.reload()
    expect(page.locator("logit-setter [name=link]")).to_have_value(link)


def test_a_corrected_id_keeps_the_work(page, site):
    ann = Learner(page, set_homework(page, site)[0], "Ann Made-up", "s1")
    ann.choose("log-odds")
    ann.list.get_by_text("1 of 5 done").click()
    ann.list.get_by_label("Your student ID").fill("s11")
    press(ann.list, "Hand in")
    expect(ann.list.get_by_role("alert")).to_contain_text("belongs to Ann Made-up (s1)")
    assert serious_findings(page, ".ll-checklist") == []
    press(ann.list, "I am correcting my details")
    page.reload()
    assert json.loads(ann.hand_in(1))["learner"]["id"] == "s11"


def test_the_install_line_names_the_published_wheel(page, site):
    without_python(page).goto(site + SETTER)
    expect(page.locator(".ll-install")).to_contain_text(f"logitlab[book] @ {site}downloads/full/")
    address = re.search(r"http\S+\.whl", page.locator(".ll-install").inner_text())[0]
    assert page.request.head(address).ok


def test_a_routes_homework_is_ready_made_and_can_be_put_away(page, site):
    without_python(page).goto(f"{site}chapters/teaching/guide.html")
    page.locator("#two-weeks").get_by_role("link", name="ready-made homework").first.click()
    expect(page.locator(f"[value='exercise/{LOGIT.name}']")).to_be_checked()
    assert serious_findings(page, "logit-setter") == []
    page.goto(page.get_by_label("The link for your class").input_value() + ",quiz/not-here")
    checklist = page.get_by_role("complementary", name="Homework")
    expect(checklist).to_contain_text("Not in this edition of the book: quiz/not-here")
    assert serious_findings(page, ".ll-checklist") == []
    press(checklist, "Hand in")  # with no name
    expect(checklist.get_by_role("region")).to_be_hidden()
    press(checklist, "Put away")
    page.reload()
    expect(checklist).to_be_hidden()
    press(page, "Show homework that was put away")
    expect(checklist).to_be_visible()
