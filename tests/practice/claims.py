"""A test for each sentence of the checker's built-in diagnoses. A sentence with none is a fault.

A claim about an answer's habits is tested on inputs that the checker has not seen. One about
"this input" is tested on the input that the verdict shows.
"""

import ast
import re
import traceback
from copy import copy, deepcopy

import numpy as np
import pytest

from logitlab.practice.cells import errors
from logitlab.practice.exercises import diagnose
from logitlab.practice.exercises.edits import edits, holes
from logitlab.practice.exercises.intermediates import Intermediates
from logitlab.practice.exercises.outcome import call, faults
from logitlab.practice.exercises.reference import reference_for
from logitlab.practice.exercises.tracing import wrapped
from logitlab.practice.exercises.values import as_numbers, close, layout, same, show

NUMBER = r"(-?[\d.]+(?:e[-+]\d+)?)"


def run(exercise, source, inputs):
    return run_function(reference_for(exercise).function(source), inputs)


def run_function(function, inputs):
    with wrapped(vars(np)), np.errstate(all="ignore"):
        return [call(function, arguments, 50_000) for arguments in inputs]


class Facts:
    """What an answer and the solution do on the unseen inputs, and on the one that is shown."""

    def __init__(self, exercise, source, inputs, expected):
        self.exercise, self.source, self.inputs, self.expected = exercise, source, inputs, expected
        self.reference = reference_for(exercise)
        self.actual = run(exercise, source, inputs)
        self.pairs = [p for p in zip(self.actual, expected, strict=True) if p[0].finite]

    def look_at(self, verdict):
        for outcome in self.reference.expected:
            named = zip(self.reference.parameters, outcome.arguments, strict=False)
            if "\n".join(show(v, prefix=f"{name} = ") for name, v in named) == verdict.given:
                self.shown_right = outcome
                (self.shown,) = run(self.exercise, self.source, [outcome.arguments])
                return
        raise AssertionError(f"The verdict shows none of the exercise's inputs: {verdict}")

    def is_right(self, source):
        function = self.reference.function(source)
        return all(self.passes(function, expected) for expected in self.expected)

    def passes(self, function, expected):
        return not faults(self.exercise, run_function(function, [expected.arguments])[0], expected)

    def always(self, rule, tolerance=1e-5):
        """Whether the rule turns the right numbers into the answer's."""
        return all(same(a.numbers, rule(e.numbers), tolerance) for a, e in self.pairs)

    def right_entries(self, actual, expected):
        return close(actual.numbers, expected.numbers, self.exercise.tolerance, self.exercise.tiny)

    def right_at(self, entries):
        return all(self.right_entries(*pair)[entries].all() for pair in self.pairs)

    def argument(self, outcome, name):
        return outcome.arguments[self.reference.parameters.index(name)]


def one_edit_mends_it(facts, sentence, quoted):
    tree = ast.parse(facts.source)
    for edit in edits(tree):
        if edit.advice(facts.source) == sentence:
            with edit.applied():
                edited = ast.unparse(tree)
            if is_changed_within(facts.source, edited, quoted) and facts.is_right(edited):
                return True
    return False


def is_changed_within(before, after, quoted):
    """Brackets aside, since an edit can change which of them the code around it needs."""
    is_whole = not quoted.endswith((" …", ":"))
    before, after, quoted = (re.sub(r"[()\s]", "", text) for text in (before, after, quoted))
    return any(
        after.startswith(before[: at.start()])
        and (after.endswith(before[at.start() + len(quoted) :]) or not is_whole)
        for at in re.finditer(f"(?={re.escape(quoted.rstrip('…'))})", before)
    )


def one_value_mends_it(facts, sentence):
    unseen = copy(facts.reference)
    unseen.inputs = facts.inputs
    steps = Intermediates(unseen, facts.exercise.solution)
    values = [steps.values_on(case) for case in range(len(facts.inputs))]
    tree = ast.parse(facts.source)

    def passes(function, value, expected):
        function.__globals__["HOLE"] = copy(value)
        return facts.passes(function, expected)

    for hole in holes(tree, "HOLE"):
        if hole.advice(facts.source) == sentence:
            with hole.applied():
                function = facts.reference.function(ast.unparse(tree))
            for step in values[0]:
                cases = zip(values, facts.expected, strict=True)
                if all(passes(function, known.get(step), expected) for known, expected in cases):
                    return True
    return False


def ignores(facts, name, rows=slice(None)):
    """Whether other numbers in these rows of an argument leave every result as it was."""
    index, rng = facts.reference.parameters.index(name), np.random.default_rng(7)
    for before, _ in facts.pairs:
        arguments = list(deepcopy(before.arguments))
        value = arguments[index]
        if not isinstance(value, np.ndarray):
            arguments[index] = value + 2 if isinstance(value, int) else value * 0.7
        elif np.isin(value, [0, 1]).all():
            value[rows] = value[rows] == 0
        else:
            value[rows] = value[rows] * rng.uniform(0.3, 0.9, value[rows].shape)
        (after,) = run(facts.exercise, facts.source, [tuple(arguments)])
        if after.finite and not same(after.value, before.value, 1e-9):
            return False
    return True


def leans(facts, side):
    gaps = ((a.numbers - e.numbers)[~facts.right_entries(a, e)] for a, e in facts.pairs)
    return all((side * gap > 0).all() for gap in gaps)


def out_of_range(facts, direction, limit):
    side = 1 if direction == "above" else -1
    right = np.concatenate([outcome.numbers for outcome in facts.expected])
    return (side * facts.shown.numbers > int(limit)).any() and (side * right <= int(limit)).all()


def wrong_only_where(facts, name, condition):
    test = {"0": 0, "1": 1, "negative": np.less, "positive": np.greater}[condition]
    for actual, expected in facts.pairs:
        values = np.asarray(facts.argument(actual, name))
        excused = test(values, 0) if callable(test) else values == test
        if not facts.right_entries(actual, expected)[~excused].all():
            return False
    return True


def scaled_by_size(facts, how, code, wrong_sign):
    for actual, expected in facts.pairs:
        size = eval(code, dict(zip(facts.reference.parameters, actual.arguments, strict=True)))
        factor = (size if how == "multiplied" else 1 / size) * (-1 if wrong_sign else 1)
        if not same(actual.numbers, expected.numbers * factor, 1e-5):
            return False
    return True


def related(relate):
    def holds(facts):
        blocks = ((as_numbers(a.value), as_numbers(e.value)) for a, e in facts.pairs)
        sides = (relate(actual, np.atleast_1d(expected)) for actual, expected in blocks)
        return all(same(np.ravel(left), np.ravel(right), 1e-5) for left, right in sides)

    return holds


def shapes_are(facts, listed):
    """Compare with the variables at the innermost of the learner's lines that failed."""
    with pytest.raises((ValueError, IndexError)) as raised:
        facts.reference.function(facts.source)(*deepcopy(facts.shown.arguments))
    frames = [frame for frame, _ in traceback.walk_tb(raised.tb)]
    variables = [frame.f_locals for frame in frames if frame.f_globals["__name__"] == "__main__"][
        -1
    ]
    shapes = re.findall(r"`(\w+)` (\([\d, ]*\))", listed)
    return shapes and all(str(variables[name].shape) == shape for name, shape in shapes)


def is_constant(facts):
    first = facts.pairs[0][0]
    return all(same(a.value, first.value) for a, _ in facts.pairs) or all(
        np.allclose(a.numbers, first.numbers[0]) for a, _ in facts.pairs
    )


def error_matches(pattern):
    return lambda f, *_: f.shown.failure and re.search(pattern, f.shown.failure.text)


def literal(text):
    return re.escape(text).replace(r"\\1", r"\w+")


ROWS = {"Only the last": slice(-1), "Only the first": slice(1, None)}
ROWS |= {"The first": slice(1), "The last": slice(-1, None)}
RULES = {
    "has the right size, but the wrong sign": np.negative,
    "has the right size, but is never negative": np.abs,
    "has the right size, but is never positive": lambda right: -abs(right),
    "is 1 minus the right one": lambda right: 1 - right,
    "is 1 over the right one": np.reciprocal,
    "is the square of the right one": np.square,
    "is the square root of the right one": np.sqrt,
    "is e to the power of the right one": np.exp,
    "is the logarithm of the right one": np.log,
}
RELATIONS = {
    "The numbers themselves are right.": lambda a, e: (a, e),
    "Yours is the transpose of the right one.": lambda a, e: (a.T, e),
    "The mean of your numbers is the right answer.": lambda a, e: (a.mean(), e),
    "The sum of your numbers is the right answer.": lambda a, e: (a.sum(), e),
    "The product of your numbers is the right answer.": lambda a, e: (a.prod(), e),
    "Yours is the mean of the right numbers.": lambda a, e: (a, e.mean()),
    "Yours is the sum of the right numbers.": lambda a, e: (a, e.sum()),
    "Yours is only the first entry or row of the right one.": lambda a, e: (a, e[0]),
    "Yours is only the last entry or row of the right one.": lambda a, e: (a, e[-1]),
    "The first entry or row is missing.": lambda a, e: (a, e[1:]),
    "The last entry or row is missing.": lambda a, e: (a, e[:-1]),
}
# From a pattern to its test, which gets the facts and the pattern's groups.
CLAIMS = {
    r"((?:One|A different|With one part|Look at|Your function is right without) [^`]*`([^`]*)`"
    r"[^`]*?(?:right|works)?\.(?: With that, your function is right\.)?)": one_edit_mends_it,
    r"(The rest can stay: .*?(?:your function|it) is right\.)": one_value_mends_it,
    rf"Your answer ({'|'.join(RULES)})\.": lambda f, rule: f.always(RULES[rule]),
    r"You have the right numbers, in reverse order\.": lambda f: f.always(np.flip),
    rf"Your answer is always {NUMBER} times the right one\.": lambda f, k: f.always(
        lambda right: right * float(k), 1e-3
    ),
    rf"Your answer is always {NUMBER} (above|below) the right one\.": lambda f, gap, side: all(
        np.allclose(a.numbers - e.numbers, float(gap) if side == "above" else -float(gap), 1e-3)
        for a, e in f.pairs
    ),
    r"Your answer is always the right one (multiplied|divided) by `(.*?)`"
    r"(, with the wrong sign)?\.": scaled_by_size,
    r"Your function gave nothing but 0, or False, on every input tried\.": lambda f: all(
        not actual.numbers.any() for actual, _ in f.pairs
    ),
    r"Your function returns `(\w+)` just as it came in\.": lambda f, name: all(
        same(actual.value, f.argument(actual, name)) for actual, _ in f.pairs
    ),
    r"Your function gave the same answer for every input .*? reach the result\.": is_constant,
    r"Changing (?:the values in )?`(\w+)` (?:never )?made .*? though it should\.": ignores,
    rf"({'|'.join(ROWS)}) (?:row|entry) of `(\w+)` makes [^.]*\.": lambda f, which, name: ignores(
        f, name, ROWS[which]
    ),
    r"Only the first entry of your result is ever wrong\.": lambda f: f.right_at(slice(1, None)),
    r"Only the last entry of your result is ever wrong\.": lambda f: f.right_at(slice(-1)),
    r"The first entry of your result is always right\. Look at the others\.": lambda f: f.right_at(
        0
    ),
    r"Your result is wrong only where `(\w+)` is (\w+)\.": wrong_only_where,
    r"Your answer goes (above|below) (\d) here, [^.]*\.": out_of_range,
    r"(?:Wherever .*? too high|Your function says `True` too often.*? right)\.": lambda f: leans(
        f, 1
    ),
    r"(?:Wherever .*? too low|Your function says `False` too often.*? right)\.": lambda f: leans(
        f, -1
    ),
    r"The result should be (.*?), but yours is (.*?)\.": lambda f, right, actual: (
        right != actual and (right, actual) == (layout(f.shown_right.value), layout(f.shown.value))
    ),
    **{literal(sentence): related(relate) for sentence, relate in RELATIONS.items()},
    r"On this input just one of your numbers is wrong\.": lambda f: (
        (~f.right_entries(f.shown, f.shown_right)).sum() == 1
    ),
    r"Your function is right on some inputs, but not on this one\.": lambda f: any(
        f.passes(f.reference.function(f.source), expected) for expected in f.reference.expected
    ),
    r"(?:Your function gives a different answer|The result is wrong here too)\.": lambda f: (
        "value" in faults(f.exercise, f.shown, f.shown_right)
    ),
    r"The result is right here, but not the way to it\.": lambda f: (
        "value" not in faults(f.exercise, f.shown, f.shown_right)
    ),
    literal(diagnose.NOT_A_NUMBER.message): lambda f: np.isnan(f.shown.numbers).any(),
    literal(diagnose.INFINITE.message): lambda f: np.isinf(f.shown.numbers).any(),
    literal(diagnose.LOG_ZERO.message): lambda f: "log-zero" in f.shown.hazards,
    literal(diagnose.WHERE): lambda f: "np.where" in f.source,
    literal(errors.OVERFLOW.message): lambda f: (
        "overflow" in f.shown.hazards or f.shown.failure.type is OverflowError
    ),
    r"A function from `math` was given .*? log of 0\.": error_matches("math domain|expected a"),
    r"Your code raised an error\.": lambda f: f.shown.failure,
    r"Your code uses the name `(\w+)`, which has no value there\.": lambda f, name: (
        f"'{name}'" in f.shown.failure.text
    ),
    r"Did you mean `(\w+)`\?": lambda f, name: name in f.source,
    r"The arrays on that line have these shapes: (.*?\))\.": shapes_are,
    **{literal(words): error_matches(pattern) for pattern, words in errors.ADVICE.items()},
}


def false_claims(verdict, facts):
    """The sentences of a verdict that are false, or that no test covers."""
    facts.look_at(verdict)
    found, rest = [], verdict.message
    if not faults(facts.exercise, facts.shown, facts.shown_right):
        found.append("The answer is right on the input that is shown.")
    for advice in (facts.exercise.self_check, "Try working this input by hand."):
        rest = rest.replace(advice, "")
    while rest := rest.strip():
        matches = ((re.match(pattern, rest), test) for pattern, test in CLAIMS.items())
        match, test = next(((m, test) for m, test in matches if m), (None, None))
        if not match:
            return [*found, rest]
        with np.errstate(all="ignore"):
            if not test(facts, *match.groups()):
                found.append(match[0])
        rest = rest[match.end() :]
    return found
