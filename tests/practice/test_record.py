"""The record of attempts: its bounds, its merging, its files, and that the page keeps the same."""

import json
import subprocess
from dataclasses import replace
from functools import reduce
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.practice.record import RecordError, Work, export, read_export, read_notebook

ROOT = Path(__file__).parents[2]
VERSION_1 = ROOT / "tests/browser/fixtures/progress-version-1.json"
BLANK = Work("exercise", "topic-item")

attempt = st.tuples(
    st.sampled_from(["wrong"] * 8 + ["sign", "passed"]),
    st.sampled_from(["", *"abcdefghijk"]),
    st.sampled_from(["", "σ", "x" * 101, "😀" * 4001]),
)
help_name = st.sampled_from(["solution", *(f"hint-{n}" for n in range(20))])
events = st.lists(attempt | help_name, max_size=8) | st.lists(attempt | help_name, min_size=60)


def after(happenings, work=BLANK, start=1):
    def step(work, event):
        return work.with_help(event) if isinstance(event, str) else work.with_attempt(*event)

    with patch("time.time_ns", side_effect=count(start * 10**6, 2 * 10**6)):
        return reduce(step, happenings, work)


def file_of(*work, **more):
    return json.dumps(export(work) | more).encode()


@given(events)
def test_the_record_is_bounded_and_keeps_what_matters(happenings):
    work = after(happenings)
    tried = [event for event in happenings if not isinstance(event, str)]
    assert len(work.attempts) <= 25 and len(work.help) <= 16
    assert sum(len(one.answer or "") for one in work.attempts) <= 4000 + 24 * 100
    assert [one.verdict for one in work.attempts[-12:]] == [event[0] for event in tried[-12:]]
    assert not tried or (work.first_attempt.answer or "") == tried[0][2][:4000]
    assert ("solution" in work.help) == ("solution" in happenings)
    assert work.done == any(one.completes for one in work.attempts)
    assert read_export(file_of(work)).work == {(work.kind, work.name): work}


@pytest.mark.parametrize(
    ("happenings", "standing"),
    [
        ([("wrong",)], None),
        ([("passed",), "solution", ("passed",)], "alone"),
        (["hint-1", ("passed",), "solution"], "hints"),
        (["solution", *[("wrong",)] * 9, ("passed",), *[("sign",)] * 30], "solution"),
    ],
)
def test_standing_goes_by_the_help_before_the_first_success(happenings, standing):
    assert after(happenings).standing == standing


def test_version_1_opens_whole_and_is_never_taken_for_a_first_attempt():
    work = read_export(b"\xef\xbb\xbf" + VERSION_1.read_bytes()).work
    again = json.loads(file_of(*work.values()))["items"]
    assert again == [{"done": False} | item for item in json.loads(VERSION_1.read_text())["items"]]
    solved = work["exercise", "sigmoid-write"].with_attempt("passed")
    assert (solved.standing, solved.first_attempt) == ("unrecorded", None)
    quiz = work["quiz", "sigmoid-retired-question"].with_attempt("passed", answer="right")
    assert [one.answer for one in quiz.attempts] == ["half", "right"]


@pytest.mark.parametrize("answer", [{"code": "x"}, {"choice": "a"}, {"answer": "0.5"}])
def test_a_later_copy_with_only_help_displaces_no_answer(answer):
    earlier = replace(BLANK, changed=5, **answer)
    merged = earlier.merged(replace(BLANK, help={"hint-1": 9}, changed=10))
    assert merged == replace(earlier, help={"hint-1": 9})


def test_a_hand_in_says_whose_it_is():
    record = read_export(file_of(BLANK, learner={"name": "李", "id": "7"}, assignment="week-1"))
    assert (record.learner, record.learner_id, record.assignment) == ("李", "7", "week-1")


@pytest.mark.parametrize(
    "fields",
    [
        {"done": 1},
        {"attempts": [{"at": 1}]},
        {"help": {"solution": -1}},
        {"state": []},
        {"kind": 3},
    ],
)
def test_a_damaged_item_is_refused(fields):
    with pytest.raises(RecordError, match="damaged"):
        read_export(file_of(items=[{"kind": "quiz", "name": "q"} | fields]))


@pytest.mark.parametrize("read", [read_export, read_notebook])
@pytest.mark.parametrize("content", [b"", b"\xff", b"[" * 10**5, b"[]", b'{"cells": [1]}'], ids=len)
def test_other_files_are_refused(read, content):
    with pytest.raises(RecordError):
        read(content)


def test_the_page_and_python_merge_alike_in_any_order_and_any_number_of_times():
    pairs = []

    @given(events, events, events)
    def gather(shared, here, there):
        pairs.append((after(here, after(shared), 1000), after(there, after(shared), 1001)))

    gather()
    answered = replace(BLANK, seed=3, answer="0.5", changed=5)
    pairs.append((answered, replace(BLANK, help={"solution": 9}, changed=10)))
    script = """
        import { readFileSync } from "node:fs";
        import { merge } from "./src/practice/entry.ts";
        import { standing } from "./src/practice/history.ts";
        const merged = JSON.parse(readFileSync(0, "utf8")).map(([a, b]) =>
          [merge(a, b), merge(b, a), merge(merge(a, b), b)].map((one) => [one, standing(one)]));
        console.log(JSON.stringify(merged));"""
    bundler = [ROOT / "web/node_modules/.bin/esbuild", "--bundle", "--platform=node"]
    program = subprocess.check_output(bundler, input=script, cwd=ROOT / "web", text=True)
    sent = json.dumps([export(pair)["items"] for pair in pairs]).encode()
    in_page = json.loads(subprocess.check_output(["node", "-e", program], input=sent))
    for (a, b), results in zip(pairs, in_page, strict=True):
        merged = a.merged(b)
        assert merged == b.merged(a) == merged.merged(b)
        (expected,) = json.loads(file_of(merged))["items"]
        for entry, standing in results:
            assert (entry, standing) == (expected | {"earlier": []}, merged.standing)
