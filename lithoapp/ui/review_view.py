"""The lists of intervals to look at, above the tracks on which they are corrected."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd
import streamlit as st

from lithoapp.files.exports import csv_bytes
from lithoapp.learning.prediction import Evidence
from lithoapp.learning.result import Model
from lithoapp.learning.review import Finding, doubtful_labels, ranked, wanted_labels
from lithoapp.ui import correcting, state, trained, well_view
from lithoapp.ui.widgets import lacking, remembered
from lithoapp.wells.corrections import Correction, history_table
from lithoapp.wells.field import Field
from lithoapp.wells.view import Window, in_well_unit
from lithoapp.wells.well import Well

Search = Callable[[Evidence], list[Finding]]
Item = Finding | Correction

_DOUBTFUL, _WANTED, _HISTORY = "Doubtful labels", "Where a label would help", "Your corrections"
_SEARCHES: dict[str, Search] = {_DOUBTFUL: doubtful_labels, _WANTED: wanted_labels}
_ABOUT = {
    _DOUBTFUL: "A model that never saw these labels is confident of another class. "
    "Either may be wrong: click a row and judge by the logs.",
    _WANTED: "Unlabelled rock where the model is torn between classes, or the logs are new to it.",
    _HISTORY: "They lie over the original labels and never change them. Models learn from them, "
    "but are scored on the original labels unless you say otherwise on Train.",
}
_EMPTY = {
    _DOUBTFUL: "The model is nowhere confident that a label is wrong.",
    _WANTED: "No unlabelled depth has a prediction in doubt.",
    _HISTORY: "No corrections yet. Drag over an interval below, choose its class and press Assign.",
}
_LONGEST = 200


def show(field: Field, models: Mapping[str, Model]) -> None:
    if not field.legend.classes:
        lacking("There are no classes to assign yet. Add labels or a core table.", "Wells")
    model = next(iter(models.values()), None)
    kinds = [*_SEARCHES, _HISTORY] if model else [_HISTORY]
    with st.container(horizontal=True, vertical_alignment="center"):
        kind = st.segmented_control(
            "List", kinds, default=kinds[0], required=True, label_visibility="collapsed",
            **remembered(f"logs/list/{len(kinds)}"),
        )  # fmt: skip
        only = st.toggle("This well only", **remembered("logs/list/only"))
        wells = [well_view.current_well(field)] if only else field.wells
        items, rows = _listed(field, wells, kind, model, only)
        st.space("stretch")
        st.download_button(
            "Download this list (CSV)", lambda: csv_bytes(rows), f"{kind.lower()}.csv", "text/csv",
            on_click="ignore", type="tertiary", disabled=not items,
        )  # fmt: skip
    items = items[:_LONGEST] if kind in _SEARCHES else items
    current, place = st.session_state.get(state.key(f"logs/list/{kind}/at"), (None, 0))
    if current in items:
        place = items.index(current)
    else:
        current = None
    choose = partial(_choose, field, kind, items)
    with st.container(gap="xsmall"):
        st.caption(_ABOUT[kind] if items else _EMPTY[kind])
        if items:
            _table(rows[: len(items)], kind, [place] * bool(current), choose)

    choices = well_view.controls(field)
    well = choices.well
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        dragging = st.segmented_control(
            "Dragging", ["Selects", "Zooms"], default="Selects", required=True,
            **remembered("logs/dragging"),
        )  # fmt: skip
        correcting.form(field, well)
        _settle_button(field, kind, current)
        # An interval that has been settled leaves the list, and the next one takes its place.
        following = place + bool(current)
        st.button(
            "Next in the list", on_click=choose, args=(following,), disabled=following >= len(items)
        )
    dragged: Callable[[Window], None] = partial(correcting.select, well)
    if dragging == "Zooms":
        dragged = well_view.window_of(well).set
    well_view.tracks(field, choices, models, dragged, correcting.selection(well), height=560)


def _listed(
    field: Field, wells: Sequence[Well], kind: str, model: Model | None, only: bool
) -> tuple[Sequence[Item], pd.DataFrame]:
    if not model or kind == _HISTORY:
        history = state.project().contents().corrections
        history = tuple(made for made in history if not only or made.well == wells[0].name)
        return history[::-1], history_table(field, history)
    found = _found(model, _SEARCHES[kind])
    if waiting := [well for well in wells if well not in found]:
        with st.spinner(f"Looking through {len(waiting)} wells"):
            found.update({well: _SEARCHES[kind](trained.evidence(model, well)) for well in waiting})
    findings = ranked(finding for well in wells for finding in found[well])
    return findings, _finding_table(field, model, kind, findings)


@lru_cache(maxsize=4)
def _found(model: Model, search: Search) -> WeakKeyDictionary[Well, list[Finding]]:
    """So that a correction sets off a new search in its own well only."""
    return WeakKeyDictionary()


def _finding_table(field: Field, model: Model, kind: str, findings: list[Finding]) -> pd.DataFrame:
    names = {rock.label: rock.name for rock in model.result.summary.legend.classes}
    wells = {well.name: well for well in field.wells}
    rows = [
        (f.well, *in_well_unit(wells[f.well], (f.top_m, f.base_m)), wells[f.well].depth_unit,
         names[f.suggested], f.suggested_probability, names[f.rival], f.rival_probability,
         "Unlike training" * f.unfamiliar)
        for f in findings
    ]  # fmt: skip
    rival = "Label" if kind == _DOUBTFUL else "Second choice"
    columns = ["Well", "Top", "Base", "Unit", "Model favours", "Probability", rival]
    return pd.DataFrame(rows, columns=[*columns, "Its probability", "Logs"]).round(4)


def _table(rows: pd.DataFrame, kind: str, chosen: list[int], choose: Callable[[int], None]) -> None:
    key = state.key(f"logs/list/{kind}/table")

    def clicked() -> None:
        picked = st.session_state[key]["selection"]
        if numbers := [row for row, _ in picked["cells"]] or picked["rows"]:
            choose(numbers[0])

    depth = st.column_config.NumberColumn(format="%.2f")
    share = st.column_config.NumberColumn(format="percent", step=0.01)
    columns: dict[str, Any] = {
        "Top": depth,
        "Base": depth,
        "Probability": share,
        "Its probability": share,
    }
    if "Logs" in rows and not rows["Logs"].any():
        columns["Logs"] = None
    st.session_state[key] = {"selection": {"rows": chosen, "cells": []}}
    st.dataframe(
        rows, height=38 + 28 * min(len(rows), 5), row_height=28, hide_index=True, key=key,
        column_config=columns, on_select=clicked, selection_mode=["single-row", "single-cell"],
    )  # fmt: skip


def _choose(field: Field, kind: str, items: Sequence[Item], place: int) -> None:
    item = items[place]
    st.session_state[state.key(f"logs/list/{kind}/at")] = item, place
    if well := next((well for well in field.wells if well.name == item.well), None):
        label = item.suggested if isinstance(item, Finding) else item.label
        correcting.go_to(well, in_well_unit(well, (item.top_m, item.base_m)), label)


def _settle_button(field: Field, kind: str, item: Item | None) -> None:
    if isinstance(item, Correction):
        st.button("Remove this one", on_click=correcting.remove, args=(item,))
    elif item and kind == _DOUBTFUL:
        well = field.well(item.well)
        st.button(
            "The label is right", on_click=correcting.assign,
            args=(well, in_well_unit(well, (item.top_m, item.base_m)), item.rival),
        )  # fmt: skip
