import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import SGDClassifier

from logitlab import (
    add_intercept,
    bag_of_words,
    classify,
    common_words,
    gradient,
    log_loss,
    penalised_fit,
    probabilities,
    sgd_epoch,
    soft_threshold,
    sparse_fit,
    words,
)
from logitlab.datasets import load_reviews
from tests.peers import penalised

REVIEWS = load_reviews()
TEXT, Y = REVIEWS["text"], REVIEWS["positive"]
TEST = np.arange(len(Y)) % 5 == 4
VOCABULARY = common_words(TEXT[~TEST])
X = add_intercept(bag_of_words(TEXT, VOCABULARY))


def test_the_features_are_those_of_scikit_learn():
    theirs = CountVectorizer(token_pattern="[a-z']+", min_df=3, binary=True).fit(TEXT[~TEST])
    assert list(theirs.get_feature_names_out()) == VOCABULARY
    assert len(VOCABULARY) == 803
    assert np.array_equal(theirs.transform(TEXT).toarray(), X[:, 1:])


@pytest.mark.parametrize(
    ("l1", "l2", "objective", "kept", "accuracy"),
    [
        (0, 0.001, 0.367525, 803, 0.811),
        (0.001, 0, 0.468763, 189, 0.785),
        (0.003, 0, 0.574356, 59, 0.758),
    ],
)
def test_the_reviews_give_the_reference_fits(l1, l2, objective, kept, accuracy):
    w = sparse_fit(X[~TEST], Y[~TEST], l1, l2)
    penalty = l1 * np.abs(w[1:]).sum() + l2 / 2 * w[1:] @ w[1:]
    assert log_loss(w, X[~TEST], Y[~TEST]) + penalty == pytest.approx(objective, abs=1e-6)
    assert np.count_nonzero(w[1:]) == kept
    assert np.mean(classify(probabilities(w, X[TEST])) == Y[TEST]) == pytest.approx(
        accuracy, abs=5e-4
    )


def dense(seed):
    rng = np.random.default_rng(seed)
    table = add_intercept(rng.normal(size=(80, 6)) * rng.uniform(0.3, 3, 6))
    return table, (rng.random(80) < probabilities([0.5, 1, -1, 0.3, 0, 0, 0], table)).astype(float)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("l1", "l2"), [(0.05, 0), (0.02, 0.03)])
def test_dense_features_get_the_weights_of_scikit_learn(seed, l1, l2):
    table, y = dense(seed)
    theirs = penalised(
        len(y) * (l1 + l2),
        l1_ratio=l1 / (l1 + l2),
        solver="saga",
        tol=1e-10,
        max_iter=50_000,
        random_state=0,
    ).fit(table[:, 1:], y)
    expected, w = np.r_[theirs.intercept_, theirs.coef_[0]], sparse_fit(table, y, l1, l2)
    assert w == pytest.approx(expected, abs=1e-4)
    assert np.array_equal(w == 0, expected == 0)


def test_l2_alone_agrees_with_newtons_method():
    assert sparse_fit(*dense(0), l2=0.1) == pytest.approx(penalised_fit(*dense(0), 0.1), abs=1e-5)


def test_batches_of_one_are_the_updates_of_scikit_learn():
    table, y = dense(0)
    order = np.random.default_rng(1).permutation(len(y))
    theirs = SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.1, shuffle=False
    )
    theirs.partial_fit(table[order, 1:], y[order], classes=[0, 1])
    w = sgd_epoch(np.zeros(7), table, y, order, size=1, rate=0.1)
    assert w == pytest.approx(np.r_[theirs.intercept_, theirs.coef_[0]])


def test_one_batch_of_everything_is_a_step_of_gradient_descent():
    (table, y), w = dense(0), np.ones(7)
    assert sgd_epoch(w, table, y, range(80), 500, 0.3) == pytest.approx(
        w - 0.3 * gradient(w, table, y)
    )


def test_a_curly_apostrophe_makes_the_same_word():
    assert words("Don’t BUY it!") == ["don't", "buy", "it"]


def test_soft_thresholding_stops_at_zero():
    assert list(soft_threshold([-2, -0.5, 0, 0.25, 0.5, 3], 0.5)) == [-1.5, 0, 0, 0, 0, 2.5]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bag_of_words("good food", ["good"]), "list of sentences"),
        (lambda: common_words("good food"), "list of sentences"),
        (lambda: sparse_fit(*dense(0)), "needs a penalty"),
        (lambda: sparse_fit(*dense(0), l1=-1), "l1 must be"),
        (lambda: sparse_fit(dense(0)[0][:, 1:], dense(0)[1], l1=0.1), "column of ones"),
        (lambda: sparse_fit(dense(0)[0], 0 * dense(0)[1], l1=0.1), "both classes"),
        (lambda: sgd_epoch(np.zeros(7), *dense(0), range(80), 0, 0.1), "batch size"),
        (lambda: sgd_epoch(np.zeros(7), dense(0)[0], [0, 1], range(2), 1, 0.1), "y"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
