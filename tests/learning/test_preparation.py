from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from toy_wells import field_of, quick, toy_field, toy_well, with_curves

from lithoapp.learning.balance import balance
from lithoapp.learning.preparation import prepare, thin
from lithoapp.learning.samples import gather
from lithoapp.learning.standardise import reference_of, standardise
from lithoapp.wells.well import Well


def well_of(labels, **curves):
    values = {name: np.array(v, float) for name, v in curves.items()}
    zones = pd.Categorical(["Z"] * len(labels))
    return Well(
        "W", np.arange(len(labels), dtype=float), "m", values, pd.Categorical(labels), zones
    )


def prepared(well, **changes):
    recipe = quick(curves=list(well.curves), **changes)
    data = prepare(gather(field_of(well), recipe), np.arange(len(well)), recipe, 0)
    return data, data.x * data.scaler.deviation + data.scaler.mean


def test_z_normalisation_uses_the_sample_deviation():
    data, _ = prepared(well_of(list("AAB"), GR=[10, 20, 30]))
    assert data.x[:, 0].tolist() == [-1, 0, 1]


def test_gaps_are_filled_by_lithology_in_training_rows_only():
    data, logs = prepared(
        well_of(list("AAABBB"), GR=[10, 20, None, 100, None, 120]), gaps="lithology"
    )
    assert logs[:, 0] == pytest.approx([10, 20, 15, 100, 110, 120])
    assert data.scaler(np.array([[np.nan]])) == 0


def test_outliers_go_but_never_a_whole_class():
    labels = ["A"] * 41 + ["Coal"]
    data, _ = prepared(well_of(labels, GR=[49, 51] * 20 + [500, 500]), outlier_z=3)
    assert data.dropped["outlier"].tolist() == [40]
    assert data.notes == (
        "Coal: removing outlier samples would have left none, so they were kept.",
    )


def test_incomplete_rows_go_but_never_a_whole_class():
    well = well_of(list("AAAB"), GR=[1, 2, 3, 4], SP=[1, None, 3, None])
    assert prepared(well, gaps="drop")[0].rows.tolist() == [0, 2, 3]


def test_thinning_keeps_proportions_and_small_classes():
    y = np.repeat([0, 1, 2], [80_000, 19_950, 50])
    assert np.bincount(y[thin(y, 10_000, balanced=False)]).tolist() == [8000, 1995, 50]
    assert np.bincount(y[thin(y, 9_000, balanced=True)]).tolist() == [3000, 3000, 50]
    assert thin(y, np.inf, balanced=True).all()


def test_standardisation_follows_equation_2():
    reference = reference_of(
        well_of(list("AAA"), GR=[40, 60, 80], RDEP=[1, 10, 100]), ["GR", "RDEP"]
    )
    matched = standardise(well_of(list("AAA"), GR=[5, 6, 7], RDEP=[8, 4, 2]), reference)
    assert matched.curves["GR"] == pytest.approx([40, 60, 80])
    assert matched.curves["RDEP"] == pytest.approx([100, 10, 1])


def test_standardisation_over_a_zone_moves_the_whole_well():
    zones = pd.Categorical(["Z", "Z", "Z", "Below"])
    first = replace(well_of(list("AAAA"), GR=[40, 60, 80, 999]), formations=zones)
    second = replace(well_of(list("AAAA"), GR=[5, 6, 7, 10]), formations=zones)
    matched = standardise(second, reference_of(first, ["GR"], "Z"))
    assert matched.curves["GR"] == pytest.approx([40, 60, 80, 140])


def test_one_projection_serves_before_and_after():
    field = toy_field(noise=4)
    found = balance(field, quick(curves=["GR", "NPHI", "RHOB"], sampler="smote+enn"))
    real = ~found.after.synthetic
    np.testing.assert_allclose(
        found.after.components[real], found.before.components[found.data.rows[real]], atol=1e-5
    )
    variances = np.linalg.eigvalsh(field.table()[["GR", "NPHI", "RHOB"]].corr())[::-1]
    assert found.before.components.var(axis=0, ddof=1) == pytest.approx(variances[:2], rel=1e-4)


def test_the_audit_finds_a_planted_mislabel_and_adds_up():
    well = toy_well("W", noise=0.1)
    shale, sand = (np.flatnonzero(well.labels == name)[2] for name in ("Shale", "Sand"))
    for values in well.curves.values():
        values[shale] = values[sand] + 1e-4
    found = balance(field_of(with_curves(well)), quick(curves=list(well.curves), sampler="enn"))
    assert found.deletions().to_numpy().tolist() == [
        ["W", well.depth[shale], "Shale", "Deleted by the sampler"]
    ]
    counts = found.counts()
    assert (counts["Before"] - counts["Deleted by the sampler"]).equals(counts["After"])
    assert (found.shifts().loc[["Sand", "Lime"]] == 0).all(axis=None)
    assert (found.shifts().loc["Shale"] > 0).all()
