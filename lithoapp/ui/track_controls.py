"""The controls and captions around the depth tracks."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st

from lithoapp.learning.prediction import Basis
from lithoapp.ui import state
from lithoapp.ui.text import plain
from lithoapp.wells.catalogue import describe
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.tracks import Scale

_BASIS = {
    Basis.HELD_OUT: "held-out, from a model that never saw these labels",
    Basis.NEW: "new, on depths that were not trained on",
    Basis.FITTED: "fitted, so it may flatter the model",
}


def scale_editor(curves: Sequence[str]) -> dict[str, Scale]:
    """The scales that the user has set. They hold for every well."""
    kept: dict[str, Scale] = st.session_state.setdefault(state.key("logs/scales"), {})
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
    return " ".join(f"{' and '.join(names)}: {words}." for words, names in groups.items())
