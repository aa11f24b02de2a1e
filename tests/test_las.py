import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reading_helpers import las, only_well, read, refusal, said, texts

PLAIN = "100.0 50.5 2.31\n100.1 -999.25 2.42\n100.2 70.5 2.53"
WRAP = "WRAP. YES :\n"
SAME = {
    "tabs": las(PLAIN.replace(" ", "\t")),
    "tabs with an empty cell": las(PLAIN.replace(" ", "\t").replace("-999.25", "")),
    "undeclared commas": las(PLAIN.replace(" ", ",")),
    "commas and spaces": las(PLAIN.replace(" ", ", ")),
    "trailing commas": las(PLAIN.replace(" ", ",").replace("\n", ",\n")),
    "commas with an empty cell": las(PLAIN.replace(" ", ",").replace("-999.25", "")),
    "decimal commas": las(PLAIN.replace(".", ",")),
    "decimal commas and tabs": las(PLAIN.replace(".", ",").replace(" ", "\t")),
    "decimal commas and semicolons": las(PLAIN.replace(".", ",").replace(" ", ";")),
    "decimal commas in the header too": las(PLAIN).replace(".25", ",25"),
    "run together": las(PLAIN.replace(" -", "-")),
    "Fortran exponents": las(PLAIN.replace("50.5", "0.505D+02")),
    "comments and blank lines": las(PLAIN.replace("\n", "\n# note\n\n")),
    "section after the data": las(PLAIN) + "~Other\n1 2 3\n",
    "mnemonics above the data": las("DEPT GR RHOB\n" + PLAIN),
    "mnemonics on the title": las(PLAIN).replace("~A", "~A  DEPT GR RHOB"),
    "end-of-file mark": las(PLAIN) + "\x1a",
    "Windows line ends": las(PLAIN).replace("\n", "\r\n"),
    "old Mac line ends": las(PLAIN).replace("\n", "\r"),
    "byte-order mark": las(PLAIN).encode("utf-8-sig"),
    "UTF-16": las(PLAIN).encode("utf-16"),
    "lower case": las(PLAIN, "dept.m gr.gapi rhob.g/cc").replace("~C", "~c").replace("~A", "~a"),
    "space before the unit": las(PLAIN).replace("DEPT.M", "DEPT. M"),
    "wrapped one to a line": las(PLAIN.replace(" ", "\n"), header=WRAP),
    "wrapped and flowing": las(
        "100.0 50.5\n2.31 100.1\n-999.25 2.42\n100.2 70.5\n2.53", header=WRAP
    ),
    "wrapped with commas": las(PLAIN.replace(" 2.", ",\n2.").replace(" ", ","), header=WRAP),
    "wrapped but not declared": las(PLAIN.replace(" 2.", "\n2.")),
    "declared wrapped but not": las(PLAIN, header=WRAP),
    "version 1.2": las(PLAIN).replace("2.0 :", "1.2 :").replace("A-1 : WELL", "WELL : A-1"),
    "version 1.2 written as 2.0": las(PLAIN).replace("2.0 :", "1.2 :"),
    "version 3.0 with core": las(PLAIN)
    .replace("~Curve", "~Log_Definition")
    .replace("~A", "~Log_Data")
    + "~Core_Definition\nTOP.M :\n~Core_Data | Core_Definition\n5\n",
    **{
        f"no value as {word}": las(PLAIN.replace("-999.25", word))
        for word in (
            "NaN",
            "-nan",
            "NULL",
            "-1.#IND",
            "*****",
            "-9999",
            "1e30",
            "inf",
            "NA",
            "9999",
        )
    },
}


@pytest.mark.parametrize("form", SAME)
def test_ordinary_forms_read_alike(form):
    well = only_well(SAME[form])
    assert (well.name, well.depth_unit) == ("A-1", "m")
    assert_array_equal(well.depth, [100.0, 100.1, 100.2])
    assert_array_equal(well.curves["GR"], [50.5, np.nan, 70.5])
    assert_array_equal(well.curves["RHOB"], [2.31, 2.42, 2.53])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (las("100.0 50 2.3\n100.1 60\n100.2 70 2.5"), "Line 12 has 2 values"),
        (las("100.0 50 2.3\n100.1 60 2.4 9\n100.2 70"), "Line 12 has 4 values"),
        (las("100.0\n50 2.3\n100.1\n60\n100.2\n70 2.5", header=WRAP), "line 14"),
        (las("100.0\n50 2.3\n100.1\n60\n100.2\n70 2.5 9", header=WRAP), "line 14"),
        (
            las("100.0\n50\n100.1\n60\n100.2\n70\n100.3\n80\n100.4\n90\n100.5\n99", header=WRAP),
            "3 curves",
        ),
        (las(""), "empty"),
        (las(PLAIN).split("~A")[0], "no log data"),
        (las(PLAIN, "TIME.S GR.GAPI RHOB.G/CM3"), "metres or feet"),
    ],
)
def test_refusals_name_the_file_and_the_cause(text, words):
    assert refusal(text).startswith("file1: ")
    assert words in refusal(text)


@pytest.mark.parametrize(
    "name", ["007", "1.10", "16/1-6 A  Appr", "Smith #1: ST", "<b>x</b>", "1E5", "UNIQUE 1"]
)
def test_well_names_stay_as_written(name):
    assert only_well(las(PLAIN, well=name)).name == name


def test_a_well_with_no_name_takes_its_identifier_or_its_files():
    assert only_well(las(PLAIN, well="")).name == "file1"
    assert only_well(las(PLAIN, well=" : WELL\nUWI. 0042")).name == "0042"


def test_a_file_cut_at_the_end_of_a_line_is_reported():
    assert "cut short" in said(las(PLAIN).replace("NULL.", "STRT.M 100 :\nSTOP.M 200 :\nNULL."))


def test_a_null_code_with_a_point_does_not_make_decimal_commas_thousands():
    well = only_well(las("1524,0 2,400\n1524,1 -999.25", "DEPT.M RDEP."))
    assert_array_equal(well.curves["RDEP"], [2.4, np.nan])


def test_a_depth_of_9999_is_no_null_code():
    assert_array_equal(only_well(las("9999 50", "DEPT.F GR.")).depth, [9999])


def test_rows_with_no_measurement_are_kept():
    assert len(only_well(las("100.0 -999.25 -999.25\n100.1 50 2.3"))) == 2


def test_values_between_codes_are_not_classes():
    codes = [1] * 6 + [1.4] + [2] * 6
    well = only_well(las("\n".join(f"{i} {c}" for i, c in enumerate(codes)), "DEPT.M LITH."))
    assert texts(well.labels) == ["1"] * 6 + [None] + ["2"] * 6


ROWS = st.lists(st.tuples(st.integers(1, 3000), st.integers(1500, 3000)), min_size=3, max_size=12)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(ROWS, st.sampled_from([" ", "\t", ",", " , "]), st.integers(1, 3), st.booleans())
def test_any_layout_gives_back_the_numbers(rows, gap, per_line, upward):
    table = [(1000 + i / 2, gr / 10, rhob / 1000) for i, (gr, rhob) in enumerate(rows)]
    lines = [
        gap.join(map(str, row[start : start + per_line]))
        for row in table[:: -1 if upward else 1]
        for start in range(0, 3, per_line)
    ]
    well = only_well(las("\n".join(lines), header=WRAP * (per_line < 3)))
    assert_array_equal(np.c_[well.depth, well.curves["GR"], well.curves["RHOB"]], table)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(ROWS, st.integers(0, 100), st.booleans())
def test_a_lost_value_is_never_read_past(rows, lost, wrapped):
    table = [[f"{1000 + i / 2}", f"{gr / 10}", f"{rho / 1000}"] for i, (gr, rho) in enumerate(rows)]
    del table[lost // 3 % len(table)][lost % 3]
    lines = [row[0] + "\n" * wrapped + " " + " ".join(row[1:]) for row in table]
    assert read(las("\n".join(lines), header=WRAP * wrapped)).refusals
