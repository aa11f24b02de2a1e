from dataclasses import replace

import numpy as np
import pytest
from toy_wells import field_of, quick, relabelled, toy_field, toy_well, with_curves

import lithoapp
from lithoapp import LithoError
from lithoapp.learning import preparation, workers
from lithoapp.learning.checks import resolve
from lithoapp.learning.models import MODELS, grid_for, settings_for
from lithoapp.learning.prediction import predict
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.study import Failure, evaluate, train


def awkward_field():
    """A class in one well only, a class of one sample, a missing curve and a constant one."""
    first, second, third = toy_field(3, rows=90).wells
    labels = np.array(first.labels, object)
    labels[30:33], labels[50] = "Coal", "Anhydrite"
    return field_of(
        relabelled(first, labels),
        with_curves(second, RHOB=None),
        with_curves(third, SP=np.zeros(90)),
    )


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_every_sampler_works_with_every_model_on_awkward_wells(sampler):
    curves = ["GR", "NPHI", "RHOB", "SP"]
    recipes = [quick(model, sampler=sampler, curves=curves, gaps="keep") for model in MODELS]
    results = list(evaluate(awkward_field(), recipes))
    assert [str(found) for found in results if isinstance(found, Failure)] == []
    for result in results:
        assert result.scores()["accuracy"] > 0.6
        assert result.matrix().sum() == 270
        assert "Anhydrite, Coal" in result.summary.notes[0]


def test_the_same_seed_gives_the_same_result_alone_in_company_and_in_parallel(monkeypatch):
    field = toy_field(noise=4)
    recipes = [quick(model, sampler="smote", seed=3) for model in MODELS]
    alone = [next(evaluate(field, [recipe])).held_out.probabilities for recipe in recipes]
    monkeypatch.setattr(workers, "_PARALLEL_SECONDS", 0)
    np.testing.assert_array_equal(
        [r.held_out.probabilities for r in evaluate(field, recipes)], alone
    )
    monkeypatch.setattr(workers, "_MOST_COPIED_BYTES", 0)
    in_threads = [result.held_out.probabilities for result in evaluate(field, recipes)]
    np.testing.assert_array_equal(in_threads, alone)
    assert not np.array_equal(
        next(evaluate(field, [recipes[1].changed(seed=4)])).held_out.probabilities, alone[1]
    )


def test_one_failing_combination_does_not_lose_the_others():
    broken = quick("svm", settings={"kernel": "nonsense"})
    failure, result = evaluate(toy_field(), [broken, quick()])
    assert str(failure).startswith("SVM could not be trained")
    assert result.scores()["accuracy"] > 0.95


def test_one_well_is_scored_on_blocks_and_says_so():
    well = toy_well("W", rows=400)
    cored = relabelled(well, np.where(np.arange(400) < 300, well.labels, None))
    model = train(field_of(cored), quick())
    assert "blocks of depth" in model.result.summary.notes[0]
    assert list(predict(model, cored).basis) == ["held-out"] * 300 + ["new"] * 100


def test_missing_curves_lose_no_depth_and_an_empty_depth_gets_no_prediction():
    model = train(toy_field(), quick())
    well = with_curves(toy_well("New", 9, labelled=False), RHOB=None)
    well.curves["GR"][10:20] = well.curves["NPHI"][15:25] = np.nan
    found = predict(model, well)
    assert np.flatnonzero(found.labels.isna()).tolist() == [15, 16, 17, 18, 19]
    assert np.isnan(found.confidence[15:20]).all()
    assert "lacks RHOB" in found.notes[0]
    stranger = predict(model, replace(well, curves={"SP": np.ones(len(well))}))
    assert stranger.labels.isna().all()
    assert "none of the model's curves" in stranger.notes[0]


def test_zones_restrict_training_scoring_and_prediction():
    def spoiled(well):
        return relabelled(well, np.where(well.formations == "Lower", "Salt", well.labels))

    model = train(field_of(*map(spoiled, toy_field().wells)), quick(zones=["Upper"]))
    assert model.result.summary.legend.labels == ("Lime", "Sand", "Shale")
    assert model.result.matrix().sum() == 300
    new = toy_well("New", 9)
    assert (predict(model, new).labels.isna() == (new.formations == "Lower")).all()


def test_the_forest_rejects_where_no_class_has_a_majority():
    [result] = evaluate(toy_field(noise=12), [quick(reject=True)])
    votes = (result.held_out.probabilities * 8).round()
    assert result.matrix()[:, -1].sum() == (votes.max(axis=1) <= 4).sum() > 0


def test_thinning_is_reported_and_exact_turns_it_off(monkeypatch):
    monkeypatch.setattr(preparation, "ROW_LIMIT", 100)
    thinned, exact = evaluate(toy_field(), [quick(), quick(exact=True)])
    assert "thinned" in thinned.summary.notes[0]
    assert thinned.matrix().sum() == 600
    assert not exact.summary.notes


@pytest.mark.parametrize(("tune", "tried"), [("grid", 12), ("fast", 6)])
def test_tuning_chooses_the_best_inner_score(tune, tried):
    [result] = evaluate(toy_field(noise=4), [quick(preset="chengbei", tune=tune, folds=2)])
    for fold in result.summary.folds:
        assert len(fold.trials) == tried
        assert max(fold.trials, key=lambda t: t.macro_f1).settings.items() <= fold.settings.items()


@pytest.mark.parametrize("name", ["chengbei", "gulong"])
def test_a_papers_best_values_lie_on_its_grids(name):
    preset = PRESETS[name]
    for model in preset.models:
        for sampler in preset.samplers:
            recipe = preset.recipe.changed(model=model, sampler=sampler)
            assert all(
                settings_for(recipe)[key] in values for key, values in grid_for(recipe).items()
            )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sampler": "smoke"}, "no sampler named smoke. Choose from none"),
        ({"curves": ["GR", "XX"]}, "no curve named XX"),
        ({"zones": ["Middle"]}, "no zone named Middle"),
        ({"folds": 1}, "folds"),
        ({"colour": 1}, "no choice named colour"),
        ({"blind_wells": ["W0", "W1", "W2", "W3"]}, "none is left"),
    ],
)
def test_a_bad_recipe_is_refused_with_the_reason(changes, message):
    with pytest.raises(LithoError, match=message):
        resolve(toy_field(), quick(**changes))


def test_no_labels_or_one_class_is_refused():
    with pytest.raises(LithoError, match="No well has labels"):
        train(toy_field(labelled=False), quick())
    with pytest.raises(LithoError, match="Every label is Sand"):
        train(field_of(relabelled(toy_well("W"), ["Sand"] * 150)), quick())


def test_the_curves_that_define_a_label_are_never_features():
    field = lithoapp.sample_wells("shale")
    assert not {"TOC", "CLAY"} & {*resolve(field, quick()).curves}
    with pytest.raises(LithoError, match="derived from TOC"):
        resolve(field, quick(curves=["GR", "TOC"]))
