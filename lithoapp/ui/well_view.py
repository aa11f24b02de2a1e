"""One well's tracks, with the controls that choose the well, the depths and the curves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from lithoapp.learning.result import Model
from lithoapp.plots.tracks import well_tracks
from lithoapp.ui import state, trained
from lithoapp.ui.depth_window import DepthWindow, draggable_chart
from lithoapp.ui.text import plain
from lithoapp.ui.track_controls import basis_caption, curve_picker, scale_editor
from lithoapp.ui.widgets import remembered
from lithoapp.wells.correlation import zones_m
from lithoapp.wells.field import Field
from lithoapp.wells.statistics import well_flags
from lithoapp.wells.tracks import Scale
from lithoapp.wells.view import Window, in_well_unit, whole
from lithoapp.wells.well import Well

_WELL = "logs/well"


@dataclass(frozen=True)
class Choices:
    well: Well
    curves: list[str]
    scales: dict[str, Scale]
    flagged: bool


def show(field: Field, models: Mapping[str, Model]) -> None:
    choices = controls(field)
    tracks(field, choices, models, window_of(choices.well).set)
    st.caption(
        "Drag up or down the tracks to zoom in. Point at a depth to read it. "
        "Beds too thin to draw at this scale share the width of their track. "
        "The narrow strips mark suspect readings (Quality), predictions that differ from the label "
        "(Mismatch), and logs unlike any in training (Unfamiliar)."
    )


def window_of(well: Well) -> DepthWindow:
    usual = well.zone_span(state.zones()) or whole(well)
    return DepthWindow(f"well/{well.name}", well.depth_unit, whole(well), usual)


def current_well(field: Field) -> Well:
    name = st.session_state.get(state.key(_WELL))
    return next((well for well in field.wells if well.name == name), field.wells[0])


def open_well(well: Well) -> None:
    """For a callback, which runs before the list of wells is drawn."""
    st.session_state[state.key(_WELL)] = well.name


def controls(field: Field) -> Choices:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        names = {w.name: w.name + " (no labels)" * (not w.labelled.any()) for w in field.wells}
        name = st.selectbox("Well", names, format_func=names.__getitem__, **remembered(_WELL))
        well = field.well(name)
        zones = {name: in_well_unit(well, span) for name, span in zones_m(well).items()}
        window_of(well).controls("Whole well", zones)
        with st.popover("Curves"):
            curves = curve_picker(field, well)
            scales = scale_editor(curves)
            flagged = st.toggle("Show quality flags", True, **remembered("logs/flags"))
    return Choices(well, curves, scales, flagged)


def tracks(
    field: Field,
    choices: Choices,
    models: Mapping[str, Model],
    dragged: Callable[[Window], None],
    marked: Window | None = None,
    height: int = 700,
) -> None:
    well, decision = choices.well, trained.decision()
    predictions = {
        name: trained.prediction(model, well, decision) for name, model in models.items()
    }
    # Corrections do not change the flags, so they are found once, on the well as it was read.
    flags = well_flags(state.reading().field.well(well.name)) if choices.flagged else []
    figure = well_tracks(
        well,
        choices.curves,
        field.legend,
        predictions,
        chosen_scales=choices.scales,
        flags=[flag for flag in flags if flag.curve in choices.curves],
        window=window_of(well).get(),
        marked=marked,
        height=height,
        selectable=True,
    )
    notes = dict.fromkeys(note for found in predictions.values() for note in found.notes)
    with st.container(gap=None):
        if predictions:
            st.markdown(plain(" ".join([basis_caption(predictions), *notes])))
        draggable_chart(figure, f"{well.name} tracks", dragged)
