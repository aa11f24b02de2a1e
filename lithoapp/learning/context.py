"""What a geologist reads above and below a depth: trends, contrasts and the local shale line."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from lithoapp.learning.windows import Windows
from lithoapp.wells.scales import linear_values
from lithoapp.wells.well import Well

# A level moves with the tool's calibration, a contrast with its gain, and a ratio with neither.
Kind = Literal["level", "contrast", "ratio"]
View = tuple[Kind, Callable[[Windows], np.ndarray]]
# A curve, or a sum of curves with these factors.
Trace = dict[str, float]

# Their baselines follow the mud and the bit, so only departures from them speak of the rock.
_DRIFTING = ({"SP": 1.0}, {"CALI": 1.0})
_BASELINE_M = 100
# Differences between the three porosities, each but for a constant, and the mark of invasion.
_SEPARATIONS: tuple[Trace, ...] = (
    {"NPHI": 1.0, "RHOB": 1 / 1.65},
    {"NPHI": 1.0, "DTC": -1 / 133.5},
    {"RHOB": -1 / 1.65, "DTC": -1 / 133.5},
    {"RDEP": 1.0, "RMED": -1.0},
)


@dataclass(frozen=True)
class Column:
    trace: Trace
    kind: Kind


def columns(curves: Sequence[str], context: bool) -> list[Column]:
    """What each column of the features is made of."""
    if not context:
        return [Column({curve: 1.0}, "level") for curve in curves]
    views = [(trace, _views(trace)) for trace in _traces(curves)]
    first = [Column(trace, own[0][0]) for trace, own in views]
    return first + [Column(trace, kind) for trace, own in views for kind, _ in own[1:]]


def in_context(well: Well, curves: Sequence[str]) -> np.ndarray:
    """A row for each of `columns`, and a column for each depth."""
    first, rest = [], []
    for trace in _traces(curves):
        values = np.sum([share * linear_values(well, c) for c, share in trace.items()], axis=0)
        views, measured = _views(trace), np.isfinite(values)
        block = np.full((len(views), len(well)), np.nan, np.float32)
        if measured.any():
            windows = Windows(well.depth_m[measured], values[measured], well.step_m)
            block[:, measured] = np.clip([view(windows) for _, view in views], -1e15, 1e15)
        first.append(block[:1])
        rest.append(block[1:])
    return np.concatenate(first + rest)


def _traces(curves: Sequence[str]) -> list[Trace]:
    return [{c: 1.0} for c in curves] + [t for t in _SEPARATIONS if t.keys() <= {*curves}]


def _views(trace: Trace) -> list[View]:
    def views() -> Iterator[View]:
        if trace in _DRIFTING:
            yield "contrast", partial(_departure, _BASELINE_M)
        else:
            yield "level", lambda windows: windows.values
            for reach_m in (-150.0, -50.0, 50.0, 150.0):
                yield "level", partial(Windows.mean_towards, reach_m=reach_m)
        yield "ratio", _score
        yield "contrast", partial(Windows.gradient, reach_m=0.15)
        for width_m in (1, 5, 30):
            yield "contrast", partial(_departure, width_m)
            yield "contrast", partial(_spread, width_m)
        for reach_m in (0.5, 2):
            yield "contrast", partial(_step, reach_m)
        if trace == {"GR": 1.0}:
            for width_m in (50, 200):
                yield "ratio", partial(_shale_index, width_m)
                yield "ratio", partial(_share_of_shale_line, width_m)

    return list(views())


def _departure(width_m: float, windows: Windows) -> np.ndarray:
    return windows.values - windows.mean_and_spread(width_m)[0]


def _spread(width_m: float, windows: Windows) -> np.ndarray:
    return windows.mean_and_spread(width_m)[1]


def _score(windows: Windows) -> np.ndarray:
    return _ratio(_departure(_BASELINE_M, windows), _spread(_BASELINE_M, windows), windows)


def _step(reach_m: float, windows: Windows) -> np.ndarray:
    """Tells a bed that fines upward from one that coarsens."""
    return windows.mean_towards(reach_m) - windows.mean_towards(-reach_m)


def _shale_index(width_m: float, windows: Windows) -> np.ndarray:
    clean, shale = windows.envelope(width_m)
    return _ratio(windows.values - clean, shale - clean, windows)


def _share_of_shale_line(width_m: float, windows: Windows) -> np.ndarray:
    return _ratio(windows.values, windows.envelope(width_m)[1], windows)


def _ratio(top: np.ndarray, bottom: np.ndarray, windows: Windows) -> np.ndarray:
    """The floor keeps a flat stretch from turning rounding errors into a signal."""
    floor = 0.02 * windows.values.std() + 1e-6 * abs(windows.values).max()
    return top / (bottom + floor) if floor else np.zeros(len(top))
