"""The Export page through AppTest."""

import io

import numpy as np
from dashboard import open_page, project_with, wait_for
from handover import members, zipped
from toy_wells import field_of, quick, toy_field, toy_well

from lithoapp.learning.decision import Decision
from lithoapp.projects import jobs


def test_one_click_keeps_to_the_wells_without_labels():
    wells = (*toy_field(3, rows=60).wells, toy_well("New", 9, 60, labelled=False))
    project_with(field_of(*wells), quick()).update(targets=("Sand",))
    app = open_page("Export", ("export/view", "Net thickness"))
    assert app.dataframe[0].value["WELL"].nunique() == 4
    next(button for button in app.button if "without labels" in button.label).click().run()
    assert set(app.dataframe[0].value["WELL"]) == {"New"}


def test_a_choice_of_class_made_elsewhere_is_applied_and_stated():
    project_with(toy_field(3, rows=60), quick()).update(decision=Decision(min_bed_m=20))
    app = open_page("Export")
    assert "beds under 20 m merged" in app.caption[0].value
    assert app.dataframe[0].value["PREDICTED"].nunique() == 1


def test_a_model_that_no_longer_predicts_the_same_is_refitted_from_the_project():
    project = project_with(toy_field(3, rows=60), quick())
    path = project.model_path(*project.model_keys())
    files, other = members(path.read_bytes()), io.BytesIO()
    np.save(other, 1 - np.load(io.BytesIO(files["check.npy"])))
    path.write_bytes(zipped(files | {"check.npy": other.getvalue()}))
    app = open_page("Export")
    assert "does not predict here as it did" in app.error[0].value
    next(button for button in app.button if button.label == "Train it again").click().run()
    wait_for(lambda: jobs.current(project).state != "running")
    assert not app.run().error
    assert project.model_keys() == [path.stem]
    assert len(app.dataframe[0].value) == 60
