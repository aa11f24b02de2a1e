"""Seconds from a click until the dashboard has painted the answer, in Chromium.

    python benchmarks/dashboard.py WELLS_FOLDER [--copies 10] [--home FOLDER] [--parts logs ...]

The folder holds force/. Each copy of a well lacks a few rows, so the model takes it as new.
`--home` keeps a project of its own and its model for the next run. Rows that repeat give their
first time, before anything of theirs is cached, and the median of the later ones.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source, sources_from_paths
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.study import train
from lithoapp.projects import jobs
from lithoapp.projects.model_file import save_model
from lithoapp.projects.project import Project, all_projects, create_project
from lithoapp.ui.widgets import PAGES

# Ahead of this script's folder, since the tests' helper has the same name.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from dashboard import browser_page, go_to, server

Times = Iterator[tuple[str, float]]

# Gives the clock at the last click, and at the frame after the last change to the page, once the
# script has run and the page has been still for a while. A progress bar is never still.
_WATCH = """(ran) => {
    const find = selector => document.querySelector(selector);
    const ignored = "[data-testid=stProgress], .hoverlayer";
    const unfinished = `[data-testid=stSkeleton], [data-stale=true],
        [data-testid=stPlotlyChart]:not(:has(.main-svg))`;
    let clicked, last = Date.now(), ended = false;
    const mark = () => {
        last = Date.now();
        requestAnimationFrame(() => setTimeout(() => last = Date.now()));
    };
    const running = () => !find("[data-testid=stApp][data-test-script-state=notRunning]");
    addEventListener("pointerup", () => clicked = Date.now(), true);
    const observer = new MutationObserver(changes => {
        if (running()) ran = true;
        else if (ran && !ended) ended = true, mark();
        if (changes.some(({type, target}) => type == "childList"
            && target.closest("[data-testid=stMain]") && !target.closest(ignored))) mark();
    });
    observer.observe(
        document, {subtree: true, childList: true, attributeFilter: ["data-test-script-state"]});
    window.painted = new Promise(done => {
        const timer = setInterval(() => {
            if (!ended || !find("h1") || find(unfinished) || Date.now() - last < 1000) return;
            clearInterval(timer);
            observer.disconnect();
            done([clicked / 1000, last / 1000]);
        }, 100);
    });
}"""


def copies(sources: list[Source], count: int) -> Iterator[Source]:
    for copy in range(1, count):
        for source in sources:
            head, mark, rows = re.split(rb"(~A[^\n]*\n)", source.data, maxsplit=1)
            head = re.sub(rb"(?m)^(WELL\s*\.\s*)", rb"\g<1>Copy %d of " % copy, head)
            yield Source(f"{copy} {source.name}", head + mark + rows.split(b"\n", copy)[-1])


def north_sea(folder: Path, count: int) -> Project:
    name = f"North Sea, {count} times"
    project = next((p for p in all_projects() if p.name() == name), None) or create_project(name)
    if not project.model_keys():
        sources = list(sources_from_paths(sorted(folder.glob("force/*.las"))))
        project.add([*sources, *copies(sources, count)])
        model = train(read_sources(sources).field, PRESETS["recommended"].recipe.changed(folds=2))
        save_model(model, project.model_path(model.result.summary.key))
    return project


@contextmanager
def started(query: str = "", **env: str) -> Iterator[tuple[Page, float]]:
    """A new server's first page, and the seconds since its command. The browser is open already."""
    with browser_page() as page:
        page.add_init_script(f"({_WATCH})(false)")
        start = time.time()
        with server(env=env, stdout=subprocess.DEVNULL) as (address, _):
            page.goto(f"{address}/{query}")
            yield page, page.evaluate("window.painted")[1] - start


def timed(target: Locator) -> float:
    target.wait_for()
    target.page.evaluate(_WATCH, False)
    target.click()
    clicked, painted = target.page.evaluate("window.painted")
    return painted - clicked


def named(page: Page, role: str, name: str) -> Locator:
    return page.get_by_role(role, name=name, exact=True)


def link(page: Page, name: str) -> Locator:
    return page.get_by_test_id("stSidebarNav").get_by_role("link", name=name)


def switches(page: Page, rounds: int = 3) -> Times:
    for name in (*PAGES[1:], PAGES[0]) * rounds:
        yield f"Switch to {name}", timed(link(page, name))


def other_wells(page: Page) -> Times:
    go_to(page, "Logs")
    for number in range(1, 6):
        named(page, "combobox", "Well").click()
        yield "Draw a whole well", timed(page.get_by_role("option").nth(number))


def logs(page: Page) -> Times:
    yield from other_wells(page)
    steps = [
        ("tab", "Review and correct"),
        *[("button", name) for name in ("Next", "Zoom out", "Assign", "Undo")],
        ("tab", "Correlation"),
        ("tab", "Cross-plots"),
        *[("radio", name) for name in ("Prediction", "Well", "Label")],
        ("tab", "Tracks"),
    ]
    for role, name in steps * 2:
        yield f"Logs: {name}", timed(named(page, role, name))


def balance(page: Page) -> Times:
    go_to(page, "Balance")
    for name in sorted(SAMPLERS, key=lambda name: name == "smote"):
        title = SAMPLERS[name].title
        yield f"Balance for {title}", timed(named(page, "radio", title))


def tabs(page: Page) -> Times:
    for name in PAGES:
        if name != "Logs":
            go_to(page, name)
            for title in page.get_by_role("tab").all_inner_texts()[1:]:
                yield f"{name}: {title}", timed(named(page, "tab", title))


def busy(page: Page) -> Times:
    """The clicks are made while the Chengbei comparison runs."""
    go_to(page, "Compare")
    named(page, "button", "Compare").click()
    named(page, "button", "Cancel").wait_for()
    for name, seconds in (*switches(page, 1), *other_wells(page)):
        yield f"In a study: {name}", seconds
    if not named(page, "button", "Cancel").count():
        print("The study ended before the last click.")


def sample() -> Times:
    with tempfile.TemporaryDirectory() as home, started(LITHOAPP_HOME=home) as (page, seconds):
        yield "Command to first page, no wells", seconds
        # The pauses in which the page is seen to be still are left out.
        seconds = timed(page.get_by_role("button", name="Open the synthetic clastic"))
        seconds += timed(link(page, "Train"))
        start = time.time()
        named(page, "button", "Train").click()
        page.get_by_role("link", name="See it along the wells").wait_for()
        seconds += time.time() - start + timed(link(page, "Logs"))
        yield "Sample data to a predicted well", seconds


PARTS = {"pages": switches, "logs": logs, "balance": balance, "tabs": tabs, "study": busy}


def measure(project: Project, parts: list[str]) -> Times:
    with started(f"?project={project.id}") as (page, seconds):
        yield "Command to first page, with wells", seconds
        try:
            for name in filter(PARTS.get, parts):
                yield from PARTS[name](page)
        finally:
            jobs.cancel(project)
            for result in project.result_path("").parent.glob("*.result"):
                result.unlink()
    if "sample" in parts:
        yield from sample()


def main(folder: Path, count: int, parts: list[str]) -> None:
    times: dict[str, list[float]] = {}
    for name, seconds in measure(north_sea(folder, count), parts):
        times.setdefault(name, []).append(seconds)
    print(f"{'':40}  first  later, median")
    for name, (first, *later) in times.items():
        print(f"{name:40}{first:7.2f}" + (f"{statistics.median(later):7.2f}" if later else ""))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wells", type=Path)
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--home", type=Path)
    every = [*PARTS, "sample"]
    parser.add_argument("--parts", nargs="*", choices=every, default=every)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LITHOAPP_HOME"] = str(options.home or scratch)
        main(options.wells, options.copies, options.parts)
