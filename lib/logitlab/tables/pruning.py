"""What has no estimate, and is put aside so that the rest can be fitted.

That is a level whose rows leave nothing to predict, as in Stata, and a term that others add up
to, as in R.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.checks import Array
from logitlab.estimator.validation import row_blocks
from logitlab.tables.column import level_name
from logitlab.tables.messages import counted, listing, quote
from logitlab.tables.terms import Feature, Sample, Term, Values

SUSPECT = 1e-9  # the share of a term's variance that earlier terms leave, if it is worth a look
EXACT = 1e-7  # and then the largest miss of their best mix, in standard deviations
RARE = 0.05  # the share of rows that may be set aside for a level that only lacks a class


@dataclass(frozen=True)
class SureLevel:
    """A level, or one of a number's two values, in whose rows some class never occurs."""

    feature: Feature
    value: float
    rows: int
    classes: list[int]

    @property
    def text(self) -> str:
        levels = self.feature.levels
        return levels[int(self.value)] if levels else level_name(self.value)

    def describe(self, target: str, classes: Sequence[str]) -> str:
        absent = [quote(name) for k, name in enumerate(classes) if k not in self.classes]
        always = f"always {quote(classes[self.classes[0]])}"
        return (
            f"Set aside {counted(self.rows, 'row')} where {quote(self.feature.name)} is "
            f"{quote(self.text)}: there {quote(target)} is "
            f"{always if len(self.classes) == 1 else 'never ' + ' or '.join(absent)}. "
            "A level that predicts perfectly has no estimate."
        )


@dataclass(frozen=True)
class Tie:
    """In every fitted row, `term` is `constant` plus a mix of other terms."""

    term: Term
    constant: float
    mix: list[tuple[Term, float]]
    tolerance: float

    def is_broken(self, values: dict[str, Values]) -> Values:
        miss = self.term.of(values[self.term.feature.name]) - self.constant
        for term, weight in self.mix:
            miss = miss - weight * term.of(values[term.feature.name])
        return np.asarray(np.abs(miss) > self.tolerance)


def without_sure_levels(
    features: Sequence[Feature], sample: Sample
) -> tuple[Sample, list[SureLevel]]:
    """The other rows, and the levels. If they would leave nothing to fit, none is set aside."""
    classes = int(sample.y.max()) + 1
    rest, sure, found = sample, [], True
    while found:  # Setting one level aside can leave another with only one class.
        found = False
        for feature in (f for f in features if f.levels or f.pair):
            values = rest.values[feature.name]
            codes = (values if feature.levels else values == feature.pair[1]).astype(np.intp)
            table = np.bincount(codes * classes + rest.y, minlength=(codes.max() + 1) * classes)
            table = table.reshape(-1, classes)
            rows, kinds = table.sum(axis=1), np.count_nonzero(table, axis=1)
            is_sure = (kinds == 1) | (
                (kinds > 0) & (kinds < classes) & (rows <= RARE * len(sample))
            )
            if feature.merged:
                is_sure[[k for k in feature.merged if k < len(is_sure)]] = False
            if not is_sure.any():
                continue
            if not table[~is_sure].sum(axis=0).all():
                return sample, []
            for k in np.flatnonzero(is_sure).tolist():
                value = k if feature.levels else feature.pair[k]
                sure.append(SureLevel(feature, value, rows[k], np.flatnonzero(table[k]).tolist()))
            rest, found = rest[np.flatnonzero(~is_sure[codes])], True
    if sure and all(column.min() == column.max() for column in rest.values.values()):
        return sample, []
    return rest, sure


def find_ties(terms: Sequence[Term], X: Array) -> list[Tie]:
    """The terms that earlier ones add up to. Indicators go first, so a code number yields."""
    mean, reach = X.mean(axis=0), np.ptp(X, axis=0)
    blocks = ((X[rows] - mean) / reach for rows in row_blocks(*X.shape))
    gram = np.zeros((len(terms), len(terms)))
    for block in blocks:
        gram += block.T @ block
    spread = np.sqrt(np.diagonal(gram) / len(X)) * reach
    gram = gram * np.outer(reach / spread, reach / spread) / len(X)
    kept: list[int] = []
    left, ties = gram.copy(), []
    for j in sorted(range(len(terms)), key=lambda j: terms[j].level is None):
        if left[j, j] < SUSPECT:
            shares = np.linalg.solve(gram[np.ix_(kept, kept)], gram[kept, j])
            parts = [(k, s) for k, s in zip(kept, shares, strict=True) if abs(s) > EXACT]
            mix = [(k, share * spread[j] / spread[k]) for k, share in parts]
            miss = X[:, j] - mean[j] - sum(weight * (X[:, k] - mean[k]) for k, weight in mix)
            if np.abs(miss).max() <= EXACT * spread[j]:
                constant = mean[j] - sum(weight * mean[k] for k, weight in mix)
                named = [(terms[k], weight) for k, weight in mix]
                ties.append(Tie(terms[j], constant, named, 1e3 * EXACT * spread[j]))
                continue
        kept.append(j)
        left -= np.outer(left[j], left[j]) / max(left[j, j], np.finfo(float).eps)
    return ties


def describe_ties(ties: Sequence[Tie], kept: Sequence[Term]) -> list[str]:
    """One sentence for each column of the table that lost terms."""
    notes = []
    for name in dict.fromkeys(tie.term.feature.name for tie in ties):
        own = [tie for tie in ties if tie.term.feature.name == name]
        sources = dict.fromkeys(term.feature.name for tie in own for term, _ in tie.mix)
        others = listing([quote(other) for other in sources if other != name] or [quote(name)])
        is_whole = all(term.feature.name != name for term in kept)
        dropped = quote(name) if is_whole else listing([quote(t.term.name) for t in own], len(own))
        notes.append(f"Dropped {dropped} as redundant: the same is already told by {others}.")
    return notes
