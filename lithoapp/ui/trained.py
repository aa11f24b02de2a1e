"""The open project's stored results and models, in the legend's present names and colours."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.learning.decision import Decision
from lithoapp.learning.prediction import weigh
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.result import Model, Result, title
from lithoapp.projects.model_file import load_model, load_result
from lithoapp.ui import state
from lithoapp.ui.text import plain
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import Well


def result(recipe: Recipe) -> Result | None:
    """The recipe's scores on the present wells, if they have been worked out and still open."""
    field = state.field()
    path = state.project().result_path(recipe.key(field.digest))
    try:
        return _scores(path, path.stat().st_mtime_ns, field.legend)
    except (FileNotFoundError, LithoError):
        return None


def models() -> dict[str, Result]:
    """The scores of each trained model by its key, newest first."""
    project, legend, found = state.project(), state.field().legend, {}
    for key in project.model_keys():
        path = project.model_path(key)
        try:
            found[key] = _scores(path, path.stat().st_mtime_ns, legend)
        except LithoError as error:
            st.warning(plain(f"{error} Train it again."))
    return found


def model(key: str) -> Model:
    path = state.project().model_path(key)
    return _model(path, path.stat().st_mtime_ns, state.field().legend)


def decision() -> Decision:
    """How the user wants probabilities turned into classes, on every page."""
    return state.project().contents().decision


evidence = lru_cache(maxsize=256)(weigh)


@lru_cache(maxsize=64)
def prediction(trained: Model, well: Well, chosen: Decision) -> Prediction:
    return evidence(trained, well).decided(chosen)


def names(available: dict[str, Result]) -> dict[str, str]:
    """A distinct name for each model, with its score."""
    project, found = state.project(), {}
    received = project.contents().received
    for key, scores in available.items():
        when = datetime.fromtimestamp(project.model_path(key).stat().st_mtime)
        stale = " · out of date" * _is_stale(scores) + " · from a file" * (key in received)
        accuracy = f"{scores.scores()['accuracy']:.0%} right"
        found[key] = f"{title(scores.recipe)} · {accuracy} · {when:%d %b %H:%M:%S}{stale}"
    return found


def chosen(available: dict[str, Result]) -> str:
    """The model that Train, Logs and Export show: the user's pick, or else the newest."""
    picked = st.session_state.get(state.key("model"))
    return picked if picked in available else next(iter(available))


def choose(key: str) -> None:
    st.session_state[state.key("model")] = key


def picker(available: dict[str, Result]) -> str:
    st.session_state["model_picker"] = chosen(available)
    key: str = st.selectbox(
        "Trained model",
        available,
        format_func=names(available).__getitem__,
        key="model_picker",
        on_change=lambda: choose(st.session_state["model_picker"]),
    )
    warn_if_stale(available[key])
    return key


def _is_stale(scores: Result) -> bool:
    """A colleague's model was never trained on these wells, so no change to them dates it."""
    own = scores.summary.key not in state.project().contents().received
    return own and scores.summary.data_digest != state.field().digest


def warn_if_stale(scores: Result) -> None:
    if _is_stale(scores):
        st.warning(
            f"{title(scores.recipe)} is out of date: the labelled wells have changed since it was "
            "trained. Train it again to bring it up to date."
        )


@lru_cache(maxsize=256)
def _scores(path: Path, changed: int, legend: Legend) -> Result:
    return _restyled(load_result(path, held_out=False), legend)


@lru_cache(maxsize=4)
def _model(path: Path, changed: int, legend: Legend) -> Model:
    loaded = load_model(path)
    return replace(loaded, result=_restyled(loaded.result, legend))


def _restyled(stored: Result, legend: Legend) -> Result:
    """A legend that has lost a class is not mixed in, because names could then clash."""
    labels = stored.summary.legend.labels
    if not set(labels) <= set(legend.labels):
        return stored
    present = Legend(tuple(legend[label] for label in labels))
    return replace(stored, summary=replace(stored.summary, legend=present))
