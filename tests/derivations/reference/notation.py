from logitlab import gradient, probabilities

CELLS = {
    "the-θ-and-h-x-form": {
        "m": "n",
        "w_j": r"\theta_j",
        r"h_\theta(\mathbf{x})": r"\sigma(\mathbf{w}^\top \mathbf{x})",
    },
    "a-separate-intercept": {"b": "w_0", "z": r"\mathbf{w}^\top \mathbf{x}"},
    "labels-of-1-and-1": {"t_i": "2 y_i - 1"},
    "the-c-of-scikit-learn": {"C": r"\frac{1}{n \lambda}"},
}

FINAL_FORMS = {
    "the-model": lambda at: probabilities(at(r"\mathbf{w}"), at("X"))[at("i") - 1],
    "fitting": lambda at: gradient(at(r"\mathbf{w}"), at("X"), at(r"\mathbf{y}")),
}

CHOSEN = {
    "the-data": [100],
    "a-summed-loss": [200, 0.0003],
    "the-c-of-scikit-learn": [1.10],  # a version
}
