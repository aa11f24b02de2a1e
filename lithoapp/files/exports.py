"""The tables that users take away, as CSV, and the names of their files."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.wells.intervals import runs, sample_edges_m
from lithoapp.wells.prediction import UNDETERMINED, Prediction
from lithoapp.wells.well import METRES_PER

DECIMALS = 4
_ROWS_AT_ONCE = 250_000
_STEM_BYTES = 120
_WINDOWS_DEVICES = r"(?i)con|prn|aux|nul|(com|lpt)\d"


def prediction_table(predictions: Iterable[Prediction]) -> pd.DataFrame:
    """A row for every depth of every well."""
    return pd.concat(map(_rows, predictions), ignore_index=True)


def bed_table(predictions: Iterable[Prediction]) -> pd.DataFrame:
    """A row for every run of one predicted class. Depths left blank are in no bed."""
    return pd.concat(map(_beds, predictions), ignore_index=True)


def _rows(prediction: Prediction) -> pd.DataFrame:
    well, legend = prediction.well, prediction.legend
    shares = prediction.probabilities.astype(float).round(DECIMALS)
    corrections = [None] * len(well) if well.corrections is None else well.corrections
    return pd.DataFrame(
        {
            "WELL": well.name,
            "DEPTH": well.depth,
            "DEPTH_UNIT": well.depth_unit,
            "PREDICTED": prediction.labels,
            "CONFIDENCE": prediction.confidence.astype(float).round(DECIMALS),
            **{f"P_{label}": shares[:, k] for k, label in enumerate(legend.labels)},
            "BASIS": prediction.basis,
            "UNFAMILIAR": prediction.unfamiliar,
            "PREDICTED_NAME": _names(prediction),
            "LABEL": well.labels,
            "CORRECTED_LABEL": pd.Categorical(corrections),
            "FORMATION": well.formations,
        }
    )


def _beds(prediction: Prediction) -> pd.DataFrame:
    well = prediction.well
    starts, stops = runs(well, prediction.classes)
    tops, bases = (edges / METRES_PER[well.depth_unit] for edges in sample_edges_m(well))
    top, base = tops[starts].round(DECIMALS), bases[stops - 1].round(DECIMALS)
    corrected = np.zeros(len(well)) if well.corrections is None else well.corrections.notna()

    def mean(values: np.ndarray) -> np.ndarray:
        totals = np.add.reduceat(values * (bases - tops), starts)
        return (totals / np.add.reduceat(bases - tops, starts)).round(DECIMALS)

    beds = pd.DataFrame(
        {
            "WELL": well.name,
            "TOP": top,
            "BASE": base,
            "DEPTH_UNIT": well.depth_unit,
            "PREDICTED": prediction.labels[starts],
            "THICKNESS": (base - top).round(DECIMALS),
            "CONFIDENCE": mean(prediction.confidence),
            "PREDICTED_NAME": _names(prediction)[starts],
            "UNFAMILIAR_SHARE": mean(prediction.unfamiliar),
            "CORRECTED_SHARE": mean(corrected),
            "MID_BED_FORMATION": well.formations[(starts + stops - 1) // 2],
        }
    )
    return beds[prediction.classes[starts] != UNDETERMINED]


def _names(prediction: Prediction) -> pd.Categorical:
    return prediction.labels.rename_categories([rock.name for rock in prediction.legend.classes])


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs, and with no cell that it would run as a formula."""
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8 + ",".join(map(_cell, table.columns)).encode() + b"\n")
    for start in range(0, len(table), _ROWS_AT_ONCE):
        part = table.iloc[start : start + _ROWS_AT_ONCE]
        file.write(joined_rows([_cells(column) for _, column in part.items()], ","))
    return file.getvalue()


def joined_rows(columns: list[pa.Array], separator: str) -> pa.Buffer:
    """Lines of text from columns of cells, in which a missing cell is empty."""
    rows = pc.binary_join_element_wise(*columns, separator, null_handling="replace")
    lines = pc.binary_join_element_wise(rows, "", "\n")
    return pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer()


def _cells(column: pd.Series) -> pa.Array:
    """Each distinct value is written once, which is several times quicker than any CSV writer."""
    codes, distinct = pd.factorize(column)
    if column.dtype.kind in "iuf":
        text = pa.array(distinct).cast(pa.string())
    else:
        text = pa.array([_cell(value) for value in distinct], pa.string())
    return text.take(pa.array(codes, mask=codes < 0))


def _cell(value: object) -> str:
    text = str(value)
    is_number = re.fullmatch(r"[+-]?[\d.]*(\de[+-]?\d+)?", text)
    if re.match(r"\s*[=+\-@]", text) and not is_number:
        text = f"'{text}"
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


def file_stem(text: str) -> str:
    """Users' text as a file name that is safe on every system."""
    safe = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFKC", text)).strip("_-")
    stem = safe.encode()[:_STEM_BYTES].decode(errors="ignore") or "unnamed"
    return f"{stem}_" if re.fullmatch(_WINDOWS_DEVICES, stem) else stem


def distinct_stems(names: Iterable[str]) -> list[str]:
    """A stem for each name, no two of which are the same file on a disk that ignores case.

    >>> distinct_stems(["15/9-1", "15_9-1", "a", "A"])
    ['15_9-1', '15_9-1_2', 'a', 'A_2']
    """
    stems: dict[str, str] = {}
    for name in names:
        stem, copy = file_stem(name), 1
        # Windows compares in upper case and macOS folds it, and they differ on a few letters.
        while (key := stem.upper().casefold()) in stems:
            copy += 1
            stem = f"{file_stem(name)}_{copy}"
        stems[key] = stem
    return list(stems.values())
