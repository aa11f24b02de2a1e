"""Time and peak memory of each step, on a folder of LAS files and on ten times as many wells.

    python benchmarks/scale.py FOLDER [--steps import,pages,train,predict,export] [--only WORDS]

Each size runs in a new process, and its steps follow one another as in one sitting at the
dashboard, so memory includes what earlier steps still hold. Memory and CPU time count worker
processes too. A page is timed on its first visit, without the browser. Unless `train` is among the
steps, the others use a quick model of three wells. The exit status is 1 if a bound is passed.
"""

import argparse
import logging
import os
import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from multiprocessing import get_context
from pathlib import Path

import psutil
from loading import las_folder
from streamlit.testing.v1 import AppTest

from lithoapp import api
from lithoapp.files.delivery import ONE_FILE
from lithoapp.files.sources import sources_from_paths
from lithoapp.learning import thickness
from lithoapp.learning.decision import Decision
from lithoapp.learning.net_check import NetCheck
from lithoapp.learning.result import Model
from lithoapp.plots.report import report_html
from lithoapp.projects.model_file import model_bytes, save_result
from lithoapp.projects.project import create_project
from lithoapp.ui.widgets import page_path
from lithoapp.wells.field import Field
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import Well

COPIES = 10
MOST_RATIO = 12
MOST_GB = 6
STEPS = ("import", "pages", "train", "predict", "export")
# Each page's tabs after the first, which opens with the page.
TABS = {
    "Wells": ("Import review", "Labels and legend", "Core and tops"),
    "Curves": ("Histograms", "Correlations", "Cross-plots", "Quality", "Standardisation"),
    "Balance": (),
    "Compare": (),
    "Train": (),
    "Logs": ("Review and correct", "Correlation", "Cross-plots"),
    "Export": ("Net thickness", "Report", "Model file"),
}
_STARTS_FROM = {"train": "field", "export": "predictions"}

Task = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_gb: float


def write_copies(folder: Path, out: Path) -> None:
    """Each copy has its own name and lacks a few rows, so that none is taken for another."""
    for path in folder.glob("*.las"):
        head, mark, rows = re.split(rb"(~A[^\n]*\n)", path.read_bytes(), maxsplit=1)
        for copy in range(COPIES):
            renamed = re.sub(rb"(?m)^( *(?:WELL|UWI) *\. +)", rb"\1C%d " % copy, head)
            data = renamed + mark + rows.split(b"\n", copy)[-1]
            (out / f"{copy} {path.name}").write_bytes(data)


def cost_of(task: Callable[[], object]) -> Cost:
    own, done = psutil.Process(), threading.Event()
    peak, cpu = 0, dict[int, float]()

    def look() -> None:
        nonlocal peak
        held = 0
        for process in (own, *own.children(recursive=True)):
            with suppress(psutil.Error):
                held += process.memory_info().rss
                cpu[process.pid] = sum(process.cpu_times()[:2])
        peak = max(peak, held)

    def watch() -> None:
        while not done.wait(0.1):
            look()

    look()
    cpu_before, start = sum(cpu.values()), time.perf_counter()
    threading.Thread(target=watch, daemon=True).start()
    task()
    seconds = time.perf_counter() - start
    done.set()
    look()
    return Cost(seconds, sum(cpu.values()) - cpu_before, peak / 1e9)


def _dashboard() -> None:
    from lithoapp.ui import shell

    shell.main()


def _as_new(well: Well) -> Well:
    """A training well would get its stored prediction, which costs nothing."""
    curves = {name: values[:-1] for name, values in well.curves.items()}
    labels, formations = well.labels[:-1], well.formations[:-1]
    return Well(f"New {well.name}", well.depth[:-1], well.depth_unit, curves, labels, formations)


class Sitting:
    """One user's way through the product."""

    def __init__(self, folder: Path, steps: list[str], changes: dict[str, str]) -> None:
        self.folder, self.steps, self.changes = folder, steps, changes
        self.app = AppTest.from_function(_dashboard, default_timeout=3600)
        self.project = create_project("Scale")
        # An empty project first, so that no step pays for importing the libraries.
        self.app.run()

    def tasks(self) -> Iterator[tuple[str, Task]]:
        yield "import", ("Import and first page", self.load)
        for page in ("Wells", "Curves", "Balance", "Compare"):
            yield from self.visits(page)
        yield "train", ("Train", lambda: self.model)
        for page in ("Train", "Logs", "Export"):
            yield from self.visits(page)
        yield "predict", ("Predict new wells", self.predict)
        for form in ONE_FILE:
            yield "export", (f"Export {form}", partial(self.export, form))
        yield "export", ("Export net thickness", partial(self.measured, thickness.net_table))
        yield "export", ("Export sweet spots", partial(self.measured, thickness.sweet_spots))
        yield "export", ("Export report", self.report)
        yield "export", ("Export model", lambda: model_bytes(self.model))

    def visits(self, page: str) -> Iterator[tuple[str, Task]]:
        for tab in ("", *TABS[page]):
            yield "pages", (f"{page} page" + f": {tab}" * bool(tab), partial(self.visit, page, tab))

    def load(self) -> None:
        self.project.add(sources_from_paths([self.folder]))
        self.visit("Wells")

    def visit(self, page: str, tab: str = "") -> None:
        if tab:
            self.app.session_state[f"{self.project.id}/{page.lower()}/view"] = tab
        self.app.switch_page(str(page_path(page))).run()
        if faults := [*self.app.exception, *self.app.error]:
            raise SystemExit(f"{page} {tab}: {faults[0].value}")

    @cached_property
    def field(self) -> Field:
        return api.read_wells(self.folder)

    @cached_property
    def model(self) -> Model:
        if "train" in self.steps:
            model = api.train(self.field, **self.changes)
        else:
            few = replace(self.field, wells=self.field.labelled_wells[:3])
            model = api.train(few, model="gbdt", context=False, settings={"n_estimators": 10})
        save_result(model.result, self.project.result_path(model.result.summary.key))
        api.save_model(model, self.project.model_path(model.result.summary.key))
        self.project.update(targets=model.result.summary.legend.labels[:1])
        return model

    def predict(self) -> None:
        api.predictions(self.model, replace(self.field, wells=(*map(_as_new, self.field.wells),)))

    @cached_property
    def predictions(self) -> list[Prediction]:
        return api.predictions(self.model, self.field)

    def export(self, form: str) -> None:
        ONE_FILE[form](self.predictions)

    def check(self) -> NetCheck:
        result = self.model.result
        return NetCheck(result, self.predictions, result.summary.legend.labels[:1])

    def measured(self, table: Callable[..., object]) -> None:
        table(self.check(), self.predictions, ())

    def report(self) -> None:
        result, legend = self.model.result, self.field.legend
        report_html("Scale", result, self.predictions, legend, Decision(), check=self.check())


def measure(folder: Path, steps: list[str], only: str, changes: dict[str, str]) -> dict[str, Cost]:
    logging.disable(logging.WARNING)
    sitting, costs = Sitting(folder, steps, changes), {}
    tasks = list(sitting.tasks())
    chosen = [step in steps and bool(re.search(only, task[0])) for step, task in tasks]
    for at, (step, (title, task)) in enumerate(tasks):
        if chosen[at]:
            # What a step starts from is made first, and is not part of its time.
            if step in _STARTS_FROM:
                getattr(sitting, _STARTS_FROM[step])
            costs[title] = cost_of(task)
            print(f"  {title}: {costs[title].seconds:.2f} s", flush=True)
        elif step in ("import", "train") and any(chosen[at:]):
            task()
    return costs


def report(small: dict[str, Cost], large: dict[str, Cost]) -> bool:
    """Print the table, and say whether every step is within the bounds."""
    print(f"\n{'':<34}{'as given':>18}{f'{COPIES} times':>18}{'time ratio':>12}{'CPU ratio':>11}")
    within = True
    for title, few in small.items():
        many = large[title]
        ratio = many.seconds / few.seconds
        over = ratio > MOST_RATIO or many.peak_gb >= MOST_GB
        within &= not over
        sizes = "".join(f"{c.seconds:8.2f} s{c.peak_gb:5.1f} GB" for c in (few, many))
        cpu_ratio = many.cpu_seconds / max(few.cpu_seconds, 0.01)
        print(f"{title:<34}{sizes}{ratio:12.1f}{cpu_ratio:11.1f}" + "  over" * over)
    return within


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=las_folder, help="LAS files, or the folder of force/")
    parser.add_argument("--steps", default=",".join(STEPS), help="of %(default)s")
    parser.add_argument("--only", default="", help="a pattern for the rows to time, as Wells|Logs")
    parser.add_argument("--model", help="train this kind of model in place of the default")
    options = parser.parse_args()
    steps, changes = options.steps.split(","), {"model": options.model} if options.model else {}
    if not set(steps) <= set(STEPS):
        parser.error(f"the steps are {', '.join(STEPS)}")

    costs = []
    with tempfile.TemporaryDirectory() as scratch:
        copies = Path(scratch, "copies")
        copies.mkdir()
        write_copies(options.folder, copies)
        for number, folder in enumerate((options.folder, copies)):
            print(f"{len(list(folder.glob('*.las')))} wells", flush=True)
            os.environ["LITHOAPP_HOME"] = str(Path(scratch, f"home {number}"))
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                costs.append(pool.submit(measure, folder, steps, options.only, changes).result())
    raise SystemExit(0 if report(*costs) else 1)


if __name__ == "__main__":
    main()
