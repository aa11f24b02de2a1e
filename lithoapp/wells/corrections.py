"""The user's corrections: a layer over the original labels, which it never changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lithoapp.wells.field import Field
from lithoapp.wells.labels import rows_within
from lithoapp.wells.well import Well


@dataclass(frozen=True)
class Correction:
    """It owns the depths with top <= depth < base. `made_at` is an ISO 8601 time."""

    well: str
    top_m: float
    base_m: float
    label: str
    made_at: str = ""


def corrected(field: Field, history: Sequence[Correction]) -> Field:
    """Later corrections lie over earlier ones. One whose well or class is gone has no effect."""
    if not history:
        return field
    wells = (_corrected(well, history, field.legend.labels) for well in field.wells)
    return replace(field, wells=tuple(wells))


def _corrected(well: Well, history: Sequence[Correction], labels: tuple[str, ...]) -> Well:
    codes = np.full(len(well), -1)
    for made in history:
        if made.well == well.name and made.label in labels:
            start, stop = rows_within(well.depth_m, np.array(made.top_m), np.array(made.base_m))
            codes[start:stop] = labels.index(made.label)
    if (codes < 0).all():
        return well
    layer = pd.Categorical.from_codes(codes, list(labels)).remove_unused_categories()
    return replace(well, corrections=layer.set_categories(sorted(layer.categories)))
