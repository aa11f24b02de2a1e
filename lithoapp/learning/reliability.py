"""How a decision fares on the held-out wells, and how far confidence can be trusted there."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.learning.decision import Decision
from lithoapp.learning.metrics import confusion, overall_scores
from lithoapp.learning.prediction import Basis, Evidence
from lithoapp.learning.samples import UNLABELLED, scored_numbers
from lithoapp.wells.intervals import gaps
from lithoapp.wells.prediction import UNDETERMINED

_BINS = 10


@dataclass(frozen=True, eq=False)
class Outcome:
    """One entry for each held-out labelled sample. `bed_ratio` is predicted bed boundaries over
    labelled ones, and `costs` is the decision's table in legend order, if it has one."""

    true: np.ndarray
    predicted: np.ndarray
    confidence: np.ndarray
    classes: int
    bed_ratio: float
    costs: np.ndarray | None

    def matrix(self) -> np.ndarray:
        return confusion(self.true, self.predicted, self.classes)

    def scores(self) -> dict[str, float]:
        """A blank sample counts as wrong, at the highest cost, in all but `accuracy_if_named`."""
        named = self.predicted != UNDETERMINED
        found = overall_scores(self.matrix()) | {
            "named": float(named.mean()),
            "accuracy_if_named": float((self.true == self.predicted).sum() / max(named.sum(), 1)),
            "bed_ratio": self.bed_ratio,
        }
        if self.costs is not None:
            paid = np.where(named, self.costs[self.true, self.predicted], self.costs.max())
            found["cost"] = float(paid.mean())
        return found

    def accuracy_by_coverage(self) -> pd.DataFrame:
        """For each confidence threshold, the share of samples that reach it and their accuracy."""
        right, rows = self.true == self.predicted, []
        for threshold in np.arange(100) / 100:
            kept = self.confidence >= threshold
            # A handful of samples would make the end of the curve jump about.
            if kept.mean() >= 0.01:
                rows.append((threshold, kept.mean(), right[kept].mean()))
        return pd.DataFrame(rows, columns=["confidence", "coverage", "accuracy"])

    def calibration(self) -> pd.DataFrame:
        """Mean confidence against accuracy, in ten bands of confidence."""
        rows = pd.DataFrame({"confidence": self.confidence, "right": self.true == self.predicted})
        bands = rows.dropna().groupby((rows["confidence"] * _BINS // 1).clip(upper=_BINS - 1))
        return bands.agg(
            confidence=("confidence", "mean"), accuracy=("right", "mean"), samples=("right", "size")
        ).reset_index(drop=True)

    def calibration_error(self) -> float:
        bands = self.calibration()
        apart = (bands["confidence"] - bands["accuracy"]).abs()
        return float(apart @ bands["samples"] / max(bands["samples"].sum(), 1))


def held_out_outcome(wells: Iterable[Evidence], decision: Decision) -> Outcome:
    """Over the wells that the model was cross-validated on, with the labels they have now."""
    parts, boundaries = [], np.zeros(2)
    for evidence in wells:
        well, legend, recipe = evidence.well, evidence.summary.legend, evidence.summary.recipe
        if Basis.HELD_OUT not in evidence.basis or well.name in recipe.blind_wells:
            continue
        true, found = scored_numbers(well, legend, recipe), evidence.decided(decision)
        scored = (true != UNLABELLED) & ~evidence.basis.isin([Basis.NEW, Basis.FITTED])
        both = scored & (found.classes != UNDETERMINED)
        joined = both[1:] & both[:-1] & ~gaps(well)
        boundaries += [np.count_nonzero(np.diff(c)[joined]) for c in (found.classes, true)]
        parts.append((true[scored], found.classes[scored], found.confidence[scored]))
    if not any(len(part[0]) for part in parts):
        raise LithoError("None of this model's training wells is here with its labels.")
    true, predicted, confidence = map(np.concatenate, zip(*parts, strict=True))
    costs = decision.costs.between(legend) if decision.costs else None
    ratio = float(boundaries[0] / max(boundaries[1], 1))
    return Outcome(true, predicted, confidence, len(legend.classes), ratio, costs)
