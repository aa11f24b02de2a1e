"""Batches of files: gathering, merging, and limits."""

import msgspec
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reading_helpers import CASES, las, only_well, read, refusal, said, texts, zipped

from lithoapp.errors import LithoError
from lithoapp.files import limits, parsing
from lithoapp.files.choices import DEPTH, ColumnChoice, ImportChoices
from lithoapp.files.reading import read_sources
from lithoapp.files.review import ColumnReview
from lithoapp.files.sources import Source, sources_from_paths, unpack
from lithoapp.wells.cutoffs import Cutoffs
from lithoapp.wells.legend import ClassEdit

GAMMA = las("100 10.5\n101 20.5\n102 30.5", "DEPT.M GR.")


def test_a_zip_gives_its_data_files_and_no_litter():
    inner = zipped({"b.LAS": GAMMA})
    data = zipped({"x/a.las": GAMMA, "__MACOSX/._a.las": "", "map.pdf": "", "in.zip": inner})
    assert [source.name for source in unpack(Source("all.zip", data))] == ["x/a.las", "b.LAS"]


def test_a_folder_gives_its_files_and_a_readme_does_not_stop_them(tmp_path):
    (tmp_path / "runs").mkdir()
    for name, text in {"runs/a.las": GAMMA, "README.txt": "Hello, you.", "~$a.xlsx": ""}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    reading = read_sources(sources_from_paths([tmp_path]))
    assert (len(reading.field.wells), reading.refusals) == (1, ())
    with pytest.raises(LithoError, match="no such file"):
        sources_from_paths([tmp_path / "gone.las"])


def test_one_bad_file_does_not_stop_the_others():
    reading = read(GAMMA, "rubbish")
    assert [well.name for well in reading.field.wells] == ["A-1"]
    assert [bool(file.refusal) for file in reading.files] == [False, True]


def test_runs_join_and_the_first_wins_where_they_overlap():
    well = only_well(GAMMA, las("102 99.5\n103 40.5", "DEPT.M GR.", well="a 1"))
    assert_array_equal(well.depth, [100, 101, 102, 103])
    assert_array_equal(well.curves["GR"], [10.5, 20.5, 30.5, 40.5])


def test_tools_with_different_steps_share_the_finer_one():
    fine = las("\n".join(f"{100 + i / 2} 2.{i}1" for i in range(5)), "DEPT.M RHOB.")
    well = only_well(GAMMA, fine)
    assert_allclose(well.curves["GR"], [10.5, 15.5, 20.5, 25.5, 30.5])
    assert_array_equal(well.curves["RHOB"], [2.01, 2.11, 2.21, 2.31, 2.41])


def test_feet_and_rounded_metres_land_on_the_same_rows():
    feet = las("5000 10.5\n5000.5 20.5\n5001 30.5", "DEPT.F GR.")
    well = only_well(feet, las("1524.00 2.1 1\n1524.15 2.2 2\n1524.30 2.3 2", "DEPT.M RHOB. LITH."))
    assert_array_equal(
        np.c_[well.curves["GR"], well.curves["RHOB"]].T, [[10.5, 20.5, 30.5], [2.1, 2.2, 2.3]]
    )
    assert texts(well.labels) == ["1", "2", "2"]


def test_nothing_is_interpolated_across_a_gap():
    broken = las("100 10.5\n101 20.5\n102 30.5\n110 40.5", "DEPT.M GR.")
    well = only_well(broken, las("105 2.1\n106 2.2", "DEPT.M RHOB."))
    assert_array_equal(well.curves["GR"], [10.5, 20.5, 30.5, np.nan, np.nan, 40.5])


def test_namesakes_with_different_identifiers_stay_apart():
    files = [GAMMA.replace("NULL.", f"UWI. {uwi} :\nNULL.") for uwi in ("15-001", "15-002")]
    assert [well.name for well in read(*files).field.wells] == ["A-1 (15-001)", "A-1 (15-002)"]


def test_files_that_share_only_a_file_name_are_different_wells():
    sources = [Source(f"{gr}/logs.csv", b"DEPTH_M,GR\n1,%d\n2,9" % gr) for gr in (50, 60)]
    assert [well.name for well in read_sources(sources).field.wells] == ["logs", "logs (2)"]


def test_an_endless_line_is_refused():
    assert "line longer" in refusal("a," * limits.LINE_CHARACTERS)


def test_the_order_of_files_does_not_matter():
    names = ["las_duplicate_mnemonic.las", "csv_chinese_gbk.csv", "xlsx_sheet_per_well.xlsx"]
    sources = sources_from_paths(CASES / name for name in names)
    forward, backward = read_sources(sources), read_sources(sources[::-1])
    assert (forward.field.digest, forward.notes) == (backward.field.digest, backward.notes)


def test_like_notes_fold_into_one():
    files = [las("1 -9999\n2 50", "DEPT.M GR.", well=f"W{i}") for i in range(22)]
    assert (
        said(*files) == "file1, file2 and 20 more: -9999 was taken to mean no value (22 samples)."
    )


def test_the_review_tells_what_became_of_each_column():
    (file,) = read("MD (ft),CNL (%),Remark\n1,25,wet").files
    assert file.columns == (
        ColumnReview("MD", "ft", "Depth", "ft to m"),
        ColumnReview("CNL", "%", "NPHI", "% to v/v"),
        ColumnReview("Remark", "", "Left out"),
    )


def test_the_user_can_name_the_depth_and_a_null_code():
    well = only_well("Z,GR\n1,0\n2,50", columns=(ColumnChoice("Z", DEPTH, "ft"),), null_codes=(0,))
    assert_array_equal([well.depth_m, well.curves["GR"]], [[0.3048, 0.6096], [np.nan, 50]])


def test_a_changed_choice_parses_nothing_again(monkeypatch):
    read(GAMMA)
    monkeypatch.setattr(parsing, "read_las", None)
    assert only_well(GAMMA, well_names=(("A-1", "B"),)).name == "B"


def test_choices_survive_json():
    choices = ImportChoices(
        "L", "ft", Cutoffs(), (ColumnChoice("a", "GR"),), (0.0,), (("a", "b"),), (("a", 1.5),),
        (ClassEdit("a", ignored=True),),
    )  # fmt: skip
    assert msgspec.json.decode(msgspec.json.encode(choices), type=ImportChoices) == choices


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROWS", "COLUMNS", "CELLS", "WELLS", "CLASSES"])
def test_each_limit_refuses_and_names_itself(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    table = f"WELL,DEPTH_M,GR,LITH\nA,1,5,a\nB,1,5,b\nC,1,5,{limit}"
    assert "the limit is 2" in refusal(table, label="LITH")


def test_a_zip_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(LithoError, match=r"big\.zip: .* when unpacked"):
        unpack(Source("big.zip", zipped({"a.las": "0" * 1001})))
