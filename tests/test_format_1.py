"""Files saved in format 1, from synthetic wells, and what their models predicted then.

They stand for users' stored work. If this fails, write a migration: never make the files again.
"""

from pathlib import Path

import pandas as pd
import pytest
from dashboard import open_page

import lithoapp
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source
from lithoapp.learning.decision import Decision
from lithoapp.projects.archive import open_archive
from lithoapp.projects.model_file import load_result
from lithoapp.wells.corrections import Correction, corrected

FOLDER = Path(__file__).parent / "format_1"
THEN = pd.read_csv(FOLDER / "predictions.csv")


@pytest.fixture
def project():
    return open_archive(Source("saved", (FOLDER / "project.lithoproject").read_bytes()))


def field_of(project):
    contents = project.contents()
    reading = read_sources(project.sources(contents.files), contents.choices)
    return corrected(reading.field, contents.corrections)


def test_the_project_opens_whole_and_up_to_date(project):
    contents, field = project.contents(), field_of(project)
    assert contents.name == "Synthetic format 1"
    assert contents.corrections == (Correction("W0", 1001, 1002, "Lime"),)
    assert (contents.decision, contents.zones) == (Decision(0.5, 0.25), ("Upper",))
    assert contents.targets == ("Sand",)
    assert {well.name for well in field.wells} == {"W0", "B", "W2", "New"}
    assert field.legend["Sand"].name == "Clean sand"
    results = [load_result(project.result_path(r.key(field.digest))) for r in contents.study]
    assert [result.recipe.model for result in results] == ["svm", "rf"]
    app = open_page("Export", project=project)
    assert len(app.selectbox("model_picker").options) == 6
    assert not [*app.warning, *app.error]


def test_every_kind_of_model_predicts_as_it_did(project):
    paths = [*map(project.model_path, project.model_keys()), FOLDER / "model.litho"]
    models = [*map(lithoapp.load_model, paths)]
    assert {model.result.recipe.model for model in models} == set(THEN["MODEL"])
    for model in models:
        then = THEN[THEN["MODEL"] == model.result.recipe.model]
        now = then[["WELL", "DEPTH"]].merge(lithoapp.predict(model, field_of(project)))
        for column in ("PREDICTED", "BASIS"):
            assert now[column].tolist() == then[column].tolist()
        assert now["CONFIDENCE"].tolist() == pytest.approx(then["CONFIDENCE"].tolist(), abs=1e-3)
