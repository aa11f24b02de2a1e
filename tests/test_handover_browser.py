"""Downloads, the report, a colleague's model and project files, in Chromium."""

import io
import zipfile

import lasio
import pandas as pd
import pytest
from dashboard import browser_page, go_to, project_with, server, settle
from handover import HTML, MARKDOWN, awkward_field
from toy_wells import field_of, quick, toy_well

from lithoapp.projects import library
from lithoapp.projects.project import all_projects
from lithoapp.ui.widgets import PAGES

STRAY = "img[src*=stray]"


@pytest.fixture
def page(tmp_path):
    with server(cwd=tmp_path) as (address, _), browser_page() as opened:
        opened.address = address
        yield opened


def visit(page, project, name="export"):
    page.goto(f"{page.address}/{name}?project={project.id}")
    page.get_by_role("heading", name=name.title(), exact=True).wait_for()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_every_download_opens_and_the_report_draws_with_no_request(page, tmp_path):
    project = project_with(awkward_field(), quick())
    project.update(name="../North: Sea", targets=(HTML,))
    visit(page, project)
    rows = download(page, "Download predictions (CSV)", tmp_path)
    assert (rows.name, len(pd.read_csv(rows))) == ("North_Sea_predictions.csv", 240)
    assert pd.read_csv(download(page, "Download beds (CSV)", tmp_path))["THICKNESS"].sum() == 60
    with zipfile.ZipFile(download(page, "Download LAS files (zip)", tmp_path)) as archive:
        files = [lasio.read(io.StringIO(archive.read(n).decode())) for n in archive.namelist()]
    assert {las.well["WELL"].value for las in files} == {w.name for w in awkward_field().wells}

    open_tab(page, "Net thickness")
    page.get_by_text("Best intervals").wait_for()
    nets = pd.read_csv(download(page, "Download this table (CSV)", tmp_path))
    assert nets[nets["ZONE"] == "Whole well"]["GROSS"].tolist() == [15] * 4

    open_tab(page, "Report")
    report = download(page, "Download the report (HTML)", tmp_path)
    for name in PAGES:
        go_to(page, name)
        assert page.locator(STRAY).count() == 0

    asked = []
    page.goto("about:blank")
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: asked.append(str(error)))
    page.goto(report.as_uri())
    page.wait_for_selector("body[data-ready]")
    assert page.pdf().startswith(b"%PDF")
    assert page.locator(".figure.js-plotly-plot").count() == page.locator(".figure").count() == 6
    assert page.get_by_role("heading", name=MARKDOWN).count() == 1
    assert (page.title(), page.locator(STRAY).count()) == ("../North: Sea", 0)
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [report.as_uri()]


def test_a_model_and_a_project_travel_as_files(page, tmp_path):
    theirs = project_with(awkward_field(), quick("svm"))
    ours = project_with(field_of(toy_well("New", 9, labelled=False)))
    visit(page, theirs)
    open_tab(page, "Model file")
    page.get_by_text("holds log values").wait_for()
    model = download(page, "Download the model", tmp_path)

    visit(page, ours)
    page.locator("input[type=file]").set_input_files(model)
    las = download(page, "Download LAS", tmp_path)
    assert (las.name, len(lasio.read(las).index)) == ("New_lithology.las", 150)
    assert page.get_by_text("out of date").count() == 0

    page.get_by_role("button", name="Manage").click()
    saved = download(page, "Save to a file", tmp_path)
    page.get_by_role("button", name="Delete…").click()
    assert ours in all_projects()
    page.get_by_role("button", name="Delete for good").click()
    page.wait_for_url(f"**project={theirs.id}")
    settle(page)
    assert all_projects() == [theirs]

    page.get_by_role("button", name="Manage").click()
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(saved)
    page.get_by_text("First rows of New").wait_for()
    settle(page)

    # A refusal inside a widget's callback is explained too.
    library.delete(all_projects()[0])
    page.get_by_test_id("stSidebar").get_by_role("combobox", name="Zones").click()
    page.get_by_role("option", name="Upper").click()
    page.get_by_text("This project has been deleted.").wait_for()
    page.get_by_role("button", name="Back to the page").click()
    page.get_by_role("button", name="Open another project").click()
    page.wait_for_url(f"**project={theirs.id}")
