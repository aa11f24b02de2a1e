"""The controls and captions around the depth tracks."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from lithoapp.learning.checks import resolve
from lithoapp.learning.prediction import Basis
from lithoapp.learning.result import Model, title
from lithoapp.ui import progress, state, trained
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import link
from lithoapp.wells.catalogue import describe
from lithoapp.wells.field import Field
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.selection import default_curves
from lithoapp.wells.tracks import Scale, usual_curves
from lithoapp.wells.well import Well

_BASIS = {
    Basis.HELD_OUT: "held-out (made without seeing these labels)",
    Basis.NEW: "new (these depths were not trained on)",
    Basis.FITTED: "fitted (the model may have seen these labels, which flatters it)",
}


def model_picker() -> dict[str, Model]:
    """The models to show, by the title of each one's track."""
    available = trained.models()
    if not available:
        if not progress.busy():
            link("Train", "Train a model to see predicted lithology here")
        return {}
    first = trained.chosen(available)
    keys = _kept_choice(
        "Models", f"logs/models/{first}", trained.names(available), [first],
        max_selections=4, placeholder="No model: logs and labels only",
        label_visibility="collapsed",
    )  # fmt: skip
    shown: dict[str, Model] = {}
    for number, key in enumerate(keys, 1):
        name = title(available[key].recipe)
        shown[f"{name} ({number})" if name in shown else name] = trained.model(key)
    return shown


def offer_retraining(field: Field, models: Mapping[str, Model]) -> None:
    """Not for a model from a file, which was trained on other wells."""
    received = state.project().contents().received
    for name, model in models.items():
        summary = model.result.summary
        if summary.key not in received and summary.data_digest != field.digest:
            with st.container(horizontal=True, vertical_alignment="center"):
                trained.warn_if_stale(model.result)
                key = state.key(f"logs/retrain/{name}")
                if st.button("Retrain", key, type="primary", disabled=progress.busy()):
                    progress.start_training(resolve(field, model.result.recipe))
                    st.rerun()


def fair_curves() -> tuple[str, ...]:
    """Of the wells as they were read, so that a correction does not set off the search again."""
    return default_curves(state.reading().field)


def curve_picker(field: Field, well: Well) -> list[str]:
    """Each well shows its usual curves until the user chooses; that choice holds for all."""
    names = {
        name: name if name in well.curves else f"{name} (not in this well)"
        for name in field.curve_names
    }
    return _kept_choice(
        "Curves", "logs/curves", names, usual_curves(well, fair_curves()), width=420
    )


def _kept_choice(
    label: str, name: str, names: Mapping[str, str], usual: list[str], **options: Any
) -> list[str]:
    """A multiselect whose choice outlasts changes to the options and to their wording."""
    kept = state.key(name)
    chosen = [option for option in st.session_state.get(kept, usual) if option in names]
    key = state.key(f"{name}/box")
    st.session_state[key] = chosen
    st.multiselect(
        label, names, format_func=names.__getitem__, key=key,
        on_change=lambda: st.session_state.update({kept: st.session_state[key]}), wrap=True,
        **options,
    )  # fmt: skip
    return chosen


def chosen_scales() -> dict[str, Scale]:
    """The scales that the user has set. They hold for every well."""
    kept: dict[str, Scale] = st.session_state.setdefault(state.key("logs/scales"), {})
    return kept


def scale_editor(curves: Sequence[str]) -> dict[str, Scale]:
    kept = chosen_scales()
    ends = pd.DataFrame(
        [kept.get(name, (None, None)) for name in curves], columns=["Left", "Right"]
    )
    st.caption("Fill in both ends to fix a curve's scale.")
    edited = st.data_editor(
        ends.astype(float).set_axis(pd.Index(curves, name="Curve")),
        disabled=["Curve"],
        placeholder="",
    )
    for name, left, right in edited.itertuples():
        kept.pop(name, None)
        if pd.isna(left) or pd.isna(right):
            continue
        if left == right or (describe(name).logarithmic and min(left, right) <= 0):
            st.warning(
                plain(f"{name} needs two different ends, above zero on a logarithmic scale.")
            )
        else:
            kept[name] = (left, right)
    return kept


def basis_caption(predictions: Mapping[str, Prediction]) -> str:
    """Says of each prediction what its model had seen."""
    groups: dict[str, list[str]] = {}
    for name, prediction in predictions.items():
        kinds = [words for basis, words in _BASIS.items() if basis in prediction.basis]
        groups.setdefault("; elsewhere ".join(kinds) or "no prediction", []).append(name)
    if len(groups) == 1:
        return f"Predictions: {next(iter(groups))}."
    return " ".join(f"{', '.join(names)}: {words}." for words, names in groups.items())
