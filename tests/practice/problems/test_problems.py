import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from logitlab import lessons
from logitlab.book import Chapter
from logitlab.explorers.explorer import Explorer
from logitlab.practice.items import Exercise, Quiz
from logitlab.practice.problems import Part, Posed, Problem, Slip, find_problem, judge
from logitlab.practice.problems.judging import judge_part
from logitlab.publish.typeset.rendering import view
from tests.contents import CHAPTERS
from tests.practice.problems import independent, spellings
from tests.practice.problems.worked import false_relations
from tests.pyodide_runner import run_in_pyodide

HERE = Path(__file__).parent
PROBLEMS = [p for topic in lessons.topics() for p in lessons.defined_in(topic, Problem).values()]
each_problem = pytest.mark.parametrize("item", PROBLEMS, ids=lambda item: item.name)


def numbers_of(item, seed):
    write = Mock(wraps=item.write)
    replace(item, write=write).pose(seed)
    return write.call_args.kwargs


def different(item, seeds=120):
    """One seed for each set of numbers that the first seeds give."""
    return {repr(numbers_of(item, seed)): seed for seed in reversed(range(seeds))}.values()


def test_every_chapter_has_two_problems_whose_names_are_their_own():
    assert len(PROBLEMS) >= 20
    course = [chapter.topic for chapter in CHAPTERS[:10]]
    for topic in lessons.topics():
        names = lessons.defined_in(topic, Problem).keys()
        assert len(names) >= 2 or topic not in course
        assert all(name.startswith(f"{topic}-") for name in names)
        for kind in (Exercise, Quiz, Explorer):
            assert not names & lessons.defined_in(topic, kind).keys()


@each_problem
def test_answers_and_solutions_are_true(item):
    for seed in different(item, 50):
        numbers, posed = numbers_of(item, seed), item.pose(seed)
        answers = getattr(independent, item.name.replace("-", "_"))(**numbers)
        values = [part.target.value for part in posed.parts]
        assert values == pytest.approx(answers, rel=1e-5, abs=1e-7)
        known = {r"\lambda": answers[-1]} if item.name == "separation-two-points" else {}
        solution = posed.solution
        if item.name == "likelihood-coin":
            heads, tails = map(numbers["tosses"].count, "HT")
            solution = solution.replace("L(p)", f"p^{heads} (1 - p)^{tails}")
            solution = solution.replace(r"\ell(p)", rf"\ln(p^{heads} (1 - p)^{tails})")
            solution = solution.replace(r"\ell'(p)", f"({heads} - {heads + tails} p)/(p (1 - p))")
        assert false_relations(solution, known) == []
        quoted = re.findall(r"(?:= |approx |\$)(-?[\d./]*\d)\.?\$", solution)
        for part in posed.parts:
            assert "passed" in {judge_part(part, one).name for one in quoted}, (seed, part.name)


def test_a_false_step_in_a_solution_is_found():
    assert false_relations(r"$1/3 \approx 0.333$, $z = 2$ and $$\frac{z}{4} = 0.5.$$", {}) == []
    assert len(false_relations(r"$1/3 \approx 0.334$, $1/3 = 0.333$, $2 (x - 1) = 2x$", {})) == 3


@each_problem
def test_the_answer_passes_and_no_slip_or_guess_does(item):
    named = {}
    seeds = different(item)
    assert len(seeds) >= 10
    for seed in seeds:
        for part in item.pose(seed).parts:
            value = round(part.target.value, 12)
            rounded = [f"{value:.1e}", f"{value:#.3g}", f"{value:.4f}".replace(".", ",")]
            for typed in [repr(value), *rounded * (part.form != "count")]:
                assert judge_part(part, typed).name == "passed", (seed, part.name, typed)
            if part.form != "count":
                assert judge_part(part, f"{value:.0e}").name in ("passed", "coarse")
            for off in (0.96, 1.04):
                assert judge_part(part, f"{value * off or off:.4e}").name != "passed"
            for place, slip in enumerate(part.slips):
                for digits in (1, 2, 5):
                    verdict = judge_part(part, f"{slip.target.value:.{digits}e}")
                    assert verdict.name != "passed", (seed, part.name, slip.message)
                    assert verdict.name != "slip" or verdict.message == slip.message
                named.setdefault((part.name, place), []).append(verdict.name == "slip")
    assert all(sum(times) > len(times) / 4 for times in named.values())


@each_problem
def test_the_text_is_what_the_page_can_set(item):
    first = item.pose()
    assert numbers_of(item, 0) == {key: values[0] for key, values in item.choices.items()}
    for posed in map(item.pose, different(item)):
        assert [part.name for part in posed.parts] == [part.name for part in first.parts]
        assert all(part.slips for part in posed.parts)
        text = "\n\n".join([posed.statement, posed.solution, *(p.question for p in posed.parts)])
        assert not re.search(r"\d{7}|\d e-|\de-\d|- ?-|\+ ?-|-0(?![.\d])|\^\d\d", text), text
        for paragraph in text.split("\n\n"):
            words = re.sub(r"^\$\$[^$]+\$\$$|\$[^$]+\$", "", paragraph)
            assert not re.search(r"[$*_`\\<{\[\n]|-\d", words), paragraph


@each_problem
def test_new_numbers_change_every_answer(item):
    seed = 0
    for _ in range(5):
        old = "\n".join(repr(part.target.value) for part in item.pose(seed).parts)
        assert judge(item, seed, old).passed
        seed = item.next_seed(seed)
        assert judge(item, seed, old).mark == 0


def test_every_way_of_typing_gets_its_verdict():
    assert spellings.misjudged() == []


def test_a_slip_is_not_named_when_another_gives_the_same_number():
    slips = [Slip("lost-mean", 4.0, "Summed."), Slip("lost-factor", 4.04, "Doubled.")]
    part = Part("a", "?", 2, slips)
    assert [judge_part(part, typed).name for typed in ("4", "4.0")] == ["wrong", "wrong"]
    assert judge_part(part, "4.00").misconception == "lost-mean"


def test_a_problem_whose_slip_is_its_answer_is_refused():
    unfair = Posed("", [Part("a", "?", 2, [Slip("lost-mean", 2.01, "Summed.")])], "")
    with pytest.raises(ValueError, match="slips"):
        Problem("a-b", "", lambda: unfair, {}).pose(3)


@pytest.mark.parametrize(
    ("answer", "verdict", "mark"),
    [
        ("0.047\n2.01\n5", "passed", 1),
        ("0.047", "unfinished", 1 / 3),
        ("0.05\nsome\n5", "unfinished", 1 / 3),
        ("0.047\n2.01\n5\n6", "unfinished", 2 / 3),
        ("0.047\n9\n5", "wrong", 2 / 3),
        ("0.95\n0.7", "swapped-classes", 0),
    ],
)
def test_only_a_wrong_part_makes_a_failed_attempt(answer, verdict, mark):
    marking = judge(find_problem("sigmoid-loan"), 0, answer)
    assert (marking.name, marking.mark) == (verdict, mark)
    assert (marking.status == "undecided") == (verdict == "unfinished")


SEEDS = [*range(40), 2**31, 2**53 - 1]


def test_a_seed_keeps_its_numbers_for_ever():
    """Saved answers and marks depend on this. Give a changed problem a new name instead."""
    for name, expected in json.loads((HERE / "fingerprints.json").read_text()).items():
        assert fingerprint(find_problem(name)) == expected, name


def fingerprint(item):
    drawn = [(numbers_of(item, seed), [p.name for p in item.pose(seed).parts]) for seed in SEEDS]
    return hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:12]


def test_pyodide_poses_and_judges_alike():
    posing = f"[bridge.pose(n, s) for n in {[p.name for p in PROBLEMS]} for s in {SEEDS}]"
    scope = {}
    source = "from logitlab.practice.problems import bridge\n"
    source += f"{(HERE / 'spellings.py').read_text('utf-8')}\nfound = [{posing}, misjudged()]\n"
    exec(source, scope)
    printed = run_in_pyodide(f"{source}import json\nprint(json.dumps(found))")
    assert json.loads(printed) == scope["found"]


def test_an_authors_own_markdown_problem_is_still_a_box():
    source = (
        "What is 2 + 2?\n\n<details>\n<summary>Worked solution</summary>\n\nFour.\n\n</details>"
    )
    cell = new_markdown_cell(source, metadata={"tags": ["problem"]})
    chapter = Chapter.of_notebook("11-mine", new_notebook(cells=[cell]))
    (block,) = chapter.blocks
    assert 'class="ll-card ll-problem"' in str(view(block, "site", chapter))
    printed = view(block, "print", chapter)
    assert "Four." in printed.solution
    assert "Four." not in str(printed) + block.handed_out("removed")
