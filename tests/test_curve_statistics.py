"""The Curves page's numbers and figures, against pandas."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from reading_helpers import read

from lithoapp.plots import curves as plots
from lithoapp.wells import statistics

CURVES = ("GR", "RDEP", "Y", "PEF")


@pytest.fixture(scope="module")
def field():
    """With gaps, a northing, a constant curve, and a well that lacks a curve."""
    rng = np.random.default_rng(0)
    lines = ["WELL,DEPTH_M,GR,RDEP,Y,PEF,LITH,FORMATION"]
    for row in range(300):
        well, gr = "ABC"[row // 100], rng.uniform(20, 150)
        rdep = "" if well == "A" or row % 7 == 0 else 10 ** (gr / 100 + rng.normal(0, 0.3))
        rock, zone = "Sand" if gr < 60 else "<b>Shale</b>", "Upper" if row % 100 < 40 else "Lower"
        lines.append(f"{well},{row},{gr},{rdep},{6.7e6 + gr * rng.random()},3.1,{rock},{zone}")
    return read("\n".join(lines)).field


@pytest.mark.parametrize("zones", [(), ("Upper",)])
@pytest.mark.parametrize(
    ("group", "column"), [("Well", "WELL"), ("Class", "LABEL"), ("Formation", "FORMATION")]
)
def test_statistics_by_group(field, zones, group, column):
    rows = statistics.zone_rows(field, zones, ["RDEP"]).dropna()
    expected = rows.groupby(column, observed=True)["RDEP"].describe()
    found = statistics.summary_by(statistics.grouped(field, zones, "RDEP", group), group)
    assert list(found[group]) == list(expected.index)
    assert_allclose(found[list(statistics.SUMMARY)], expected)


@pytest.mark.parametrize("zones", [(), ("Upper",), ("Absent",)])
def test_correlations_use_the_depths_that_have_both_curves(field, zones):
    rows = statistics.zone_rows(field, zones, CURVES)[list(CURVES)]
    expected = rows.assign(RDEP=np.log10(rows["RDEP"])).corr()
    assert_allclose(statistics.correlations(field, zones, CURVES), expected, atol=1e-8)


def test_each_class_has_a_row_with_its_median(field):
    groups = statistics.grouped(field, (), "GR", "Class")
    figure = plots.histograms(groups, "GR", field.legend)
    *ridges, medians = figure.data
    assert figure.layout.yaxis.ticktext == ("Sand", "&lt;b&gt;Shale&lt;/b&gt;")
    assert [ridge.fillcolor for ridge in ridges] == [rock.colour for rock in field.legend.classes]
    assert_allclose(medians.x[::3], [np.median(values) for values in groups.values()])
    sand = ridges[0]
    assert sand.x[sand.y < 1].max() < 65


def test_a_well_with_no_values_in_the_zone_keeps_its_row():
    wells = {"A": np.array([1.0, 2.0]), "B": np.array([np.nan]), "C": np.empty(0)}
    assert plots.standardisation(wells, wells, "RDEP", "A").layout.yaxis.ticktext == ("A", "B", "C")


def test_flags_are_totalled_by_kind(field):
    wells = tuple(replace(w, curves={**w.curves, "CGR": w.curves["GR"]}) for w in field.wells)
    kinds = statistics.flag_kinds(statistics.flag_table(replace(field, wells=wells), ()))
    assert kinds.set_index("Flag").loc["copy", ["Wells", "Samples"]].tolist() == [3, 300]
