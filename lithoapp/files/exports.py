"""The tables that users take away."""

import re
from collections.abc import Iterable

import pandas as pd

from lithoapp.wells.prediction import Prediction


def prediction_table(predictions: Iterable[Prediction]) -> pd.DataFrame:
    """A row for every depth of every well."""
    return pd.concat(map(_rows, predictions), ignore_index=True)


def _rows(prediction: Prediction) -> pd.DataFrame:
    well, legend = prediction.well, prediction.legend
    shares = prediction.probabilities.astype(float).round(4)
    return pd.DataFrame(
        {
            "WELL": well.name,
            "DEPTH": well.depth,
            "DEPTH_UNIT": well.depth_unit,
            "PREDICTED": prediction.labels,
            "CONFIDENCE": prediction.confidence.astype(float).round(4),
            **{f"P_{label}": shares[:, k] for k, label in enumerate(legend.labels)},
            "BASIS": prediction.basis,
            "PREDICTED_NAME": prediction.labels.rename_categories([c.name for c in legend.classes]),
            "LABEL": well.labels,
            "FORMATION": well.formations,
        }
    )


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs, and with no cell that it would run as a formula."""
    safe = table.rename(columns=_inert)
    for position, dtype in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            text = safe.iloc[:, position].astype("category")
            safe.isetitem(position, text.map(_inert, na_action="ignore"))
    return safe.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")


def _inert(cell: object) -> object:
    if isinstance(cell, str) and re.match(r"\s*[=+\-@]", cell):
        return cell if re.fullmatch(r"[+-]?[\d.]*", cell) else f"'{cell}"
    return cell


def file_stem(text: str) -> str:
    """Users' text as a file name that is safe on every system."""
    return re.sub(r"[^\w-]+", "_", text).strip("_")[:80] or "unnamed"
