"""Selecting an interval, giving it a class, and taking that back."""

from dataclasses import replace

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.ui import state
from lithoapp.ui.depth_window import depth_box
from lithoapp.ui.text import plain
from lithoapp.ui.well_view import open_well, window_of
from lithoapp.ui.widgets import remembered
from lithoapp.wells.corrections import Correction, correction, without
from lithoapp.wells.field import Field
from lithoapp.wells.view import Window, widened
from lithoapp.wells.well import Well

_CLASS = "logs/class"
# An interval is shown with the rock around it: this many times its thickness, or samples.
_CONTEXT, _LEAST_SAMPLES = 3, 160

Ends = tuple[float | None, float | None]


def selection(well: Well) -> Window | None:
    top, base = _ends(well)
    return (top, base) if top is not None and base is not None and top < base else None


def select(well: Well, ends: Ends) -> None:
    rounded = tuple(None if depth is None else round(depth, 2) for depth in ends)
    st.session_state[state.key(f"logs/selection/{well.name}")] = rounded


def go_to(well: Well, interval: Window, label: str) -> None:
    """For a callback: open the well at the interval, selected and ready to take the class."""
    open_well(well)
    select(well, interval)
    _bring_into_view(well, interval)
    if label in state.field().legend.labels:
        st.session_state[state.key(_CLASS)] = label


def form(field: Field, well: Well) -> None:
    """For a horizontal container."""
    top, base = _ends(well)
    unit, name = well.depth_unit, f"logs/selection/{well.name}"
    depth_box(f"From ({unit})", f"{name}/top", top, lambda to: _typed(well, (to, _ends(well)[1])))
    depth_box(f"To ({unit})", f"{name}/base", base, lambda to: _typed(well, (_ends(well)[0], to)))
    names = {rock.label: rock.name for rock in field.legend.classes}
    st.selectbox("Class", names, format_func=names.__getitem__, **remembered(_CLASS))
    # Never disabled, or a click straight after typing a depth would be lost.
    st.button(
        "Assign", type="primary",
        on_click=lambda: assign(well, _ends(well), st.session_state[state.key(_CLASS)]),
    )  # fmt: skip
    history = state.project().contents().corrections
    st.button("Undo", disabled=not history, on_click=remove, args=history[-1:])


def assign(well: Well, ends: Ends, label: str) -> None:
    field, (top, base) = state.field(), ends
    try:
        if top is None or base is None:
            raise LithoError("Drag over an interval on the tracks first, or type both its depths.")
        made = correction(field, well.name, top, base, label)
    except LithoError as error:
        st.toast(plain(str(error)), duration="long")
        return
    state.project().change(lambda now: replace(now, corrections=(*now.corrections, made)))
    select(well, (None, None))
    st.toast(plain(f"{top:g} to {base:g} {well.depth_unit} is now {field.legend[label].name}."))


def remove(made: Correction) -> None:
    state.project().change(lambda now: replace(now, corrections=without(now.corrections, made)))
    st.toast(plain(f"Took back a correction in {made.well}."))


def _ends(well: Well) -> Ends:
    ends: Ends = st.session_state.get(state.key(f"logs/selection/{well.name}"), (None, None))
    return ends


def _typed(well: Well, ends: Ends) -> None:
    select(well, ends)
    top, base = window_of(well).get()
    if (interval := selection(well)) and (interval[0] < top or interval[1] > base):
        _bring_into_view(well, interval)


def _bring_into_view(well: Well, interval: Window) -> None:
    window = window_of(well)
    step = (window.limits[1] - window.limits[0]) / len(well)
    window.set(widened(interval, _CONTEXT, _LEAST_SAMPLES * step))
