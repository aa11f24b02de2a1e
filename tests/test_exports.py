"""CSV, beds and LAS, against answers worked out by hand."""

import csv
import io
import zipfile
from dataclasses import replace

import lasio
import numpy as np
import pandas as pd
import pytest
from handover import CLIMBING, FORMULA, HTML, MARKDOWN, by_hand
from hypothesis import given
from hypothesis import strategies as st

from lithoapp import LithoError
from lithoapp.files import exports
from lithoapp.files.delivery import ONE_FILE, write_predictions
from lithoapp.files.exports import bed_table, csv_bytes, distinct_stems, prediction_table
from lithoapp.files.las_export import class_codes, las_files
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source
from lithoapp.wells.selection import default_curves

NONE = (np.nan, np.nan)
DEPTH = [100, 100.5, 101, 101.5, 102, 110, 110.5]
CHANCES = [(0.9, 0.1), (0.7, 0.3), (0.4, 0.6), NONE, (0.2, 0.8), (0.3, 0.7), (0.1, 0.9)]


@pytest.fixture
def marked():
    """In feet, with a blank depth, a gap, one correction and one unfamiliar depth."""
    found = by_hand(
        DEPTH, CHANCES, ("30000", "65000"), unit="ft", truth=["30000"] * 7,
        corrections=[None, "Coal", *[None] * 5],
    )  # fmt: skip
    return replace(found, unfamiliar=np.arange(7) == 6)


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def through_lasio(prediction, folder):
    [path] = write_predictions([prediction], folder, "las")
    with path.open(encoding="utf-8-sig") as file:
        return lasio.read(file)


def test_a_row_keeps_prediction_label_and_correction_apart(marked):
    rows = pd.read_csv(io.BytesIO(ONE_FILE["csv"]([marked])))
    assert rows["DEPTH"].tolist() == DEPTH
    assert rows.loc[1, ["PREDICTED", "CONFIDENCE", "P_65000"]].tolist() == [30000, 0.7, 0.3]
    assert rows.loc[1, ["LABEL", "CORRECTED_LABEL"]].tolist() == [30000, "Coal"]
    assert rows["CORRECTED_LABEL"].count() == 1
    assert rows["UNFAMILIAR"].tolist() == [False] * 6 + [True]


def test_beds_end_halfway_between_samples_and_never_span_a_gap(marked):
    beds = bed_table([marked])
    assert beds.iloc[:, :7].to_numpy().tolist() == [
        ["A-1", 99.75, 100.75, "ft", "30000", 1.0, 0.8],
        ["A-1", 100.75, 101.25, "ft", "65000", 0.5, 0.6],
        ["A-1", 101.75, 102.25, "ft", "65000", 0.5, 0.8],
        ["A-1", 109.75, 110.75, "ft", "65000", 1.0, 0.8],
    ]
    assert list(beds.columns[:7]) == [
        "WELL", "TOP", "BASE", "DEPTH_UNIT", "PREDICTED", "THICKNESS", "CONFIDENCE"
    ]  # fmt: skip
    assert beds["CORRECTED_SHARE"].tolist() == [0.5, 0, 0, 0]
    assert beds["UNFAMILIAR_SHARE"].tolist() == [0, 0, 0, 0.5]


@pytest.mark.parametrize("depth", [[5.0], [5.0, 6.0]])
def test_a_well_with_no_prediction_exports_blank_rows_and_no_bed(depth, tmp_path):
    nothing = by_hand(depth, [NONE] * len(depth))
    assert len(cells(ONE_FILE["csv"]([nothing]))) == 1 + len(depth)
    assert len(cells(ONE_FILE["beds"]([nothing]))) == 1
    assert np.isnan(through_lasio(nothing, tmp_path)["LITH_PRED"]).all()


def test_lasio_reads_the_source_depths_codes_legend_and_marks(marked, tmp_path):
    las = through_lasio(marked, tmp_path)
    assert (las.version["VERS"].value, las.well["WELL"].value) == (2.0, "A-1")
    assert (las.index.tolist(), las.index_unit) == (DEPTH, "FT")
    assert [las.well[name].value for name in ("STRT", "STOP", "STEP")] == [100, 110.5, 0]
    nan = np.nan
    expected = {
        "LITH_PRED": [30000, 30000, 65000, nan, 65000, 65000, 65000],
        "CONFIDENCE": [0.9, 0.7, 0.6, nan, 0.8, 0.7, 0.9],
        "P_30000": [0.9, 0.7, 0.4, nan, 0.2, 0.3, 0.1],
        "PRED_UNFAMILIAR": [0, 0, 0, nan, 0, 0, 1],
        "PRED_CORRECTED": [nan, 1, nan, nan, nan, nan, nan],
    }
    for name, values in expected.items():
        np.testing.assert_array_equal(las[name], values)
    assert {item.value: item.descr for item in las.params}[1] == "Coal"


def test_an_even_step_is_stated_and_depths_lose_no_digit(tmp_path):
    depth = (1234.56789012 + 0.1524 * np.arange(500)).round(8)
    las = through_lasio(by_hand(depth, [(1, 0)] * 500), tmp_path)
    assert las.well["STEP"].value == 0.1524
    assert las.index.tolist() == depth.tolist()


def test_whole_numbers_keep_their_codes_and_no_two_classes_share_one():
    assert class_codes(["Sand", "2", "007", "7", "-1", "0", "1.5"], ["1", "2", "9"]) == {
        "Sand": 1, "2": 2, "007": 3, "7": 7, "-1": -1, "0": 0, "1.5": 4, "1": 5, "9": 9
    }  # fmt: skip


def test_an_export_read_back_gives_no_feature_and_no_label(marked):
    unlabelled = replace(marked, well=replace(marked.well, labels=pd.Categorical([None] * 7)))
    reading = read_sources([Source(f"back.{f}", ONE_FILE[f]([unlabelled])) for f in ("zip", "csv")])
    [well] = reading.field.wells
    assert (well.name, well.depth.tolist(), well.depth_unit) == ("A-1", DEPTH, "ft")
    assert well.curves["CONFIDENCE"][:3].tolist() == [0.9, 0.7, 0.6]
    assert not well.labelled.any()
    assert default_curves(reading.field) == ()


@pytest.mark.parametrize("name", [HTML, MARKDOWN, FORMULA, CLIMBING, "~A: 1.2", "胜利 7", "Ø#1"])
def test_any_name_survives_a_las_file(name, tmp_path):
    found = by_hand([1, 2], [(1, 0), (0, 1)], (name, "two\n~A lines"), name=name)
    las = through_lasio(found, tmp_path / "out")
    assert (las.well["WELL"].value, las["LITH_PRED"].tolist()) == (name, [1, 2])
    assert f"1 = {name}" in las.other
    assert [path.parent.name for path in tmp_path.rglob("*.las")] == ["out"]
    [well] = read_sources([Source(*next(las_files([found])))]).field.wells
    assert (well.name, well.curves["LITH_PRED"].tolist()) == (name, [1, 2])


def test_a_class_named_like_a_log_is_not_read_back_as_that_log():
    found = by_hand([1, 2], [(1, 0), (0, 1)], ("High gamma ray", "Lithology"))
    field = read_sources([Source(*next(las_files([found])))]).field
    assert (default_curves(field), field.legend.labels) == ((), ())


def test_file_names_differ_on_a_disk_that_ignores_case_and_suit_windows():
    names = ["15/9-1", "15:9-1", "15_9-1_2", "a", "A", "NUL", "..", "é", "e\u0301", "井" * 300]
    assert distinct_stems(names) == [
        "15_9-1", "15_9-1_2", "15_9-1_2_2", "a", "A_2", "NUL_", "unnamed", "é", "é_2", "井" * 40
    ]  # fmt: skip


def test_the_zip_has_a_file_for_every_well():
    wells = [by_hand([1, 2], [(1, 0), (0, 1)], name=name) for name in ("a/1", "A\\1", CLIMBING)]
    with zipfile.ZipFile(io.BytesIO(ONE_FILE["zip"](wells))) as archive:
        assert archive.namelist() == [f"{stem}_lithology.las" for stem in ("a_1", "A_1_2", "up")]


def test_las_files_replace_earlier_exports_but_nothing_else(tmp_path):
    wells = [by_hand([1, 2], [(1, 0), (0, 1)], name=name) for name in "AB"]
    first, second = write_predictions(wells, tmp_path, "las")
    assert write_predictions(wells, tmp_path, "las") == [first, second]
    first.unlink()
    second.write_bytes(b"~Version the user's own")
    with pytest.raises(LithoError, match="is not an export"):
        write_predictions(wells, tmp_path, "las")
    assert (first.exists(), second.read_bytes()) == (False, b"~Version the user's own")


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "-1+1", FORMULA])
def test_a_formula_stays_text_in_cells_and_headings(text):
    assert cells(csv_bytes(pd.DataFrame({text: [text]}))) == [[f"'{text}"]] * 2
    found = by_hand([1], [(1, 0)], (text, "b"), name=text, formations=[text], corrections=[text])
    for table in (prediction_table([found]), bed_table([found])):
        assert text not in [cell for row in cells(csv_bytes(table)) for cell in row]


@given(st.lists(st.tuples(st.text('a,";\n\r é7'), st.floats(), st.integers(-9, 9)), max_size=9))
def test_any_table_is_read_back_as_it_was(rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exports, "_ROWS_AT_ONCE", 4)
        _, *written = cells(csv_bytes(pd.DataFrame(rows, columns=["a", "b", "c"])))
    assert [(text, int(count)) for text, _, count in written] == [(a, c) for a, _, c in rows]
    np.testing.assert_array_equal([float(r[1] or "nan") for r in written], [r[1] for r in rows])
