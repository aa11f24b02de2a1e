"""Names that hold HTML, Markdown, a formula or ../ stay text."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from dashboard import project_with
from every_view import RECIPE, every_view, export_everything, field_in
from google.protobuf.json_format import MessageToDict
from handover import CLIMBING, FORMULA, HTML, MARKDOWN, awkward_field
from toy_wells import field_of, with_curves

from lithoapp.files.sources import Source
from lithoapp.learning.checks import resolve
from lithoapp.ui.widgets import PAGES
from lithoapp.wells.corrections import Correction

MARKUP = ("<img", "![b](")
# The fields that Streamlit reads as Markdown. It shows a select box's options as plain text.
AS_MARKDOWN = ("body", "label", "help", "text", "delta", "content")


@pytest.fixture
def project():
    noise = np.random.default_rng(0).normal(size=60)
    wells = [with_curves(well, **{"<img x> ![b](y)": noise}) for well in awkward_field().wells]
    wells[1] = with_curves(wells[1], RHOB=None)
    recipe = replace(RECIPE, blind_wells=(MARKDOWN,))
    made = project_with(field_of(*wells), recipe)
    field = field_in(made)
    made.add([Source(f"{name}.las", b"not a log") for name in (HTML, MARKDOWN, CLIMBING)])
    made.update(
        name=HTML + MARKDOWN, targets=field.legend.labels[:2], study=(resolve(field, recipe),)
    )
    return made


def strings(value, path=()):
    """Every text in nested values, with the keys that lead to it."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings(inner, (*path, key))


@pytest.mark.parametrize("corrected", [False, True])
def test_no_page_or_plot_reads_a_name_as_markup(project, corrected):
    """A correction shows in the history, and puts the comparison out of date and out of sight."""
    project.update(corrections=(Correction(HTML, 1001.0, 1002.0, MARKDOWN),) * corrected)
    live, escaped = set(), set()
    for page, app in every_view(project):
        for element in (*app.main, *app.sidebar):
            if element.proto is None:
                continue
            for path, text in strings(MessageToDict(element.proto)):
                if path[-1] == "spec":
                    # A group's key and a trace's own id are never drawn.
                    drawn = [
                        (where, words)
                        for where, words in strings(json.loads(text))
                        if where[-1] not in ("legendgroup", "uid", "uirevision", "offsetgroup")
                    ]
                    live |= {(page, where[-2:], w) for where, w in drawn if "<img" in w}
                rendered = path[-1] in AS_MARKDOWN or element.type == "radio"
                if rendered and any(mark in text.replace("\\<", "") for mark in MARKUP):
                    live.add((page, element.type, path, text))
                if "&lt;img" in text or "\\<img" in text or "\\u0026lt;img" in text:
                    escaped.add(page)
    assert live == set()
    assert escaped >= set(PAGES) - ({"Compare"} if corrected else set())


def test_no_export_runs_a_name_or_follows_it_out_of_its_folder(project, tmp_path):
    out = tmp_path / "deep" / "down"
    project.remove(f"{name}.las" for name in (HTML, MARKDOWN, CLIMBING))
    export_everything(project, out)
    written = [path for path in (tmp_path / "deep").rglob("*") if path.is_file()]
    assert {path.parent for path in written} == {out, out / "las"}
    assert len(written) == 8
    for name in ("csv", "beds"):
        with (out / name).open(encoding="utf-8-sig", newline="") as file:
            cells = {cell for row in csv.reader(file) for cell in row}
        assert {HTML, MARKDOWN, CLIMBING, f"'{FORMULA}"} <= cells
        assert not any(cell.startswith("=") for cell in cells)
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "&lt;/script&gt;&lt;img" in page
    assert '<img src="stray' not in page
    assert "{{ 7*7 }}" in page
