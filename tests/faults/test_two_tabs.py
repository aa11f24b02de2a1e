"""Two tabs on one project, and two projects at once."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from dashboard import dashboard_of, open_page, project_with, wait_for
from every_view import field_in
from toy_wells import as_source, quick, toy_field

from lithoapp.files.sources import Source
from lithoapp.learning.checks import resolve
from lithoapp.projects import jobs, library
from lithoapp.projects.model_file import load_model
from lithoapp.projects.project import Project, create_project

ADDING = """
import sys
from pathlib import Path
from lithoapp.files.sources import Source
from lithoapp.projects.project import Project

print(flush=True)
for n in range(20):
    Project(Path(sys.argv[1])).add([Source(f"other {n}", b"%d" % n)])
"""


def button(app, label):
    return next(found for found in app.button if found.label == label)


def test_changes_from_many_tabs_and_a_second_server_are_all_kept():
    project = create_project("Field")
    command = [sys.executable, "-c", ADDING, project.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other, ThreadPoolExecutor(4) as tabs:
        other.stdout.readline()
        sources = [[Source(f"own {n}", b"%d" % n)] for n in range(40)]
        list(tabs.map(Project(project.folder).add, sources))
    assert len({source.name for source in project.sources(project.contents().files)}) == 60


def test_a_tab_shows_the_other_tabs_choice_and_does_not_undo_it():
    project = project_with(toy_field(3, rows=60), quick())
    first, second = (open_page("Export", ("export/view", "Net thickness")) for _ in range(2))
    first.multiselect("zone_picker").select("Upper").run()
    second.multiselect("target_picker").select("Sand").run()
    assert (project.contents().zones, project.contents().targets) == (("Upper",), ("Sand",))
    assert second.multiselect("zone_picker").value == ["Upper"]
    assert set(second.dataframe[0].value["ZONE"]) == {"Upper"}


def test_train_pressed_in_a_second_tab_starts_no_second_job():
    project = project_with(toy_field())
    app = open_page("Train")
    jobs.start(project, "train", [quick("mlp", repeats=100)], 10)
    started = jobs.current(project).pid
    try:
        assert not button(app, "Train").click().run().exception
        assert jobs.current(project).pid == started
    finally:
        jobs.cancel(project)


def test_an_upload_meant_for_a_project_that_another_tab_deleted_lands_in_no_other():
    kept, doomed = create_project("Kept"), create_project("Doomed")
    app = dashboard_of(doomed)
    library.delete(doomed)
    app.file_uploader[0].upload("wells.csv", as_source(toy_field(1)).data).run()
    assert "has been deleted" in app.warning[0].value
    assert not button(app, "Open another project").click().run().exception
    assert app.session_state["project"] == kept.id
    assert kept.contents().files == ()
    assert not doomed.folder.exists()


def test_two_projects_train_at_once_and_each_tab_keeps_to_its_own():
    projects = {count: project_with(toy_field(count, rows=60)) for count in (2, 3)}
    for project in projects.values():
        jobs.start(project, "train", [resolve(field_in(project), quick())], 10)
    tabs = {count: dashboard_of(project) for count, project in projects.items()}
    wait_for(lambda: all(jobs.current(p).state != "running" for p in projects.values()))
    for count, project in projects.items():
        model = load_model(project.model_path(*project.model_keys()))
        assert len(model.result.summary.well_names) == count
        assert tabs[count].run().metric[0].value == str(count)
