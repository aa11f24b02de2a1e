"""Windows, context features and smoothing against sums done sample by sample."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_wells import quick, toy_field, toy_well, with_curves

from lithoapp.learning.checks import resolve
from lithoapp.learning.context import columns, in_context
from lithoapp.learning.models import MODELS, variation
from lithoapp.learning.models.variation import Anatomy, vary
from lithoapp.learning.preparation import prepare
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.samples import gather
from lithoapp.learning.smoothing import smooth
from lithoapp.learning.study import evaluate
from lithoapp.learning.windows import Windows

CURVES = ("GR", "NPHI", "RHOB")


@given(st.lists(st.sampled_from([0.25, 0.25, 0.5, 4.0]), min_size=1, max_size=60))
def test_a_window_holds_the_samples_within_reach_and_on_this_side_of_a_gap(steps):
    depth, stretch = 1000 + np.cumsum(steps), np.cumsum(np.array(steps) == 4)
    values = np.random.default_rng(0).normal(80, 20, len(depth))
    windows = Windows(depth, values, 0.25)
    for row in range(len(depth)):
        apart = np.where(stretch == stretch[row], depth - depth[row], np.nan)
        around, above = values[abs(apart) <= 5], values[(apart <= 0) & (apart >= -5)]
        mean, spread = windows.mean_and_spread(10)
        assert (mean[row], spread[row]) == pytest.approx((around.mean(), around.std()), abs=1e-4)
        assert windows.mean_towards(-5)[row] == pytest.approx(above.mean())
        wide = values[stretch == stretch[row]] if depth[-1] - depth[0] < 12 else None
        if wide is not None:
            low, high = windows.envelope(25)
            assert (low[row], high[row]) == pytest.approx(np.quantile(wide, [0.05, 0.95]))


def test_windows_are_in_metres_whatever_the_step_or_unit():
    def logged(step, unit="m", per_metre=1.0):
        well = toy_well("W", rows=int(300 / step))
        depth = 1000 + step * np.arange(len(well))
        gamma = 80 + 30 * np.sin(depth / 3)
        well = replace(well, depth=depth * per_metre, depth_unit=unit, curves={"GR": gamma})
        return in_context(well, ["GR"])[:, :: round(0.2 / step)]

    fine = logged(0.05)
    np.testing.assert_allclose(logged(0.05, "ft", 1 / 0.3048), fine, atol=1e-3)
    assert (abs(logged(0.1) - fine).mean(axis=1) < 0.2 * fine.std(axis=1) + 1e-3).all()


def test_a_column_is_missing_exactly_where_one_of_its_curves_is():
    well = with_curves(toy_well("W"), GR=np.full(150, 60.0), PEF=None)
    well.curves["RHOB"][40:70] = np.nan
    curves = (*CURVES, "PEF")
    for column, values in zip(columns(curves, True), in_context(well, curves), strict=True):
        missing = np.any([np.isnan(well.curve(name)) for name in column.trace], axis=0)
        np.testing.assert_array_equal(~np.isfinite(values), missing)


def test_a_varied_row_is_what_a_miscalibrated_tool_would_have_given(monkeypatch):
    well, curves = toy_well("W"), ("NPHI", "RHOB")
    x = in_context(well, curves).T
    mean, deviation = x.mean(axis=0), x.std(axis=0)
    anatomy = Anatomy.of(curves, columns(curves, True), mean, deviation)
    monkeypatch.setattr(variation, "GAIN", 0)
    monkeypatch.setattr(variation, "CURVES_HIDDEN", 0)
    varied = vary((x - mean) / deviation, anatomy, np.random.default_rng(0))[7] * deviation + mean
    shifted = {name: well.curves[name] + varied[k] - x[7, k] for k, name in enumerate(curves)}
    assert abs(varied[:2] - x[7, :2]).min() > 1e-3
    np.testing.assert_allclose(
        varied, in_context(with_curves(well, **shifted), curves)[:, 7], atol=1e-3
    )


def test_hiding_a_curve_hides_all_that_is_made_from_it_but_never_every_curve():
    made = columns(CURVES, True)
    anatomy = Anatomy.of(CURVES, made, np.zeros(len(made)), np.ones(len(made)))
    gone = np.isnan(
        vary(np.zeros((4000, len(made)), np.float32), anatomy, np.random.default_rng(0))
    )
    for column, own in zip(made, gone.T, strict=True):
        assert (own == gone[:, [CURVES.index(name) for name in column.trace]].any(axis=1)).all()
    assert 0.1 < gone[:, 0].mean() < 0.17
    assert not gone.all(axis=1).any()


def test_smoothing_by_hand_stops_at_a_gap_and_at_the_next_well():
    sand = np.array([0, 1, 0, 1, 0], np.float32)
    found = smooth(
        np.c_[sand, 1 - sand], np.array([0, 0.2, 0.4, 5, 5.1]), np.array([0, 0, 0, 0, 1])
    )
    one, two = np.exp(-0.5), np.exp(-2)
    edge = one / (1 + one + two)
    assert found[:, 0] == pytest.approx([edge, 1 / (1 + 2 * one), edge, 1, 0])


def test_thinning_with_context_keeps_rare_rows_and_restores_the_proportions():
    field = toy_field(rows=1000)
    recipe = resolve(field, quick(context=True))
    samples = gather(field, recipe)
    counts = np.bincount(samples.y)
    data = prepare(samples, np.arange(4000), recipe, 0, limit=3 * counts.min() + 200)
    assert sorted(np.bincount(data.y)) == [counts.min(), *[counts.min() + 100] * 2]
    assert np.bincount(data.y, data.weight) / len(data.y) == pytest.approx(counts / 4000)


@pytest.mark.parametrize(
    ("sampler", "model"),
    [*((name, "xgboost") for name in SAMPLERS), *(("smote", name) for name in MODELS)],
)
def test_context_and_smoothing_work_with_every_sampler_and_model(sampler, model):
    field = toy_field(3)
    field.wells[0].curves["RHOB"][10:30] = np.nan
    [result] = evaluate(field, [quick(model, sampler=sampler, context=True, smooth=True)])
    assert result.scores()["accuracy"] > 0.85
