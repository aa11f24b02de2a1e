import os
import zipfile

import numpy as np
import psutil
import pytest
from dashboard import wait_for
from toy_wells import as_source, quick, toy_field, toy_well

from lithoapp import LithoError
from lithoapp.files.choices import ImportChoices
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source
from lithoapp.learning.checks import resolve
from lithoapp.learning.models import MODELS
from lithoapp.learning.prediction import predict
from lithoapp.learning.study import train
from lithoapp.projects import jobs
from lithoapp.projects.model_file import load_model, save_model
from lithoapp.projects.project import Contents, Project, all_projects, create_project


def test_a_project_reopens_with_its_files_and_choices():
    project, source = create_project("Field"), Source("../../a.csv", b"\xff\x00 any bytes")
    project.add([source, source])
    project.update(choices=ImportChoices(label="FACIES", depth_unit="ft"), study=(quick(),))
    [reopened] = all_projects()
    contents = reopened.contents()
    assert (contents.format, contents.name, contents.study) == (1, "Field", (quick(),))
    assert contents.choices == ImportChoices(label="FACIES", depth_unit="ft")
    assert reopened.sources(contents.files) == [source]


def test_a_second_file_of_the_same_name_is_kept_beside_the_first():
    project = create_project("Field")
    project.add([Source("a.las", b"one"), Source("a.las", b"two"), Source("b.las", b"one")])
    project.remove(["a.las"])
    assert project.sources(project.contents().files) == [
        Source("a (2).las", b"two"),
        Source("b.las", b"one"),
    ]


def test_a_failed_save_leaves_the_project_as_it_was(monkeypatch):
    project = create_project("Field")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LithoError, match="No space left"):
        project.update(name="Other")
    assert project.contents().name == "Field"
    assert not list(project.folder.rglob("*.part"))


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 2, "name": 5}', "newer lithoapp"), ('{"form', "damaged")]
)
def test_a_newer_or_damaged_project_is_refused_and_left_alone(text, message):
    project = create_project("Field")
    (project.folder / "project.json").write_text(text, encoding="utf-8")
    with pytest.raises(LithoError, match=message):
        project.update(name="Other")
    assert (project.folder / "project.json").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_predicts_the_same_and_holds_no_pickle(name, tmp_path):
    field, path = toy_field(3, rows=60), tmp_path / "model.litho"
    model = train(field, quick(name, reference_well="W1"))
    save_model(model, path)
    loaded = load_model(path)
    assert loaded.result.summary == model.result.summary
    for well in (field.wells[0], toy_well("New", 9)):
        np.testing.assert_array_equal(
            predict(loaded, well).probabilities, predict(model, well).probabilities
        )
    with np.load(path, allow_pickle=False) as archive:
        assert all(archive[n].dtype != object for n in archive.files if n != "manifest.json")


def test_a_damaged_or_newer_model_is_refused(tmp_path):
    path = tmp_path / "model.litho"
    save_model(train(toy_field(3, rows=60), quick()), path)
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(LithoError, match="damaged"):
        load_model(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", '{"format": 2}')
    with pytest.raises(LithoError, match="newer lithoapp"):
        load_model(path)


def started(recipe, rows=150):
    project, source = create_project("Field"), as_source(toy_field(rows=rows))
    project.add([source])
    field = read_sources([source]).field
    recipe = resolve(field, recipe)
    jobs.start(project, "train", [recipe], 10)
    return project, field, recipe


def test_a_job_trains_in_another_process_and_is_found_again_from_disk():
    project, field, recipe = started(quick())
    reopened = Project(project.folder)
    assert jobs.current(reopened).pid != os.getpid()
    with pytest.raises(LithoError, match="busy"):
        jobs.start(reopened, "train", [recipe], 10)
    wait_for(lambda: jobs.current(reopened).state != "running")
    assert (jobs.current(reopened).state, jobs.current(reopened).done) == ("finished", 1)
    stored = load_model(project.model_path(recipe.key(field.digest)))
    np.testing.assert_array_equal(
        stored.result.held_out.probabilities, train(field, recipe).result.held_out.probabilities
    )


@pytest.mark.parametrize("killed", [False, True], ids=["cancelled", "killed"])
def test_a_stopped_job_leaves_no_process_or_file(killed):
    project, _, _ = started(quick("mlp", repeats=100), rows=1000)
    wait_for(lambda: jobs.current(project).done)
    worker = psutil.Process(jobs.current(project).pid)
    family = [worker, *worker.children(recursive=True)]
    if killed:
        worker.kill()
        wait_for(lambda: jobs.current(project).state == "failed")
        assert "stopped unexpectedly" in jobs.current(project).messages[0]
    jobs.cancel(project)

    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(ended, family)), 30)
    assert jobs.current(project) is None
    assert {path.name for path in project.folder.iterdir()} <= {"files", "lock", "project.json"}


def test_time_left_moves_from_the_estimate_to_the_measured_pace():
    job = jobs.Job("train", (), Contents(1, "A"), estimate_s=100, started_at=0, pid=1)
    assert job.seconds_left(10) == 90
    half = jobs.Job("train", (), Contents(1, "A"), 100, 0, 1, done=0.5, done_at=20)
    assert 20 <= half.seconds_left(20) < 80
    assert half.seconds_left(500) == 0
