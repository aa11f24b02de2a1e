"""Which curves share a track, in what order, and on what scale."""

from collections.abc import Iterable

import numpy as np

from lithoapp.wells.catalogue import describe
from lithoapp.wells.scales import linear, linear_values, natural
from lithoapp.wells.statistics import bulk_range
from lithoapp.wells.well import Well

_STANDARD = (("GR", "CALI", "SP"), ("RDEP", "RMED", "RSHA"), ("RHOB", "NPHI"), ("DTC", "PEF"))
_ENOUGH_TRACKS = 5

Scale = tuple[float, float]


def arrange(curves: Iterable[str]) -> list[list[str]]:
    """The standard tracks first, then a track for each other curve."""
    curves = list(curves)
    tracks = [[name for name in track if name in curves] for track in _STANDARD]
    placed = {name for track in tracks for name in track}
    return [track for track in tracks if track] + [[name] for name in curves if name not in placed]


def usual_curves(well: Well, others: Iterable[str]) -> list[str]:
    """The well's standard logs, and as many of `others` as there is room for.

    Those with the most distinct values come first, so that logs go before indicators.
    """
    others = sorted(others, key=lambda name: -len(np.unique(well.curve(name))))
    standard = [name for track in _STANDARD for name in track]
    present = [name for name in dict.fromkeys([*standard, *others]) if name in well.curves]
    return [name for track in arrange(present)[:_ENOUGH_TRACKS] for name in track]


def scales(well: Well, track: list[str]) -> dict[str, Scale]:
    """Left and right ends: the customary ones, widened where the well would run off the track.

    Resistivities widen together, and so do neutron and density, or their separation would lie.
    """
    usual = {name: _usual(well, name) for name in track}
    reach = {name: _reach(well, name, ends) for name, ends in usual.items()}
    if set(track) <= set(_STANDARD[1]) or set(track) <= set(_STANDARD[2]):
        together = (min(r[0] for r in reach.values()), max(r[1] for r in reach.values()))
        reach = dict.fromkeys(track, together)
    found = {}
    for name, (left, right) in usual.items():
        ends = natural(left + np.array(reach[name]) * (right - left), name).round(6)
        found[name] = (float(ends[0]), float(ends[1]))
    return found


def shared_scale(wells: Iterable[Well], curve: str) -> Scale:
    """One scale that holds the curve in every well that has it; at least one must."""
    lefts, rights = np.array([scales(w, [curve])[curve] for w in wells if curve in w.curves]).T
    if lefts[0] < rights[0]:
        return float(lefts.min()), float(rights.max())
    return float(lefts.max()), float(rights.min())


def _usual(well: Well, name: str) -> Scale:
    """On the linear scale."""
    if scale := describe(name).scale:
        left, right = linear(np.array(scale, float), name)
        return left, right
    low, high = bulk_range(linear_values(well, name))
    step = 10 ** np.floor(np.log10((high - low) / 2))
    return np.floor(low / step) * step, np.ceil(high / step) * step


def _reach(well: Well, name: str, ends: Scale) -> Scale:
    """The ends that hold all but stray values, as fractions of the usual track."""
    across = (linear_values(well, name) - ends[0]) / (ends[1] - ends[0])
    across = across[np.isfinite(across)]
    low, high = np.percentile(across, [0.5, 99.5]) if len(across) else (0, 1)
    steps = 4 if describe(name).logarithmic else 5
    return min(np.floor(low * steps) / steps, 0), max(np.ceil(high * steps) / steps, 1)
