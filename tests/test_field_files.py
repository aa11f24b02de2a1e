"""Files as contractors, interpretation programs and core sheds write them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reading_helpers import las, only_well, read, refusal, said, texts, workbook, zipped

from lithoapp.files.sources import Source, unpack
from lithoapp.wells.selection import default_curves

DATA = "100.0 50 2.3\n100.5 60 2.4\n101.0 70 2.5\n101.5 80 2.6"
LOG = las(DATA)
ROWS = [[float(cell) for cell in line.split()] for line in DATA.split("\n")]
TWO_LOGS = (
    "~Version\nVERS. 3.0 :\n~Well\nWELL. A-1 :\n"
    "~Log_Definition[1]\nDEPT.M :\nGR.API :\n~Log_Definition[2]\nDEPT.M :\nRHOB.G/C3 :\n"
    "~Log_Data[1] | Log_Definition[1]\n100 50\n100.5 60\n101 70\n101.5 80\n"
    "~Log_Data[2]\n100 2.3\n100.5 2.4\n101 2.5\n101.5 2.6\n"
)
SAME = {
    "a section of comments": LOG.replace("~A", "~Comments\nLogged by Joe. Run: 1\n~A"),
    "notes after the data": LOG + "~Additional notes\nsee report\n",
    "two logs in LAS 3.0": TWO_LOGS,
    "depth not first": las(
        "\n".join(f"{g} {d} {r}" for d, g, r in ROWS), "GR.API DEPT.M RHOB.G/CC"
    ),
    "LAS opened as a sheet": workbook(Sheet1=[["~A", "DEPT(m)", "GR", "RHOB"], *ROWS]),
    "units among spaces": "Depth (m) GR (API) RHOB (g/cc)\n" + DATA,
    "aligned columns": "Well Name  Depth (m)  Gamma Ray  Density\n"
    + "".join(f"Heron 1    {d}      {g}       {r}\n" for d, g, r in ROWS),
    "uneven spaces": "DEPTH_M  GR RHOB\n" + "".join(f"{d}  {g} {r}\n" for d, g, r in ROWS),
    "two languages": "深度(m),自然伽马GR(API),DEN密度\n" + DATA.replace(" ", ","),
    "two names": "Depth (m),Gamma Ray (GR),Density (RHOB)\n" + DATA.replace(" ", ","),
    "an unusual depth name": "DEPTH_WMSF (m),GR,RHOB\n" + DATA.replace(" ", ","),
    "a reading for each bed": "Top (m),Base (m),GR,RHOB\n"
    + "".join(f"{d - 0.25},{d + 0.25},{g},{r}\n" for d, g, r in ROWS),
    "a sheet for each tool": workbook(
        Gamma=[["DEPTH_M", "GR"], *([d, g] for d, g, _ in ROWS)],
        Density=[["DEPTH_M", "RHOB"], *([d, r] for d, _, r in ROWS)],
    ),
    "sheets of statistics and wells": workbook(
        Data=[["DEPTH_M", "GR", "RHOB"], *ROWS],
        Summary=[[None, "DEPTH_M", "GR"], ["mean", 100.7, 65], ["std", 0.6, 13], ["50%", 101, 65]],
        Wells=[["Well", "Top depth", "Bottom depth", "Samples"], ["A-1", 100, 101.5, 4]],
    ),
    "metric curves at half a metre": "DEPTH,GR,RHOB\n"
    + "".join(f"{d},{g},{r * 1000:.0f}\n" for d, g, r in ROWS),
}


@pytest.mark.parametrize("form", SAME)
def test_logs_read_alike(form):
    well = only_well(SAME[form])
    assert set(well.curves) == {"GR", "RHOB"}
    assert_allclose(np.c_[well.depth_m, well.curves["GR"], well.curves["RHOB"]], ROWS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("DEPTH_M,GR,RHOB,NPHI\n100,2.3,0.2\n100.1,2.4,0.2", "Line 2 has 3 values"),
        ("Depth Gamma Ray Density\n100 50 2.3\n100.1 60 2.4", "Line 2 has 3 values"),
        (LOG.replace("~A", "~A DEPT RHOB GR"), "another order"),
        ("DEPTH,UNIT,GR\n100,m,5\n101,ft,6", "both metres and feet"),
    ],
)
def test_columns_that_may_have_slid_are_refused(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("line", "value", "name", "expected"),
    [
        ("CILD.MMHO/M :", 200, "RDEP", 5),
        ("VP.M/S :", 3048, "DTC", 100),
        ("TH.PPM :", 9, "THOR", 9),
        ("K.MD :", 90, "K", 90),
        ("RHOB.LB/FT3 :", 150, "RHOB", 2.4028),
        ("RHOB. :", 0.4, "RHOB_UNSCALED", 0.4),
        ("R2.5 .OHMM :", 4, "R2.5", 4),
        ("XX.us/m :声波时差", 250, "DTC", 76.2),
        ("P_E. :", 0.5, "P_E", 0.5),
    ],
)
def test_a_curve_line_gives_its_curve(line, value, name, expected):
    well = only_well(las(f"100 {value}", "DEPT.M ?").replace("? :", line))
    assert {n: v[0] for n, v in well.curves.items()} == {name: pytest.approx(expected, rel=1e-4)}


def test_a_contractors_bookkeeping_is_not_evidence_of_the_rock():
    names = "DEPT.F GR. ABHV.FT3 TBHV.FT3 LSPD.FT/MIN AVTX. ITT.MSEC MINMK. HTEM.DEGF"
    assert default_curves(read(las("100 50 1 2 3 4 5 6 7", names)).field) == ("GR",)


@pytest.mark.parametrize("units", [("%", "V/V"), ("", ""), ("PU", "")])
def test_a_curve_outside_the_catalogue_has_one_unit_in_all_wells(units):
    first, second = (
        las(f"100 {value}", f"DEPT.M PHIE.{unit}", well)
        for value, unit, well in zip((20, 0.25), units, "AB", strict=True)
    )
    assert [well.curves["PHIE"][0] for well in read(first, second).field.wells] == [20, 25]
    assert "file2: PHIE is in" in said(first, second)


@pytest.mark.parametrize(
    "table",
    [
        "WELL,DEPTH,DEPTH_UNIT,GR\nA,100,m,5\nA,101,m,5\nB,100,ft,5\nB,101,ft,5",
        "WELL,DEPTH,GR\nA,100,5\nA,100.1524,5\nA,100.3048,5\nB,100,5\nB,100.5,5\nB,101,5",
    ],
)
def test_each_well_of_a_table_has_its_own_depth_unit(table):
    assert [well.depth_m[0] for well in read(table).field.wells] == [100, pytest.approx(30.48)]


def test_wells_are_told_apart_by_lease_wellbore_or_identifier():
    leases = [las(DATA, well=f"#1 : WELL\nLEAS. {lease}") for lease in ("JONES", "SMITH")]
    holes = "WELL,WELLBORE,DEPTH_M,GR\nA,A,100,5\nA,A T2,100,7\nB,1501,1,5\nB,1502,1,7"
    names = [well.name for well in read(*leases, holes).field.wells]
    assert names == ["A", "A T2", "B (1501)", "B (1502)", "JONES #1", "SMITH #1"]


def test_two_names_for_one_identifier_are_reported():
    files = [las(DATA, well=f"{name} : WELL\nAPI. 15-081-21234") for name in ("Smith 1", "S No 1")]
    assert "have one identifier" in said(*files)


CORES = {
    "log depths beside core depths": "Core Top,Core Base,Log Top,Log Base,Facies\n"
    "99,100,100,101,Sand\n100,101,101,102,Shale",
    "one heading over two depths": "Depth (m),,Lithology\n100,101,Sand\n101,102,Shale",
    "bases only, after the first": "Top,Base,Lith\n100,101,Sand\n,102,Shale",
    "ditto marks": "Top,Base,Lith\n100,100.5,Sand\n100.5,101,a.a.\n101,101.5,Shale\n101.5,102,同上",
    "a column of units": "From,To,Unit,Lith\n328,331,ft,Sand\n331,335,ft,Shale",
    "Chinese": "起始井深,终止井深,岩石定名\n100,101,Sand\n101,102,Shale",
    "core gamma": "Top,Base,GR,Lith\n100,101,1,Sand\n101,102,2,Shale",
    "plugs": "Depth,Shifted Depth,Porosity,Perm,Lith\n"
    "1,100,20,90,Sand\n2,100.5,21,80,Sand\n3,101,5,1,Shale\n4,101.5,4,1,Shale",
}


@pytest.mark.parametrize("form", CORES)
def test_core_tables_among_the_logs_read_alike(form):
    well = only_well(LOG, CORES[form])
    assert texts(well.labels) == ["Sand", "Sand", "Shale", "Shale"]
    assert list(well.curves) == ["GR", "RHOB"]


@pytest.mark.parametrize(
    "tops",
    [
        "Well,Formation,Top,Lithology\nA-1,Reed,100.2,Sand\nA-1,Sedge,101.2,Shale",
        "Well,Surface,MD,Dip angle\nA-1,Reed,100.2,5\nA-1,Sedge,101.2,6",
        "wlbName,lsuTopDepth,lsuBottomDepth,lsuName,lsuNpdidLithoStrat\n"
        "A-1,100.2,101.2,Reed,1\nA-1,101.2,103,Sedge,2",
    ],
)
def test_tops_with_other_columns_are_still_tops(tops):
    well = only_well(LOG, tops)
    assert texts(well.formations) == [None, "Reed", "Reed", "Sedge"]
    assert not well.labelled.any()


@pytest.mark.parametrize(
    "table",
    ["Well,MD,INC,AZI,TVD\nA-1,0,0,0,0\nA-1,30,1,20,30", "Well,X,Y,KB,Total depth\nA-1,1,2,25,900"],
)
def test_a_survey_or_a_list_of_wells_is_left_out(table):
    assert len(only_well(LOG, table)) == 4
    assert "was left out" in said(LOG, table)


@pytest.mark.parametrize("mark", [".", ","])
def test_long_files_keep_their_values_and_line_numbers(mark):
    depth, gamma = np.arange(30_000) / 8 + 100, np.random.default_rng(0).uniform(1, 200, 30_000)
    rows = [f"{d};{g!r}".replace(".", mark) for d, g in zip(depth, gamma.tolist(), strict=True)]
    rows[20_000], gamma[20_000] = f"{depth[20_000]:.0f};-999", np.nan
    data = "\n".join(rows)
    for text in ("DEPTH_M;GR\n" + data, las(data.replace(";", " "), "DEPT.M GR.API")):
        assert_array_equal(only_well(text).curves["GR"], gamma)
    assert "Line 30002 has 3 values" in refusal(f"DEPTH_M;GR\n{data}\n9000;1;2")
    assert "Line 30010 has 1 v" in refusal(las(data.replace(";", " ") + "\n9000", "DEPT.M GR."))


@pytest.mark.parametrize(
    ("curves", "values", "expected"),
    [
        ("DT. RHOB. CAL.", "190 2.6 22", {"DTC": 57.9, "RHOB": 2.6, "CALI": 8.66}),
        ("DT. RHOB. CAL.", "170 2.0 17.5", {"DTC": 170, "RHOB": 2.0, "CALI": 17.5}),
        ("DT.US/M CAL.", "250 22", {"DTC": 76.2, "CALI": 8.66}),
        ("CALIPER.CM", "10", {"CALI": 3.94}),
        ("CALIPER.MM", "8.5", {"CALI": 8.5}),
        ("GR.UGRA/TON", "6", {"GR_UGRATON": 6}),
        ("GAM(NAT).API-GR DEN(CDL).G/CC", "90 2.3", {"GR": 90, "RHOB": 2.3}),
        ("MN.OHM-M MI.PPM", "12 400", {"RMIC": 12, "MI": 400}),
    ],
)
def test_a_doubtful_unit_is_settled_by_the_curves_beside_it(curves, values, expected):
    well = only_well(las(f"100 {values}", f"DEPT.M {curves}"))
    assert {n: v[0] for n, v in well.curves.items()} == pytest.approx(expected, rel=0.01)


def test_values_that_suit_two_units_are_reported():
    assert "would also suit us/m" in said(las("100 170", "DEPT.M DT."))
    assert "would also suit" not in said(las("100 80", "DEPT.M DT."))


@pytest.mark.parametrize(
    "heading",
    [
        "Boorgat;Stratigrafische eenheid;Bovenkant (m);Onderkant (m)",
        "Wellbore;Stratigraphical unit;Top depth (m) AH;Bottom depth (m) AH",
        "HoleID;Formation;mFrom;mTo",
    ],
)
def test_intervals_under_other_surveys_headings(heading):
    well = only_well(LOG, f"{heading}\nA-1;Upper;100,0;101,0\nA-1;Lower;101,0;102,0")
    assert texts(well.formations) == ["Upper", "Upper", "Lower", "Lower"]


def test_a_table_of_formations_is_never_left_out_as_a_survey():
    assert "no depth column" in refusal(LOG, "Well,Formation,X\nA-1,Upper,100\nA-1,Lower,101")


def test_core_that_misses_the_log_asks_for_its_unit():
    core = "WELL,TOP,BASE,LITH\nA-1,328,334,Sand"
    assert [file.needs_depth_unit for file in read(LOG, labels=core).files] == [True, False]
    assert texts(only_well(LOG, labels=core, depth_unit="ft").labels) == ["Sand"] * 4


@pytest.mark.parametrize("code", ["-999.2", "-999.2500001", "-9999.9", "-99999.99", "-2147483648"])
def test_a_rounded_null_code_is_no_value(code):
    well = only_well(las(f"100 {code}\n101 {code}\n102 -30", "DEPT.M SP.MV"))
    assert_array_equal(well.curves["SP"], [np.nan, np.nan, -30])
    assert "no value" in said(las(f"100 {code}\n101 -30", "DEPT.M SP.MV"))


def test_an_elevation_that_passes_a_null_code_is_kept():
    well = only_well(las("100 -998.9\n101 -999.4\n102 -1000.1", "DEPT.M Z.M"))
    assert np.isfinite(well.curves["Z"]).all()


def test_units_with_negative_powers():
    well = only_well("Depth/m,AC/(μs·m⁻¹),DEN/(kg·m-3),DTS/(μs·ft-1)\n100,190,2000,300")
    found = {name: values[0] for name, values in well.curves.items()}
    assert found == pytest.approx({"DTC": 57.912, "RHOB": 2, "DTS": 300})


def test_z_scores_are_not_taken_for_logs():
    rows = "".join(f"{n},{z:.2f},{z:.2f},{z:.2f}\n" for n, z in enumerate(np.linspace(-2, 2.2, 40)))
    assert set(only_well("DEPTH_M,GR,NPHI,SP\n" + rows).curves) == {
        "GR_UNSCALED", "NPHI_UNSCALED", "SP",
    }  # fmt: skip


def test_wells_below_one_another_are_not_shuffled_into_one():
    def table(depths):
        return "DEPTH_M,GR\n" + "".join(f"{depth:.3f},{n}\n" for n, depth in enumerate(depths))

    one = 100 + 0.1524 * np.arange(60)
    assert "start again at 101" in refusal(table([*one, *(one + 1)]))
    # Nor is one well refused because its rows were sorted by class, or a short pass repeated.
    assert len(only_well(table([*one[:20], *one[40:], *one[20:40]]))) == 60
    assert len(only_well(table([*one, *(one[:5] + 0.05)]))) == 65


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (las(DATA, "ETIM. GR. RHOB."), "not by depth"),
        ("Depth (km),GR\n1.1,5\n1.2,6", "is in km"),
        ("Depth,GR\n8000.0,5\n8000.1,6\n8000.2,6", "Choose the depth unit"),
    ],
)
def test_an_index_that_may_not_be_metres_is_not_guessed(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Brønn 1", "utf-8"), ("庄12井", "gbk"), ("Müller 1", "cp437")]
)
def test_names_in_a_zip_that_does_not_declare_their_encoding(name, encoding):
    written = name.encode(encoding)
    stand_in = "#" * len(written)
    data = zipped({f"{stand_in}.las": LOG}).replace(stand_in.encode(), written)
    assert [source.name for source in unpack(Source("wells.zip", data))] == [f"{name}.las"]
