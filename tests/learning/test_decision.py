from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_wells import quick, toy_field, toy_well

from lithoapp import LithoError
from lithoapp.learning.decision import Decision, decide_along, merge_thin_beds, usual_rarity
from lithoapp.learning.prediction import weigh
from lithoapp.learning.reliability import Outcome, held_out_outcome
from lithoapp.learning.study import train
from lithoapp.wells.costs import Costs
from lithoapp.wells.intervals import runs
from lithoapp.wells.legend import Legend, RockClass

LEGEND = Legend((RockClass("1", "Shale", ""), RockClass("2", "Sand", "")))


def decided(sand, **decision):
    sand = np.array(sand)
    well, shares = toy_well("W", rows=max(len(sand), 15)), np.array([0.9, 0.1])
    well = replace(well, depth=well.depth[: len(sand)])
    found = decide_along(well, np.c_[1 - sand, sand], shares, quick(), LEGEND, Decision(**decision))
    return found.tolist()


def test_rarity_lowers_the_bar_for_a_rare_class():
    # With shares of 9 to 1, the power 0.5 asks sand for odds of 1 to 3, and 1 for 1 to 9.
    sand = [0.09, 0.11, 0.24, 0.26, 0.49, 0.51]
    assert decided(sand) == [0, 0, 0, 0, 0, 1]
    assert decided(sand, rarity=0.5) == [0, 0, 0, 1, 1, 1]
    assert decided(sand, rarity=1) == [0, 1, 1, 1, 1, 1]


def test_favouring_rare_classes_triples_the_odds_of_the_rarest():
    shares = np.array([[0.81, 0.18, 0.01, 0], [0.5, 0.25, 0.25, 0]])
    assert usual_rarity(shares, quick(favour_rare=True)).ravel() == pytest.approx([0.25, 0.5])
    assert usual_rarity(shares, quick()) == 0


def test_costs_choose_the_cheapest_guess():
    missed_sand_costs_four = Costs(("sand", "1"), ((0, 4), (1, 0)))
    assert decided([0.19, 0.21], costs=missed_sand_costs_four) == [0, 1]
    with pytest.raises(LithoError, match="no row for Sand"):
        decided([0.5], costs=Costs(("1",), ((0,),)))


def test_doubtful_and_unmeasured_depths_are_blank():
    assert decided([0.1, 0.4, np.nan, 0.8], min_confidence=0.7) == [0, -1, -1, 1]


def test_a_thin_bed_joins_the_neighbour_that_suits_it():
    classes = np.array([0] * 7 + [1] + [2] * 7)
    merit = np.eye(3)[classes]
    merit[7] = (0.1, 0.6, 0.3)
    merged = merge_thin_beds(toy_well("W", rows=15), classes, merit, 0.5)
    assert merged.tolist() == [0] * 7 + [2] * 8


@given(st.lists(st.integers(-1, 2), min_size=15, max_size=60), st.integers(1, 8))
def test_merging_leaves_no_thin_bed_that_has_a_neighbour_and_changes_no_thick_one(classes, least):
    classes, well = np.array(classes), toy_well("W", rows=len(classes))
    merit = np.random.default_rng(0).random((len(classes), 3))
    merged = merge_thin_beds(well, classes, merit, least * 0.25)
    assert ((merged == -1) == (classes == -1)).all()
    for start, stop in zip(*runs(well, classes), strict=True):
        assert stop - start < least or (merged[start:stop] == classes[start]).all()
    around = np.r_[-1, merged, -1]
    for start, stop in zip(*runs(well, merged), strict=True):
        assert (
            stop - start >= least or merged[start] == -1 or around[start] == around[stop + 1] == -1
        )


@pytest.mark.parametrize("changes", [{}, {"favour_rare": True, "smooth": True}])
def test_the_usual_decision_scores_what_training_reported(changes):
    field = toy_field(noise=8)
    field.wells[0].curves["GR"][:5] = np.nan
    model = train(field, quick(curves=["GR"], **changes))
    outcome = held_out_outcome([weigh(model, well) for well in field.wells], Decision())
    np.testing.assert_array_equal(outcome.matrix(), model.result.matrix())


def test_coverage_and_calibration_by_hand():
    confidence = np.array([0.95] * 4 + [0.55] * 4)
    outcome = Outcome(np.zeros(8, int), np.array([0, 0, 0, 0, 0, 1, 1, 1]), confidence, 2, 1, None)
    curve = outcome.accuracy_by_coverage().set_index("confidence")
    assert curve.loc[0.5].tolist() == [1, 5 / 8]
    assert curve.loc[0.6].tolist() == [0.5, 1]
    assert outcome.calibration_error() == pytest.approx((0.05 + 0.3) / 2)
