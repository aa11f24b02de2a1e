"""How a model decides: the controls with their effect on held-out wells, and what it relies on."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import pandas as pd
import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.files.costs import read_costs
from lithoapp.files.sources import Source
from lithoapp.learning.decision import Decision, usual_rarity
from lithoapp.learning.metrics import class_scores
from lithoapp.learning.reliability import Outcome, held_out_outcome
from lithoapp.learning.result import Model, Result
from lithoapp.plots import reliability as plots
from lithoapp.ui import progress, state, trained
from lithoapp.ui.text import SCORE_HELP, plain
from lithoapp.ui.widgets import chart, table
from lithoapp.wells.field import Field

# Each score's title, its meaning, and whether more of it is better.
_EFFECTS: dict[str, tuple[str, str, Any]] = {
    "accuracy": ("Accuracy", f"{SCORE_HELP['accuracy']} Blank ones count as wrong.", "normal"),
    "macro_f1": ("Macro-F1", SCORE_HELP["macro_f1"], "normal"),
    "named": ("Given a class", "The share of samples that are not left blank.", "off"),
    "accuracy_if_named": ("Right where given", "Accuracy without the blank samples.", "normal"),
    "bed_ratio": (
        "Beds per true bed",
        "Predicted boundaries over labelled ones; 1 is ideal.",
        "off",
    ),
    "cost": ("Mean cost", "By your cost table. Lower is better.", "inverse"),
}


def show(result: Result) -> None:
    model, field = progress.need_model(result), state.field()
    st.caption("These apply at once, with no new training, here and on Logs and Export.")
    decision = _controls(model)
    chosen, usual = _outcome(model, field, decision), _outcome(model, field, Decision())
    scores, before = chosen.scores(), replace(usual, costs=chosen.costs).scores()
    shown = [name for name in _EFFECTS if name in scores]
    for column, name in zip(st.columns(len(shown)), shown, strict=True):
        title, about, better = _EFFECTS[name]
        change = round(scores[name] - before[name], 3)
        column.metric(
            title, f"{scores[name]:.3f}", f"{change:+.3f}" if change else None, better, help=about
        )
    st.caption(
        "On the held-out samples, with the change from the usual choice. "
        "Settings picked by these scores will do a little less well on new wells."
    )

    everywhere = _outcome(model, field, replace(decision, min_confidence=0))
    left, right = st.columns(2)
    with left:
        st.markdown("**Leaving doubtful depths blank raises accuracy on the rest**")
        curve = everywhere.accuracy_by_coverage()
        chart(
            plots.accuracy_by_coverage(curve, decision.min_confidence), "accuracy against coverage"
        )
    with right:
        st.markdown(f"**Confidence is off by {everywhere.calibration_error():.1%} on average**")
        chart(plots.calibration(everywhere.calibration()), "calibration")
    st.caption(f"For new wells, confidence is corrected by these results. {_outlook(model)}")
    names = [rock.name for rock in result.summary.legend.classes]
    rows = pd.DataFrame({"Class": names, **class_scores(chosen.matrix())}).dropna()
    table(rows, "scores by class under this decision")


def reliance(result: Result) -> None:
    rows = progress.need_model(result).reliance_table()
    st.caption(
        "How many points of probability the right class loses when a curve is swapped with another "
        "sample's. Curves that say the same thing cover for each other, so each counts for less."
    )
    chart(plots.reliance_grid(rows), "curves relied on")
    table(rows.round(3).reset_index(names="Curve", allow_duplicates=True), "curves relied on")


def _outlook(model: Model) -> str:
    outlook = model.outlook
    if outlook.helps:
        return (
            "Logs gives each new well an expected accuracy, which on held-out wells was off by "
            f"{100 * outlook.error:.1f} points, against {100 * outlook.error_of_average:.1f} for "
            "quoting the average."
        )
    return (
        f"Expect about the average accuracy of a held-out well, {outlook.average:.0%}: these wells "
        "do not show that confidence foretells it any better."
    )


def _controls(model: Model) -> Decision:
    project, decision = state.project(), trained.decision()

    def store(**changes: Any) -> None:
        project.change(lambda now: replace(now, decision=replace(now.decision, **changes)))

    def bound(name: str, value: float) -> dict[str, Any]:
        key = f"decision/{name}"
        st.session_state[key] = float(value)
        return {"key": key, "on_change": lambda: store(**{name: st.session_state[key]})}

    usual = round(usual_rarity(model.fitted.shares, model.result.recipe).item(), 2)
    rarity, confidence, beds = st.columns(3, gap="large")
    rarity.slider(
        "Best accuracy ↔ find rare rocks", 0.0, 1.0, step=0.05,
        help="To the right, rare classes are found more often, and named wrongly more often.",
        **bound("rarity", usual if decision.rarity is None else decision.rarity),
    )  # fmt: skip
    confidence.slider(
        "Leave blank below this confidence", 0.0, 1.0, step=0.05,
        **bound("min_confidence", decision.min_confidence),
    )  # fmt: skip
    beds.number_input(
        "Thinnest bed (m)", 0.0, step=0.25, help="Thinner beds join a neighbour. 0 keeps them all.",
        **bound("min_bed_m", decision.min_bed_m),
    )  # fmt: skip
    with st.container(horizontal=True):
        with st.popover("Cost table" + (": in use" if decision.costs else "")):
            st.caption(
                "What each mistake costs, with the true classes down the first column and the "
                "predicted ones along the first row. Each depth then gets the cheapest guess."
            )
            upload = st.file_uploader("Cost table", label_visibility="collapsed")
            if upload and st.button("Use this table"):
                try:
                    costs = read_costs(Source(upload.name, upload.getvalue()))
                    costs.between(model.result.summary.legend)
                except LithoError as error:
                    st.error(plain(str(error)))
                else:
                    store(costs=costs)
                    st.rerun()
        if decision != Decision():
            reset = {"decision": Decision()}
            st.button("Back to the usual choice", on_click=project.update, kwargs=reset)
    return decision


@lru_cache(maxsize=6)
def _outcome(model: Model, field: Field, decision: Decision) -> Outcome:
    wells = (trained.evidence(model, well) for well in field.labelled_wells)
    return held_out_outcome(wells, decision)
