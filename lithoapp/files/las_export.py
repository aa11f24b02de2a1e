"""Predictions as LAS 2.0 files.

lasio's writer is not used: it is slow, and gives irregular depths a false STEP.
"""

import codecs
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.files.exports import DECIMALS, distinct_stems, joined_rows
from lithoapp.wells.names import one_line
from lithoapp.wells.prediction import Prediction

SIGNATURE = "# Lithology predicted from logs by lithoapp. It is not a core description."
_NULL = -999.25

# Mnemonic, unit, value and description.
_Item = tuple[str, str, object, str]


def las_names(predictions: Sequence[Prediction]) -> list[str]:
    return [f"{stem}_lithology.las" for stem in distinct_stems(p.well.name for p in predictions)]


def las_files(predictions: Sequence[Prediction]) -> Iterator[tuple[str, bytes]]:
    """The name and content of a file for each well. All use the same codes."""
    layers = (p.well.corrections for p in predictions if p.well.corrections is not None)
    corrected = sorted({label for layer in layers for label in layer.categories})
    for name, prediction in zip(las_names(predictions), predictions, strict=True):
        yield name, _las(prediction, class_codes(prediction.legend.labels, corrected))


def class_codes(labels: Sequence[str], others: Iterable[str] = ()) -> dict[str, int]:
    """A label that is a whole number keeps it, and the rest take the free numbers from 1 up.

    `others` are coded afterwards, so that they never change the code of one of the `labels`.

    >>> class_codes(["Sand", "1", "65000"])
    {'Sand': 2, '1': 1, '65000': 65000}
    """
    codes: dict[str, int] = {}
    groups = (list(labels), [label for label in others if label not in labels])
    for group in groups:
        # Shortest first, so that 7 and not 007 keeps the code 7.
        for label in sorted(group, key=len):
            if re.fullmatch(r"-?[0-9]{1,10}", label) and int(label) not in codes.values():
                codes[label] = int(label)
        free = (code for code in itertools.count(1) if code not in codes.values())
        for label in group:
            if label not in codes:
                codes[label] = next(free)
    return {label: codes[label] for group in groups for label in group}


def _las(prediction: Prediction, codes: dict[str, int]) -> bytes:
    well, unit = prediction.well, prediction.well.depth_unit.upper()
    names = {rock.label: rock.name for rock in prediction.legend.classes}
    curves = _curves(prediction, codes)
    sections: dict[str, list[_Item]] = {
        "Version": [
            ("VERS", "", "2.0", "CWLS Log ASCII Standard, version 2.0"),
            ("WRAP", "", "NO", "One line for each depth"),
        ],
        "Well": [
            ("STRT", unit, well.depth[0], "First depth"),
            ("STOP", unit, well.depth[-1], "Last depth"),
            ("STEP", unit, _step(well.depth), "Step, or 0 if it varies"),
            ("NULL", "", _NULL, "No value"),
            ("COMP", "", "", "Company"),
            ("WELL", "", well.name, "Well"),
            ("FLD", "", "", "Field"),
            ("LOC", "", "", "Location"),
            ("CTRY", "", "", "Country"),
            ("SRVC", "", "", "Service company"),
            ("DATE", "", "", "Log date"),
            ("UWI", "", "", "Unique well ID"),
        ],
        "Curve": [("DEPT", unit, "", "Depth"), *((name, "", "", about) for name, about in curves)],
        "Parameter": [
            (f"CODE_{code}", "", code, names.get(label, label)) for label, code in codes.items()
        ],
    }
    lines = []
    for title, items in sections.items():
        lines += [f"~{title}", *map(_line, items), *[SIGNATURE] * (title == "Version")]
    lines += ["~Other", "Legend of LITH_PRED"]
    for label, code in codes.items():
        name = names.get(label, label)
        spelling = "" if label in (name, str(code)) else f" (labelled {label})"
        lines.append(one_line(f"{code} = {name}{spelling}"))
    lines += [f"Note. {one_line(note)}" for note in prediction.notes]
    lines += ["~ASCII DEPT " + " ".join(name for name, _ in curves), ""]
    header = "\r\n".join(lines)
    columns = [well.depth, *(values.astype(float).round(DECIMALS) for values in curves.values())]
    data = joined_rows([_aligned(values) for values in columns], " ").to_pybytes()
    # The standard knows only ASCII. Without the mark, readers take other text for Windows-1252.
    mark = b"" if header.isascii() else codecs.BOM_UTF8
    return mark + header.encode() + data.replace(b"\n", b"\r\n")


def _curves(prediction: Prediction, codes: dict[str, int]) -> dict[tuple[str, str], np.ndarray]:
    """By mnemonic and description, which both tell a reader that these are not logs or labels."""

    def coded(labels: pd.Categorical) -> np.ndarray:
        return np.array([*(codes[label] for label in labels.categories), np.nan])[labels.codes]

    basis = prediction.basis
    kinds = ", ".join(f"{number} {kind}" for number, kind in enumerate(basis.categories, 1))
    curves = {
        ("LITH_PRED", "Predicted lithology, coded as in the legend"): coded(prediction.labels),
        ("CONFIDENCE", "Probability of the predicted class"): prediction.confidence,
        **{
            (f"P_{codes[rock.label]}", f"Probability of {rock.name}"): values
            for rock, values in zip(
                prediction.legend.classes, prediction.probabilities.T, strict=True
            )
        },
        ("PRED_BASIS", f"Basis of the prediction, {kinds}"): np.where(
            basis.isna(), np.nan, basis.codes + 1
        ),
        ("PRED_UNFAMILIAR", "Flag, 1 where the logs are unlike the training wells'"): np.where(
            basis.isna(), np.nan, prediction.unfamiliar
        ),
    }
    if (corrections := prediction.well.corrections) is not None:
        curves["PRED_CORRECTED", "The user's correction, coded as predicted"] = coded(corrections)
    return curves


def _line(item: _Item) -> str:
    mnemonic, unit, value, about = item
    # The last colon on a line is what ends the value.
    about = one_line(about).replace(":", ";")
    return f" {mnemonic:<15}.{unit:<3} {one_line(str(value)):>16} : {about}"


def _step(depth: np.ndarray) -> float:
    step = round(float(depth[-1] - depth[0]) / max(len(depth) - 1, 1), 8)
    even = np.abs(depth[0] + step * np.arange(len(depth)) - depth).max() <= step / 1000
    return step if even else 0.0


def _aligned(values: np.ndarray) -> pa.Array:
    cells = pa.array(np.where(np.isnan(values), _NULL, values)).dictionary_encode()
    text = cells.dictionary.cast(pa.string())
    width = max(pc.max(pc.utf8_length(text)).as_py(), len(str(_NULL)))
    return pc.utf8_lpad(text, width).take(cells.indices)
