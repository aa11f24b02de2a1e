"""Small pieces that several pages draw."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pandas as pd
import streamlit as st

from lithoapp.files.exports import csv_bytes, file_stem
from lithoapp.locations import DASHBOARD
from lithoapp.plots.style import Figure, toolbar
from lithoapp.ui import state
from lithoapp.ui.text import SCORE_HELP, SCORE_NAMES, plain
from lithoapp.wells.field import Field

PAGES = ("Wells", "Curves", "Balance", "Train", "Compare", "Logs", "Export")


def page_path(name: str) -> Path:
    return DASHBOARD / "pages" / f"{name.lower()}.py"


def link(page: str, label: str | None = None) -> None:
    st.page_link(page_path(page), label=f"{label or f'Go to {page}'} →")


def lacking(what: str, page: str) -> NoReturn:
    """Say what the page needs, link to the page that supplies it, and draw no more."""
    st.info(what)
    link(page)
    st.stop()


def need_wells() -> Field:
    field = state.field()
    return field if field.wells else lacking("There are no wells in this project yet.", "Wells")


def need_labels() -> Field:
    field = need_wells()
    if not field.labelled_wells:
        lacking("No well has labels yet. Choose the label column, or add a core table.", "Wells")
    return field


def remembered(name: str) -> dict[str, Any]:
    """Widget arguments that keep its value while the user visits other pages."""
    return {"key": state.key(name), "persist_state": "session"}


def tabs(labels: Sequence[str], name: str) -> str:
    """The open tab's label. Draw only that tab's content, below, and the others cost nothing."""
    found = st.tabs(labels, key=state.key(name), on_change="rerun")
    return next((label for label, tab in zip(labels, found, strict=True) if tab.open), labels[0])


def chart(figure: Figure, name: str, **options: Any) -> Any:
    """`name` is unique on the page, and names the saved picture."""
    config = toolbar(file_stem(name), st.session_state.get("figure_format", "png"))
    return st.plotly_chart(figure, config=config, key=state.key(f"chart/{name}"), **options)


def table(rows: pd.DataFrame, name: str, columns: dict[str, Any] | None = None) -> None:
    """A table with its CSV download. Score columns get their names and meanings."""
    scores = {
        column: st.column_config.NumberColumn(title, format="%.3f", help=SCORE_HELP[column])
        for column, title in SCORE_NAMES.items()
    }
    height: Any = "content" if len(rows) <= 25 else 560
    st.dataframe(
        rows, height=height, hide_index=True, column_config=scores | (columns or {}), placeholder=""
    )
    st.download_button(
        "Download this table (CSV)",
        lambda: csv_bytes(rows),
        f"{file_stem(name)}.csv",
        "text/csv",
        key=state.key(f"table/{name}"),
        on_click="ignore",
        type="tertiary",
    )


def bullets(lines: Iterable[str]) -> None:
    st.markdown("\n".join(f"- {plain(line)}" for line in lines))
