import io

import numpy as np
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from reading_helpers import only_well, read, refusal, said, texts, workbook

HEAD = "WELL,DEPTH_M,GR,LITH\n"
BODY = "A-1,1524,50.5,Sand\nA-1,1524.1,,Sand\nA-1,1524.2,70.25,Shale\n"
PLAIN = HEAD + BODY
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")
ROWS = [["A-1", 1524, 50.5, "Sand"], ["A-1", 1524.1, None, "Sand"], ["A-1", 1524.2, 70.25, "Shale"]]
NAMES = ["WELL", "DEPTH_M", "GR", "LITH"]


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SAME = {
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "spaces": PLAIN.replace(",,", ",-999.25,").replace(",", "   "),
    "separator line": "sep=;\n" + EUROPEAN,
    "thousands points": EUROPEAN.replace("1524", "1.524"),
    "thousands spaces": EUROPEAN.replace("1524", "1\u202f524"),
    "thousands commas": PLAIN.replace(",", "\t").replace("1524", "1,524"),
    "quoted decimal commas": PLAIN.replace("50.5", '"50,5"').replace("70.25", '"70,25"'),
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators in the data only": HEAD + BODY.replace("\n", ",\n"),
    "titles with numbers": "Export,2024\nTop depth,1524\nBase depth,1525\n\n" + PLAIN,
    "commented header": "# made by hand\n#" + PLAIN,
    "totals and a footer": PLAIN + "Mean,1524.1,60.4,\nEnd of report\n",
    "repeated header": PLAIN.replace("A-1,1524.2", HEAD + "A-1,1524.2"),
    "units in brackets": "Well Name,Depth [m],Gamma Ray (API),Lithology\n" + BODY,
    "units after a slash": "井号,深度/m,自然伽马/API,岩性\n" + BODY,
    "full-width brackets": "井名,深度（m）,GR,岩性\n" + BODY,
    "units and descriptions": "WELL,MD,GR,LITH\nName,Depth,Gamma,Rock\n-,(m),(gAPI),-\n" + BODY,
    "units in the cells": "WELL,DEPTH,GR,LITH\n"
    + "A-1,1524 m,50.5,Sand\nA-1,1524.1 m,,Sand\nA-1,1524.2 m,70.25,Shale",
    "full-width digits": PLAIN.replace("1524.1", "１５２４.１"),
    "well named once": HEAD + "A-1" + BODY.replace("A-1", ""),
    "well on its own row": HEAD + "A-1,,,\n" + BODY.replace("A-1", ""),
    "well in a title": "Well: A-1\nDEPTH_M,GR,LITH\n" + BODY.replace("A-1,", ""),
    "row index under a title": "Field,Reed\n,"
    + HEAD
    + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split())),
    "unit with a datum": PLAIN.replace("DEPTH_M", "Depth (m below KB)"),
    "row index": "," + HEAD + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split())),
    "unsorted": HEAD + "\n".join(BODY.split()[i] for i in (1, 2, 0)),
    "negative depths": PLAIN.replace("1524", "-1524"),
    "UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "xls": xls([NAMES, *ROWS]),
    "merged cells": workbook(("A2:A4", "D2:D3"), Sheet1=[NAMES, *ROWS]),
    "merged headings": workbook(
        ("A1:A2", "B1:B2", "C1:D1"),
        Sheet1=[["WELL", "DEPTH_M", "Logs"], [None, None, "GR", "LITH"], *ROWS],
    ),
    "among notes": workbook(Notes=[["By", "me"], ["Year", 2020]], Data=[["Title"], NAMES, *ROWS]),
}


@pytest.mark.parametrize("form", SAME)
def test_ordinary_forms_read_alike(form):
    well = only_well(SAME[form])
    assert (well.name, well.depth_unit, list(well.curves)) == ("A-1", "m", ["GR"])
    assert_array_equal(well.depth, [1524, 1524.1, 1524.2])
    assert_array_equal(well.curves["GR"], [50.5, np.nan, 70.25])
    assert texts(well.labels) == ["Sand", "Sand", "Shale"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLAIN.replace("70.25", "70,25"), "Line 4 has 5 values"),
        (PLAIN.replace(",70.25", ""), "Line 4 has 3 values"),
        ("DEPTH_M,GR,RHOB\n1,50,2.3\n2,2.4\n3,70,2.5", "Line 3 has 2 values"),
        (PLAIN.replace("Sand", '"Sand', 1), "Line 2 has a quotation mark"),
        (PLAIN + "WELL,DEPTH_M,RHOB,LITH\nB,1,2.3,Sand", "Line 5 starts a table"),
        ("Well: A\nDEPTH_M,GR\n1,50\nWell: B\n2,60", "Line 4 starts another well"),
        (PLAIN.replace("DEPTH_M", "Z"), "no depth column"),
        ("DEPTH,GR\n1,50\n2,60", "unit of DEPTH is not stated"),
        ("DEPTH_M,GR\n" + "".join(f"{i % 20},{i}\n" for i in range(40)), "several wells"),
        ("DEPTH_M,GR,,DEPTH_M,RHOB\n1,50,,7,2.3", "side by side"),
        (HEAD, "no row of column names with numbers"),
        ("", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_refusals_name_the_file_and_the_cause(text, words):
    assert refusal(text).startswith("file1: ")
    assert words in refusal(text)


def test_a_row_may_leave_off_its_blank_label():
    assert texts(only_well(PLAIN.replace(",Shale", "")).labels) == ["Sand", "Sand", None]


def test_names_stay_as_written_but_codes_lose_their_decimals():
    field = read(HEAD + "007,1,5,01\n7,1,5,2.0\n1.10,1,5,3\nNA,1,5,3").field
    assert [well.name for well in field.wells] == ["1.10", "007", "7", "NA"]
    assert field.legend.labels == ("01", "2", "3")


@pytest.mark.parametrize("name", ["Veë Fîsô-Moçnîrô", "井", "μs/m", "Скв", "Łódź"])
def test_valid_utf8_is_never_taken_for_another_encoding(name):
    assert only_well(PLAIN.replace("A-1", name)).name == name


def test_a_legacy_encoding_is_reported_and_can_be_chosen():
    data = PLAIN.replace("A-1", "Скв-12").encode("cp1251")
    assert "not Unicode" in said(data)
    assert only_well(data, encoding="cp1251").name == "Скв-12"


@pytest.mark.parametrize(
    ("depths", "unit"),
    [
        ([100, 100.5, 101], "ft"),
        ([100, 100.125, 100.25], "m"),
        (np.round(100 + 0.1524 * np.arange(30), 2), "m"),
        ([12000, 12001, 12002], "ft"),
    ],
)
def test_the_depths_tell_their_unit(depths, unit):
    table = "DEPTH,GR\n" + "".join(f"{depth},50\n" for depth in depths)
    assert only_well(table).depth_unit == unit
    assert "no stated unit" in said(table)


@pytest.mark.parametrize("heading", ["All depths in feet\nDEPTH", "DepthFt", "MD [ftKB]"])
def test_feet_are_stated_in_many_ways(heading):
    assert only_well(f"{heading},GR\n100,50\n101,60").depth_unit == "ft"


def test_a_key_beside_the_table_is_not_data():
    table = "DEPTH_M,GR,FACIES,,Code,Lithology\n1,5,1,,1,Sand\n2,6,2,,2,Shale\n3,7,2,,,\n4,8,1,,,"
    assert (list(only_well(table).curves), read(table).label_columns) == (["GR"], ("FACIES",))


def test_like_names_over_the_same_depths_are_different_wells():
    field = read(HEAD + "1-2,1,5,S\n1.2,1,6,S\n1/2,1,7,S").field
    assert [well.name for well in field.wells] == ["1-2", "1.2", "1/2"]


def test_a_well_named_like_a_total_is_kept():
    assert len(only_well(PLAIN.replace("A-1", "Max"))) == 3


def test_the_chosen_depth_unit_is_only_for_files_that_state_none():
    wells = read("DEPTH,GR\n100,50\n101,60", PLAIN, depth_unit="ft").field.wells
    assert [well.depth_unit for well in wells] == ["m", "ft"]
    assert_allclose(wells[1].depth_m, [30.48, 30.7848])


def test_a_doubtful_separator_is_reported():
    table = "DEPTH_M\tRDEP\n100.5\t1,250\n101.5\t950"
    assert_array_equal(only_well(table).curves["RDEP"], [1250, 950])
    assert "1,250 was read as marking thousands" in said(table)


def test_a_workbooks_own_numbers_are_never_thousands():
    book = workbook(A=[["DEPTH_M", "RDEP"], [1, 2.514], [2, "3,5"]])
    assert_array_equal(only_well(book).curves["RDEP"], [2.514, 3.5])


def test_a_stray_cell_in_the_far_corner_is_refused_quickly():
    assert "stray cell" in refusal(workbook(A=[NAMES, *ROWS, *[[]] * 10_000, {"XFD": 1}]))


def test_one_workbook_can_hold_logs_core_tops_and_a_key():
    book = workbook(
        Logs=[NAMES[:3], *(row[:3] for row in ROWS)],
        Core=[["Well", "From", "To", "Facies"], ["A-1", 1524, 1524.15, 1]],
        Tops=[["Well", "Formation", "MD"], ["A-1", "Reed", 1524.1]],
        Key=[["Facies", "Name"], [1, "Dune sand"]],
    )
    well = only_well(book)
    assert texts(well.labels) == ["1", "1", None]
    assert texts(well.formations) == [None, "Reed", "Reed"]
    assert read(book).field.legend["1"].name == "Dune sand"


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(
        st.integers(-9_000, 9_000_000).filter(lambda n: "999" not in str(n)), min_size=1, max_size=8
    ),
    st.sampled_from([(",", ".", ""), (";", ",", ""), (";", ",", "."), ("\t", ".", ",")]),
)
def test_any_style_of_number_gives_back_its_value(hundredths, style):
    separator, decimal, group = style
    written = [f"{n / 100:,.2f}".translate({44: group, 46: decimal}) for n in hundredths]
    rows = [f"{depth}{separator}{number}" for depth, number in enumerate(written)]
    well = only_well("\n".join([f"DEPTH_M{separator}MINE", *rows]))
    assert_array_equal(well.curves["MINE"], [n / 100 for n in hundredths])
