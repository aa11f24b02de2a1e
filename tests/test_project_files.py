"""Saving, opening, renaming and deleting projects, and taking in a model file."""

import json
import os

import psutil
import pytest
from dashboard import project_with
from handover import CLIMBING, HTML, members, zipped
from toy_wells import quick, toy_field

from lithoapp import LithoError
from lithoapp.files import limits
from lithoapp.files.atomic import write_whole
from lithoapp.files.sources import Source
from lithoapp.projects import jobs, library
from lithoapp.projects.archive import open_archive, project_bytes
from lithoapp.projects.project import all_projects, create_project, home
from lithoapp.projects.receiving import receive_model
from lithoapp.wells.corrections import Correction


@pytest.fixture
def project():
    made = create_project(HTML)
    made.add([Source(f"{CLIMBING}.las", b"logs " * 20), Source("tops.csv", b"tops", "tops")])
    made.update(targets=("Sand",), corrections=(Correction("A", 1.0, 2.0, "Sand"),))
    for key, time in (("0b", 1.6e9), ("0a", 1.5e9), ("0c", 1.7e9)):
        write_whole(made.model_path(key), key.encode())
        os.utime(made.model_path(key), (time, time))
    return made


def stored(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def refusal(data):
    before = stored(home().parent)
    with pytest.raises(LithoError) as caught:
        open_archive(Source("saved.lithoproject", data))
    assert stored(home().parent) == before
    assert [path.name for path in home().iterdir()] == ["projects"]
    return str(caught.value)


def test_a_saved_project_opens_beside_the_original_with_everything_in_it(project):
    copy = open_archive(Source("saved", project_bytes(project)))
    assert set(all_projects()) == {project, copy}
    assert copy.name() == f"{HTML} (2)"
    assert copy.model_keys() == ["0c", "0b", "0a"]
    copy.update(name=HTML)
    assert stored(copy.folder) == stored(project.folder)


@pytest.mark.parametrize("name", ["../../out", "files/../../../out", "..\\out", "job/job.json"])
def test_no_member_is_written_outside_the_projects_own_files(project, name):
    files = members(project_bytes(project)) | {name: b"stray"}
    assert (
        b"stray" not in stored(open_archive(Source("a", zipped(files))).folder.parents[2]).values()
    )
    index = json.loads(files["index.json"])
    index["saved_at"][name] = 0
    assert "no part of a project" in refusal(zipped(files | {"index.json": json.dumps(index)}))


def test_a_cut_short_altered_or_newer_file_is_refused(project):
    data = project_bytes(project)
    files = members(data)
    logs = next(name for name in files if name.startswith("files/"))
    assert "cut short" in refusal(data[:-30])
    assert refusal(b"").startswith("saved.lithoproject: It is not a lithoapp project")
    assert "altered" in refusal(zipped(files | {logs: b"other logs"}))
    assert "missing" in refusal(zipped(files | {"index.json": '{"format": 1, "saved_at": {}}'}))
    for name in ("index.json", "project.json"):
        assert "newer lithoapp" in refusal(zipped(files | {name: '{"format": 99}'}))


@pytest.mark.parametrize("limit", ["UNPACKED_BYTES", "FILE_BYTES", "FILES"])
def test_an_oversized_file_is_refused(project, monkeypatch, limit):
    data = project_bytes(project)
    monkeypatch.setattr(limits, limit, 2)
    assert "the limit is" in refusal(data)


def test_a_full_disk_leaves_no_half_project(project, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    data = project_bytes(project)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal(data)


def test_projects_are_listed_and_renamed_even_beside_a_damaged_one(project):
    damaged, other = create_project("Damaged"), create_project("Other")
    (damaged.folder / "project.json").write_bytes(b"{")
    library.rename(other, " North\nSea ")
    for name, message in (("North Sea", "already a project"), (" ", "from 1 to 100")):
        with pytest.raises(LithoError, match=message):
            library.rename(project, name)
    listed = library.project_table().set_index("Project")
    assert set(listed.index) == {HTML, "North Sea", f"Unreadable project {damaged.id}"}
    assert listed.loc[HTML, ["Files", "Models"]].tolist() == [2, 3]
    library.delete(damaged)
    assert set(all_projects()) == {project, other}


def test_deleting_stops_the_job_and_another_tab_cannot_bring_it_back():
    project = project_with(toy_field())
    jobs.start(project, "train", [quick("mlp", repeats=100)], 10)
    worker = psutil.Process(jobs.current(project).pid)
    library.delete(project)
    assert not jobs.alive(worker)
    with pytest.raises(LithoError, match="has been deleted"):
        project.update(name="Again")
    assert not project.folder.exists()


def test_a_model_file_is_kept_only_if_it_opens():
    theirs, ours = project_with(toy_field(3, rows=60), quick()), create_project("Ours")
    [key] = theirs.model_keys()
    data = theirs.model_path(key).read_bytes()
    with pytest.raises(LithoError, match=r"up\.litho"):
        receive_model(ours, Source(f"{CLIMBING}.litho", data[:-100]))
    assert set(stored(ours.folder)) == {"project.json"}
    assert receive_model(ours, Source(f"{CLIMBING}.litho", data)) == key
    assert (ours.model_keys(), ours.contents().received) == ([key], (key,))
    receive_model(theirs, Source("own.litho", data))
    assert theirs.contents().received == ()
