"""Lines as learners type them, each with its verdict."""

from pathlib import Path

import pytest

from logitlab.practice.derivations.judge import judge
from tests.formulas.task_checks import TASKS


def attempts():
    for row in Path(__file__).with_name("learners.txt").read_text(encoding="utf-8").splitlines():
        verdict, _, text = row.partition(" ")
        if verdict == "==":
            name, *wanted = text.split()
            stage = next(s for s in TASKS[name].stages if wanted in ([], [s.name]))
        elif verdict not in ("", "#"):
            yield pytest.param(stage, text.split("  ;;  "), verdict, id=f"{name}: {text}")


@pytest.mark.parametrize(("stage", "lines", "expected"), list(attempts()))
def test_a_line_gets_its_verdict(stage, lines, expected):
    found = judge(stage, lines)
    last = found.lines[-1]
    verdict = "finished" if found.name == "finished" else last.name
    verdict += f":{last.slip or ''}" * (":" in expected)
    assert verdict == expected, f"{found.message} {last.message} {last.latex}"
