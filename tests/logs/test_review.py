"""The review lists, and what corrections do to labels and scores."""

from dataclasses import replace

import numpy as np
import pytest
from toy_wells import ROCKS, field_of, quick, relabelled, toy_field, toy_well, with_curves

from lithoapp.errors import LithoError
from lithoapp.learning.prediction import predict, weigh
from lithoapp.learning.review import doubtful_labels, ranked, wanted_labels
from lithoapp.learning.study import train
from lithoapp.wells.corrections import Correction, corrected, correction, history_table, without
from lithoapp.wells.intervals import runs


def doubts(model, field):
    return ranked(f for well in field.wells for f in doubtful_labels(weigh(model, well)))


@pytest.fixture(scope="module")
def spoiled():
    """Three beds in each of six wells have the wrong class. Gives each bed's true one."""
    wells, beds = [], {}
    for well in toy_field(6, rows=400).wells:
        labels = np.array(well.labels, object)
        for start in (50, 175, 300):
            true = labels[start]
            labels[start : start + 5] = list(ROCKS)[list(ROCKS).index(true) - 1]
            beds[well.name, well.depth[start] - 0.125, well.depth[start + 4] + 0.125] = true
        wells.append(relabelled(well, labels))
    field = field_of(*wells)
    return field, train(field, quick(settings={"n_estimators": 30})), beds


def test_corrupted_beds_head_the_list_with_their_true_class(spoiled):
    field, model, beds = spoiled
    first = doubts(model, field)[: len(beds)]
    assert {(f.well, f.top_m, f.base_m): f.suggested for f in first} == beds


def test_sound_labels_raise_no_doubt():
    field = toy_field()
    assert doubts(train(field, quick()), field) == []


def test_an_interval_leaves_the_list_once_corrected_or_confirmed(spoiled):
    field, model, _ = spoiled
    one, two, *rest = doubts(model, field)
    history = [
        Correction(one.well, one.top_m, one.base_m, one.suggested),
        Correction(two.well, two.top_m, two.base_m, two.rival),
    ]
    assert doubts(model, corrected(field, history)) == rest
    assert corrected(field, history[1:]).digest == field.digest
    assert corrected(field, history[:1]).digest != field.digest


def test_a_model_that_may_have_seen_the_labels_casts_no_doubt(spoiled):
    field, model, _ = spoiled
    well = field.wells[0]
    edited = replace(well, curves=well.curves | {"GR": well.curves["GR"] + 2})
    assert doubtful_labels(weigh(model, edited)) == []
    assert doubtful_labels(weigh(model, replace(edited, name="Another")))


def test_labels_are_wanted_where_the_model_is_torn_or_the_logs_are_new(spoiled):
    well = toy_well("New", 20, rows=600, labelled=False)
    evidence = weigh(spoiled[1], well)
    probabilities = np.tile([0.0, 0.0, 1.0], (600, 1))
    probabilities[100:136] = 0.05, 0.5, 0.45
    probabilities[300:336] = 0.8, 0.2, 0
    unfamiliar = (np.arange(600) >= 500) & (np.arange(600) < 536)
    evidence = replace(evidence, probabilities=probabilities, unfamiliar=unfamiliar)
    new, torn, mild = wanted_labels(evidence)
    assert (new.top_m, new.unfamiliar) == (1124.875, True)
    assert (torn.top_m, torn.base_m) == (1024.875, 1033.875)
    assert (torn.suggested, torn.rival, mild.top_m) == ("Sand", "Shale", 1074.875)

    cored = relabelled(well, np.where(np.arange(600) < 200, "Sand", None))
    assert [f.top_m for f in wanted_labels(replace(evidence, well=cored))] == [1124.875, 1074.875]


def test_a_model_taught_its_own_suggestions_is_still_scored_on_the_original_labels():
    field, recipe = toy_field(6, rows=400, noise=8), quick(settings={"n_estimators": 30})
    model = train(field, recipe)
    history = []
    for well in field.wells:
        found = predict(model, well)
        history += [
            Correction(
                well.name, well.depth[start], well.depth[stop - 1] + 0.1, found.labels[start]
            )
            for start, stop in zip(*runs(well, found.classes), strict=True)
        ]
    accepted = corrected(field, history)
    after = train(accepted, recipe)
    wrong = np.mean([predict(after, well).mismatch for well in field.wells])
    assert after.result.scores()["accuracy"] == pytest.approx(1 - wrong)
    # What the guard is for: scored against its own answers, the model looks far better.
    # A suggestion in one well comes from the others' labels, and must not lead back to them.
    np.testing.assert_array_equal(
        after.result.held_out.probabilities, model.result.held_out.probabilities
    )

    flattered = train(accepted, recipe.changed(score_corrections=True)).result
    assert flattered.scores()["accuracy"] > 1 - wrong + 0.05


def test_a_correction_is_typed_in_the_wells_unit_and_leaves_the_labels_alone():
    field = field_of(replace(toy_well("Feet"), depth_unit="ft"))
    [well] = corrected(field, [correction(field, "Feet", 1000.5, 1001.5, "Lime")]).wells
    assert well.depth[well.corrections.notna()].tolist() == [1000.5, 1000.75, 1001, 1001.25]
    assert list(well.labels[1:7]) == ["Shale"] * 4 + ["Sand"] * 2
    assert list(well.taught[1:7]) == ["Shale", *["Lime"] * 4, "Sand"]


@pytest.mark.parametrize(
    ("top", "base", "label", "message"),
    [
        (1010, 1005, "Sand", "must be deeper"),
        (float("nan"), 1005, "Sand", "must be deeper"),
        (5, 6, "Sand", "runs from 1000 to 1037.25"),
        (1000.1, 1000.2, "Sand", "no sample"),
        (1000, 1005, "Basalt", "no class named Basalt"),
    ],
)
def test_an_impossible_correction_is_refused(top, base, label, message):
    with pytest.raises(LithoError, match=message):
        correction(toy_field(1), "W0", top, base, label)


def test_taking_back_a_correction_uncovers_the_one_below():
    field = toy_field(1)
    history = [Correction("W0", 1000, 1002, "Lime"), Correction("W0", 1000, 1001, "Sand")]
    assert corrected(field, history).wells[0].taught[0] == "Sand"
    assert corrected(field, without(history, history[1])).wells[0].taught[0] == "Lime"


def test_the_history_says_what_lies_beneath_and_what_has_lost_its_effect():
    history = [
        Correction("W0", 1000, 1002, "Lime"),
        Correction("Gone", 1000, 1001, "Sand"),
        Correction("W0", 1000, 1001, "Basalt"),
    ]
    assert history_table(toy_field(1), history)["Original label"].tolist() == [
        "No effect: the class is gone",
        "No effect: the well is gone",
        "Shale, Sand",
    ]


@pytest.mark.parametrize("labelled_wells", [1, 4])
@pytest.mark.parametrize("blind", [(), ("Blind",)])
def test_corrections_teach_the_final_model_but_no_held_out_prediction(labelled_wells, blind):
    def odd(well):
        """The last ten metres are a rock that no label has seen."""
        return with_curves(well, GR=np.r_[well.curves["GR"][:-40], [300] * 40])

    marked, new = (odd(toy_well(name, 20 + n, labelled=False)) for n, name in enumerate("MN"))
    others = [toy_well("Blind", 30)] * len(blind)
    field = field_of(*toy_field(labelled_wells).wells, *others, marked, new)
    taught = corrected(field, [Correction("M", marked.depth[-40], marked.depth[-1] + 1, "Lime")])
    recipe = quick("rf", blind_wells=blind, settings={"max_features": 3, "n_estimators": 20})
    before, after = train(field, recipe), train(taught, recipe)

    assert (predict(before, new).labels[-40:] == "Lime").mean() < 0.3
    assert (predict(after, new).labels[-40:] == "Lime").mean() > 0.9
    np.testing.assert_array_equal(after.result.counts, before.result.counts)
    own = predict(after, taught.well("M"))
    assert set(own.basis[-40:]) == {"held-out"}
    assert (own.labels[-40:] == "Lime").mean() < 0.3
