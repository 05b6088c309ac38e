"""What R and Stata would fit is fitted, with the terms, units and checks that were asked for."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn import metrics

from logitlab import LogisticRegression, SeparationError
from logitlab.tables import TableError, analyse, prepare, read_table
from tests.tables import made_up
from tests.tables.made_up import outcomes, people, repeated, text_of

PEOPLE = people(600)
GARDENS = {
    "none,no garden,no garden": (6, 2),
    "back,no,no": (6, 2),
    "back,no,yes": (5, 3),
    "back,yes,yes": (2, 6),
    "front,no,no": (4, 4),
    "front,no,yes": (4, 4),
    "front,yes,no": (3, 5),
}


def design_of(header, counts, **options):
    rows = {f"{row},{y}": n for row, pair in counts.items() for y, n in enumerate(pair)}
    return prepare(read_table(repeated(f"{header},y", rows).encode()), "y", **options)


def analysed(frame, *columns, costs=(), per=None, **options):
    design = prepare(read_table(text_of(frame).encode()), "y", columns or None, **options)
    return analyse(design, costs=costs, per=per)


def test_a_level_that_columns_share_is_dropped_and_named():
    design = design_of("garden,shed,pond", GARDENS)
    analysis = analyse(design)
    found = dict(zip(analysis.summary.names, analysis.summary.coefficients, strict=True))
    assert_allclose([found["intercept"], found["shed=yes"]], [-0.9228, 1.1810], atol=5e-5)
    assert analysis.summary.log_likelihood == pytest.approx(-35.5268, abs=5e-5)
    assert '"shed=no garden" as redundant' in analysis.notes[2] and '"garden"' in analysis.notes[2]
    with pytest.raises(ValueError, match="linearly dependent"):
        LogisticRegression().fit(design.X, design.y)
    by_hand = design_of("garden,shed,pond", GARDENS, drop=["shed=no garden", "pond=no garden"])
    assert by_hand.X.columns == list(analysis.summary.names[1:])
    impossible = analysis.predict(b"garden,shed,pond\nnone,yes,no\n")
    assert np.isnan(impossible.probabilities).all() and "such a mix" in impossible.row_notes[0]


@pytest.mark.parametrize("code", ["size_code", "rank"])
def test_a_column_that_is_there_twice_is_dropped_whole(code):
    sizes = {f"size {chr(97 + k)},{k + 1}": (3, 2 + k % 3) for k in range(14)}
    analysis = analyse(design_of(f"size,{code}", sizes))
    assert analysis.summary.log_likelihood == pytest.approx(-56.7411, abs=5e-5)
    assert (
        analysis.notes[2] == f'Dropped "{code}" as redundant: the same is already told by "size".'
    )


@pytest.mark.parametrize("rare", ["ferry", "barge"])
def test_a_level_that_predicts_perfectly_is_set_aside_even_if_it_was_the_reference(rare):
    design = design_of("travel", {"bus": (8, 4), "car": (4, 8), rare: (1, 0)})
    analysis = analyse(design)
    assert_allclose(analysis.summary.coefficients, [-0.6931, 1.3863], atol=5e-5)
    assert analysis.notes[2].startswith(f'Set aside 1 row where "travel" is "{rare}"')
    assert '"travel" became 1 indicator, compared with "bus".' in analysis.notes
    assert len(analyse(design, l2=0.01).summary.names) == 3
    with pytest.raises(SeparationError):
        LogisticRegression().fit(design.X, design.y)


def test_a_rare_indicator_and_a_rare_level_among_three_classes_are_set_aside():
    flagged = PEOPLE.assign(flag=(PEOPLE.index < 9) & (PEOPLE.y == 1)).astype({"flag": int})
    assert analysed(flagged).summary.cases == 600 - flagged.flag.sum()
    three = design_of("g", {"a": (20, 30, 10), "b": (10, 20, 30), "c": (2, 1, 0)})
    assert 'Set aside 3 rows where "g" is "c": there "y" is never "2"' in analyse(three).notes[2]


@pytest.mark.parametrize(
    ("make", "saved", "unused"),
    [
        (made_up.churn, text_of, ["customerID"]),
        (made_up.census, lambda frame: text_of(frame).replace(",", ", "), []),
        (made_up.bank, lambda frame: text_of(frame, sep=";", quoting=2), []),
    ],
)
@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_the_tables_of_every_course_fit_as_they_come(make, saved, unused):
    frame = make()
    target = frame.columns[-1]
    analysis = analyse(prepare(read_table(saved(frame).encode()), target))
    assert analysis.held_out.scores()[2].model > 0.6

    rows = frame.drop(columns=unused)[~frame.isin(["?", " "]).any(axis=1)]
    rows = rows.astype({"TotalCharges": float} if unused else {})
    for name in rows.select_dtypes(exclude="number").columns[:-1]:
        rows = rows[rows.groupby(name)[target].transform("nunique") > 1]
    X = pd.get_dummies(rows.drop(columns=target), dtype=float)
    y = rows[target] == rows[target].max()
    theirs = sm.GLM(y, X / X.std(), sm.families.Binomial()).fit()
    assert analysis.summary.cases == len(rows)
    assert len(analysis.summary.names) == np.linalg.matrix_rank(X / X.std())
    assert analysis.summary.log_likelihood == pytest.approx(theirs.llf)
    scored = analysis.predict(saved(frame).encode())
    assert_allclose(scored.probabilities[rows.index, 1], theirs.fittedvalues, atol=1e-7)


def test_logs_squares_and_references_with_their_odds_ratios_match_statsmodels():
    ours = analysed(PEOPLE, log=["income"], square=["age"], reference={"region": "WEST"})
    formula = "y ~ C(region, Treatment('west')) + age + I(age**2) + np.log(income)"
    theirs = smf.logit(formula, PEOPLE).fit(disp=0)
    assert ours.summary.names[1:] == ("age", "age^2", "log(income)", "region=east", "region=north")
    assert_allclose(ours.summary.coefficients, theirs.params.iloc[[0, 3, 4, 5, 1, 2]])
    younger, _, income, east, _ = ours.odds_ratios
    age = int(PEOPLE.age.quantile(0.25, "lower"))
    assert [younger.step, income.step] == [f"from {age} to {age + 10}", "doubling"]
    moves = [[0, 0, 0, 10, (age + 10) ** 2 - age**2, 0], np.eye(6)[5] * np.log(2), np.eye(6)[1]]
    intervals = np.exp(theirs.t_test(np.array(moves)).conf_int())
    assert_allclose([found.interval for found in (younger, income, east)], intervals, rtol=1e-6)


def test_an_odds_ratio_is_for_a_step_that_means_something():
    slope = analysed(PEOPLE, "income").summary.coefficients[1]
    for per, step in [(None, 10_000), ({"income": 2500}, 2500)]:
        (found,) = analysed(PEOPLE, "income", per=per).odds_ratios
        assert (found.step, found.ratio) == (f"per {step:,}", pytest.approx(np.exp(slope * step)))


@pytest.mark.parametrize(
    ("column", "effect", "cure"),
    [
        ("age", lambda x: ((x - 49) / 15) ** 2 - 1, "square"),
        ("wealth", lambda x: 1.2 * np.log(x / 1000), "log"),
        ("age", lambda x: (x - 50) / 15, None),
    ],
)
def test_a_bend_is_seen_and_its_cure_straightens_it(column, effect, cure):
    rng = np.random.default_rng(5)
    frame = PEOPLE.assign(wealth=rng.lognormal(7, 1.5, 600).round(2))
    frame["y"] = outcomes(rng, effect(frame[column]))
    (profile,) = analysed(frame, column).profiles
    assert (profile.nonlinearity and profile.nonlinearity[0]) == cure
    assert profile.counts @ profile.observed == pytest.approx(frame.y.sum())
    if cure:
        (cured,) = analysed(frame, column, **{cure: [column]}).profiles
        misses = [np.abs(each.observed - each.fitted).max() for each in (cured, profile)]
        assert cured.nonlinearity is None and misses[0] < misses[1]


def test_costs_set_the_threshold_and_are_scored():
    analysis = analysed(PEOPLE, costs=(1, 4))
    called, y = analysis.held_out.P[:, 1] >= 0.2, PEOPLE.y == 1
    cost = analysis.held_out.scores(analysis.threshold, (1, 4))[-1]
    assert analysis.threshold == 0.2
    assert cost.model == pytest.approx(np.mean(called & ~y) + 4 * np.mean(~called & y))
    assert cost.baseline == pytest.approx(min(np.mean(~y), 4 * np.mean(y)))


def test_weighted_scores_match_scikit_learn():
    evaluation = analysed(people(times=[1, 7, 0, 2.5]), weights="times").held_out
    _, loss, area = evaluation.scores()
    truth, weights = (evaluation.y, evaluation.P[:, 1]), {"sample_weight": evaluation.weights}
    assert loss.model == pytest.approx(metrics.log_loss(*truth, **weights))
    assert area.model == pytest.approx(metrics.roc_auc_score(*truth, **weights))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"log": ["region"]}, "holds categories"),
        ({"log": ["change"]}, "has -2 on line 2, which has no log"),
        ({"weights": "change"}, "can't be negative"),
        ({"weights": "region"}, "must be numbers"),
        ({"reference": {"region": "south"}}, 'never "south".*"east"'),
        ({"costs": (0, 1)}, "above 0"),
        ({"per": {"region": 2}}, "has no unit"),
    ],
)
def test_a_choice_that_makes_no_sense_is_told_why(options, message):
    with pytest.raises(TableError, match=message):
        analysed(people(change=[-2, 0, 3]), **options)
