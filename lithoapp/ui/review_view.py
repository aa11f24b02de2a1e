"""The lists of intervals to look at, above the tracks on which they are corrected."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

import pandas as pd
import streamlit as st

from lithoapp.learning.prediction import Evidence
from lithoapp.learning.result import Model
from lithoapp.learning.review import Finding, doubtful_labels, ranked, wanted_labels
from lithoapp.ui import correcting, state, trained, well_view
from lithoapp.ui.depth_window import bound
from lithoapp.ui.widgets import lacking, remembered, table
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
    "Either may be wrong: judge by the logs.",
    _WANTED: "Unlabelled rock where the model is torn between classes, or the logs are new to it.",
    _HISTORY: "Retraining applies these to new wells. Tests use the original labels, which stay.",
}
_EMPTY = {
    _DOUBTFUL: "The model is nowhere confident that a label is wrong.",
    _WANTED: "No unlabelled depth has a prediction in doubt.",
    _HISTORY: "No corrections yet. Drag over an interval below, choose its class and press Assign.",
}
_LINES = {
    _DOUBTFUL: "labelled {Label}, but {Probability:.0%} likely {Model favours}",
    _WANTED: "{Model favours} {Probability:.0%} or {Second choice} {Its probability:.0%}. {Note}",
    _HISTORY: "{Class}, assigned {Made}",
}
_LONGEST = 200


def show(field: Field, models: Mapping[str, Model]) -> None:
    if not field.legend.classes:
        lacking("There are no classes to assign yet. Add labels or a core table.", "Wells")
    model = next(iter(models.values()), None)
    kinds = [*_SEARCHES, _HISTORY] if model else [_HISTORY]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        kind = st.selectbox(
            "List", kinds, label_visibility="collapsed", width=220,
            **remembered(f"logs/list/{len(kinds)}"),
        )  # fmt: skip
        only = st.toggle("This well", **remembered("logs/list/only"))
        wells = [well_view.current_well(field)] if only else field.wells
        items, rows = _listed(field, wells, kind, model, only)
        items = items[:_LONGEST] if kind in _SEARCHES else items
        current = _interval_picker(field, kind, items, rows)
    st.caption(_ABOUT[kind] if items else _EMPTY[kind])

    choices = well_view.controls(field)
    well = choices.well
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        dragging = st.segmented_control(
            "Dragging", ["Selects", "Zooms"], default="Selects", required=True,
            **remembered("logs/dragging"),
        )  # fmt: skip
        correcting.form(field, well)
        _settle_button(field, kind, current)
    dragged: Callable[[Window], None] = partial(correcting.select, well)
    if dragging == "Zooms":
        dragged = well_view.window_of(well).set
    well_view.tracks(field, choices, models, dragged, correcting.selection(well), height=520)
    if items and st.toggle("Show the whole list as a table", **remembered("logs/list/table")):
        depth = st.column_config.NumberColumn(format="%.2f")
        share = st.column_config.NumberColumn(format="percent", step=0.01)
        columns = {"Top": depth, "Base": depth, "Probability": share, "Its probability": share}
        table(rows, kind.lower(), columns)


def _interval_picker(
    field: Field, kind: str, items: Sequence[Item], rows: pd.DataFrame
) -> Item | None:
    """For a horizontal container. Gives the chosen interval, while it is still on the list."""
    current, place = st.session_state.get(state.key(f"logs/list/{kind}/at"), (None, 0))
    if current in items:
        place = items.index(current)
    else:
        current = None
    line = "{Well}, {Top:.1f}–{Base:.1f} {Unit}: " + _LINES[kind]
    lines = [
        f"{rank}. {line.format_map(row)}"
        for rank, row in enumerate(rows[: len(items)].to_dict("records"), 1)
    ]
    choose = partial(_choose, field, kind, items)
    key = bound(f"logs/list/{kind}/interval", lines[place] if current else None)

    def picked() -> None:
        if st.session_state[key]:
            choose(lines.index(st.session_state[key]))

    count = f"{len(rows):,}" if len(items) == len(rows) else f"the first {len(items)}"
    st.selectbox(
        "Interval", lines, None, key=key, on_change=picked, label_visibility="collapsed",
        placeholder=f"Choose from {count}, or press Next" if items else "Nothing listed",
        disabled=not items,
    )  # fmt: skip
    # An interval that has been settled leaves the list, and the next one takes its place.
    following = place + bool(current)
    st.button("Next", on_click=choose, args=(following,), disabled=following >= len(items))
    return current


def _listed(
    field: Field, wells: Sequence[Well], kind: str, model: Model | None, only: bool
) -> tuple[Sequence[Item], pd.DataFrame]:
    if not model or kind == _HISTORY:
        history = state.project().contents().corrections
        history = tuple(made for made in history if not only or made.well == wells[0].name)
        return history[::-1], history_table(field, history)
    if kind == _DOUBTFUL:
        wells = [well for well in wells if well.labelled.any()]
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
         "Unfamiliar logs" * f.unfamiliar)
        for f in findings
    ]  # fmt: skip
    rival = "Label" if kind == _DOUBTFUL else "Second choice"
    columns = ["Well", "Top", "Base", "Unit", "Model favours", "Probability", rival]
    return pd.DataFrame(rows, columns=[*columns, "Its probability", "Note"]).round(4)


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
