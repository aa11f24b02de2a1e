"""Shale facies from organic carbon and clay, as in the Gulong paper."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.wells.well import Well

# From rich in organic matter to poor, and within each, clay-rich before siliceous.
FACIES = {
    "ORS": "Organic-rich shale",
    "ORSS": "Organic-rich siliceous shale",
    "OS": "Organic shale",
    "OSS": "Organic siliceous shale",
    "GM": "Gray mudstone",
    "GSM": "Gray siliceous mudstone",
}


@dataclass(frozen=True)
class Cutoffs:
    """Thresholds in percent. A value on a threshold belongs to the class above it."""

    toc_organic: float = 1.0
    toc_rich: float = 2.0
    clay: float = 35.0
    toc_curve: str = "TOC"
    clay_curve: str = "CLAY"

    def __post_init__(self) -> None:
        if not self.toc_organic < self.toc_rich:
            raise LithoError(
                f"The TOC cut-off for organic-rich shale ({self.toc_rich:g} %) must be above the "
                f"one for organic shale ({self.toc_organic:g} %)."
            )

    @property
    def curves(self) -> tuple[str, str]:
        return self.toc_curve, self.clay_curve


def facies(well: Well, cutoffs: Cutoffs) -> pd.Categorical:
    """The facies at each depth, missing where either curve is."""
    toc, clay = map(well.curve, cutoffs.curves)
    codes = 2 * (toc < cutoffs.toc_rich) + 2 * (toc < cutoffs.toc_organic) + (clay < cutoffs.clay)
    return pd.Categorical.from_codes(np.where(np.isnan(toc + clay), -1, codes), list(FACIES))


def follows_cutoffs(well: Well) -> bool:
    """Whether the well's own labels are these facies, and it has the curves that define them.

    The thresholds are not compared: with any others, the curves would still give the answer away.
    """
    spellings = {_plain(text) for pair in FACIES.items() for text in pair}
    labels = {_plain(label) for label in well.labels.categories}
    if not well.labelled.any() or not set(Cutoffs().curves) & set(well.curves):
        return False
    if labels <= spellings:
        return True
    # Under other names or codes, each facies still maps to a label of its own.
    pairs = pd.crosstab(facies(well, Cutoffs()), well.labels).to_numpy()
    if min(pairs.shape) < 3:
        return False
    return bool(min(pairs.max(axis=0).sum(), pairs.max(axis=1).sum()) >= 0.95 * pairs.sum())


def _plain(label: str) -> str:
    return label.casefold().replace("grey", "gray").replace("-", " ")
