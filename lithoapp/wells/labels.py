"""Text along a well: recoding it, and laying intervals and points onto the log's depths."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lithoapp.wells.well import Well

# Depths closer than this are the same depth: feet and metres are both rounded when written.
SAME_DEPTH_M = 1e-4


def blank(length: int) -> pd.Categorical:
    return pd.Categorical.from_codes(np.full(length, -1), pd.Index([], dtype=str))


def recoded(text: pd.Categorical, names: Sequence[str | None]) -> pd.Categorical:
    """With one new name, or None, for each category. Only categories in use are kept, sorted."""
    used = np.bincount(text.codes.astype(int) + 1, minlength=len(names) + 1)[1:] > 0
    kept = sorted({name for name, use in zip(names, used, strict=True) if use and name is not None})
    place: dict[str | None, int] = {name: index for index, name in enumerate(kept)}
    codes = np.array([*(place.get(name, -1) for name in names), -1])[text.codes]
    return pd.Categorical.from_codes(codes, pd.Index(kept, dtype=str))


def renamed(text: pd.Categorical, names: Mapping[str, str | None]) -> pd.Categorical:
    """With the categories in `names` renamed or dropped, and the others kept."""
    return recoded(text, [names.get(name, name) for name in text.categories])


def overlaid(first: pd.Categorical, second: pd.Categorical) -> pd.Categorical:
    """`first`, with its gaps filled from `second`."""
    names = pd.Index(sorted({*first.categories, *second.categories}), dtype=str)
    over, under = first.set_categories(names).codes, second.set_categories(names).codes
    return pd.Categorical.from_codes(np.where(over >= 0, over, under), names)


def last_where(mask: np.ndarray) -> np.ndarray:
    """For each row, the last row up to it where the mask is true, or else the first row."""
    return np.maximum.accumulate(np.where(mask, np.arange(len(mask)), 0))


def counts(text: pd.Categorical) -> dict[str, int]:
    found = np.bincount(text.codes[text.codes >= 0], minlength=len(text.categories))
    return {name: int(count) for name, count in zip(text.categories, found, strict=True) if count}


def rows_within(depth_m: np.ndarray, tops_m: np.ndarray, bases_m: np.ndarray) -> np.ndarray:
    """The start and stop rows of the depths with top <= depth < base, for each interval."""
    return np.searchsorted(depth_m + SAME_DEPTH_M, [tops_m, bases_m])


def interval_at(depth_m: np.ndarray, tops_m: np.ndarray, bases_m: np.ndarray) -> np.ndarray:
    """The interval at each depth, or -1. Of nested ones, such as members, the thinnest."""
    intervals = np.full(len(depth_m), -1)
    starts, stops = rows_within(depth_m, tops_m, bases_m)
    for index in np.argsort(tops_m - bases_m, kind="stable"):
        intervals[starts[index] : stops[index]] = index
    return intervals


def nearest(sorted_m: np.ndarray, wanted_m: np.ndarray, within_m: float) -> np.ndarray:
    """For each wanted depth, the index of the nearest of the sorted ones, or -1 if none is near."""
    index = np.searchsorted((sorted_m[1:] + sorted_m[:-1]) / 2, wanted_m)
    return np.where(np.abs(sorted_m[index] - wanted_m) <= within_m + SAME_DEPTH_M, index, -1)


def point_at(well: Well, points_m: np.ndarray) -> np.ndarray:
    """For each of the well's samples, the nearest of the sorted points in its rock, or -1."""
    # Nudged, so that a point halfway between two samples labels one of them and not both.
    return nearest(points_m + 2 * SAME_DEPTH_M, well.depth_m, well.step_m / 2 - SAME_DEPTH_M)
