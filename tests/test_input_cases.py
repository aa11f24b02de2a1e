"""The invented files in cases/, each against its answer, and real wells where at hand."""

import json
import re

import lasio
import numpy as np
import pytest
from reading_helpers import CASES, only_well

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import sources_from_paths
from lithoapp.wells.labels import counts
from lithoapp.wells.quality import flags

EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    case = EXPECTED[name]
    answer = case.get("either", case)
    sources = sources_from_paths([CASES / case.get("with", name)])
    if "with" in case:
        sources += sources_from_paths([CASES / name], "tops" if "tops" in name else "labels")
    reading = read_sources(sources)

    if "wells" not in answer:
        (message,) = reading.refusals
        assert all(word in message for word in [name, *answer["mentions"]])
        return
    assert reading.refusals == ()
    if "either" in case:
        assert all(word in " ".join(reading.notes) for word in answer["mentions"])
    assert [well.name for well in reading.field.wells] == list(answer["wells"])
    for well in reading.field.wells:
        facts = answer["wells"][well.name]
        assert len(well) == facts["rows"]
        assert well.depth_m[[0, -1]] == pytest.approx([facts["top_m"], facts["base_m"]])
        assert counts(well.labels) == facts["labels"]
        assert counts(well.formations) == facts.get("formations", {})
        for curve, mean in facts["mean"].items():
            values = well.curves[curve]
            assert np.nanmean(values) == pytest.approx(mean, rel=1e-5)
            assert np.isnan(values).sum() == facts["missing"][curve]
            assert values[0] == pytest.approx(facts["first"][curve], rel=1e-5)


def test_force_wells_agree_with_lasio_and_show_their_known_faults(real_wells):
    reading = read_sources(sources_from_paths([real_wells / "force"]))
    assert reading.refusals == ()
    assert sum(well.labelled.sum() for well in reading.field.wells) == 174_445
    assert reading.field.legend["65000"].name == "Shale"
    for name in ("16_1-6 A.las", "36_7-3.las"):
        theirs = lasio.read(real_wells / "force" / name)
        well = reading.field.well(theirs.well["WELL"].value)
        np.testing.assert_array_equal(well.depth, theirs.index)
        np.testing.assert_array_equal(well.curves["GR"], theirs["GR"])
    for name in ("36/7-3", "31/4-10"):
        assert ("DRHO", "wrong scale") in {
            (f.curve, f.kind) for f in flags(reading.field.well(name))
        }


def test_panoma_workbook(real_wells):
    field = read_sources(sources_from_paths([real_wells / "panoma" / "panoma_data.xlsx"])).field
    assert (len(field.wells), sum(map(len, field.wells))) == (7, 3157 - 3)
    assert field.legend.labels == tuple("123456789")
    assert field.legend["6"].name == "Wackestone"
    assert {"RelPos", "Marine", "RDEP", "PEF"} <= set(field.curve_names)


def test_the_manuals_examples_read_together():
    manual = (CASES.parents[1] / "docs" / "inputs.md").read_text(encoding="utf-8")
    logs, labels, tops = re.findall(r"```csv\n(.*?)```", manual, re.DOTALL)
    well = only_well(logs, labels=labels, tops=tops)
    assert (well.curves["NPHI"][0], counts(well.labels)) == (0.362, {"Shale": 2})
