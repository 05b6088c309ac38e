"""The page of questions: its form, its Chinese version, and what its answers claim."""

import doctest
import re
from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, sparse, special
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC

from logitlab import (
    add_intercept,
    gradient,
    gradient_descent,
    hessian,
    log_loss,
    logit,
    newtons_method,
    sigmoid,
    standard_errors,
)
from logitlab.book import Chapter
from logitlab.datasets import diagonal_points, load_challenger
from logitlab.publish.paths import BOOK
from tests.peers import penalised

FOLDER = BOOK / "chapters/reference"
ENGLISH, CHINESE = (
    (FOLDER / f"{stem}.md").read_text(encoding="utf-8") for stem in ("questions", "questions-zh")
)
NEXT = (FOLDER / "next.md").read_text(encoding="utf-8")
REASON = re.compile(r"&& \\text\{.*\}")
DISPLAYED = re.compile(r"\$\$.*?\$\$", re.DOTALL)
FENCED = re.compile(r"```.*?```", re.DOTALL)
LINK = re.compile(r"\]\((.*?)\)")
CELL_LINK = re.compile(r"\]\(([^)]*\.ipynb)#cell-([^)]*)\)")


def sections(page):
    return re.split(r"^(?=##+ )", page, flags=re.MULTILINE)


def questions(page):
    return [section for section in sections(page) if section.startswith("### ")]


@pytest.mark.parametrize(
    ("page", "summary"), [(ENGLISH, "Answer"), (CHINESE, "答案")], ids=["en", "zh"]
)
def test_every_question_has_one_answer_with_a_link_to_a_chapter(page, summary):
    opening = f'<details class="ll-model-answer" open><summary>{summary}</summary>'
    assert len(questions(page)) >= 30
    for question in questions(page):
        heading, first, *answer, last = question.strip().split("\n\n")
        assert (first, last) == (opening, "</details>"), heading
        assert len(answer) >= 2, heading
        assert CELL_LINK.search(answer[-1]), heading
    assert page.count("<details") == page.count("</details>") == len(questions(page))


def test_every_answer_is_short_enough_to_say():
    for question in questions(ENGLISH):
        spoken = FENCED.sub("", DISPLAYED.sub("", question)).strip().split("\n\n")[2:-2]
        assert len(" ".join(spoken).split()) <= 170, question.splitlines()[0]


@cache
def cell_ids(file):
    return {block.id for block in Chapter.read(FOLDER / file).blocks}


@pytest.mark.parametrize("link", sorted(set(CELL_LINK.findall(ENGLISH + NEXT))), ids="#".join)
def test_a_link_leads_to_a_cell(link):
    file, cell = link
    assert cell in cell_ids(file)


def test_each_page_opens_with_a_link_to_the_other_and_the_button():
    english, chinese = sections(ENGLISH)[0], sections(CHINESE)[0]
    assert "](questions-zh.md)" in english
    assert "](questions.md)" in chinese
    assert "\n<!-- generated: cover_answers -->\n" in english
    assert "\n<!-- generated: cover_answers zh -->\n" in chinese


def test_the_headings_have_the_words_that_readers_search_for():
    headings = " ".join(q.splitlines()[0] for q in questions(ENGLISH) + questions(CHINESE))
    words = ["lasso", "SGD", "SVM", "multicollinearity", "最大熵"]
    assert [word for word in words if word not in headings] == []


def shared_parts(section):
    """What a section must have in common with its translation."""
    words = LINK.sub("]", FENCED.sub("", DISPLAYED.sub("", section)))
    return {
        "level": section.split()[0],
        "formulas": [REASON.sub("", tex) for tex in DISPLAYED.findall(section)],
        "symbols": set(re.findall(r"\$([^$]+)\$", words)),
        # English says "class 1" where Chinese says "the positive class", so 0 and 1 may differ.
        "numbers": set(re.findall(r"−?\d+(?:[.,]\d+)?%?", words)) - {"0", "1"},
        "code": FENCED.findall(section),
        "links": [link for link in LINK.findall(section) if not link.startswith("questions")],
    }


def test_the_chinese_has_the_same_formulas_numbers_code_and_links():
    for chinese, english in zip(sections(CHINESE), sections(ENGLISH), strict=True):
        assert shared_parts(chinese) == shared_parts(english), english.splitlines()[0]


def test_the_code_prints_what_is_shown():
    examples = doctest.DocTestParser().get_doctest(re.sub("```.*", "", ENGLISH), {}, "", "", 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted
    assert not failed


def sample(n=400, weights=(-0.5, 1, -1), correlation=0.0, seed=0):
    """Two Gaussian features, and labels drawn from the model itself."""
    rng = np.random.default_rng(seed)
    features = rng.multivariate_normal([0, 0], [[1, correlation], [correlation, 1]], n)
    return features, (rng.random(n) < sigmoid(add_intercept(features) @ weights)).astype(float)


FEATURES, Y = sample()
X = add_intercept(FEATURES)
BEST = newtons_method(X, Y).weights


def fitted(features, y, C=np.inf, **settings):
    return penalised(1 / C, tol=1e-10, max_iter=10_000, **settings).fit(features, y)


def lasso(features, y, C):
    return fitted(features, y, C, l1_ratio=1, solver="saga", random_state=0)


def weights_of(model):
    return np.r_[model.intercept_, model.coef_[0]]


def test_probit_regression_predicts_much_the_same():
    probit = sm.Probit(Y, X).fit(disp=False).predict(X)
    assert probit == pytest.approx(sigmoid(X @ BEST), abs=0.02)


def test_the_probabilities_of_maximum_entropy_are_those_of_maximum_likelihood():
    rows, y = X[:30], Y[:30]
    found = optimize.minimize(
        lambda p: -np.sum(special.entr(p) + special.entr(1 - p)),
        np.full(len(y), 0.5),
        jac=special.logit,
        method="SLSQP",
        bounds=[(1e-9, 1 - 1e-9)] * len(y),
        constraints={"type": "eq", "fun": lambda p: rows.T @ (p - y)},
        tol=1e-12,
    )
    assert found.x == pytest.approx(
        fitted(rows[:, 1:], y).predict_proba(rows[:, 1:])[:, 1], abs=1e-4
    )


def test_platt_scaling_repairs_a_model_that_is_penalised_too_strongly():
    timid = fitted(FEATURES, Y, C=0.001)
    held_out, y = sample(5000, seed=1)
    scores = timid.decision_function(held_out)[:, None]
    truth = sigmoid(add_intercept(held_out) @ [-0.5, 1, -1])
    assert np.abs(timid.predict_proba(held_out)[:, 1] - truth).mean() > 0.15
    assert np.abs(fitted(scores, y).predict_proba(scores)[:, 1] - truth).mean() < 0.04


def test_the_mean_probability_is_the_fraction_of_ones():
    assert sigmoid(X @ BEST).mean() == pytest.approx(Y.mean())
    assert newtons_method(X[:, :1], Y).weights == pytest.approx([logit(Y.mean())])


def test_units_slow_gradient_descent_and_not_newtons_method():
    stretched = X * [1, 10, 1]
    assert newtons_method(stretched, Y).steps == newtons_method(X, Y).steps < 10
    # Each run has the largest learning rate that the loss's curvature makes safe.
    rates = [1 / np.linalg.eigvalsh(hessian(np.zeros(3), rows)).max() for rows in (X, stretched)]
    even = gradient_descent(X, Y, rates[0])
    assert even.converged
    assert not gradient_descent(stretched, Y, rates[1], max_steps=10 * even.steps).converged


def test_units_change_the_predictions_only_under_a_penalty():
    stretched = FEATURES * [10, 1]
    assert weights_of(fitted(stretched, Y)) == pytest.approx(BEST / [1, 10, 1], abs=1e-5)
    before, after = (fitted(f, Y, C=1).predict_proba(f) for f in (FEATURES, stretched))
    assert np.abs(before - after).max() > 0.003


def test_scikit_learn_defaults_to_lbfgs_and_an_l2_penalty():
    default = LogisticRegression().fit(FEATURES, Y)
    w = weights_of(default)
    assert np.array_equal(w, weights_of(LogisticRegression(solver="lbfgs").fit(FEATURES, Y)))
    assert gradient(w, X, Y) + np.r_[0, w[1:]] / len(Y) == pytest.approx(0, abs=1e-3)


def test_sgd_settles_only_if_the_learning_rate_falls():
    def distance(schedule):
        model = SGDClassifier("log_loss", penalty=None, max_iter=200, tol=None, random_state=0)
        model.set_params(learning_rate=schedule, eta0=0.3).fit(FEATURES, Y)
        return np.abs(weights_of(model) - BEST).max()

    assert distance("invscaling") < 0.02 < 0.1 < distance("constant")


def test_an_update_changes_only_the_weights_of_the_words_present():
    sentence = sparse.csr_matrix(np.arange(1000) % 50 == 0, dtype=float)
    model = SGDClassifier("log_loss").partial_fit(sentence, [1], classes=[0, 1])
    assert np.count_nonzero(model.coef_) == sentence.nnz == 20


def test_machines_that_share_the_rows_find_the_same_gradient():
    w, shares = np.ones(3), np.array_split(np.arange(len(Y)), 7)
    sums = [X[rows].T @ (sigmoid(X[rows] @ w) - Y[rows]) for rows in shares]
    assert sum(sums) / len(Y) == pytest.approx(gradient(w, X, Y))


def test_on_separable_data_doubling_lowers_the_loss_until_there_is_a_penalty():
    features, y = diagonal_points(seed=0)
    losses = [log_loss(2**k * np.array([-1, 1, 1]), add_intercept(features), y) for k in range(8)]
    assert np.all(np.diff(losses) < 0)
    for model in (fitted(features, y, C=1), lasso(features, y, C=0.1)):
        assert np.abs(weights_of(model)).max() < 5


def test_l1_zeroes_the_weights_whose_derivative_is_below_lambda_and_l2_zeroes_none():
    features = np.c_[FEATURES, np.random.default_rng(1).normal(size=(len(Y), 8))]
    strength = 0.03
    w = weights_of(lasso(features, Y, C=1 / (len(Y) * strength)))
    sizes, is_zero = np.abs(gradient(w, add_intercept(features), Y))[1:], w[1:] == 0
    assert is_zero.any()
    assert np.all(sizes[is_zero] < strength)
    assert sizes[~is_zero] == pytest.approx(strength, abs=1e-6)
    assert np.all(fitted(features, Y, C=1 / (len(Y) * strength)).coef_ != 0)


@pytest.mark.parametrize("u", [0.3, 0.9])
def test_the_penalised_minima_of_one_weight(u):
    w, strength = np.linspace(-1, 1, 2001), 0.5
    loss = (w - u) ** 2 / 2
    assert w[np.argmin(loss + strength * w**2 / 2)] == pytest.approx(u / (1 + strength))
    assert w[np.argmin(loss + strength * np.abs(w))] == pytest.approx(max(u - strength, 0))


def test_correlation_adds_variance_but_no_bias_and_spares_the_predictions():
    truth = np.array([0, 0.3, 0.3])
    spread, error = {}, {}
    for correlation in (0, 0.99):
        samples = [sample(1000, truth, correlation, seed) for seed in range(150)]
        fits = np.array([newtons_method(add_intercept(f), y).weights for f, y in samples])
        spread[correlation] = fits.std(axis=0)
        assert np.all(np.abs(fits.mean(axis=0) - truth) < 3 * fits.std(axis=0) / len(fits) ** 0.5)
        new = add_intercept(sample(1000, truth, correlation, seed=150)[0])
        error[correlation] = np.abs(sigmoid(fits @ new.T) - sigmoid(new @ truth)).mean()
    assert spread[0.99][1:] / spread[0][1:] == pytest.approx(7, abs=1.2)
    assert fits[:, 1].min() < 0 < fits[:, 1].max()
    assert error[0.99] == pytest.approx(error[0], rel=0.2)


def test_a_feature_takes_over_the_effect_of_a_correlated_one_that_is_dropped():
    features, y = sample(20_000, (0, 0.3, 0.3), correlation=0.99)
    assert fitted(features[:, :1], y).coef_[0] == pytest.approx([0.6], abs=0.05)


def test_a_duplicate_shares_the_weight_and_changes_the_fit_only_under_l2():
    twice = FEATURES[:, [0, 1, 1]]
    halved = np.r_[BEST[:2], BEST[2] / 2, BEST[2] / 2]
    assert gradient_descent(add_intercept(twice), Y).weights == pytest.approx(halved, abs=1e-5)
    with pytest.raises(ValueError, match="flat in some direction"):
        standard_errors(halved, add_intercept(twice))
    _, first, second = fitted(twice, Y, C=0.05).coef_[0]
    assert first == pytest.approx(second)
    assert (first + second) / fitted(FEATURES, Y, C=0.05).coef_[0, 1] > 1.05
    once = lasso(FEATURES, Y, C=0.05).predict_proba(FEATURES)
    assert lasso(twice, Y, C=0.05).predict_proba(twice) == pytest.approx(once, abs=1e-6)


def test_xor_needs_a_cross():
    corners, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [0, 1, 1, 0]
    assert fitted(corners, y).predict_proba(corners) == pytest.approx(0.5)
    assert list(np.c_[add_intercept(corners), corners.prod(axis=1)] @ [-1, 2, 2, -4]) == [
        2 * label - 1 for label in y
    ]


def test_bins_fit_a_risk_that_is_high_at_both_ends():
    age = np.linspace(20, 80, 300)
    y = np.abs(age - 50) > 20
    bins = np.eye(6)[np.digitize(age, [30, 40, 50, 60, 70])]
    assert fitted(age[:, None], y).score(age[:, None], y) == pytest.approx(1 - y.mean())
    assert fitted(bins, y, C=1).score(bins, y) == 1


def test_f1_ignores_true_negatives():
    for true_negatives in (0, 1000):
        counts = [30, 10, 20, true_negatives]
        y, predicted = np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)
        assert f1_score(y, predicted) == pytest.approx(2 * 30 / (2 * 30 + 10 + 20))


def test_the_auc_counts_pairs_and_ignores_calibration_and_class_sizes():
    z = np.round(X @ BEST, 1)
    pairs = np.mean((1 + np.sign(z[Y == 1, None] - z[Y == 0])) / 2)
    assert roc_auc_score(Y, z) == pytest.approx(pairs)
    assert roc_auc_score(Y, sigmoid(z / 5 + 2)) == pytest.approx(pairs)
    assert roc_auc_score(Y, z, sample_weight=np.where(Y, 1, 100)) == pytest.approx(pairs)


def test_rebalancing_adds_a_constant_to_the_score_and_spoils_the_calibration():
    features, y = sample(50_000, (-4, 1, -1))
    r = 20
    kept = (y == 1) | (np.arange(len(y)) % r == 0)
    plain = fitted(features, y)
    for model in (fitted(features, y, class_weight={0: 1, 1: r}), fitted(features[kept], y[kept])):
        assert weights_of(model) - weights_of(plain) == pytest.approx([np.log(r), 0, 0], abs=0.1)
        assert model.predict_proba(features)[:, 1].mean() > 5 * y.mean()


def test_the_aic_and_the_bic_are_those_of_statsmodels():
    flights = load_challenger()
    table, y = add_intercept(flights["temperature_f"]), flights["any_distress"]
    for width in (1, 2):
        theirs = sm.Logit(y, table[:, :width]).fit(disp=False)
        assert f"$\\ell = {theirs.llf:.2f}$ and an AIC of {theirs.aic:.1f}" in ENGLISH
        assert theirs.bic == pytest.approx(-2 * theirs.llf + width * np.log(len(y)))


def test_one_vs_rest_does_not_sum_to_one_and_fits_a_middle_class_badly():
    y = np.repeat([0, 1, 2], 100)
    x = np.random.default_rng(0).normal(4 * y)[:, None]
    binary = OneVsRestClassifier(LogisticRegression()).fit(x, y).estimators_
    p = np.column_stack([model.predict_proba(x)[:, 1] for model in binary])
    assert p.sum(axis=1).min() < 0.5 < 1.2 < p.sum(axis=1).max()
    assert p[y == 1, 1].mean() < 0.4
    assert LogisticRegression().fit(x, y).predict_proba(x)[y == 1, 1].mean() > 0.85


def test_only_the_svm_ignores_the_examples_beyond_the_margin():
    svm = SVC(kernel="linear", tol=1e-8).fit(FEATURES, Y)
    near = (2 * Y - 1) * svm.decision_function(FEATURES) <= 1 + 1e-4
    again = SVC(kernel="linear", tol=1e-8).fit(FEATURES[near], Y[near])
    assert weights_of(again) == pytest.approx(weights_of(svm), abs=1e-4)
    assert np.abs(weights_of(fitted(FEATURES[near], Y[near])) - BEST).max() > 0.3
    assert svm.score(FEATURES, Y) == pytest.approx(fitted(FEATURES, Y).score(FEATURES, Y), abs=0.02)


@pytest.mark.parametrize("model", [SVC(kernel="linear"), LogisticRegression()], ids=["svm", "ours"])
def test_one_distant_wrong_label_moves_the_boundary(model):
    features, y = FEATURES[:100], Y[:100]
    before = model.fit(features, y).coef_[0, 0]
    after = model.fit(np.r_[features, [[100, 0]]], np.r_[y, 0]).coef_[0, 0]
    assert abs(after) < before / 10


def perceptron(rows, y, epochs=100):
    """The weights from the page's update rule, and the number of mistakes in the last epoch."""
    w = np.zeros(rows.shape[1])
    for _ in range(epochs):
        mistakes = 0
        for row, label in zip(rows, y, strict=True):
            error = (row @ w > 0) - label
            w, mistakes = w - error * row, mistakes + abs(error)
    return w, mistakes


def test_the_perceptron_stops_only_on_separable_data_and_depends_on_the_order():
    features, y = diagonal_points(seed=0, n=40)
    rows = add_intercept(features)
    (forward, mistakes), (backward, others) = (perceptron(rows[::s], y[::s]) for s in (1, -1))
    assert mistakes == others == 0
    assert forward / forward[1] != pytest.approx(backward / backward[1], abs=0.01)
    assert perceptron(X[:40], Y[:40])[1] > 0


def test_naive_bayes_has_a_linear_score_and_counts_a_duplicate_twice():
    word, y = np.array([[1, 1, 1, 0, 1, 0, 0, 0]]).T, np.repeat([1, 0], 4)
    for copies, expected in [(1, 0.75), (2, 0.9)]:
        columns = np.tile(word, copies)
        bayes = BernoulliNB(alpha=1e-10).fit(columns, y)
        assert bayes.predict_proba(columns)[0, 1] == pytest.approx(expected)
        assert fitted(columns, y).predict_proba(columns)[0, 1] == pytest.approx(0.75)
    binary = (FEATURES > 0).astype(float)
    scores = logit(BernoulliNB().fit(binary, Y).predict_proba(binary)[:, 1])
    design = add_intercept(binary)
    assert design @ np.linalg.lstsq(design, scores, rcond=None)[0] == pytest.approx(scores)


def test_lda_has_the_weights_shown_and_varies_less_when_its_assumptions_hold():
    y, q = np.repeat([0, 1], [120, 80]), 0.4
    samples = np.random.default_rng(0).normal(2 * y, size=(100, len(y)))
    theirs, ours = [], []
    for x in samples:
        low, high = means = np.array([x[y == 0].mean(), x[y == 1].mean()])
        variance = np.mean((x - means[y]) ** 2)
        shown = [logit(q) + (low**2 - high**2) / (2 * variance), (high - low) / variance]
        theirs.append(weights_of(LinearDiscriminantAnalysis(solver="lsqr").fit(x[:, None], y)))
        ours.append(newtons_method(add_intercept(x), y).weights)
        assert theirs[-1] == pytest.approx(shown)
    assert np.all(np.std(theirs, axis=0) < np.std(ours, axis=0))
