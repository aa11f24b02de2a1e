"""Nothing learned from a held-out label reaches its prediction, and no test row is dropped."""

from dataclasses import replace

import numpy as np
import pytest
from toy_wells import QUICK, field_of, quick, relabelled, toy_field, toy_well, with_curves

from lithoapp.learning.prediction import predict
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.study import evaluate, train
from lithoapp.wells.selection import default_curves, left_out


@pytest.mark.parametrize("split", ["wells", "shuffled"])
@pytest.mark.parametrize("sampler", SAMPLERS)
def test_random_labels_score_at_chance(sampler, split):
    random = np.random.default_rng(0)
    wells = [toy_well(f"W{n}", n, rows=400) for n in range(4)]
    labels = random.choice(["A", "B", "C"], (4, 400), p=[0.6, 0.25, 0.15])
    field = field_of(*map(relabelled, wells, labels))
    [result] = evaluate(field, [quick(sampler=sampler, split=split, gaps="lithology")])
    # Whatever a guesser favours, its recall averages one third over three classes.
    assert result.scores()["macro_recall"] == pytest.approx(1 / 3, abs=0.045)
    assert result.matrix().sum() == 1600


def gappy_field():
    wells = list(toy_field(4, noise=4).wells)
    for well in wells:
        well.curves["RHOB"][::7] = np.nan
    return wells


@pytest.mark.parametrize(
    "changes",
    [
        *({"sampler": name} for name in SAMPLERS),
        {"gaps": "lithology", "outlier_z": 2, "reference_well": "W0"},
        {"gaps": "drop", "tune": "fast"},
        {"tune": "grid", "model": "svm", "settings": {"gamma": 0.1}},
        {"context": True, "smooth": True},
        {
            **vars(PRESETS["recommended"].recipe),
            "settings": QUICK[PRESETS["recommended"].recipe.model],
        },
    ],
    ids=lambda changes: "-".join(map(str, changes.values()))[:30],
)
def test_changing_a_wells_labels_changes_every_prediction_but_its_own(changes):
    first, *others = gappy_field()
    scrambled = relabelled(first, np.random.default_rng(0).permutation(np.array(first.labels)))
    [true], [false] = (
        evaluate(field_of(w, *others), [quick(**changes)]) for w in (first, scrambled)
    )
    np.testing.assert_array_equal(
        true.held_out_well(0).probabilities, false.held_out_well(0).probabilities
    )
    assert not np.array_equal(
        true.held_out_well(1).probabilities, false.held_out_well(1).probabilities
    )


def test_a_blind_wells_labels_reach_no_prediction():
    first, *others = gappy_field()
    scrambled = relabelled(first, np.array(first.labels)[::-1])
    recipe = quick(blind_wells=["W0"])
    true, false = (train(field_of(well, *others), recipe) for well in (first, scrambled))
    np.testing.assert_array_equal(
        true.result.held_out.probabilities, false.result.held_out.probabilities
    )
    assert true.result.matrix().sum() == 450
    assert true.result.matrix(blind=True).sum() == 150


def test_outliers_gaps_and_empty_rows_all_stay_in_the_test():
    wells = gappy_field()
    wells[0].curves["GR"][20] = 900
    for values in wells[1].curves.values():
        values[:10] = np.nan
    [result] = evaluate(field_of(*wells), [quick(gaps="drop", outlier_z=3, sampler="smote+enn")])
    assert result.matrix().sum() == 600
    assert result.matrix()[:, -1].sum() == 10
    assert any("10 labelled samples" in note for note in result.summary.notes)


def test_a_training_well_gets_its_held_out_prediction_under_any_name_or_unit():
    random = np.random.default_rng(0)
    field = field_of(*(relabelled(w, random.choice(["A", "B"], 150)) for w in toy_field().wells))
    model, well = (
        train(field, quick(settings={"n_estimators": 30, "min_samples_leaf": 1})),
        field.wells[0],
    )
    resaved = with_curves(well, **{name: values.round(5) for name, values in well.curves.items()})
    resaved = replace(resaved, name="Other", depth=well.depth / 0.3048, depth_unit="ft")
    for found in (predict(model, well), predict(model, resaved)):
        assert set(found.basis) == {"held-out"}
        # The fitted forest knows these random labels by heart.
        assert 0.35 < found.mismatch.mean() < 0.65
    changed = predict(model, with_curves(well, GR=well.curves["GR"] + 1))
    assert set(changed.basis) == {"fitted"}
    assert "has seen its labels" in changed.notes[0]
    assert set(predict(model, toy_well("New", 9)).basis) == {"new"}


def test_a_well_loaded_twice_cannot_vouch_for_itself():
    random = np.random.default_rng(0)
    wells = [relabelled(w, random.choice(["A", "B"], 150)) for w in toy_field(3).wells]
    field = field_of(*wells, *(replace(well, name=f"{well.name} copy") for well in wells))
    [result] = evaluate(field, [quick(folds=6)])
    assert result.scores()["accuracy"] < 0.6
    assert "W0 copy has the same logs as W0" in result.summary.notes[0]


def test_curves_that_give_the_answer_away_are_left_out():
    def loaded(well):
        noise = np.random.default_rng(0).normal(size=len(well))
        return with_curves(
            well,
            ZZ1=well.labels.codes * 10.0,
            ZZ2=well.depth * 3.28 + 5,
            x_loc=noise,
            FORCE_2020_LITHOFACIES_CONFIDENCE=noise,
            Marine=(well.labels == "Lime") * 1.0,
            PEF=np.where(np.arange(len(well)) < 10, noise, np.nan),
        )

    field = field_of(*map(loaded, toy_field().wells))
    assert default_curves(field) == ("GR", "NPHI", "RHOB", "Marine")
    assert left_out(field)["ZZ1"] == "it is a copy of the labels"
    assert left_out(field)["ZZ2"] == "it is a copy of the depth"
