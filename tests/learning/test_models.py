"""Each model's plain arrays against the library that fitted it, and the contract of them all."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import estimator_checks_generator
from toy_wells import QUICK

from lithoapp.learning.models import MODELS, svm, trees
from lithoapp.learning.models.base import Lesson
from lithoapp.learning.models.mlp import DropoutMLP, Network


def blobs(classes, rows=240, apart=1.5, seed=0, **options):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    x = (random.normal(size=(rows, 4)) + apart * np.eye(4)[y]).astype(np.float32)
    return Lesson(x, y, None, 0, **options)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("name", MODELS)
def test_every_model_learns_and_is_restored_from_its_arrays(name, classes):
    kind, lesson, new = MODELS[name], blobs(classes, apart=5), blobs(classes, apart=5, seed=1)
    lesson.x[::17, 3] = new.x[::19, 3] = np.nan
    fitted = kind.fit(lesson, **kind.defaults | QUICK[name])
    found = fitted.probabilities(new.x)
    assert (found.argmax(axis=1) == new.y).mean() > 0.9
    np.testing.assert_allclose(found.sum(axis=1), 1, rtol=1e-5)
    assert all(values.dtype != object for values in fitted.arrays().values())
    np.testing.assert_array_equal(kind.restore(**fitted.arrays()).probabilities(new.x), found)


@pytest.mark.parametrize("name", MODELS)
def test_every_model_heeds_weights(name):
    kind, even = MODELS[name], blobs(2, apart=0.5)
    heavy = Lesson(even.x, even.y, np.where(even.y == 1, 1.8, 0.2), 0)
    new = blobs(2, apart=0.5, seed=1).x
    shares = [
        kind.fit(lesson, **kind.defaults | QUICK[name]).probabilities(new).argmax(axis=1).mean()
        for lesson in (even, heavy)
    ]
    assert shares[1] > shares[0] + 0.1


@pytest.mark.parametrize("classes", [2, 3])
def test_trees_predict_as_scikit_learn_does(classes):
    lesson, exact, new = blobs(classes), blobs(classes, exact=True), blobs(classes, seed=1).x
    shape = {"max_depth": 3, "min_samples_leaf": 2}
    binned = HistGradientBoostingClassifier(max_iter=9, l2_regularization=1, **shape)
    pairs = [
        (
            trees.fit_forest(lesson, n_estimators=9, max_features=2, **shape),
            RandomForestClassifier(9, max_features=2, random_state=0, **shape),
        ),
        (trees.fit_gbdt(lesson, 9, 0.1, **shape), binned),
        (
            trees.fit_gbdt(exact, 9, 0.1, **shape),
            GradientBoostingClassifier(n_estimators=9, random_state=0, **shape),
        ),
    ]
    for ours, theirs in pairs:
        expected = theirs.fit(lesson.x, lesson.y).predict_proba(new)
        np.testing.assert_allclose(ours.probabilities(new), expected, atol=1e-5)


def test_a_voting_forest_counts_whole_votes():
    lesson, new = blobs(3), blobs(3, seed=1).x
    ours = trees.fit_forest(lesson, votes=True, n_estimators=9, max_features=2, max_depth=2)
    forest = RandomForestClassifier(9, max_features=2, max_depth=2, random_state=0)
    votes = np.array([tree.predict(new) for tree in forest.fit(lesson.x, lesson.y).estimators_])
    expected = [(votes == rock).mean(axis=0) for rock in range(3)]
    np.testing.assert_allclose(ours.probabilities(new).T, expected, atol=1e-6)


def test_a_tree_that_loops_is_refused():
    arrays = dict(trees.fit_forest(blobs(2), n_estimators=1, max_features=2, max_depth=3).arrays())
    with pytest.raises(ValueError, match="loops"):
        trees.Trees(**arrays | {"children": np.zeros_like(arrays["children"])})


@pytest.mark.parametrize("kernel", ["rbf", "poly", "sigmoid"])
@pytest.mark.parametrize("classes", [2, 4])
def test_svm_margins_are_scikit_learns(kernel, classes):
    lesson, new = blobs(classes), blobs(classes, seed=1).x
    svc = SVC(kernel=kernel, C=5, gamma=0.1, decision_function_shape="ovo").fit(lesson.x, lesson.y)
    expected = svc.decision_function(new)
    found = svm.fit_svm(lesson, kernel, 5, 0.1).margins(new)
    np.testing.assert_allclose(found, -expected[:, None] if classes == 2 else expected, atol=1e-6)


def test_the_landmark_svm_nearly_agrees_with_the_exact_one(monkeypatch):
    lesson, new = blobs(3, rows=900), blobs(3, rows=900, seed=1).x
    exact = svm.fit_svm(lesson, "rbf", 5, 0.05).probabilities(new).argmax(axis=1)
    monkeypatch.setattr(svm, "EXACT_ROWS", 100)
    assert "landmark" in svm.approximation(lesson)
    quick = svm.fit_svm(lesson, "rbf", 5, 0.05).probabilities(new).argmax(axis=1)
    assert (quick == exact).mean() > 0.94


def test_the_mlp_gradient_matches_finite_differences_under_dropout():
    random = np.random.default_rng(0)
    sizes, parameters = np.array([3, 5, 5, 4]), random.normal(size=4 * 5 + 6 * 5 + 6 * 4)
    masks = list((random.random((2, 7, 5)) > 0.2) / 0.8)
    batch = random.normal(size=(7, 3)), random.integers(4, size=7), random.random(7), masks
    slopes = [
        Network(sizes, parameters + nudge).gradient(*batch)[0]
        - Network(sizes, parameters - nudge).gradient(*batch)[0]
        for nudge in 1e-6 * np.eye(len(parameters))
    ]
    found = Network(sizes, parameters).gradient(*batch)[1]
    np.testing.assert_allclose(found, np.array(slopes) / 2e-6, atol=1e-6)


def test_the_mlp_is_float32_and_drops_out_only_in_training():
    lesson = blobs(3)
    fits = [DropoutMLP(neurons=8, dropout=rate).fit(lesson.x, lesson.y) for rate in (0.2, 0)]
    assert fits[0].network_.parameters.dtype == np.float32
    np.testing.assert_array_equal(fits[0].predict_proba(lesson.x), fits[0].predict_proba(lesson.x))
    assert not np.allclose(fits[0].predict_proba(lesson.x), fits[1].predict_proba(lesson.x))


CHECKS = estimator_checks_generator(
    DropoutMLP(neurons=16, learning_rate=0.03, max_epochs=40),
    expected_failed_checks={
        "check_sample_weight_equivalence_on_dense_data": "batches are drawn at random"
    },
    mark="xfail",
)


@pytest.mark.parametrize(("estimator", "check"), list(CHECKS))
def test_the_mlp_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", ["rf", "gbdt", "svm"])
def test_a_coarse_fit_says_so_and_is_as_good_on_new_rows(name):
    kind, new = MODELS[name], blobs(3, rows=6000, seed=1)
    full, coarse = blobs(3, rows=3000), blobs(3, rows=3000, coarse=True)
    right = [
        (kind.fit(lesson, **kind.defaults).probabilities(new.x).argmax(axis=1) == new.y).mean()
        for lesson in (full, coarse)
    ]
    assert right[1] > right[0] - 0.01
    assert kind.approximation(coarse) != kind.approximation(full)


def test_a_binned_forest_finds_a_rare_rock_in_the_tail_of_a_curve():
    lesson = blobs(2, rows=5000, apart=8, coarse=True)
    lesson.x[:20, 3], lesson.y[:20] = np.linspace(-9, -7, 20), 2
    forest = trees.fit_forest(lesson, **MODELS["rf"].defaults | {"max_features": 4})
    found = forest.probabilities(np.array([[8, 0, 0, -8], [8, 0, 0, -3]], np.float32))
    assert found.argmax(axis=1).tolist() == [2, 0]


def test_the_landmark_svm_heeds_weights():
    even = blobs(2, rows=2000, apart=0.5, coarse=True)
    heavy = replace(even, weight=np.where(even.y == 1, 1.3, 0.7))
    exact, quick = (
        svm.fit_svm(lesson, "rbf", 5, 0.05).probabilities(even.x).argmax(axis=1)
        for lesson in (replace(heavy, coarse=False), heavy)
    )
    assert exact.mean() > 0.7
    assert (quick == exact).mean() > 0.94
