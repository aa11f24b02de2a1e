"""A process that dies, a disk that fills, and a cancel at any moment lose no stored work."""

import errno
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from dashboard import dashboard_of, open_page, project_with, wait_for
from every_view import field_in, messages
from toy_wells import as_source, quick, toy_field

from lithoapp import LithoError
from lithoapp.cli import main
from lithoapp.files.atomic import write_whole
from lithoapp.files.sources import Source
from lithoapp.learning.checks import resolve
from lithoapp.projects import jobs, library, worker
from lithoapp.projects.archive import project_bytes
from lithoapp.projects.model_file import load_model
from lithoapp.projects.project import all_projects, create_project, home
from lithoapp.projects.receiving import receive_model

ENDLESS = quick("mlp", repeats=100)
# Each save dies with its data written and not yet in place, as a killed server would leave it.
DYING = """
import os, sys
from pathlib import Path
from lithoapp.files.sources import Source
from lithoapp.projects.archive import open_archive
from lithoapp.projects.project import Project

os.fsync = lambda _: os._exit(9)
project, saved = Project(Path(sys.argv[1])), Path(sys.argv[2]).read_bytes()
"""


@pytest.fixture
def project():
    return project_with(toy_field(3, rows=60), quick())


def stored():
    paths = (path for path in home().rglob("*") if path.is_file() and path.name != "lock")
    return {path: path.read_bytes() for path in paths}


def fill_the_disk(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


@pytest.mark.parametrize(
    "save", ["project.update(name='Other')", "open_archive(Source('saved', saved))"]
)
def test_a_server_killed_during_a_save_loses_nothing_and_its_litter_is_swept(
    project, save, tmp_path
):
    (tmp_path / "saved").write_bytes(project_bytes(project))
    before = stored()
    command = [sys.executable, "-c", DYING + save, project.folder, tmp_path / "saved"]
    assert subprocess.run(command, check=False).returncode == 9
    assert [found.name() for found in all_projects()] == ["Test field"]
    library.sweep()
    assert stored().items() > before.items()
    for path in home().rglob("*"):
        os.utime(path, (time.time() - 7200,) * 2)
    library.sweep()
    assert stored() == before
    project.update(name="Other")


def test_on_a_full_disk_every_save_is_refused_and_the_work_can_still_be_read(project, monkeypatch):
    model = project.model_path(*project.model_keys()).read_bytes()
    empty = create_project("Empty")
    before = stored()
    fill_the_disk(monkeypatch)
    for save in (
        lambda: create_project("New"),
        lambda: project.add([Source("new.csv", b"new")]),
        lambda: project.remove(["wells.csv"]),
        lambda: receive_model(empty, Source("m.litho", model)),
        lambda: jobs.start(project, "train", [ENDLESS], 10),
    ):
        with pytest.raises(LithoError, match="No space left"):
            save()
    assert stored() == before
    assert len(list(home().glob("projects/*"))) == 2
    wait_for(lambda: not workers(project), 30)
    assert len(open_page("Export", project=project).dataframe[0].value) == 60


def test_the_command_on_a_full_disk_keeps_the_old_output(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_bytes(as_source(toy_field(1)).data)
    Path("out.csv").write_bytes(b"old")
    fill_the_disk(monkeypatch)
    assert main(["convert", "in.csv", "-o", "out.csv"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert Path("out.csv").read_bytes() == b"old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_a_file_that_windows_holds_for_a_moment_is_still_saved(tmp_path, monkeypatch):
    refusals, real = [PermissionError(), PermissionError()], Path.replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return real(source, target)

    monkeypatch.setattr(Path, "replace", held)
    write_whole(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def workers(project):
    """The job's process and all that it started, even those that have lost their parent."""
    found = []
    for process in psutil.process_iter(["cmdline"]):
        if "python" in "".join(process.info["cmdline"] or ()).lower():
            with suppress(psutil.Error):
                if project.id in process.environ().get("JOBLIB_TEMP_FOLDER", ""):
                    found.append(process)
    return list(filter(jobs.alive, found))


@pytest.mark.parametrize("moment", ["at once", "while starting", "while starting its own workers"])
def test_a_cancel_at_any_moment_leaves_no_process_or_file(moment):
    project = project_with(toy_field(rows=1000))
    before = stored()
    jobs.start(project, "train", [ENDLESS], 10)
    if moment == "while starting":
        wait_for(lambda: any(sum(found.cpu_times()[:2]) > 0.5 for found in workers(project)))
    elif moment != "at once":
        wait_for(lambda: len(workers(project)) > 1 or jobs.current(project).done)
    jobs.cancel(project)
    wait_for(lambda: not workers(project), 30)
    assert jobs.current(project) is None
    assert stored() == before


def test_a_killed_worker_is_reported_beside_the_earlier_model_and_can_be_dismissed(project):
    jobs.start(project, "train", [ENDLESS], 10)
    for process in wait_for(lambda: workers(project)):
        process.kill()
    wait_for(lambda: jobs.current(project).state == "failed")
    app = open_page("Train")
    assert "stopped unexpectedly" in app.error[0].value
    assert app.metric
    next(button for button in app.button if button.label == "Dismiss").click().run()
    assert not app.error
    assert not (project.folder / "job").exists()


def test_damaged_results_are_named_and_training_again_mends_them(project):
    [key], recipe = project.model_keys(), resolve(field_in(project), quick())
    for path in (project.model_path(key), project.result_path(key)):
        path.write_bytes(path.read_bytes()[:-100])
    project.update(study=(recipe,))
    said = messages(project)
    assert all("Train it again" in said[page] for page in ("Train", "Logs", "Export"))
    worker.run(project, jobs.Job("train", (recipe,), project.contents(), 1, 0, 0))
    assert load_model(project.model_path(key)).result.summary.key == key


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 2}', "newer lithoapp"), ('{"format": 1, "na', "damaged")]
)
def test_from_a_newer_or_cut_short_project_the_user_can_move_to_another(project, text, message):
    unreadable = create_project("Unreadable")
    (unreadable.folder / "project.json").write_text(text, encoding="utf-8")
    app = dashboard_of(unreadable)
    assert message in app.error[0].value
    assert not app.selectbox("project_picker").select(project.id).run().exception
    assert (app.title[0].value, len(app.error)) == ("Wells", 0)
    assert (unreadable.folder / "project.json").read_text(encoding="utf-8") == text
