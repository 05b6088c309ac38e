"""Small exercises, and answers to them as learners might write them, with the verdict for each.

This file is also run in Pyodide, so it imports neither pytest nor other test files.
"""

import numpy as np

import logitlab
from logitlab.practice.exercises import SourceAnswer, judge
from logitlab.practice.items import Exercise, Mistake


def define(signature, *lines):
    return "\n    ".join([f"def {signature}:", *lines])


def sample(signature, solution, cases, mistakes=(), **options):
    return Exercise(
        name="sample",
        title="Sample",
        function=signature.partition("(")[0],
        statement="",
        starter=define(signature, "..."),
        solution=define(signature, *solution),
        explanation="",
        hints=[],
        cases=lambda: cases,
        mistakes=[Mistake(name, f"Told {name}.", define(signature, *m)) for name, *m in mistakes],
        alternatives=[],
        **options,
    )


def sig(*lines):
    return define("my_sigmoid(z)", *lines)


def grad(*lines):
    return define("my_gradient(w, X, y)", "p = 1 / (1 + np.exp(-(X @ w)))", *lines)


def cost(*lines):
    return define("my_cost(z, y)", *lines)


STEADY = "return np.exp(-np.logaddexp(0, -z))"
TWO_BRANCHES = "return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))"
SCORES = [(np.array([0.0, 1.0]),), (np.array([-3.0, 2.0, 9.0]),), (np.array([-1e3, 0, 1e3]),)]
SIGMOID = sample("my_sigmoid(z)", [STEADY], SCORES, stable=True)
NAMED_SIGMOID = sample(
    "my_sigmoid(z)",
    [STEADY],
    SCORES,
    [
        ("plain", "return 1 / (1 + np.exp(-z))"),
        ("branches", TWO_BRANCHES),
        ("mirrored", "return 1 / (1 + np.exp(z))"),
    ],
    stable=True,
)
X = np.array([[1.0, 0.5], [1.0, -1.0], [1.0, 2.0]])
P = "p = sigmoid(X @ w)"
GRADIENT = sample(
    "my_gradient(w, X, y)",
    [P, "return X.T @ (p - y) / len(y)"],
    [(np.array(w), X, np.array([1.0, 0, 0])) for w in ([0.0, 0], [1, -2.0], [0, 900.0])],
    [
        ("negated", P, "return X.T @ (y - p) / len(y)"),
        ("summed", P, "return X.T @ (p - y)"),
        ("star-for-at", P, "return X.T * (p - y) / len(y)"),
    ],
    allowed=["sigmoid"],
)
COST = sample(
    "my_cost(z, y)",
    ["return np.logaddexp(0, z) - y * z"],
    [(0.0, 1), (2.0, 0), (800.0, 0)],
    stable=True,
)
NAIVE_COST = "return -y * np.log(p) - (1 - y) * np.log(1 - p)"
SUMMARY = sample(
    "my_summary(f, x)",
    ["return {'value': f(x), 'parts': (x, x.sum())}"],
    [(logitlab.sigmoid, np.array([1.0, 2.0])), (lambda x: logitlab.logit(x), np.array([0.3]))],
)
TINY = sample("my_power(n)", ["return 0.5**n"], [(1,), (100,)], tiny=True)


def summary(result):
    return define("my_summary(f, x)", f"return {result}")


ANSWERS = [
    (SIGMOID, "passed", sig("return 0.5 + 0.5 * np.tanh(z / 2)")),
    (SIGMOID, "passed", sig("print(z)", STEADY)),
    (SIGMOID, "passed", sig("e = np.e ** -abs(z)", "return np.where(z < 0, e, 1) / (1 + e)")),
    (SIGMOID, "passed", sig("return [(1 + np.tanh(v / 2)) / 2 for v in z]")),
    (SIGMOID, "passed", sig("return 1 / (1 + np.exp(-z, out=1e300 + z, where=z > -700))")),
    (SIGMOID, "unwritten", sig("# thinking", "...")),
    (SIGMOID, "no-return", sig("p = z")),
    (SIGMOID, "prints", sig("print(1 / (1 + np.exp(-z)))")),
    (SIGMOID, "constant", sig("return 0.5")),
    (SIGMOID, "constant", sig("return np.full(z.shape, 0.5)")),
    (SIGMOID, "not-a-number", sig("return np.sqrt(-1 - z**2)")),
    (SIGMOID, "shape", sig(STEADY + "[:, None]")),
    (SIGMOID, "shape", sig("return str(z)")),
    (SIGMOID, "shape", sig("return (v for v in z)")),
    (SIGMOID, "wrong", sig("return np.tanh(z)")),
    (SIGMOID, "sign", sig("return -np.exp(-np.logaddexp(0, -z))")),
    (COST, "integer-buffer", cost("return int(np.logaddexp(0, z) - y * z)")),
    (GRADIENT, "zero", grad("return (X.T @ (p - y) / 3).astype(int)")),
    (SIGMOID, "mutates", sig("z *= -1", "return np.exp(-np.logaddexp(0, z))")),
    (SIGMOID, "overflow", sig("return 1 / (1 + np.exp(-z))")),
    (SIGMOID, "overflow", sig("return np.exp(z) / (1 + np.exp(z))")),
    (SIGMOID, "overflow", sig("return 1 / (1 + np.e**-z)")),
    (SIGMOID, "overflow", sig("return 1 / (1 + np.power(np.e, -z))")),
    (SIGMOID, "overflow", "from numpy import exp as e\n" + sig("return 1 / (1 + e(-z))")),
    (SIGMOID, "overflow", "import math\n" + sig("return [1 / (1 + math.exp(-v)) for v in z]")),
    (SIGMOID, "overflow", sig("np.seterr(all='ignore')", "return 1 / (1 + np.exp(-z))")),
    (SIGMOID, "where-overflow", sig(TWO_BRANCHES)),
    (SIGMOID, "library", sig("return sigmoid(z)")),
    (SIGMOID, "library", "from logitlab import sigmoid as my_sigmoid"),
    (SIGMOID, "library", "import logitlab.model as m\n" + sig("return 1 - m.sigmoid(-z)")),
    (SIGMOID, "library", "import logitlab\nmy_sigmoid = np.vectorize(logitlab.sigmoid)"),
    (SIGMOID, "passed", sig("from logitlab import tables, LogisticRegression", STEADY)),
    (SIGMOID, "error", sig("from logitlab import sigmod", STEADY)),
    (SIGMOID, "error", "import logitlab\n" + sig("return logitlab.exp(z)")),
    (SIGMOID, "missing", "def sigmoid(z): return z"),
    (SIGMOID, "missing", ""),
    (SIGMOID, "syntax", sig("return (1 +")),
    (SIGMOID, "syntax", "def my_sigmoid(z):\nreturn z"),
    (SIGMOID, "error", sig("return 1 / (1 + exp(-z))")),
    (SIGMOID, "error", "1 / 0"),
    (SIGMOID, "input", sig("return input('z?')")),
    (SIGMOID, "exit", sig("import sys", "sys.exit(1)")),
    (SIGMOID, "flood", sig("while True: print(z[0])")),
    (SIGMOID, "flood", "while True: print('x' * 9999)"),
    (SIGMOID, "memory", sig("return [0] * __import__('sys').maxsize")),
    (SIGMOID, "endless", sig("while True: pass")),
    (SIGMOID, "placeholder", sig("p = z", "return ...")),
    (SIGMOID, "recursion", sig("return my_sigmoid(z)")),
    (NAMED_SIGMOID, "plain", sig("return (1 + np.e ** (-z)) ** -1")),
    (NAMED_SIGMOID, "branches", sig(TWO_BRANCHES.replace(">=", ">"))),
    (NAMED_SIGMOID, "mirrored", sig("return np.exp(-z) / (1 + np.exp(-z))")),
    (NAMED_SIGMOID, "overflow", sig("return np.exp(z) / (1 + np.exp(z))")),
    (NAMED_SIGMOID, "prints", sig("print('p =', 1 / (1 + np.exp(-z)))")),
    (NAMED_SIGMOID, "no-return", sig("return")),
    (GRADIENT, "passed", grad("return [np.mean((p - y) * x) for x in X.T]")),
    (GRADIENT, "negated", grad("return -(p - y) @ X / 3")),
    (GRADIENT, "summed", grad("return sum(e * x for e, x in zip(p - y, X))")),
    (GRADIENT, "error", grad("return np.dot(X, p - y) / 3")),
    (GRADIENT, "star-for-at", grad("return (p - y) * X.T / 3")),
    (GRADIENT, "negated+summed", grad("return X.T @ (y - p)")),
    (GRADIENT, "error", grad("return X.T @ (p - y)[:2, None, None] + q")),
    (GRADIENT, "library", "from logitlab import gradient\n" + grad("return gradient(w, X, y)")),
    (COST, "log-zero", cost("p = 1 / (1 + np.exp(-z))", NAIVE_COST)),
    (COST, "log-zero", "import math\n" + cost("return -math.log(abs(1 - y - 1/(1+np.exp(-z))))")),
    (COST, "epsilon", cost("p = np.clip(1 / (1 + np.exp(-z)), 1e-9, 1 - 1e-9)", NAIVE_COST)),
    (SUMMARY, "passed", summary("dict(parts=[list(x), sum(x)], value=f(x))")),
    (SUMMARY, "one-part", summary("dict(parts=[x, 0], value=f(x))")),
    (SUMMARY, "shape", summary("dict(value=f(x))")),
    (TINY, "passed", "import fractions as f\nmy_power = lambda n: f.Fraction(1, 2**n)"),
    (TINY, "shape", define("my_power(n)", "return 10 ** (5000 + n)")),
    (TINY, "rounded", define("my_power(n)", "return round(0.5**n, 20)")),
]


def misjudged():
    verdicts = [(kind, source, judge(SourceAnswer(item, source))) for item, kind, source in ANSWERS]
    return [
        f"{source}\nis {v.name}, not {kind}: {v}" for kind, source, v in verdicts if v.name != kind
    ]
