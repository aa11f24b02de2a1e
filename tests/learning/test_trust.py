"""Calibration, expected accuracy, unfamiliar logs and reliance, on cases with known answers."""

import numpy as np
import pytest
from toy_wells import field_of, quick, toy_field, toy_well, with_curves

from lithoapp.learning.calibration import Outlook, temperature_for, tempered
from lithoapp.learning.familiarity import Familiarity
from lithoapp.learning.prediction import predict
from lithoapp.learning.study import train


def test_the_temperature_undoes_a_known_overconfidence():
    random = np.random.default_rng(0)
    honest = random.dirichlet([1, 1, 1], 30_000)
    true = random.multinomial(1, honest).argmax(axis=1)
    assert temperature_for(tempered(honest, 0.5), true) == pytest.approx(2, abs=0.1)


def test_an_overconfident_model_is_honest_on_a_new_well():
    eager = {"n_estimators": 200, "learning_rate": 0.6, "reg_lambda": 0, "max_depth": 9}
    model = train(toy_field(noise=9, rows=1500), quick("xgboost", settings=eager))
    found = predict(model, toy_well("New", 9, rows=4000, noise=9))
    accuracy = 1 - found.mismatch.mean()
    assert model.result.held_out.probabilities.max(axis=1).mean() > accuracy + 0.05
    assert found.confidence.mean() == pytest.approx(accuracy, abs=0.03)


def test_expected_accuracy_is_given_only_where_it_beats_the_average():
    accuracy = np.array([0.5, 0.6, 0.7, 0.8, 0.9])
    telling = Outlook.of(accuracy + 0.05, accuracy)
    # Left out in turn, the wells miss the others' average by 0.25, 0.125, 0, 0.125 and 0.25.
    assert (telling.error, telling.error_of_average) == pytest.approx((0, 0.15))
    assert telling.expected(np.array([[0.7, 0.3], [0.1, 0.9]])) == pytest.approx(0.75)
    assert Outlook.of(accuracy[::-1], accuracy).expected(np.eye(2)) is None
    assert Outlook.of(accuracy[:3], accuracy[:3]).expected(np.eye(2)) is None


def test_a_noisy_new_well_is_told_to_expect_less():
    wells = [toy_well(f"W{n}", n, rows=300, noise=noise) for n, noise in enumerate([1, 9] * 3)]
    model = train(field_of(*wells), quick("xgboost", settings={"n_estimators": 30}))
    clean, noisy = (
        int(predict(model, toy_well("New", 9, noise=noise)).notes[-1].split("%")[0].split()[-1])
        for noise in (1, 9)
    )
    assert clean > noisy + 5


def test_usual_values_in_a_new_combination_are_unfamiliar():
    line = np.linspace(0, 1, 500)
    seen = Familiarity.of(np.c_[line, line])
    logs = np.array([[0.5, 0.5], [0.1, 0.9], [0.1, np.nan], [3, np.nan], [np.nan, np.nan]])
    assert seen.unfamiliar(logs).tolist() == [False, True, False, True, False]


def test_a_rock_that_training_never_met_is_flagged_in_new_and_held_out_wells():
    def with_coal(well):
        well.curves["RHOB"][50:60] = 1.3
        return well

    first, *others = toy_field(rows=600).wells
    new = predict(train(field_of(*others), quick()), with_coal(toy_well("New", 9)))
    held_out = predict(train(field_of(with_coal(first), *others), quick()), first)
    for found in (new, held_out):
        assert found.unfamiliar[50:60].all()
        assert found.unfamiliar.sum() < 14
    assert "unlike any in training" in new.notes[0]


def test_reliance_names_the_curve_that_tells_each_class_apart():
    def logged(well):
        noise = np.random.default_rng(len(well.name) + int(well.name[1])).normal(size=(3, 150))
        return with_curves(
            well,
            GR=60 + 5 * noise[0] + 50 * (well.labels == "Shale"),
            RHOB=2.3 + 0.03 * noise[1] + 0.3 * (well.labels == "Lime"),
            NPHI=None,
            PEF=3 + 0.2 * noise[2],
        )

    field = field_of(*map(logged, toy_field().wells))
    table = train(field, quick("xgboost", context=True)).reliance_table()
    assert table.idxmax()[["Shale", "Lime"]].tolist() == ["GR", "RHOB"]
    assert table.index[-1] == "PEF"
    assert table.loc["PEF"].abs().max() < 0.02
