"""Net thickness, its range, and the best intervals."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from handover import by_hand
from scipy.signal import lfilter
from scipy.special import expit
from toy_wells import field_of, quick, relabelled, toy_field, toy_well

from lithoapp import LithoError, api
from lithoapp.learning.net_check import WELLS, NetCheck
from lithoapp.learning.net_range import Spread, net_range, stretches
from lithoapp.learning.study import train
from lithoapp.learning.thickness import net_table, sweet_spots

RANGE = ["NET_LOW", "NET_HIGH"]


@pytest.fixture(scope="module")
def field():
    return toy_field(6, noise=5)


@pytest.fixture(scope="module")
def model(field):
    return train(field, quick(folds=2))


def sandy(chances, step=0.5, **more):
    """A new well with these chances of sand, in the toy model's classes."""
    chances = np.array(chances, float)
    shares = np.c_[0 * chances, chances, 1 - chances]
    return by_hand(100 + step * np.arange(len(chances)), shares, ("Lime", "Sand", "Shale"), **more)


def test_gross_and_net_by_zone_are_in_the_wells_own_unit(model):
    found = sandy(
        [0.9, 0.8, 0.1, 0.2, np.nan, 0.6, 0.4, 0.0], unit="ft", formations=[*"AAAABBBB"],
        truth=["Sand", "Shale", "Shale", *[None] * 5],
        corrections=[None, None, "Sand", *[None] * 5],
    )  # fmt: skip
    check = NetCheck(model.result, [found], ["sand"])
    table = net_table(check, [found]).set_index("ZONE")
    columns = ["TOP", "BASE", "GROSS", "NET", "NET_TO_GROSS", "NET_EXPECTED", "NO_LOGS"]
    assert table[columns].T.to_dict("list") == {
        "Whole well": [99.75, 103.75, 3.5, 1.5, 0.429, 1.5, 0.5],
        "A": [99.75, 101.75, 2.0, 1.0, 0.5, 1.0, 0.0],
        "B": [101.75, 103.75, 1.5, 0.5, 0.333, 0.5, 0.5],
    }
    assert table.loc["A", ["LABELLED_GROSS", "LABELLED_NET"]].tolist() == [1.5, 1.0]
    assert (table["NET_LOW"] < table["NET_EXPECTED"]).all()
    assert table["NET_HIGH"].between(table["NET_EXPECTED"], table["GROSS"]).all()
    assert net_table(check, [found], ["B"])["ZONE"].tolist() == ["B"]


def test_a_gap_in_depth_is_not_gross_and_a_well_with_no_logs_has_no_net(model):
    found, empty = sandy([1] * 6), sandy([np.nan] * 4, name="Empty")
    found = replace(found, well=replace(found.well, depth=np.array([1.0, 2, 3, 14, 15, 16])))
    check = NetCheck(model.result, [found, empty], ["Sand"])
    table = net_table(check, [found, empty])
    assert table.loc[0, ["GROSS", "NET", *RANGE, "NO_LOGS"]].tolist() == [6, 6, 6, 6, 10]
    assert table.loc[1, ["NET", *RANGE]].isna().all()
    assert sweet_spots(check, [found, empty], parting_m=50)["GROSS"].tolist() == [3, 3]


def test_best_intervals_bridge_thin_partings_and_rank_across_units(model):
    metres = sandy(
        [0.9, 0.9, 0.1, 0.9, 0, 0, 0, 0.55, 0.55, 0.55, 0.55], formations=[*"AAABBBBBBBB"]
    )
    feet = sandy([1, 1, 0], step=1, unit="ft", name="Feet")
    check = NetCheck(model.result, [metres, feet], ["Sand"])
    spots = sweet_spots(check, [feet, metres], parting_m=0.5)
    assert spots[["RANK", "WELL", "TOP", "BASE", "NET", "CHANCE"]].to_numpy().tolist() == [
        [1, "A-1", 99.75, 101.75, 1.5, 0.7],
        [2, "Feet", 99.5, 101.5, 2.0, 1.0],
        [3, "A-1", 103.25, 105.25, 2.0, 0.55],
    ]
    assert spots["ZONE"].fillna("").tolist() == ["A", "", "B"]
    assert len(sweet_spots(check, [metres], parting_m=0)) == 3
    assert sweet_spots(check, [metres], ["A"])["BASE"].tolist() == [100.75]
    assert sweet_spots(check, [sandy([0, 0])]).empty


def test_the_range_has_the_width_that_the_mathematics_gives():
    found = stretches(np.zeros(10_000, int), np.full(10_000, 0.1), np.full(10_000, 0.5), 0.1)
    # Runs alone: the variance of the net is 2 · run · gross · p(1 − p), and it is near normal.
    [low], [high] = net_range(found, Spread(shift=0, run_m=2))
    assert (high - low) / 2 == pytest.approx(1.2816 * np.sqrt(2 * 2 * 1000 * 0.25), rel=0.01)
    # A shift alone does not average out, however thick the zone.
    [low], [high] = net_range(found, Spread(shift=0.2, run_m=1e-6))
    assert (low, high) == pytest.approx(1000 * expit([-0.2 * 1.2816, 0.2 * 1.2816]), rel=0.005)


def erring_wells(count, shift, run_rows, seed):
    """Sand is drawn with the stated chances, but with errors that run along and across a well."""
    random = np.random.default_rng(seed)
    for number in range(count):
        log_odds = random.normal(-0.5, 1, 20).repeat(40)
        keep = np.exp(-1 / run_rows)
        noise = lfilter([np.sqrt(1 - keep**2)], [1, -keep], random.normal(size=1000))[200:]
        sand = log_odds + 1.7 * noise + shift * random.normal() > 0
        truth = np.where(sand, "Sand", "Shale")
        found = sandy(expit(log_odds), 0.25, name=f"N{number}", truth=truth)
        curves = {"GR": random.normal(80, 20, 800)}
        yield replace(found, well=replace(found.well, curves=curves))


def test_the_range_learns_how_errors_run_and_holds_about_eight_times_in_ten(model):
    widths = []
    for shift, run_rows in ((0.2, 2), (1.2, 20)):
        wells = list(erring_wells(100, shift, run_rows, seed=1))
        table = net_table(NetCheck(model.result, wells, ["Sand"]), wells)
        assert 0.7 <= table["LABELLED_NET"].between(*table[RANGE].to_numpy().T).mean() <= 0.93
        widths.append((table["NET_HIGH"] - table["NET_LOW"]).mean())
    assert widths[1] > 2.5 * widths[0]


def test_the_statement_counts_the_ranges_that_the_table_shows(model, field):
    table = api.net_thickness(model, field, "Sand")
    wells = table[table["ZONE"] == "Whole well"]
    held = wells["LABELLED_NET"].between(wells["NET_LOW"], wells["NET_HIGH"]).sum()
    assert f"held in {held} of 6 whole wells" in table.attrs["coverage"]


def test_a_range_that_fails_is_called_too_narrow(model):
    wells = [
        replace(found, probabilities=sandy([0.001] * 800).probabilities)
        for found in erring_wells(12, 0, 2, seed=0)
    ]
    words, warning = NetCheck(model.result, wells, ["Sand"]).statement()
    assert warning
    assert "too narrow" in words


@pytest.mark.parametrize("wells", [4, 6])
def test_a_wells_labels_never_touch_its_own_range_even_through_other_folds(wells):
    def ranges(field):
        table = api.net_thickness(train(field, quick(folds=2)), field, "Sand")
        return table.set_index("WELL")[RANGE]

    first, *rest = toy_field(wells, noise=5).wells
    before = ranges(field_of(first, *rest))
    after = ranges(field_of(relabelled(first, np.roll(first.labels, 40)), *rest))
    pd.testing.assert_frame_equal(before.loc["W0"], after.loc["W0"])
    assert not before.equals(after)


def test_a_new_wells_labels_and_its_twins_do_not_touch_its_range(model, field):
    def spread(*wells):
        found = api.predictions(model, replace(field, wells=(*wells, *field.wells)))
        return NetCheck(model.result, found, ["Sand"]).spread(found[0])

    new = toy_well("New", 20, noise=5)
    wrong = relabelled(new, ["Sand"] * len(new))
    assert spread(new) == spread(wrong) == spread(new, replace(wrong, name="Copy"))
    assert spread(new) != spread(new, relabelled(toy_well("Other", 21), wrong.labels))


def test_a_model_file_alone_gives_the_same_check_of_whole_wells(model, field):
    new = api.predictions(model, field_of(toy_well("New", 20, labelled=False)))
    alone = NetCheck(model.result, new, ["Sand"]).trials()
    beside = NetCheck(model.result, api.predictions(model, field), ["Sand"]).trials()
    assert set(alone["kind"]) == {WELLS}
    sand = [0.25 * (well.labels == "Sand").sum() for well in field.wells]
    assert (
        alone["labelled"].tolist() == beside[beside["kind"] == WELLS]["labelled"].tolist() == sand
    )


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"targets": ["Coal"]}, "no class named Coal. Choose from Lime, Sand, Shale"),
        ({"targets": []}, "at least one target"),
        ({"targets": "Sand", "zones": "Middle"}, "formation named Middle"),
        ({"targets": "Sand", "parting_m": -1}, "from 0 up"),
    ],
)
def test_a_bad_choice_is_refused(model, field, choices, message):
    with pytest.raises(LithoError, match=message):
        api.sweet_spots(model, field, **choices)
