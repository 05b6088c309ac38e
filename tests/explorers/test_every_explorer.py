import itertools
import json
import random
import re

import numpy as np
import pytest

from logitlab.explorers.controls import Button, Slider
from logitlab.explorers.scene import Handle, Points
from logitlab.explorers.wire import encode_frame
from tests.contents import EXPLORERS, stops

each_explorer = pytest.mark.parametrize("explorer", EXPLORERS, ids=lambda e: e.name)
each_goal = pytest.mark.parametrize(
    ("explorer", "goal"), [pytest.param(e, g, id=g.name) for e in EXPLORERS for g in e.goals]
)


def settings_to_try(explorer):
    """All the corners of the controls, then seeded places between them."""
    names = [control.name for control in explorer.controls]
    corners = itertools.product(*(control.extremes() for control in explorer.controls))
    rng, choices = random.Random(0), [stops(control) for control in explorer.controls]
    between = ([rng.choice(values) for values in choices] for _ in range(25))
    return [dict(zip(names, values, strict=True)) for values in (*corners, *between)]


@each_explorer
@pytest.mark.filterwarnings("error")
def test_draws_cleanly_at_every_extreme(explorer):
    layout = [panel["classes"] for panel in encode_frame(explorer, {})["panels"]]
    for values in settings_to_try(explorer):
        frame = encode_frame(explorer, values)
        json.dumps(frame, allow_nan=False)
        assert [panel["classes"] for panel in frame["panels"]] == layout
        words = " ".join(
            [frame["sentence"], frame["equation"], *(g["reading"] for g in frame["goals"])]
        )
        assert frame["sentence"].endswith((".", "?"))
        assert not re.search(r"\b(nan|inf)\b", words), (values, words)


@each_explorer
def test_is_a_pure_function(explorer):
    first = encode_frame(explorer, {})
    encode_frame(explorer, {c.name: c.extremes()[-1] for c in explorer.controls})
    assert encode_frame(explorer, {}) == first


@each_explorer
def test_each_control_changes_the_picture_from_the_start(explorer):
    start = encode_frame(explorer, {})["panels"]
    for control in explorer.controls:
        assert control.accept(control.value) in stops(control)
        others = [1] if isinstance(control, Button) else control.extremes()
        frames = [encode_frame(explorer, {control.name: value}) for value in others]
        assert any(frame["panels"] != start for frame in frames), control.name


@each_explorer
def test_names_refer_to_real_controls(explorer):
    controls = {control.name: control for control in explorer.controls}
    assert not controls.keys() & {"explorer", "view"}, "a link uses these two for itself"
    marks = [mark for panel in explorer.scene().panels for mark in panel.marks]
    for handle in (mark for mark in marks if isinstance(mark, Handle)):
        assert all(isinstance(controls[n], Slider) for n in (handle.sets_x, handle.sets_y) if n)
    for button in (control for control in explorer.controls if isinstance(control, Button)):
        assert set(button.resets) <= controls.keys()


@each_goal
def test_a_hand_can_reach_the_goal(explorer, goal):
    assert not goal.judge(**explorer.settings({}))[0], "reached before any move"
    answer = explorer.settings(goal.answer)
    assert goal.judge(**answer)[0]
    for control in explorer.controls:
        values = stops(control)
        place = values.index(answer[control.name])
        # On a slider with more stops than a hand can tell apart, one stop off must do too.
        if len(values) > 250:
            near = values[max(place - 1, 0) : place + 2]
            assert sum(goal.judge(**answer | {control.name: v})[0] for v in near) >= 2


@each_explorer
def test_bad_settings_are_named(explorer):
    with pytest.raises(ValueError, match="no control called 'nonsense'"):
        explorer.scene(nonsense=1)
    for control in explorer.controls:
        with pytest.raises(ValueError, match=f"{control.name} must be"):
            explorer.scene(**{control.name: float("nan")})


@each_explorer
def test_paths_and_markers_stay_in_their_panels(explorer):
    followed = ("path", "now", "track", "raw", "standardised", "descent", "Newton")
    for values in settings_to_try(explorer):
        for panel in explorer.scene(**values).panels:
            for mark in panel.marks:
                lone = isinstance(mark, Points) and mark.shape == "diamond" and np.size(mark.x) == 1
                if not (lone or mark.label in followed):
                    continue
                for axis, at in ((panel.x, mark.x), (panel.y, mark.y)):
                    warp = np.log if axis.log else np.asarray
                    share = (warp(at) - warp(axis.low)) / (warp(axis.high) - warp(axis.low))
                    room = 0.01 if isinstance(mark, Points) else 0
                    assert np.all((room <= share) & (share <= 1 - room)), (panel.title, values)


@each_explorer
def test_no_case_drops_out_of_its_panel(explorer):
    for values in settings_to_try(explorer):
        for panel in explorer.scene(**values).panels:
            if panel.title == "Close-up":  # the panel beside it shows them all
                continue
            for mark in (mark for mark in panel.marks if isinstance(mark, Points)):
                for axis, at in ((panel.x, mark.x), (panel.y, mark.y)):
                    outside = (np.asarray(at) - axis.low) * (axis.high - np.asarray(at)) < 0
                    assert not np.any(outside), (panel.title, values)
