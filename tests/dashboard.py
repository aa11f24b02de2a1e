"""Driving the dashboard: through AppTest, and through Chromium against a real server."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from streamlit.testing.v1 import AppTest
from toy_wells import as_source

from lithoapp.files.reading import read_sources
from lithoapp.learning.study import train
from lithoapp.projects.model_file import save_model, save_result
from lithoapp.projects.project import create_project
from lithoapp.ui.widgets import page_path


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def project_with(field, *recipes):
    """A project that holds the wells, with a trained model for each recipe."""
    project, source = create_project("Test field"), as_source(field)
    project.add([source])
    for recipe in recipes:
        model = train(read_sources([source]).field, recipe)
        save_result(model.result, project.result_path(model.result.summary.key))
        save_model(model, project.model_path(model.result.summary.key))
    return project


def _dashboard():
    from lithoapp.ui import shell

    shell.main()


def dashboard_of(project):
    app = AppTest.from_function(_dashboard, default_timeout=120)
    if project:
        app.session_state["project"] = project.id
    return app.run()


def open_page(name, tab=None, project=None):
    """`tab` pairs the name of a page's tabs with the label to open."""
    app = dashboard_of(project).switch_page(str(page_path(name)))
    if tab:
        app.session_state[f"{app.session_state['project']}/{tab[0]}"] = tab[1]
    app.run()
    assert not app.exception
    assert app.title[0].value == name
    return app


@contextmanager
def server(command=(sys.executable, "-m", "lithoapp"), **options):
    """Yields the address of a dashboard on a free loopback port, and its process."""
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]

    def listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    env = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "STREAMLIT_SERVER_PORT": str(port)}
    with subprocess.Popen(command, env=env | options.pop("env", {}), **options) as process:
        try:
            wait_for(listening)
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.terminate()


@contextmanager
def browser_page():
    """A page that fails the test if it asked anything of another host, or met a script error."""
    program = os.environ.get("LITHOAPP_BROWSER") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not program:
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("no Chromium on PATH; set LITHOAPP_BROWSER to a Chrome or Edge program")
    from playwright.sync_api import sync_playwright

    own, faults = ("http://127.0.0.1:", "blob:", "data:", "file:"), []
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        page = browser.new_page(viewport={"width": 1366, "height": 1000})
        page.set_default_timeout(120_000)
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
        assert page.get_by_test_id("stException").count() == 0
        assert page.get_by_text("lithoapp did not expect").count() == 0
        browser.close()
    assert faults == []


def settle(page):
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-testid=stApp][data-test-script-state=notRunning]")


def go_to(page, name):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=name).click()
    page.get_by_role("heading", name=name, exact=True).wait_for()
    settle(page)
