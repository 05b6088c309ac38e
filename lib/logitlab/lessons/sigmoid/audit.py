"""What the chapter's symbols mean and where its numbers come from. See docs/derivations.md."""

from logitlab import logit, sigmoid, sigmoid_slope
from logitlab.formulas.meanings import PROBABILITY
from logitlab.lessons.sigmoid.explorers import plane_cases

MEANINGS = {
    r"\text{odds}": "e^z",
    r"P(y = 1 \mid x)": r"\sigma(z)",
    r"P(y = 0 \mid x)": r"1 - \sigma(z)",
}

CELLS = {
    "log-odds": {"p": PROBABILITY},
    "weight-meaning": {r"\text{odds}(x)": r"\sigma(w_0 + w_1 x) / (1 - \sigma(w_0 + w_1 x))"},
}

FINAL_FORMS = {
    "log-odds": lambda at: logit(at("p")),
    "invert": lambda at: sigmoid(at("z")),
    "definition": lambda at: sigmoid(at("z")),
    "slope": lambda at: sigmoid_slope(at("z")),
}

COMPUTED = {"boundary-task": [len(plane_cases()[1])]}

CHOSEN = {"odds": [0.8, 0.5, 0.99]}
