"""Seconds from a click on the Logs page until its figure is painted, in Chromium.

    python benchmarks/logs_page.py WELLS_FOLDER [--copies 10]

The folder holds force/. Each copy of a well lacks a few rows, so the model takes it as new.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Locator, Page

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.study import train
from lithoapp.projects.model_file import save_model
from lithoapp.projects.project import create_project

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from dashboard import browser_page, go_to, server, settle

# Timed in the page, from the last mouse button release until the frame after the new plot.
_WATCH = """() => {
    const old = document.querySelector(".js-plotly-plot");
    let start;
    addEventListener("pointerup", () => start = performance.now(), true);
    window.painted = new Promise(done => {
        const look = () => {
            const plot = document.querySelector(".js-plotly-plot");
            if (plot && plot !== old && plot.querySelector(".scatterlayer .trace path"))
                requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
            else requestAnimationFrame(look);
        };
        look();
    });
}"""


def copies(sources: list[Source], count: int) -> Iterator[Source]:
    for copy in range(1, count):
        for source in sources:
            head, mark, rows = re.split(rb"(~A[^\n]*\n)", source.data, maxsplit=1)
            head = re.sub(rb"(?m)^(WELL\s*\.\s*)", rb"\g<1>Copy %d of " % copy, head)
            yield Source(f"{copy} {source.name}", head + mark + rows.split(b"\n", copy)[-1])


def timed(page: Page, target: Locator) -> float:
    page.evaluate(_WATCH)
    target.click()
    seconds = page.evaluate("window.painted") / 1000
    settle(page)
    return seconds


def steps(page: Page) -> Iterator[tuple[str, Locator]]:
    def named(role: str, name: str) -> Locator:
        return page.get_by_role(role, name=name, exact=True)

    for number in range(1, 6):
        named("combobox", "Well").click()
        yield "Another whole well", page.get_by_role("option").nth(number)
    yield "Open the review list", named("tab", "Review and correct")
    for _ in range(3):
        yield "Next in the list", named("button", "Next in the list")
        yield "Zoom out", named("button", "Zoom out")
        yield "Assign a class", named("button", "Assign")
        yield "Undo", named("button", "Undo")
    yield "Open the correlation panel", named("tab", "Correlation")
    yield "Open the cross-plot", named("tab", "Cross-plots")
    for colour in ("Prediction", "Well", "Label"):
        yield f"Colour by {colour.lower()}", named("radio", colour)
    yield "Back to the tracks", named("tab", "Tracks")
    go_to(page, "Wells")
    yield "From another page", page.get_by_test_id("stSidebarNav").get_by_role("link", name="Logs")


def main(folder: Path, count: int) -> None:
    sources = [Source(path.name, path.read_bytes()) for path in sorted(folder.glob("force/*.las"))]
    project = create_project("North Sea")
    project.add([*sources, *copies(sources, count)])
    model = train(read_sources(sources).field, PRESETS["recommended"].recipe.changed(folds=2))
    save_model(model, project.model_path(model.result.summary.key))
    times: dict[str, list[float]] = {}
    with server() as (address, _), browser_page() as page:
        page.goto(f"{address}/logs")
        page.locator(".js-plotly-plot").wait_for()
        settle(page)
        for name, target in steps(page):
            times.setdefault(name, []).append(timed(page, target))
    for name, seconds in times.items():
        print(f"{name:30}median {statistics.median(seconds):.2f}  slowest {max(seconds):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wells", type=Path)
    parser.add_argument("--copies", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["LITHOAPP_HOME"]:
        main(options.wells, options.copies)
