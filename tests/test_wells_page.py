import pytest
from reading_helpers import CASES
from streamlit.testing.v1 import AppTest

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source
from lithoapp.plots import coverage as plots
from lithoapp.projects.project import all_projects
from lithoapp.ui.text import plain
from lithoapp.wells import coverage
from lithoapp.wells.labels import counts


def dashboard():
    from lithoapp.ui import shell

    shell.main()


class Page:
    """The Wells page, driven by the words on it."""

    def __init__(self):
        self.app = AppTest.from_function(dashboard, default_timeout=60)
        self.tab = "Overview"
        self.run()

    def run(self):
        for project in all_projects():
            self.app.session_state[f"{project.id}/wells/view"] = self.tab
        self.app.run()
        assert not self.app.exception

    def open(self, tab):
        self.tab = tab
        self.run()

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if label in widget.label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        self.run()

    def click(self, label):
        self.widget("button", label).click()
        self.run()

    def upload(self, *files, box="Well logs"):
        """Each file is the name of a case, or a name and its bytes."""
        named = [(f, (CASES / f).read_bytes()) if isinstance(f, str) else f for f in files]
        self.set("file_uploader", box, [(name, data, "text/plain") for name, data in named])

    def field(self):
        project = all_projects()[0]
        contents = project.contents()
        return read_sources(project.sources(contents.files), contents.choices).field

    def labels(self):
        return counts(self.field().wells[0].labels)


@pytest.fixture
def page():
    return Page()


def test_a_sample_field_opens_with_one_click(page):
    page.click("synthetic clastic")
    assert page.widget("metric", "Classes").value == "5"
    for tab in ("Import review", "Labels and legend", "Core and tops"):
        page.open(tab)
        assert not page.app.error


def test_a_bad_file_is_named_and_does_not_stop_the_others(page):
    page.upload("las_clean.las", "las_column_missing.las", ("![x](y).zip", b"no zip"))
    assert page.widget("metric", "Labelled samples").value == "34"
    assert page.app.error[0].value.startswith(plain("![x](y).zip: The zip is damaged"))
    page.click("Remove the files")
    assert not page.app.error
    assert [file.name for file in all_projects()[0].contents().files] == ["las_clean.las"]


def test_the_depth_unit_is_asked_for_when_nothing_tells_it(page):
    page.upload(("a.csv", b"DEPTH,GR\n100,50\n101,60"))
    page.click("in feet")
    assert not page.app.error
    assert page.field().wells[0].depth_m[0] == pytest.approx(30.48)


def test_corrections_hold_and_can_be_undone(page):
    page.upload("las_clean.las")
    page.open("Import review")
    page.set("selectbox", "Column", "RDEP")
    page.set("selectbox", "Read it as", "RMED")
    page.click("Correct it")
    assert "RMED" in page.field().curve_names
    page.click("Undo")
    assert "RMED" not in page.field().curve_names

    page.set("text_input", "More codes", "107.65")
    assert all_projects()[0].contents().choices.null_codes == (107.65,)
    page.set("text_input", "Name to use", "Heron")
    page.click("Rename")
    assert page.field().wells[0].name == "Heron"


def test_a_continuous_label_is_refused_with_a_way_back(page):
    page.upload("csv_clean.csv")
    page.open("Labels and legend")
    page.set("selectbox", "Take the labels", "GR")
    assert "continuous" in page.app.error[0].value
    page.click("Find the label column")
    assert page.labels()["Shale"] == 15


def test_the_legend_renames_merges_and_restores(page):
    page.upload("csv_clean.csv")
    page.open("Labels and legend")
    page.widget("text_input", "Name").set_value("Reservoir")
    page.click("Apply to the class")
    assert page.field().legend["Sandstone"].name == "Reservoir"
    page.set("selectbox", "Change a class", "Shaly sand")
    page.widget("selectbox", "Merge into").set_value("Sandstone")
    page.click("Apply to the class")
    assert page.labels() == {"Limestone": 3, "Sandstone": 16, "Shale": 15}
    page.click("Undo")
    page.click("Undo")
    assert page.labels()["Shaly sand"] == 5


def test_labels_from_cutoffs(page):
    page.upload(("a.csv", b"DEPTH_M,TOC,CLAY\n1,2.5,40\n2,0.5,20"))
    page.open("Labels and legend")
    page.widget("selectbox", "Take the labels").set_value(2)
    page.run()
    assert page.labels() == {"GSM": 1, "ORS": 1}
    page.widget("number_input", "Organic-rich").set_value(0.2)
    page.click("Apply the cut-offs")
    assert "must be above" in page.app.error[0].value
    page.widget("number_input", "Organic-rich").set_value(3.0)
    page.click("Apply the cut-offs")
    assert page.labels() == {"GSM": 1, "OS": 1}


def test_core_is_matched_and_shifted_and_tops_are_added(page):
    page.upload("las_unlabelled.las")
    page.open("Core and tops")
    page.upload(("core.csv", b"WELL,TOP_M,BASE_M,LITH\nH,1523,1524.1,Sand"), box="lithology")
    page.click("Match them")
    assert page.labels() == {"Sand": 1}
    page.set("number_input", "shift", -500.0)
    assert page.app.error
    page.set("number_input", "shift", 0.3)
    assert page.labels() == {"Sand": 3}
    assert len(page.app.get("plotly_chart")) == 1
    page.upload("tops_unsorted.csv", box="formation")
    assert page.field().formation_names == ("Reed Fm", "Sedge Fm", "Osier Fm")


def test_a_short_core_in_one_well_is_told_what_it_lacks(page):
    page.upload("las_unlabelled.las", ("core.csv", b"TOP_M,BASE_M,LITH\n1524,1524.4,Sand"))
    for words in ("only one class", "more labelled wells", "0.5 m, 8.3% of the well"):
        assert plain(words) in page.app.info[0].value


def test_a_class_in_one_well_only_is_named():
    table = b"WELL,DEPTH_M,GR,LITH\nA,1,5,Sand\nA,2,6,Coal\nB,1,5,Sand"
    [lack] = coverage.shortfalls(read_sources([Source("a.csv", table)]).field)
    assert "Coal" in lack
    assert "Sand" not in lack


def test_coverage_counts_and_keeps_names_as_text():
    table = b"WELL,DEPTH_M,GR,LITH\n<b>,1,5,<i>\n<b>,2,,<i>\n<b>,3,5,\n<b>,4,5,<i>"
    field = read_sources([Source("a.csv", table)]).field
    assert coverage.curve_coverage(field).to_numpy().tolist() == [[75, 75]]
    assert coverage.class_table(field).iloc[0].tolist() == ["<i>", "<i>", 3, 3.0, 1]
    labelled = plots.well_coverage(field).data[1]
    assert (list(labelled.base), list(labelled.x)) == ([0.5, 3.5], [2, 1])
    assert (labelled.y[0], plots.class_counts(field).data[0].y[0]) == ("&lt;b&gt;", "&lt;i&gt;")
