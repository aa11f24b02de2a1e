"""What the tracks, the correlation panel and the cross-plots draw, read back from the figures."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some
from toy_wells import field_of, relabelled, toy_field, toy_well, with_curves

from lithoapp.errors import LithoError
from lithoapp.plots.correlation import correlation_panel
from lithoapp.plots.cross_plot import cross_plot
from lithoapp.plots.tracks import well_tracks
from lithoapp.wells.corrections import Correction, corrected
from lithoapp.wells.correlation import hang, tops_m
from lithoapp.wells.cross_plot import cross_points
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.tracks import shared_scale, usual_curves
from lithoapp.wells.view import View, fitted, whole

LEGEND = toy_field(1).legend
LONG = toy_well("Long", rows=20_000)


def named(figure, name):
    return [trace for trace in figure.data if trace.name == name]


def width_at(trace, depth):
    """How much of the sheet's width a filled outline covers at a depth."""
    x, y = np.array(trace.x, float), np.array(trace.y, float)
    down, up = (y[:-1] <= depth) & (y[1:] > depth), (y[:-1] > depth) & (y[1:] <= depth)
    return x[:-1][up].sum() - x[:-1][down].sum()


def readout_at(figure, depth):
    [trace] = [trace for trace in figure.data if trace.hovertemplate]
    return trace.text[np.abs(trace.y - depth).argmin()]


def constant_prediction(well, unfamiliar=()):
    return Prediction(
        well,
        LEGEND,
        np.tile([0.1, 0.6, 0.3], (len(well), 1)),
        np.ones(len(well), int),
        pd.Categorical(["new"] * len(well)),
        np.isin(np.arange(len(well)), unfamiliar),
    )


@given(some.integers(0, len(LONG) - 2))
def test_thinning_keeps_a_spike_of_one_sample_either_way(row):
    values = np.sin(np.arange(len(LONG)))
    values[row : row + 2] = 9, -9
    depths, [drawn] = View(LONG, whole(LONG), 400, "m").line(values)
    assert len(drawn) < len(LONG) / 20
    assert (depths[drawn.argmax()], drawn.max()) == (LONG.depth[row], 9)
    assert (depths[drawn.argmin()], drawn.min()) == (LONG.depth[row + 1], -9)


@pytest.mark.parametrize("row", [0, 7_001, 19_998])
def test_two_touching_beds_of_one_sample_both_show_in_a_whole_well(row):
    labels = np.full(len(LONG), "Shale")
    labels[row : row + 2] = "Lime", "Sand"
    figure = well_tracks(relabelled(LONG, labels), ["GR"], LEGEND, {})
    track = width_at(named(figure, "Shale")[0], 2000)
    for name, depth in zip(("Lime", "Sand"), LONG.depth[row:], strict=False):
        [bed] = named(figure, name)
        painted = [d for d in depth + np.arange(-20, 20, 0.5) if width_at(bed, d) > track / 10]
        # 5,000 m on 630 pixels is 8 m a pixel.
        assert min(painted) <= depth <= max(painted)
        assert 7 < np.ptp(painted) < 12
        assert width_at(bed, 2000) == 0


def test_close_up_every_sample_is_drawn_and_beds_end_halfway_between_samples():
    well = toy_well("W")
    figure = well_tracks(well, ["GR"], LEGEND, {}, chosen_scales={"GR": (0, 200)})
    [line] = named(figure, "GR")
    assert line.y == pytest.approx(well.depth)
    assert np.corrcoef(line.x, well.curves["GR"])[0, 1] == pytest.approx(1)
    # The first three beds are shale, sand and lime, five samples each.
    [sand] = named(figure, "Sand")
    inside = [width_at(sand, depth) > 0 for depth in (1001.12, 1001.13, 1002.37, 1002.38)]
    assert inside == [False, True, True, False]


@pytest.mark.parametrize("rows", [150, 20_000])
def test_nothing_is_drawn_across_a_gap_or_missing_values(rows):
    well = relabelled(toy_well("W", rows=rows), ["Sand"] * rows)
    well = replace(well, depth=well.depth + 50 * (np.arange(rows) >= 100))
    well.curves["GR"][20:80] = np.nan
    figure = well_tracks(well, ["GR"], LEGEND, {})
    line = named(figure, "GR")[0]
    joined = np.isfinite(line.x[:-1] + line.x[1:])
    for depth in (1012, 1050):
        assert not (joined & (line.y[:-1] < depth) & (line.y[1:] > depth)).any()
    [sand] = named(figure, "Sand")
    assert width_at(sand, 1050) == 0 < width_at(sand, 1012)


def test_isolated_measurements_are_dots_since_no_line_reaches_them():
    toc = np.full(len(LONG), np.nan)
    toc[[500, 9_000]] = 2, 4
    figure = well_tracks(with_curves(LONG, TOC=toc), ["TOC"], LEGEND, {})
    [dots] = [t for t in figure.data if t.type == "scatter" and t.mode == "markers"]
    assert dots.y.tolist() == [1125, 3250]


def test_pointing_gives_values_label_correction_and_leading_classes():
    field = corrected(toy_field(1), [Correction("W0", 1001.25, 1002, "Lime")])
    [well] = field.wells
    well.curves["GR"][6] = 42.5
    figure = well_tracks(well, ["GR"], LEGEND, {"Model": constant_prediction(well, [6])})
    assert readout_at(figure, 1001.5).split("<br>") == [
        "Zone <b>Upper</b>",
        "GR <b>42.5</b> API",
        "Label <b>Sand</b>",
        "Correction <b>Lime</b>",
        "Model <b>Sand</b>",
        "Sand 60%, Shale 30%, Lime 10%",
        "Logs unlike any in training",
    ]
    original, correction, _ = named(figure, "Lime")
    assert width_at(original, 1001.5) == 0 < width_at(correction, 1001.5)


def test_the_unfamiliar_strip_appears_only_when_needed():
    def strips(rows):
        figure = well_tracks(LONG, [], LEGEND, {"Model": constant_prediction(LONG, rows)})
        return named(figure, "Unfamiliar")

    assert strips([]) == []
    [strip] = strips([4_000])
    assert width_at(strip, 3000) == 0 < width_at(strip, 2000)


def test_logs_are_shown_before_indicators_when_room_is_short():
    rows = np.arange(len(LONG), dtype=float)
    others = {"Marine": rows % 2, "A": rows, "B": rows, "C": rows}
    assert usual_curves(with_curves(LONG, **others), others) == ["GR", "RHOB", "NPHI", *"ABC"]


def test_a_well_of_one_sample_can_be_drawn():
    well = toy_well("W", rows=15)
    well = replace(
        well, depth=well.depth[:1], curves={"GR": np.ones(1)}, labels=well.labels[:1],
        formations=well.formations[:1],
    )  # fmt: skip
    assert "Shale" in readout_at(well_tracks(well, ["GR"], LEGEND, {}), 1000)


def test_a_window_slides_to_stay_within_the_well():
    assert fitted((90, 120), (100, 200)) == (100, 130)
    assert fitted((190, 220), (100, 200)) == (170, 200)
    assert fitted((0, 500), (100, 200)) == (100, 200)


def top_line(wells, top):
    panel = hang(wells, top)
    figure = correlation_panel(panel, "GR", (0, 150), LEGEND, {}, panel.extent())
    return named(figure, "Lower")[0].y[::2]


def test_tops_are_joined_at_their_depths_or_flattened_whatever_the_unit():
    wells = [toy_well("A"), toy_well("B", top=1200), replace(toy_well("C"), depth_unit="ft")]
    # Lower starts at the 76th sample, whose top is 18.625 below the first.
    assert top_line(wells, None) == pytest.approx([1018.625, 1218.625, 1018.625 * 0.3048])
    assert top_line(wells, "Lower") == pytest.approx([0, 0, 0])
    assert hang(wells, "Lower").extent() == pytest.approx((-18.75, 18.75))
    assert hang(wells[2:], "Lower").unit == "ft"


def test_the_start_of_a_log_is_not_a_top_and_a_well_without_the_top_is_left_out():
    whole_well = toy_well("A")
    shallow = replace(toy_well("B"), formations=pd.Categorical(["Upper"] * 150))
    assert list(tops_m(whole_well)) == ["Lower"]
    assert np.isnan(top_line([whole_well, shallow, toy_well("C")], None)).tolist() == [0, 1, 0]
    assert list(hang([whole_well, shallow], "Lower").datums_m) == [whole_well]
    with pytest.raises(LithoError, match="top of Lower"):
        hang([shallow], "Lower")


def test_wells_in_a_panel_share_a_scale_that_holds_them_all():
    usual = toy_well("A")
    hot = with_curves(usual, GR=np.full(150, 200.0), NPHI=np.full(150, 0.5))
    assert shared_scale([usual, hot, with_curves(usual, GR=None)], "GR") == (0, 210)
    assert shared_scale([usual, hot], "NPHI") == (0.57, -0.15)


def test_cross_plot_points_are_real_samples_and_keep_a_rare_group():
    labels = np.full(len(LONG), "Shale")
    labels[12_345] = "Lime"
    field = field_of(toy_well("Short", labelled=False), relabelled(LONG, labels))
    points, total = cross_points(field.wells, ("GR", "RHOB"), ["Lower"], lambda w: w.labels, 300)
    assert total == 75 + 10_000
    assert len(points) < 310
    assert points.loc[points["group"] == "Lime", "depth"].tolist() == [LONG.depth[12_345]]
    assert set(points.loc[points["group"].isna(), "well"]) == {"Short"}
    merged = points.merge(field.table(), left_on=["well", "depth"], right_on=["WELL", "DEPTH_M"])
    assert merged[["x", "y"]].to_numpy().tolist() == merged[["GR", "RHOB"]].to_numpy().tolist()
    assert (merged["FORMATION"] == "Lower").sum() == len(points)


def test_mineral_lines_follow_the_matrix_densities_and_only_on_neutron_density():
    def drawn(*curves):
        points, _ = cross_points([toy_well("W")], curves, (), lambda well: well.labels, 100)
        return cross_plot(points, curves, LEGEND, "Unlabelled")

    figure = drawn("NPHI", "RHOB")
    sand, lime, dolomite = (
        named(figure, f"{n} line")[0] for n in ("Sandstone", "Limestone", "Dolomite")
    )
    # At 20% porosity with fresh water.
    assert [line.y[4] for line in (sand, lime, dolomite)] == pytest.approx([2.32, 2.368, 2.496])
    assert sand.x[4] < lime.x[4] == pytest.approx(0.2) and dolomite.x[4] > 0.2
    assert figure.layout.yaxis.range[0] > figure.layout.yaxis.range[1]
    assert named(drawn("RHOB", "NPHI"), "Limestone line")[0].x[0] == 2.71
    assert not named(drawn("GR", "RHOB"), "Limestone line")
