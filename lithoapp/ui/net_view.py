"""The Export page's tab of net thickness and best intervals."""

from functools import lru_cache
from typing import Any

import pandas as pd
import streamlit as st

from lithoapp.learning import thickness
from lithoapp.plots.thickness import net_ranges
from lithoapp.ui import state
from lithoapp.ui.handover import Handover
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import chart, remembered, table

_PARTING = "export/parting"


def parting_m() -> float:
    return float(st.session_state.get(state.key(_PARTING), thickness.USUAL_PARTING_M))


def show(job: Handover) -> None:
    legend, project = job.model.result.summary.legend, state.project()
    st.session_state["target_picker"] = list(targets := job.targets())
    st.multiselect(
        "Target classes: the rocks that count as net",
        legend.labels,
        format_func=lambda label: legend[label].name,
        key="target_picker",
        on_change=lambda: project.update(targets=tuple(st.session_state["target_picker"])),
        placeholder="For example the reservoir sands, or organic siliceous shale",
    )
    if not targets:
        st.info("Choose the target classes to see net thickness and the best intervals.")
        return
    nets, (statement, warning) = _nets(job, targets)
    (st.warning if warning else st.info)(plain(statement))

    zones = nets["ZONE"].unique()
    if len(zones):
        zone = zones[0]
        if len(zones) > 1:
            zone = st.selectbox("Zone in the figure", zones, width=300, **remembered("export/zone"))
        chart(net_ranges(nets[nets["ZONE"] == zone]), "net thickness by well")
    st.caption(
        "Net counts the predicted beds. The range comes from the probabilities, so it includes "
        "rock that was a near miss, and can lie above or below the net. Thickness is along "
        "the hole."
    )
    table(thickness.worth_showing(nets), "net thickness", _columns())

    st.subheader("Best intervals", anchor=False)
    parting = st.number_input(
        "Join target beds across partings up to (m)", 0.0, value=thickness.USUAL_PARTING_M,
        step=0.5, width=300, **remembered(_PARTING),
    )  # fmt: skip
    spots = _spots(job, targets, parting)
    if spots.empty:
        st.info("No bed in these wells is predicted as a target class.")
    else:
        table(thickness.worth_showing(spots), "best intervals", _columns())


@lru_cache(maxsize=4)
def _nets(job: Handover, targets: tuple[str, ...]) -> tuple[pd.DataFrame, tuple[str, bool]]:
    check = job.check(targets)
    return thickness.net_table(check, job.predictions(), job.zones), check.statement()


@lru_cache(maxsize=4)
def _spots(job: Handover, targets: tuple[str, ...], parting: float) -> pd.DataFrame:
    return thickness.sweet_spots(job.check(targets), job.predictions(), job.zones, parting)


def _columns() -> dict[str, Any]:
    def column(name: str, title: str, about: str) -> Any:
        if name in thickness.NAMING:
            return st.column_config.Column(title, help=about or None)
        digits = "%.2f" if name in thickness.SHARES else "%.1f"
        return st.column_config.NumberColumn(title, help=about or None, format=digits)

    return {name: column(name, *words) for name, words in thickness.COLUMNS.items()}
