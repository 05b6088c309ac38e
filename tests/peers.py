"""scikit-learn's estimator, in the spelling that the installed version prefers."""

from sklearn.linear_model import LogisticRegression


def penalised(alpha, **options):
    """`alpha` is nλ. Version 1.10 takes it in place of C, but needs Python 3.12."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=alpha, **options)
    return LogisticRegression(C=1 / alpha if alpha else float("inf"), **options)
