"""Chapter 11: words as features, stochastic gradient descent, and the L1 penalty."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from logitlab.checks import Array, as_finite, as_labels, as_penalised_data, check_penalty
from logitlab.descent import gradient
from logitlab.model import sigmoid


def words(sentence: str) -> list[str]:
    """The sentence's words, in lower case and without punctuation."""
    # Phones and word processors type a curly apostrophe.
    return re.findall("[a-z']+", sentence.lower().replace("’", "'"))


def _check_sentences(sentences: Iterable[str]) -> None:
    if isinstance(sentences, str):
        raise ValueError("Give a list of sentences. For one sentence, write [sentence].")


def common_words(sentences: Iterable[str], least: int = 3) -> list[str]:
    """A vocabulary: the words that are in at least so many sentences, in alphabetical order."""
    _check_sentences(sentences)
    counts = Counter(word for sentence in sentences for word in set(words(sentence)))
    return sorted(word for word, count in counts.items() if count >= least)


def bag_of_words(sentences: Sequence[str], vocabulary: Sequence[str]) -> Array:
    """One row per sentence and one column per word: 1 if the sentence has that word."""
    _check_sentences(sentences)
    column_of = {word: j for j, word in enumerate(vocabulary)}
    features = np.zeros((len(sentences), len(vocabulary)))
    for i, sentence in enumerate(sentences):
        features[i, [column_of[word] for word in words(sentence) if word in column_of]] = 1
    return features


def sgd_epoch(
    w: ArrayLike, X: ArrayLike, y: ArrayLike, order: ArrayLike, size: int, rate: float
) -> Array:
    """The weights after one pass through `order`, with an update for each batch."""
    w, X, order = as_finite(w, "w"), np.asarray(X), np.asarray(order)
    y = as_labels(y, len(X))
    if not (size >= 1 and 0 < rate < np.inf):
        raise ValueError("The batch size and the learning rate must be positive.")
    for first in range(0, len(order), size):
        batch = order[first : first + size]
        w = w - rate * gradient(w, X[batch], y[batch])
    return w


def soft_threshold(u: ArrayLike, amount: ArrayLike) -> Array:
    """Moves each number towards 0 by `amount`, and stops at 0."""
    u, amount = np.asarray(u, dtype=float), np.asarray(amount, dtype=float)
    return np.asarray(np.sign(u) * np.maximum(np.abs(u) - amount, 0))


def sparse_fit(X: ArrayLike, y: ArrayLike, l1: float = 0.0, l2: float = 0.0) -> Array:
    """The weights that minimise J + l1 Σ|w| + (l2/2) Σw². The intercept is not penalised.

    It is proximal gradient descent with momentum, and reads only the entries of X that are not 0.
    """
    X, y = as_penalised_data(X, y)
    check_penalty(l1, "l1")
    check_penalty(l2)
    if l1 + l2 == 0:
        raise ValueError("This needs a penalty, or weights may grow for ever. Give l1 or l2.")
    (n, width), (rows, columns) = X.shape, X.nonzero()
    entries, is_penalised = X[rows, columns], np.arange(width) > 0
    # Each weight's learning rate is safe for the most that the loss can curve along it.
    row_sizes = np.bincount(rows, np.abs(entries))[rows]
    rate = 4 * n / (np.bincount(columns, np.abs(entries) * row_sizes, width) + 1e-9)
    w = ahead = np.zeros(width)
    run = 0
    for _ in range(20_000):
        errors = sigmoid(np.bincount(rows, entries * ahead[columns])) - y
        u = ahead - rate * np.bincount(columns, entries * errors[rows], width) / n
        new = soft_threshold(u, rate * l1 * is_penalised) / (1 + rate * l2 * is_penalised)
        downhill = (new - ahead) / rate
        if np.abs(downhill).max() < 1e-7:
            return np.asarray(new)
        run = run + 1 if downhill @ (new - w) > 0 else 0  # momentum is dropped if it leads uphill
        w, ahead = new, new + run / (run + 3) * (new - w)
    raise ValueError("The fit would not settle. Standardise the features, or raise the penalty.")
