"""The synthetic fields against their generator, and against the figures in the papers."""

from pathlib import Path

import pandas as pd
import pytest

import lithoapp
from sample_data.generate import generate

FOLDER = Path(__file__).parents[1] / "sample_data"


def test_the_files_are_what_the_generator_writes(tmp_path):
    generate(tmp_path)
    for name in ("clastic", "shale"):
        kept, made = (lithoapp.read_wells(root / name).table() for root in (FOLDER, tmp_path))
        # The last digit can differ between processors.
        pd.testing.assert_frame_equal(kept, made, rtol=2e-3, atol=2e-3)


@pytest.mark.parametrize(
    ("name", "shares"),
    [("clastic", [46, 24, 16, 10, 4]), ("shale", [32, 29, 13, 12, 9, 5])],
)
def test_the_classes_have_the_papers_shares_and_one_well_has_no_labels(name, shares):
    field = lithoapp.sample_wells(name)
    found = 100 * field.table()["LABEL"].value_counts(normalize=True)
    assert found.tolist() == pytest.approx(shares, abs=1)
    assert len(field.wells) - len(field.labelled_wells) == 1
    assert all(well.name.startswith("SYNTHETIC") for well in field.wells)


def test_the_shale_facies_follow_the_cut_offs():
    rows = pd.read_csv(FOLDER / "shale" / "wells.csv").dropna(subset="FACIES")
    names = [["GSM", "GM"], ["OSS", "OS"], ["ORSS", "ORS"]]
    expected = [
        names[(toc >= 1) + (toc >= 2)][clay >= 35]
        for toc, clay in zip(
            rows.filter(like="TOC").squeeze(), rows.filter(like="CLAY").squeeze(), strict=True
        )
    ]
    assert rows["FACIES"].tolist() == expected


def test_the_clastic_curves_have_the_statistics_of_the_papers_table_2():
    table_2 = {
        "GR": (79.0, 15.36), "CALI": (10.23, 1.27), "RDEP": (4.0, 2.58), "RSHA": (3.49, 1.81),
        "DTC": (82.62, 10.26), "RHOB": (2.36, 0.12), "NPHI": (0.2332, 0.0671),
    }  # fmt: skip
    rows = lithoapp.sample_wells().table().dropna(subset="LABEL")
    for curve, (mean, deviation) in table_2.items():
        assert rows[curve].mean() == pytest.approx(mean, abs=0.15 * deviation)
        assert rows[curve].std() == pytest.approx(deviation, rel=0.15)
