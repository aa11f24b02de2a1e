"""What pointing at a depth says. Each function gives words for each of the rows."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from lithoapp.plots.style import text
from lithoapp.wells.catalogue import describe
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.quality import Flag
from lithoapp.wells.well import Well

_LEADING, _WORTH_NAMING = 3, 0.05


def joined(parts: Iterable[Sequence[str]], between: str = "<br>") -> list[str]:
    return [between.join(filter(None, words)) for words in zip(*parts, strict=True)]


def values(well: Well, curve: str, rows: np.ndarray) -> list[str]:
    name, unit = text(curve), text(describe(curve).unit)
    return [
        f"{name} <b>{value:.{4 if abs(value) < 1e4 else 8}g}</b> {unit}" if value == value else ""
        for value in well.curve(curve)[rows].tolist()
    ]


def names(title: str, found: pd.Categorical, rows: np.ndarray, legend: Legend | None) -> list[str]:
    """Class names from the legend or, without one, the text as it is."""
    shown = {rock.label: rock.name for rock in legend.classes} if legend else {}
    words = [f"{text(title)} <b>{text(shown.get(name, name))}</b>" for name in found.categories]
    return np.array([*words, ""], object)[found.codes[rows]].tolist()


def leading_classes(prediction: Prediction, rows: np.ndarray) -> list[str]:
    rocks = [text(rock.name) for rock in prediction.legend.classes]
    shares = np.nan_to_num(prediction.probabilities[rows])
    leading = np.argsort(-shares, axis=1)[:, :_LEADING]
    return [
        ", ".join(f"{rocks[k]} {row[k]:.0%}" for k in best if row[k] >= _WORTH_NAMING)
        for best, row in zip(leading.tolist(), shares.tolist(), strict=True)
    ]


def quality(well: Well, flags: Sequence[Flag], rows: np.ndarray) -> list[str]:
    words = np.full(len(rows), "", object)
    spans = np.searchsorted(well.depth_m[rows], [(flag.top_m, flag.base_m) for flag in flags])
    for flag, (start, stop) in zip(flags, spans, strict=True):
        words[start:stop] += f"{text(flag.curve)} {text(flag.kind)}. "
    return words.tolist()
