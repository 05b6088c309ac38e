"""Chapter 11's explorers."""

from functools import cache

import numpy as np

from logitlab import (
    add_intercept,
    bag_of_words,
    common_words,
    sigmoid,
    soft_threshold,
    sparse_fit,
    words,
)
from logitlab.checks import Array
from logitlab.datasets import load_reviews
from logitlab.explorers.controls import Choice, Ladder, Slider
from logitlab.explorers.drawing import along, beside, number, term, upright
from logitlab.explorers.explorer import Goal, explorer
from logitlab.explorers.scene import (
    Axis,
    Bars,
    Colour,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Segments,
    Text,
)

# Each has five words, and says whether its writer was pleased.
SENTENCES = {
    "great": ("Great food and friendly service", True),
    "poor": ("The battery is very poor", False),
    "unknown": ("The soup was very enjoyable", True),
    "not-bad": ("The food was not bad", True),
    "good-phone": ("Good phone, not bad sound", True),
    "bad-phone": ("Bad phone, not good sound", False),
}
STRENGTHS = (0.0003, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05)
SHOWN_WORDS = ("great", "good", "love", "friendly", "price", "slow", "bad", "not")


@cache
def _training_set() -> tuple[list[str], Array, Array]:
    """The chapter's vocabulary, X and y."""
    reviews = load_reviews()
    train = np.arange(len(reviews["text"])) % 5 != 4
    sentences = list(reviews["text"][train])
    vocabulary = common_words(sentences)
    X = add_intercept(bag_of_words(sentences, vocabulary))
    return vocabulary, X, reviews["positive"][train]


@cache
def _weights(l1: float = 0.0, l2: float = 0.0) -> tuple[float, dict[str, float]]:
    """The intercept, and each word's weight."""
    vocabulary, X, y = _training_set()
    w = sparse_fit(X, y, l1, l2)
    return float(w[0]), dict(zip(vocabulary, w[1:].tolist(), strict=True))


def _rows(names: list[str]) -> Axis:
    """An axis with one row for each name, from the top down."""
    return Axis("", 0.4 - len(names), 0.6, {-float(row): name for row, name in enumerate(names)})


def _bar(row: int, start: float, weight: float, label: str) -> list[Mark]:
    """A bar as long as the weight, with its label on the side that has more room."""
    colour: Colour = "red" if weight > 0 else "blue"
    left, right = sorted([start, start + weight])
    bar = Bars(left, -row - 0.32, right, -row + 0.32, colour=colour, opacity=0.7)
    if left + right > 0:
        return [bar, Text(left, -row, label, align="right", dx=-4)]
    return [bar, Text(right, -row, label, dx=4)]


def _terms(sentence: str, read: int) -> list[float]:
    """The intercept and the weights of the words read, rounded so that the sum shown adds up."""
    intercept, weight_of = _weights(l2=0.001)
    weights = [weight_of.get(word, 0.0) for word in words(SENTENCES[sentence][0])[:read]]
    return [round(value, 2) for value in [intercept, *weights]]


def _fooled(sentence: str, read: int) -> tuple[bool, str]:
    if read < 5:
        return False, "Raise the number of words read to 5."
    p, is_positive = float(sigmoid(sum(_terms(sentence, read)))), SENTENCES[sentence][1]
    kind = "positive" if is_positive else "negative"
    return is_positive and p < 0.05, f"This sentence is {kind}, and gets {beside(p, 0.05)}."


@explorer(
    "text-sentence",
    "Each word adds its weight to the score",
    [
        Choice("sentence", "Sentence", {name: s[0] for name, s in SENTENCES.items()}, "great"),
        Slider("read", "Words read", 0, 5, 1, 5, play=True),
    ],
    goals=[
        Goal(
            "text-sentence-fooled",
            "Find a positive sentence to which the model gives a probability below 0.05.",
            _fooled,
            {"sentence": "not-bad"},
            "“Not” and “bad” each have a negative weight, and the model can only add them. It "
            "cannot see that one word reverses the other.",
        )
    ],
    is_stored=True,
)
def sentence_score(sentence: str, read: int) -> Scene:
    text, terms = SENTENCES[sentence][0], _terms(sentence, read)
    names, totals = ["intercept", *words(text)], np.cumsum([0, *terms])
    known = {"intercept", *_training_set()[0]}
    rows = _rows(names)
    bars: list[Mark] = [upright(rows, 0)]
    for row, weight in enumerate(terms):
        label = term(weight).replace(" ", "") if names[row] in known else "unknown: 0"
        bars += _bar(row, float(totals[row]), weight, label)
    z = float(totals[-1])
    p = float(sigmoid(z))
    so_far = f"“{' '.join(text.split()[:read])}”" if read else "An empty sentence"
    return Scene(
        [Panel("The score, word by word", Axis("Score so far", -5, 5), rows, bars)],
        f"{so_far} has the score {number(z)}, so its probability of being positive is {p:.2f}.",
        f"σ({' '.join([number(terms[0]), *map(term, terms[1:])])}) = {p:.2f}",
    )


def _is_zeroed(u: float, strength: float) -> tuple[bool, str]:
    if u < 0.5:
        return False, "Raise the unpenalised weight to 0.5 or more."
    w = float(soft_threshold(u, strength))
    return w == 0, f"With L1 the best weight is {number(w)}."


@explorer(
    "text-corner",
    "One weight under each penalty",
    [
        Slider("strength", "Strength λ", 0, 2, 0.05, 0.6),
        Slider("u", "Unpenalised weight u", -1.5, 1.5, 0.05, 1.0),
    ],
    goals=[
        Goal(
            "text-corner-zero",
            "With u at 0.5 or more, make the best weight under L1 exactly 0.",
            _is_zeroed,
            {"strength": 1.2},
            "Once λ reaches u, the minimum is in the corner, and it stays there. Under L2 the "
            "curve has no corner, and its minimum only approaches 0.",
        )
    ],
)
def corner(strength: float, u: float) -> Scene:
    across, up = Axis("Weight w", -2, 2), Axis("Loss plus penalty", -0.2, 3)
    best = {"L2": u / (1 + strength), "L1": float(soft_threshold(u, strength))}
    panels = []
    for name, lowest in best.items():
        w = np.append(along(across, 81), lowest)
        loss = (w - u) ** 2 / 2
        total = loss + strength * (np.abs(w) if name == "L1" else w**2 / 2)
        marks = [
            upright(up, 0),
            Line(w[:-1], loss[:-1], 1.5, "dotted", colour="grey", label="loss alone"),
            Line(w[:-1], total[:-1], 2.5, colour="purple", label="with penalty"),
            Points([lowest], total[-1:], "diamond", 6, colour="gold", label="minimum"),
        ]
        panels.append(Panel(f"{name} penalty", across, up, marks))
    under_l1 = number(best["L1"]) if best["L1"] else "exactly 0"
    return Scene(
        panels,
        f"The loss alone chooses {number(u)}. With L2 the best weight is {number(best['L2'])}, "
        f"and with L1 it is {under_l1}.",
    )


def _kept(penalty: str, strength: float) -> list[str]:
    """The words whose weights are not zero."""
    return [word for word, weight in _weights(**{penalty: strength})[1].items() if weight]


def _is_short(strength: float) -> tuple[bool, str]:
    kept = _kept("l1", strength)
    listed = f": {', '.join(kept)}" if 0 < len(kept) <= 10 else ""
    return 5 <= len(kept) <= 10, f"L1 keeps {len(kept)} words{listed}."


@explorer(
    "text-penalties",
    "L2 shrinks weights, and L1 removes them",
    [Ladder("strength", "Strength λ", STRENGTHS, 0.001)],
    goals=[
        Goal(
            "text-penalties-few",
            "Leave the L1 model with between 5 and 10 words.",
            _is_short,
            {"strength": 0.01},
            "Only common words last. “And” is only a little more usual in positive sentences, but "
            "it is in hundreds of them. A rare word lowers the mean loss too little to pay its "
            "penalty, however clear its meaning.",
        )
    ],
    is_stored=True,
)
def penalties(strength: float) -> Scene:
    rows, panels = _rows(list(SHOWN_WORDS)), []
    for penalty in ("l2", "l1"):
        bars: list[Mark] = [upright(rows, 0)]
        for row, word in enumerate(SHOWN_WORDS):
            weight = _weights(**{penalty: strength})[1][word]
            bars += _bar(row, 0, weight, number(weight) if weight else "zero")
        panels.append(Panel(f"{penalty.upper()} penalty", Axis("Weight", -5, 5), rows, bars))
    l2, l1 = ([len(_kept(penalty, each)) for each in STRENGTHS] for penalty in ("l2", "l1"))
    counts = [
        Segments(strength, -60, strength, 900, 2, colour="gold"),
        Line(STRENGTHS, l2, dash="dashed", colour="ink", label="L2"),
        Line(STRENGTHS, l1, colour="purple", label="L1"),
    ]
    ticks = {each: f"{each:g}" for each in (0.001, 0.003, 0.01, 0.03)}
    axes = Axis("Strength λ", 0.00025, 0.06, ticks, log=True), Axis("Words", -60, 900)
    at = STRENGTHS.index(strength)
    return Scene(
        [*panels, Panel("Weights that are not zero", *axes, counts, wide=True, short=True)],
        f"At λ = {strength:g}, L2 keeps {l2[at]} words and L1 keeps {l1[at]}.",
    )
