"""Too little data, and data that changes after training, on every page and in every export."""

import numpy as np
import pytest
from dashboard import project_with
from every_view import RECIPE, export_everything, field_in, messages
from toy_wells import as_source, field_of, relabelled, toy_well, with_curves

from lithoapp.files.choices import ImportChoices
from lithoapp.learning.checks import resolve
from lithoapp.wells.corrections import Correction
from lithoapp.wells.legend import ClassEdit
from lithoapp.wells.well import Well

ROWS = 60
A, B, C = (toy_well(name, seed, ROWS) for seed, name in enumerate("ABC"))
EMPTY, CONSTANT = np.full(ROWS, np.nan), np.full(ROWS, 8.5)
THIN = {
    "one well with one curve": [with_curves(A, RHOB=None, NPHI=None)],
    "a constant and an empty curve": [
        with_curves(A, PEF=CONSTANT, DTC=EMPTY),
        with_curves(B, PEF=CONSTANT, DTC=EMPTY, GR=EMPTY),
    ],
    "a class and a well of one sample": [
        relabelled(A, ["Coal", *A.labels[1:]]),
        B,
        Well("Short", C.depth[:1], "m", {"GR": C.curves["GR"][:1]}, C.labels[:1], C.formations[:1]),
    ],
}


def trained_on(*wells):
    project = project_with(field_of(*wells), RECIPE)
    project.update(targets=("Sand",), study=(resolve(field_in(project), RECIPE),))
    return project


@pytest.mark.parametrize("case", THIN)
def test_thin_data_trains_and_every_view_and_export_works(case, tmp_path):
    project = trained_on(*THIN[case])
    assert "The range should hold" in messages(project)["Export"]
    export_everything(project, tmp_path)


def test_one_class_is_refused_where_it_would_be_learned():
    said = messages(project_with(field_of(*(relabelled(w, ["Sand"] * ROWS) for w in (A, B)))))
    assert all("two classes" in said[page] for page in ("Balance", "Train", "Compare"))
    assert "No model has been trained" in said["Export"]


def test_a_new_well_that_shares_no_curve_with_the_model_is_named_and_left_blank(tmp_path):
    project = trained_on(B, C)
    new = with_curves(toy_well("A", 9, ROWS, labelled=False), GR=None, RHOB=None, NPHI=None)
    project.add([as_source(field_of(with_curves(new, SP=np.arange(ROWS) % 7.0)), "A.csv")])
    said = messages(project)
    assert "A has none of the model's curves" in said["Export"]
    export_everything(project, tmp_path)
    assert "\nA,1000,m,,,,,,," in (tmp_path / "csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("gone", ["a well", "a class", "every label"])
def test_a_model_outlives_what_it_was_trained_on_and_is_called_out_of_date(gone, tmp_path):
    project = trained_on(A, B, C)
    project.update(corrections=(Correction("A", 1001.0, 1002.0, "Sand"),), zones=("Upper",))
    if gone == "a well":
        project.remove(["wells.csv"])
        project.add([as_source(field_of(B, C))])
    elif gone == "a class":
        project.update(choices=ImportChoices(classes=(ClassEdit("Sand", merge_into="Shale"),)))
    else:
        project.update(choices=ImportChoices(label=""), corrections=())
    said = messages(project)
    assert all("out of date" in said[page] for page in ("Logs", "Export"))
    export_everything(project, tmp_path)
    assert "P_Sand" in (tmp_path / "csv").read_text(encoding="utf-8")
