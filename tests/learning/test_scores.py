import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as reference
from toy_wells import quick, toy_field

from lithoapp.learning import metrics
from lithoapp.learning.comparison import Comparison
from lithoapp.learning.result import Result
from lithoapp.learning.study import evaluate
from lithoapp.learning.verdict import difference, sentence


@pytest.mark.parametrize("seed", range(3))
def test_scores_are_scikit_learns_with_blanks_counted_wrong(seed):
    random = np.random.default_rng(seed)
    true, predicted = random.integers(0, 4, 200), random.integers(-1, 5, 200)
    found = metrics.overall_scores(metrics.confusion(true, predicted, 6))
    assert found["accuracy"] == pytest.approx((true == predicted).mean())
    for name in metrics.CLASS_SCORES:
        score = getattr(reference, f"{name}_score")
        expected = score(true, predicted, labels=range(5), average="macro", zero_division=0)
        assert found[f"macro_{name}"] == pytest.approx(expected)


@pytest.fixture(scope="module")
def result():
    return next(evaluate(toy_field(6), [quick()]))


def with_matrices(result, matrices):
    counts = [
        (1, 1, well, true, predicted, count)
        for well, matrix in enumerate(matrices)
        for (true, predicted), count in np.ndenumerate(np.array(matrix))
    ]
    return Result(result.summary, np.array(counts), result.held_out)


def test_the_baseline_is_the_commonest_class(result):
    labels = toy_field(6).table()["LABEL"]
    assert result.baseline()["accuracy"] == pytest.approx((labels == "Shale").mean())
    assert result.by_well()["samples"].tolist() == [150] * 6
    assert (
        result.by_class().set_index("class")["samples"].to_dict() == labels.value_counts().to_dict()
    )


def test_where_f1_is_a_mean_over_wells_the_interval_is_the_paired_t_interval(result):
    def symmetric(right):
        return with_matrices(result, [[[n, 100 - n], [100 - n, n]] for n in right])

    ours, theirs = np.array([80, 75, 90, 66, 71, 85]), np.array([70, 71, 78, 65, 60, 80])
    found = difference(symmetric(ours), symmetric(theirs))
    expected = stats.ttest_rel(ours / 100, theirs / 100).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected)
    assert found.better_classes == ("Lime", "Sand")
    assert sentence(found, "no sampler").startswith("Better than no sampler: macro-F1 +0.072")
    assert difference(symmetric(theirs), symmetric(ours)).verdict == "worse"


def test_a_large_gain_in_one_well_is_no_real_difference(result):
    usual = [[[70_000, 30_000], [30_000, 70_000]]] * 6
    lucky = [[[99_000, 1_000], [1_000, 99_000]], *usual[1:]]
    found = difference(with_matrices(result, lucky), with_matrices(result, usual))
    assert found.gain > 0.04
    assert found.verdict == "no real difference"


def test_each_sampler_is_judged_against_both_baselines():
    recipes = [quick(sampler=name) for name in ("none", "weights", "smote")]
    comparison = Comparison(tuple(evaluate(toy_field(noise=4), recipes)))
    assert comparison.verdicts()[["sampler", "against"]].to_numpy().tolist() == [
        ["weights", "none"],
        ["smote", "none"],
        ["smote", "weights"],
    ]
    assert comparison.conclusions("none")[1].startswith("SMOTE: no real difference with Random")
    assert "better in 0 of 1 combinations" in comparison.answer()
