"""Each page through AppTest."""

import json
import subprocess
import sys

import pytest
from dashboard import open_page, project_with, wait_for
from toy_wells import as_source, field_of, quick, toy_field, toy_well

from lithoapp.learning.models.svm import Machine
from lithoapp.projects import jobs
from lithoapp.projects.model_file import Unfaithful, load_model
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import PAGES, page_path


def figures(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def finish(app, project):
    wait_for(lambda: jobs.current(project).state != "running")
    assert not app.run().exception
    assert not app.error


@pytest.mark.parametrize("name", PAGES[1:])
def test_an_empty_page_says_what_it_lacks(name):
    assert open_page(name).info[0].value == "There are no wells in this project yet."


@pytest.mark.parametrize("name", ["Balance", "Train", "Compare"])
def test_learning_pages_ask_for_labels(name):
    project_with(toy_field(labelled=False))
    assert "No well has labels" in open_page(name).info[0].value


def test_curve_statistics_use_every_row_in_the_chosen_zones():
    field = toy_field()
    project, rows = project_with(field), field.table()
    shown = open_page("Curves").dataframe[0].value.set_index("Curve")
    assert shown.loc["GR", "Count"] == 600
    assert shown.loc["GR", "Median"] == pytest.approx(rows["GR"].median())
    project.update(zones=("Upper",))
    shown = open_page("Curves").dataframe[0].value.set_index("Curve")
    assert shown.loc["GR", "Mean"] == pytest.approx(rows["GR"][rows["FORMATION"] == "Upper"].mean())


@pytest.mark.parametrize(
    ("page", "tab", "count"),
    [
        *(
            ("Curves", t, 1)
            for t in ("Histograms", "Correlations", "Cross-plots", "Standardisation")
        ),
        ("Curves", "Quality", 0),
        ("Balance", "Counts and densities", 2),
        ("Balance", "Real and synthetic", 2),
        ("Balance", "Audit", 1),
        ("Balance", "All samplers", 2),
    ],
)
def test_each_view_draws_its_figures(page, tab, count):
    project_with(toy_field())
    app = open_page(page, (f"{page.lower()}/view", tab))
    assert not app.error
    assert len(figures(app)) == count
    assert all(figure["data"] for figure in figures(app))


def test_training_from_the_page_shows_held_out_scores_beside_guessing():
    field = toy_field()
    project = project_with(field)
    app = open_page("Train")
    next(box for box in app.selectbox if box.label == "Model").select("svm").run()
    press(app, "Train")
    finish(app, project)
    app = open_page("Train")
    assert app.subheader[0].value == "Scores on held-out wells"
    assert float(app.metric[0].value) > 0.9
    assert app.metric[0].delta == f"guessing: {(field.table()['LABEL'] == 'Shale').mean():.3f}"
    press(app, "Also score it on shuffled samples, as the papers do")
    finish(app, project)
    assert "near copies" in app.info[0].value


@pytest.mark.parametrize("tab", ["By class", "By well", "Confusion matrix", "Blind test"])
def test_each_view_of_a_result_has_its_table(tab):
    project_with(toy_field(), quick(blind_wells=["W3"]))
    assert len(open_page("Train", ("train/view", tab)).dataframe[0].value) == 3


def test_a_model_is_out_of_date_once_the_labelled_wells_change():
    project = project_with(toy_field(), quick())
    project.add([as_source(field_of(toy_well("New", 8, labelled=False)), "new.csv")])
    assert not open_page("Train").warning
    project.add([as_source(field_of(toy_well("Cored", 9)), "cored.csv")])
    assert "out of date" in open_page("Train").warning[0].value


def test_a_comparison_runs_once_shows_every_view_and_hands_over_to_logs():
    project = project_with(toy_field(noise=3, rows=80))
    app = open_page("Compare")
    app.multiselect(f"{project.id}/compare/chengbei/samplers").set_value(["none", "smote"])
    app.multiselect(f"{project.id}/compare/chengbei/models").set_value(["svm"])
    app.toggle(f"{project.id}/compare/beside").set_value(False)
    app.selectbox(f"{project.id}/compare/chengbei/False/tune").select("fast")
    app.session_state[f"{project.id}/compare/split"] = "Both"
    press(app.run(), "Compare")
    finish(app, project)
    assert any("4 of them finished already" in caption.value for caption in app.caption)
    for tab in ("Verdict", "Scores", "Spread", "By class", "One combination", "Tuning"):
        app = open_page("Compare", ("compare/view", tab))
        assert figures(app)
        assert len(app.dataframe[0].value)
    press(app, "Use it on Logs and Export")
    finish(app, project)
    assert len(project.model_keys()) == 1
    assert "SVM" in str(figures(open_page("Logs"))[0]["layout"])


def test_users_text_cannot_become_markdown():
    assert plain("![x](a.png) **b** <i>") == r"\!\[x\]\(a\.png\) \*\*b\*\* \<i\>"


def test_the_first_page_and_help_do_not_wait_for_the_learning_libraries():
    lines = page_path("Wells").read_text(encoding="utf-8").splitlines()
    code = [line for line in lines if line.startswith("from ")]
    code += ["import lithoapp.cli, lithoapp.ui.shell, sys", "sys.exit('scipy' in sys.modules)"]
    assert subprocess.run([sys.executable, "-c", "\n".join(code)], check=False).returncode == 0


def test_the_decision_controls_show_their_effect_and_are_kept():
    project = project_with(toy_field(noise=3), quick("rf"))
    app = open_page("Train", ("train/view", "Confidence and rare rocks"))

    def shown(label):
        return float(next(metric.value for metric in app.metric if metric.label == label))

    before = shown("Right where given")
    assert shown("Given a class") == 1
    app.session_state[f"{project.id}/train/view"] = "Confidence and rare rocks"
    app.slider("decision/min_confidence").set_value(0.95).run()
    assert project.contents().decision.min_confidence == 0.95
    app = open_page("Train", ("train/view", "Confidence and rare rocks"))
    assert shown("Given a class") < 0.9
    assert shown("Right where given") > before


def test_a_model_that_a_new_library_reads_differently_is_refused_and_trained_again(monkeypatch):
    project = project_with(toy_field(), quick("svm"))
    path = project.model_path(*project.model_keys())
    saved, margins = path.stat().st_mtime_ns, Machine.margins
    with monkeypatch.context() as patch:
        patch.setattr(Machine, "margins", lambda self, x: 1.1 * margins(self, x))
        with pytest.raises(Unfaithful, match="sklearn"):
            load_model(path)
        app = open_page("Export")
        assert "does not predict here as it did" in app.error[0].value
        press(app, "Train it again")
    finish(app, project)
    assert path.stat().st_mtime_ns > saved
    assert len(app.dataframe[0].value)
