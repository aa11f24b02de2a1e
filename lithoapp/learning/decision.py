"""From probabilities to one class a depth. Nothing here needs the model to be trained again."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.learning.recipe import Recipe
from lithoapp.wells.costs import Costs
from lithoapp.wells.intervals import gaps, runs, sample_edges_m
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import UNDETERMINED
from lithoapp.wells.well import Well

# A class rarer than this gets no further help, or a handful of samples would be seen everywhere.
_RAREST = 0.002


@dataclass(frozen=True)
class Decision:
    """`rarity` runs from 0, for the best accuracy, to 1, which treats all classes as equally
    common; None takes the recipe's. Depths less sure than `min_confidence` are left blank."""

    rarity: float | None = None
    min_confidence: float = 0.0
    min_bed_m: float = 0.0
    costs: Costs | None = None

    def __post_init__(self) -> None:
        if not (0 <= (self.rarity or 0) <= 1 and 0 <= self.min_confidence <= 1):
            raise LithoError("Rarity and minimum confidence run from 0 to 1.")
        if not 0 <= self.min_bed_m < math.inf:
            raise LithoError("The minimum bed thickness is a number of metres, from 0 up.")


def usual_rarity(shares: np.ndarray, recipe: Recipe) -> np.ndarray:
    """Enough to triple the odds of the rarest class against the commonest, and at most 0.5."""
    if not recipe.favour_rare:
        return np.zeros(1)
    rarest = np.where(shares > 0, shares, 1).min(axis=-1, keepdims=True).clip(_RAREST)
    return np.log(3) / np.log((shares.max(axis=-1, keepdims=True) / rarest).clip(9))


def decide(probabilities: np.ndarray, shares: np.ndarray, recipe: Recipe) -> np.ndarray:
    """The recipe's own choice, which is what training scores.

    `shares` are the class proportions that the model was trained on.
    """
    best = _tilted(probabilities, shares, usual_rarity(shares, recipe)).argmax(axis=1)
    return np.where(_decidable(probabilities, recipe), best, UNDETERMINED)


def decide_along(
    well: Well,
    probabilities: np.ndarray,
    shares: np.ndarray,
    recipe: Recipe,
    legend: Legend,
    decision: Decision,
) -> np.ndarray:
    """The user's choice. With a default Decision it is the same as `decide`."""
    rarity = usual_rarity(shares, recipe) if decision.rarity is None else decision.rarity
    merit = _tilted(probabilities, shares, rarity)
    if decision.costs:
        merit = -merit @ decision.costs.between(legend)
    classes = np.where(_decidable(probabilities, recipe), merit.argmax(axis=1), UNDETERMINED)
    if decision.min_bed_m:
        classes = merge_thin_beds(well, classes, merit, decision.min_bed_m)
    confidence = np.nan_to_num(probabilities[np.arange(len(classes)), classes])
    if decision.min_bed_m:
        # Whole beds stay or go, since blanking their edges would make them thin again.
        starts, stops = runs(well, classes)
        confidence = np.repeat(
            np.add.reduceat(confidence, starts) / (stops - starts), stops - starts
        )
    return np.where(confidence < decision.min_confidence, UNDETERMINED, classes)


def merge_thin_beds(
    well: Well, classes: np.ndarray, merit: np.ndarray, min_bed_m: float
) -> np.ndarray:
    """Thinnest first, each thin bed joins the neighbour whose class suits its samples better.

    A bed between two gaps has no neighbour, and stays.
    """
    classes = classes.copy()
    tops, bases = sample_edges_m(well)
    # Whether each row touches the one above it, with one more entry for below the last.
    known = classes != UNDETERMINED
    touches = np.r_[False, ~gaps(well) & known[1:] & known[:-1], False]
    stop_of = {int(a): int(b) for a, b in zip(*runs(well, classes), strict=True)}
    start_of = {stop: start for start, stop in stop_of.items()}
    queue = sorted((bases[stop - 1] - tops[start], start, stop) for start, stop in stop_of.items())
    while queue and queue[0][0] < min_bed_m - 1e-6:
        _, start, stop = heapq.heappop(queue)
        beside = [classes[row] for row, edge in ((start - 1, start), (stop, stop)) if touches[edge]]
        if stop_of.get(start) != stop or not beside:
            continue
        rock = beside[merit[start:stop, beside].sum(axis=0).argmax()]
        classes[start:stop] = rock
        if touches[start] and classes[start - 1] == rock:
            del stop_of[start]
            start = start_of[start]
        if touches[stop] and classes[stop] == rock:
            stop = stop_of.pop(stop)
        stop_of[start], start_of[stop] = stop, start
        heapq.heappush(queue, (bases[stop - 1] - tops[start], start, stop))
    return classes


def _tilted(
    probabilities: np.ndarray, shares: np.ndarray, rarity: np.ndarray | float
) -> np.ndarray:
    tilted = np.nan_to_num(probabilities) / shares.clip(_RAREST) ** rarity
    return tilted / np.maximum(tilted.sum(axis=1, keepdims=True), 1e-12)


def _decidable(probabilities: np.ndarray, recipe: Recipe) -> np.ndarray:
    """Rows that were predicted at all and, where the forest may reject, won by a majority."""
    return np.nan_to_num(probabilities).max(axis=1) > (0.5 + 1e-6 if recipe.reject else 0)
