"""Which curves are fair evidence of the rock, and which would give the answer away."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd

from lithoapp.wells.catalogue import describe
from lithoapp.wells.field import Field
from lithoapp.wells.well import Well

MIN_COVERAGE = 1 / 3
_MIN_EVIDENCE = 20
_KIND_REASONS = {
    "borehole": "it describes the hole or the drilling, not the rock",
    "position": "it gives a position, not a property of the rock",
    "label": "it describes the labels",
}


def coverage(field: Field, curve: str) -> float:
    """The share of labelled samples that have the curve; of all samples if none is labelled."""
    present = [
        np.isfinite(well.curve(curve))[well.labelled if field.labelled_wells else slice(None)]
        for well in field.wells
    ]
    return float(np.concatenate(present).mean())


@lru_cache(maxsize=2)
def left_out(field: Field) -> dict[str, str]:
    """The curves that are not used unless the user asks, each with the reason."""
    reasons = {name: _objection(field, name) for name in field.curve_names}
    shares = {name: coverage(field, name) for name, reason in reasons.items() if not reason}
    # Relative to the best curve, so that core reaching beyond the logs does not exclude them all.
    least = MIN_COVERAGE * max(shares.values(), default=0)
    for name, share in shares.items():
        if share < least or not share:
            reasons[name] = f"only {share:.0%} of the labelled samples have it"
    return {name: reason for name, reason in reasons.items() if reason}


def default_curves(field: Field) -> tuple[str, ...]:
    return tuple(name for name in field.curve_names if name not in left_out(field))


def _objection(field: Field, name: str) -> str | None:
    if name in field.label_curves:
        return "the labels are derived from it"
    if reason := _KIND_REASONS.get(describe(name).kind):
        return reason
    if _in_most_wells(field, name, _follows_depth):
        return "it is a copy of the depth"
    if _in_most_wells(field, name, _repeats_labels):
        return "it is a copy of the labels"
    return None


def _in_most_wells(
    field: Field, name: str, test: Callable[[Well, np.ndarray], bool | None]
) -> bool:
    """A test answers None where a well holds too little to tell."""
    answers = [test(well, well.curves[name]) for well in field.wells if name in well.curves]
    return answers.count(True) > answers.count(False)


def _follows_depth(well: Well, values: np.ndarray) -> bool | None:
    present = np.isfinite(values)
    if present.sum() < _MIN_EVIDENCE or np.ptp(values[present]) == 0:
        return None
    return bool(abs(np.corrcoef(values[present], well.depth[present])[0, 1]) > 0.999)


def _repeats_labels(well: Well, values: np.ndarray) -> bool | None:
    """Whether a few distinct values name the class, almost without exception."""
    both = np.isfinite(values) & well.labelled
    classes, found = pd.factorize(well.labels.codes[both])
    if both.sum() < _MIN_EVIDENCE or len(found) < 2:
        return None
    codes, distinct = pd.factorize(values[both])
    if len(distinct) > min(3 * len(found), both.sum() / 3):
        return False
    counts = np.zeros((len(distinct), len(found)), int)
    np.add.at(counts, (codes, classes), 1)
    wrong_with_curve = both.sum() - counts.max(axis=1).sum()
    wrong_without = both.sum() - counts.sum(axis=0).max()
    return bool(wrong_with_curve <= 0.05 * wrong_without)
