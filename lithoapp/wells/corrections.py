"""The user's corrections: a layer over the original labels, which it never changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.wells.field import Field
from lithoapp.wells.labels import counts, rows_within
from lithoapp.wells.well import METRES_PER, Well


@dataclass(frozen=True)
class Correction:
    """It owns the depths with top <= depth < base. `made_at` is an ISO 8601 time."""

    well: str
    top_m: float
    base_m: float
    label: str
    made_at: str = ""


def correction(field: Field, well_name: str, top: float, base: float, label: str) -> Correction:
    """A checked correction, made now. `top` and `base` are in the well's own unit."""
    well = field.well(well_name)
    if label not in field.legend.labels:
        raise LithoError(f"There is no class named {label}.")
    if not top < base:
        raise LithoError(f"The base, {base:g}, must be deeper than the top, {top:g}.")
    per_unit, now = METRES_PER[well.depth_unit], datetime.now().astimezone()
    made = Correction(
        well_name, top * per_unit, base * per_unit, label, now.isoformat(timespec="seconds")
    )
    if not len(well.depth[_rows(well, made)]):
        raise LithoError(
            f"{well_name} has no sample from {top:g} to {base:g} {well.depth_unit}. "
            f"Its log runs from {well.depth[0]:g} to {well.depth[-1]:g}."
        )
    return made


def corrected(field: Field, history: Sequence[Correction]) -> Field:
    """Later corrections lie over earlier ones. One whose well or class is gone has no effect."""
    if not history:
        return field
    own: dict[str, tuple[Correction, ...]] = {}
    for made in history:
        own[made.well] = (*own.get(made.well, ()), made)
    wells = (
        _corrected(well, own[well.name], field.legend.labels) if well.name in own else well
        for well in field.wells
    )
    return replace(field, wells=tuple(wells))


def without(history: Sequence[Correction], gone: Correction) -> tuple[Correction, ...]:
    """The history as it would be had the correction never been made."""
    return tuple(made for made in history if made != gone)


def history_table(field: Field, history: Sequence[Correction]) -> pd.DataFrame:
    """A row for each correction, newest first, with the original labels that it lies over."""
    wells = {well.name: well for well in field.wells}
    names = {rock.label: rock.name for rock in field.legend.classes}
    rows = []
    for made in reversed(history):
        well = wells.get(made.well)
        unit = well.depth_unit if well else "m"
        if well and made.label in names:
            under = counts(well.labels[_rows(well, made)])
            was = ", ".join(names[label] for label in sorted(under, key=lambda n: -under[n]))
        else:
            was = f"No effect: the {'class' if well else 'well'} is gone"
        top, base = (round(depth / METRES_PER[unit], 4) for depth in (made.top_m, made.base_m))
        when = made.made_at[:16].replace("T", " ")
        rows.append((made.well, top, base, unit, names.get(made.label, made.label), was, when))
    return pd.DataFrame(
        rows, columns=["Well", "Top", "Base", "Unit", "Class", "Original label", "Made"]
    )


def _rows(well: Well, made: Correction) -> slice:
    return slice(*rows_within(well.depth_m, np.array(made.top_m), np.array(made.base_m)))


# A well whose own corrections are unchanged stays the same object, so its predictions stay cached.
@lru_cache(maxsize=256)
def _corrected(well: Well, history: tuple[Correction, ...], labels: tuple[str, ...]) -> Well:
    codes = np.full(len(well), -1)
    for made in history:
        if made.label in labels:
            codes[_rows(well, made)] = labels.index(made.label)
    if (codes < 0).all():
        return well
    layer = pd.Categorical.from_codes(codes, list(labels)).remove_unused_categories()
    return replace(well, corrections=layer.set_categories(sorted(layer.categories)))
