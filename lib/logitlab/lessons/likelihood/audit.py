"""What the chapter's symbols mean and where its numbers come from. See docs/derivations.md."""

from logitlab import likelihood, log_likelihood
from logitlab.formulas.meanings import POSITIVE, PROBABILITY

MEANINGS = {
    "n": 100,
    "k": 70,
    "p": PROBABILITY,
    "L(p)": "p^k (1 - p)^{n - k}",
    r"\ell(p)": r"\ln L(p)",
    r"\hat{p}": "k / n",
}

NOISE = {
    "n": 4,
    "s": POSITIVE,
    "r_i": "y_i - z_i",
    "f(r)": r"\frac{1}{s \sqrt{2\pi}} e^{-r^2 / (2 s^2)}",
    "C": r"-n \ln(s \sqrt{2\pi})",
    r"\ell(\mathbf{w})": r"\ln \prod_i f(r_i)",
}

CELLS = {
    "three-draws": {r"P(\text{red, red, blue})": "p^2 - p^3"},
    "solve": {"p": "k / n"},
    "standard-error": {r"\text{SE}": r"1 / \sqrt{-\ell''(\hat{p})}"},
    "bell": NOISE,
    "least-squares": NOISE,
}

FINAL_FORMS = {
    "product": lambda at: likelihood(at("p"), 70, 100),
    "take-the-log": lambda at: log_likelihood(at("p"), 70, 100),
}

CHOSEN = {
    "opening": [70, 100],
    "candidates-intro": [70],
    "product": [70, 100],
    "solve": [0.7],
    "edges": [100],
}

# The numbers in the chapter's items.
COMPUTED = {"likelihood-sequences": [1 - 0.7], "likelihood-more-draws": [1000 - 100]}

CHOSEN |= {
    "likelihood-sequences": [0.7, 70, 100, 0.5],
    "likelihood-meaning": [0.7, 0.8, 70, 80],
    "likelihood-more-draws": [1000, 100, 0.7],
    "likelihood-log": [100, 10_000],
    "likelihood-search": [100],
}
