import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading_helpers import las, only_well, read, refusal, said, texts

from lithoapp.errors import LithoError
from lithoapp.wells.cutoffs import FACIES, Cutoffs
from lithoapp.wells.legend import ClassEdit, build_legend, relabelling
from lithoapp.wells.rocks import FORCE_NAMES

LOG = las("\n".join(f"{100 + i} 50" for i in range(5)), "DEPT.M GR.")
LABELLED = "DEPTH_M,GR,LITH,Mine\n1,50.1,Sand,a\n2,60.2,Silt,a\n3,70.3,Shale,b\n"
SAME = {
    "intervals": "WELL,TOP,BASE,LITH\nA-1,100,102,S\nA-1,102,103.5,M",
    "unsorted, repeated": "WELL,TOP,BASE,LITH\nA-1,102,104,M\nA-1,100,102,S\nA-1,100,102,S",
    "feet": "Well,From (ft),To (ft),Rock type\nA-1,328.084,334.6457,S\nA-1,334.6457,340,M",
    "unit above": "Well,Depth (ft),,Facies\n,Top,Base,\nA-1,328,334,S\nA-1,334,340,M",
    "thickness": "井号,顶深,厚度,岩性\nA-1,100,2,S\nA-1,102,2,M",
    "ranges": "Well,Depth (m),Lithology\nA-1,100-102,S\nA-1,102 – 104,M",
    "tops only": "WELL,TOP,LITH\nA-1,100,S\nA-1,102,M\nA-1,104,",
    "points": "WELL,DEPTH,LITH\nA-1,100.1,S\nA-1,100.8,S\nA-1,102,M\nA-1,103.3,M",
    "shift column": "WELL,TOP,BASE,SHIFT,LITH\nA-1,99,101,1,S\nA-1,101,103,1,M",
    "no well column": "TOP,BASE,LITH\n100,102,S\n102,104,M",
    "another spelling": "WELL,TOP,BASE,LITH\na 01,100,102,S\na 01,102,104,M",
    "unknown heading": "WELL,TOP,BASE,Bergart\nA-1,100,102,S\nA-1,102,104,M",
}


@pytest.mark.parametrize("form", SAME)
def test_label_tables_read_alike(form):
    assert texts(only_well(LOG, labels=SAME[form]).labels) == ["S", "S", "M", "M", None]


def test_tables_among_the_logs_are_recognised():
    well = only_well(LOG, SAME["intervals"], "Well,Surface,MD,X\nA-1,Reed,103,5")
    assert texts(well.labels) == ["S", "S", "M", "M", None]
    assert texts(well.formations) == [None, None, None, "Reed", "Reed"]


def test_a_shift_moves_the_core_and_not_the_tops():
    tops = "WELL,TOP,FORMATION\nA-1,101,Reed"
    well = only_well(LOG, labels=SAME["intervals"], tops=tops, shifts_m=(("A-1", 1.0),))
    assert texts(well.labels) == [None, "S", "S", "M", "M"]
    assert texts(well.formations) == [None, *["Reed"] * 4]


def test_labels_that_fit_no_well_or_depth_are_reported():
    table = SAME["intervals"] + "\nA-1,200,201,S\nA-10,100,101,S"
    assert "No loaded well is named A-10" in said(LOG, labels=table)
    assert "1 of 3 labels lie outside the log or between its samples: line 4" in said(
        LOG, labels=table
    )
    assert read(LOG, labels=table).unmatched_wells == ("A-10",)


def test_a_table_can_name_a_well_by_its_identifier_or_as_the_user_says():
    table = SAME["intervals"].replace("A-1", "16/1-6")
    assert only_well(LOG.replace("NULL.", "UWI. 16/1-6 :\nNULL."), labels=table).labelled.any()
    assert only_well(LOG, labels=table, well_names=(("16/1-6", "A-1"),)).labelled.any()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("A-1,100,104,S\nA-1,101,102,S\nA-1,103,105,M", "lines 2 and 4 overlap"),
        ("A-1,102,100,S", "line 2"),
        ("A-1,328,334,S", "depth unit"),
    ],
)
def test_faulty_label_tables_are_refused(rows, words):
    assert words in refusal(LOG, labels="WELL,TOP,BASE,LITH\n" + rows)


@pytest.mark.parametrize(
    "tops",
    [
        "Well,KB,Reed Fm,Sedge,Absent\nA-1,25,101,103,\nB,30,1,2,3",
        "VERSION 2\nBEGIN HEADER\nX\nMD\nSurface\nWell\nEND HEADER\n"
        '5 101 "Reed Fm" A-1\n5 103 Sedge A-1',
        "井名,层位,顶深\nA-1,Sedge,103\nA-1,Reed Fm,101",
    ],
)
def test_tops_tables_read_alike(tops):
    expected = [None, "Reed Fm", "Reed Fm", "Sedge", "Sedge"]
    assert texts(only_well(LOG, tops=tops).formations) == expected


@pytest.mark.parametrize(("name", "found"), [("Rock_Class_2019", True), ("LITH_PRED", False)])
def test_a_word_in_its_name_can_mark_the_label(name, found):
    assert read(f"DEPTH_M,GR,{name}\n1,50,S").label_columns == (name,) * found


def test_a_member_inside_a_formation_wins_and_a_base_ends_it():
    tops = "WELL,TOP,BASE,FORMATION\nA-1,100,104,Reed\nA-1,101,102,Member"
    assert texts(only_well(LOG, tops=tops).formations) == ["Reed", "Member", "Reed", "Reed", None]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.sets(st.integers(990, 1050), min_size=1, max_size=8), st.integers(-10, 10))
def test_an_interval_owns_its_top_and_not_its_base(edges, shift):
    edges = [900, *sorted(edges), 1100]
    beds = [(edges[i], edges[i + 1], f"bed{i}") for i in range(len(edges) - 1)]
    table = "TOP_M,BASE_M,LITH\n" + "\n".join(f"{a / 10},{b / 10},{name}" for a, b, name in beds)
    expected = [name for z in range(1000, 1050, 10) for a, b, name in beds if a <= z - shift < b]
    assert texts(only_well(LOG, labels=table, shifts_m=(("A-1", shift / 10),)).labels) == expected


def test_the_label_is_found_or_chosen():
    assert read(LABELLED).label_columns == ("LITH",)
    assert texts(only_well(LABELLED, label="mine").labels) == ["a", "a", "b"]
    assert not only_well(LABELLED, label="").labelled.any()


def test_a_label_that_a_file_lacks_is_noted_and_not_refused():
    reading = read(LOG, label="Facies")
    assert (reading.refusals, reading.label_columns, len(reading.field.wells)) == ((), (), 1)
    assert "no column named Facies" in reading.notes[0]


def test_all_files_settle_on_the_label_that_they_share():
    assert read("DEPTH_M,GR,LITH,FACIES\n1,5,S,1", "DEPTH_M,GR,FACIES\n1,5,2").label_columns == (
        "FACIES",
    )


@pytest.mark.parametrize("name", ["GR", "Mine"])
def test_a_continuous_curve_is_refused_as_the_label(name):
    assert "continuous" in refusal(f"DEPTH_M,{name}\n1,50.1\n2,60.2\n3,70.3", label=name)


def test_case_can_tell_classes_apart_on_request():
    table = "DEPTH_M,GR,LITH\n1,5,Sm\n2,5,SM\n3,5,Sm"
    assert read(table).field.legend.labels == ("Sm",)
    assert read(table, exact_labels=True).field.legend.labels == ("SM", "Sm")


def test_renaming_and_recolouring_leave_the_data_alone():
    field = read(LABELLED, classes=(ClassEdit("Sand", "Dolomite", "#ABCDEF"),)).field
    assert (field.legend["Sand"].name, field.legend["Sand"].colour) == ("Dolomite", "#abcdef")
    assert field.digest == read(LABELLED).field.digest


def test_merging_and_ignoring_change_the_labels():
    edits = (ClassEdit("Silt", merge_into="Sand"), ClassEdit("Shale", ignored=True))
    assert texts(only_well(LABELLED, classes=edits).labels) == ["Sand", "Sand", None]
    assert read(LABELLED, classes=edits).class_sizes == {"Sand": 1, "Silt": 1, "Shale": 1}


def test_merges_follow_chains_and_survive_rings():
    edits = [ClassEdit(a, merge_into=b) for a, b in ("ab", "bc", "cb")]
    assert relabelling("abcd", edits) == {"a": "b", "b": "b", "c": "b", "d": "d"}


@pytest.mark.parametrize(
    "labels",
    [
        FORCE_NAMES,
        FACIES,
        ["Mudstone", "Siltstone", "Fine sandstone", "Coarse sandstone", "Pebbled sandstone"],
        [f"Sandstone {i}" for i in range(20)],
        [str(i) for i in range(100)],
        ["65000", "Shale"],
    ],
)
def test_classes_are_told_apart(labels):
    classes = build_legend(labels).classes
    assert len({c.colour for c in classes}) == len({c.name for c in classes}) == len(labels)


@pytest.mark.parametrize(
    ("label", "rock"),
    [("30000", "sandstone"), ("砂岩", "sandstone"), ("Sandy limestone", "灰岩"), ("Sst", "sand")],
)
def test_a_rock_has_its_usual_colour_under_any_name(label, rock):
    assert build_legend([label])[label].colour == build_legend([rock])[rock].colour


SHALE = "DEPTH_M,TOC,CLAY,FACIES\n" + "\n".join(
    f"{depth},{row}"
    for depth, row in enumerate(
        ["2,35,1", "2,34,2", "1,35,3", "1.9,34,4", "0.9,35,5", "0,0,6", ",9,"]
    )
)


def test_cutoffs_follow_the_papers_inequalities():
    field = read(SHALE, cutoffs=Cutoffs()).field
    assert texts(field.wells[0].labels) == ["ORS", "ORSS", "OS", "OSS", "GM", "GSM", None]
    assert field.label_curves == ("TOC", "CLAY")
    assert field.legend["OSS"].name == "Organic siliceous shale"
    assert only_well(SHALE, cutoffs=Cutoffs(toc_rich=3, clay=30)).labels[1] == "OS"


def test_curves_that_reproduce_a_label_column_are_marked():
    assert read(SHALE).field.label_curves == ("TOC", "CLAY")
    assert read(SHALE.replace("TOC,CLAY", "CLAY,TOC")).field.label_curves == ()


def test_cutoffs_out_of_order_are_refused():
    with pytest.raises(LithoError, match="must be above"):
        Cutoffs(toc_organic=3)
