import re

import pytest

from logitlab.explorers.controls import Button, Slider
from logitlab.explorers.explorer import explorer
from logitlab.explorers.scene import Axis, Panel, Points, Scene, Text
from logitlab.notebook import explore
from logitlab.notebook.style import PALETTE
from logitlab.publish.paths import BOOK
from logitlab.publish.typeset.rendering import render

MARKUP = "<b>$1 & $2</b>"


@explorer(
    "test-dice", MARKUP, [Slider("n", MARKUP, 0, 9, 1, 2), Button("seed", "Again", resets=["n"])]
)
def dice(n, seed):
    axis = Axis(MARKUP, 0, 9)
    marks = [Points(n, seed, label=MARKUP), Text(1, 1, MARKUP)]
    return Scene([Panel(MARKUP, axis, axis, marks)], f"{n} and {seed}. {MARKUP}")


def test_controls_are_read_and_set_from_python():
    view = explore(dice, n=5)
    view.controls["n"].value = 7
    assert view.values == {"n": 7, "seed": 0}
    assert view.figure.frame["sentence"] == view.scene.sentence == f"7 and 0. {MARKUP}"


def test_a_button_counts_resets_and_draws_once():
    view, frames = explore(dice, n=5), []
    view.figure.observe(frames.append, "frame")
    view.controls["seed"].click()
    assert (view.values, len(frames)) == ({"n": 2, "seed": 1}, 1)


def test_step_and_back_move_a_played_slider_within_its_range():
    view = explore("descent-steps", step=0)
    _, back, _, step = view.children[1].children[0].children
    for button, expected in [(back, 0), (step, 1), (step, 2), (back, 1)]:
        button.click()
        assert view.values["step"] == expected


def test_a_bad_setting_changes_nothing():
    view = explore(dice)
    with pytest.raises(ValueError, match="n must be a number from 0 to 9"):
        view.set(seed=3, n=10)
    assert view.values == {"n": 2, "seed": 0}


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(ValueError, match=r"This chapter has: .*sigmoid-scales"):
        explore("sigmoid-scale")


def test_text_stays_text_in_the_markup():
    markup = render("parts/explorer.html", explorer=dice)
    assert "<b>" not in markup
    assert "&lt;b&gt;$1 &amp; $2&lt;/b&gt;</text>" in markup


def test_matplotlib_uses_the_sites_light_colours():
    light = (BOOK / "web/src/styles/tokens.css").read_text().partition("}")[0]
    assert PALETTE.items() <= set(re.findall(r"--ll-(\w+): (#\w+);", light))
