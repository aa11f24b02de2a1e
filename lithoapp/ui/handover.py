"""What the Export page's tabs have in common, and its tabs of downloads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.files.delivery import ONE_FILE
from lithoapp.files.exports import bed_table, file_stem, prediction_table
from lithoapp.files.las_export import las_files, las_names
from lithoapp.files.sources import Source
from lithoapp.learning.decision import Decision
from lithoapp.learning.net_check import NetCheck
from lithoapp.learning.result import Model
from lithoapp.plots.report import report_html
from lithoapp.projects.model_file import disclosure, model_bytes
from lithoapp.projects.receiving import receive_model
from lithoapp.ui import state, trained
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import remembered
from lithoapp.wells.field import Field
from lithoapp.wells.names import listed
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import Well

_PREVIEW_ROWS = 200


@dataclass(frozen=True)
class Handover:
    """The user's choices as a value: a download is made later, where there is no session."""

    model: Model
    field: Field
    wells: tuple[Well, ...]
    decision: Decision
    zones: tuple[str, ...]

    def predictions(self, wells: Sequence[Well] = ()) -> list[Prediction]:
        return [trained.prediction(self.model, w, self.decision) for w in wells or self.wells]

    def check(self, targets: tuple[str, ...]) -> NetCheck:
        return _check(self.model, self.field, targets)

    def targets(self) -> tuple[str, ...]:
        """The project's target classes that this model knows."""
        chosen = state.project().contents().targets
        return tuple(name for name in self.model.result.summary.legend.labels if name in chosen)


@lru_cache(maxsize=4)
def _check(model: Model, field: Field, targets: tuple[str, ...]) -> NetCheck:
    """From every well, so that a range does not depend on which wells are shown."""
    predictions = [trained.prediction(model, well, Decision()) for well in field.wells]
    return NetCheck(model.result, predictions, targets)


def well_picker(field: Field) -> tuple[Well, ...]:
    kept = remembered("export/wells")
    offered = [well.name for well in field.wells]
    row = st.container(horizontal=True, vertical_alignment="bottom")
    names = row.multiselect("Wells", offered, placeholder="All wells", wrap=True, **kept)
    new = [well.name for well in field.wells if not well.labelled.any()]
    if new and new not in (offered, names):
        row.button(
            f"Only the {len(new)} without labels",
            on_click=lambda: st.session_state.update({kept["key"]: new}),
        )
    return tuple(map(field.well, names)) or field.wells


def _download(label: str, make: Callable[[], bytes], name: str, primary: bool = False) -> None:
    st.download_button(
        label, make, name, on_click="ignore", type="primary" if primary else "secondary"
    )


def _named(ending: str) -> str:
    return f"{file_stem(state.project().name())}{ending}"


def predictions_tab(job: Handover) -> None:
    def maker(form: str) -> Callable[[], bytes]:
        return lambda: ONE_FILE[form](job.predictions())

    first = job.predictions(job.wells[:1])
    rows, beds, las = st.columns(3, border=True)
    with rows:
        _download("Download predictions (CSV)", maker("csv"), _named("_predictions.csv"), True)
        count = sum(map(len, job.wells))
        st.caption(
            f"{count:,} rows, one for every depth, with each class's probability."
            + " That is more than Excel can show: choose fewer wells." * (count >= 2**20)
        )
    with beds:
        _download("Download beds (CSV)", maker("beds"), _named("_beds.csv"))
        st.caption("A row for every predicted bed, with its top, base and thickness.")
    with las:
        if len(job.wells) == 1:
            _download("Download LAS", lambda: next(las_files(first))[1], las_names(first)[0])
        else:
            _download("Download LAS files (zip)", maker("zip"), _named("_las.zip"))
        st.caption("LAS 2.0 on each well's own depths, with numeric codes and their legend.")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(f"First rows of {plain(job.wells[0].name)}", anchor=False)
        shown = st.segmented_control(
            "Preview", ["Depths", "Beds"], default="Depths", required=True,
            label_visibility="collapsed", **remembered("export/preview"),
        )  # fmt: skip
    for note in first[0].notes:
        st.info(plain(note))
    table = (
        prediction_table(first).dropna(subset="BASIS") if shown == "Depths" else bed_table(first)
    )
    # A code such as 65030 says little without its name beside it.
    order = list(table.columns.drop("PREDICTED_NAME"))
    if (table["PREDICTED"].astype(str) != table["PREDICTED_NAME"].astype(str)).any():
        order.insert(order.index("PREDICTED") + 1, "PREDICTED_NAME")
    st.dataframe(table.head(_PREVIEW_ROWS), hide_index=True, column_order=order, placeholder="")
    st.caption(
        "BASIS is *held-out* where the well was in the training set and the row comes from a model "
        "that did not see it, and *new* where the model never had labels. UNFAMILIAR marks logs "
        "unlike the training wells'. Your corrections are in a column of their own, and never "
        "replace the prediction. Depths with no measurement are left blank. Where rare rocks are "
        "favoured, as the recommended recipe does, the class is not always the most probable one."
    )


def report_tab(job: Handover, parting_m: float) -> None:
    st.markdown(
        "One HTML file with the data used, the recipe, held-out scores and thickness tables. "
        "It opens in any browser without a network; print it from there for a PDF."
    )
    name, targets = state.project().name(), job.targets()
    title = st.text_input("Title", name, width=500, **remembered(f"export/title/{name}"))
    tracks = st.toggle("Include each well's tracks", True, **remembered("export/tracks"))

    def make() -> bytes:
        return report_html(
            title or name, job.model.result, job.predictions(), job.field.legend, job.decision,
            check=job.check(targets) if targets else None, zones=job.zones, parting_m=parting_m,
            tracks=tracks,
        ).encode()  # fmt: skip

    _download("Download the report (HTML)", make, _named("_report.html"), True)
    legend = job.model.result.summary.legend
    net = f"It gives net thickness of {plain(listed((legend[t].name for t in targets), 8))}."
    st.caption(
        (net if targets else "To add net-to-gross, choose target classes under Net thickness.")
        + " It names the training wells."
        + " **The tracks hold log values**, so share it as you would the logs." * tracks
    )


def model_tab(job: Handover) -> None:
    give, take = st.columns(2, border=True)
    with give:
        st.subheader("Give this model to a colleague", anchor=False)
        curves = plain(", ".join(job.model.result.recipe.curves))
        st.markdown(f"With it they can predict their own wells from {curves}.")
        st.info(plain(disclosure(job.model)))
        _download("Download the model", lambda: model_bytes(job.model), _named(".litho"), True)
    with take:
        model_opener()


def model_opener() -> None:
    st.subheader("Use a colleague's model", anchor=False)
    st.markdown("Logs and Export will then apply it to this project's wells, which need no labels.")
    turn = st.session_state.setdefault("models opened", 0)
    upload = st.file_uploader(
        "Model file (.litho)", key=state.key(f"model file/{turn}"), help="No code in it is run."
    )
    if upload:
        try:
            trained.choose(receive_model(state.project(), Source(upload.name, upload.getvalue())))
        except LithoError as error:
            st.error(plain(str(error)))
        else:
            st.session_state["models opened"] += 1
            st.toast(f"Now using {plain(upload.name)}.")
            st.rerun()
