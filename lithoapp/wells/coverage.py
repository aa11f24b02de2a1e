"""What a field holds: how much of each well has each curve, labels and formations."""

from functools import lru_cache

import numpy as np
import pandas as pd

from lithoapp.wells.catalogue import CATALOGUE, describe
from lithoapp.wells.field import Field
from lithoapp.wells.intervals import runs, sample_edges_m
from lithoapp.wells.names import listed
from lithoapp.wells.well import Well

_SHORT_CORE = 0.25


def well_table(field: Field) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (
                well.name, well.depth_m[0], well.depth_m[-1], well.step_m, well.depth_unit,
                len(well), int(well.labelled.sum()), len(well.labels.categories),
            )
            for well in field.wells
        ],
        columns=[
            "Well", "Top (m)", "Base (m)", "Step (m)", "Logged in", "Samples", "Labelled", "Classes"
        ],
    )  # fmt: skip


@lru_cache(maxsize=1)
def curve_coverage(field: Field) -> pd.DataFrame:
    """The percentage of each well's samples that have a label, and each measurement."""
    order = {name: place for place, name in enumerate(CATALOGUE)}
    names = [name for name in field.curve_names if describe(name).kind == "measurement"]
    names.sort(key=lambda name: order.get(name, len(order)))
    shares = [
        [well.labelled.mean(), *(np.isfinite(well.curve(name)).mean() for name in names)]
        for well in field.wells
    ]
    return 100 * pd.DataFrame(shares, [well.name for well in field.wells], ["Labels", *names])


def stretches(well: Well, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Top and base, in metres, of each unbroken stretch where the mask is true."""
    starts, stops = runs(well, mask)
    tops, bases = sample_edges_m(well)
    return tops[starts[mask[starts]]], bases[stops[mask[starts]] - 1]


@lru_cache(maxsize=1)
def class_table(field: Field) -> pd.DataFrame:
    """The samples and thickness of each class, and in how many wells it occurs."""
    labels = field.legend.labels
    samples, metres, wells = np.zeros((3, len(labels)))
    for well in field.labelled_wells:
        codes = well.labels.set_categories(labels).codes[well.labelled]
        tops, bases = sample_edges_m(well)
        found = np.bincount(codes, minlength=len(labels))
        samples += found
        metres += np.bincount(codes, (bases - tops)[well.labelled], len(labels))
        wells += found > 0
    return pd.DataFrame(
        {
            "Class": [rock.name for rock in field.legend.classes],
            "Label": labels,
            "Samples": samples.astype(int),
            "Thickness (m)": metres,
            "Wells": wells.astype(int),
        }
    )


def shortfalls(field: Field) -> list[str]:
    """What the labels lack for a model that can be trusted, and what would supply it."""
    classes, wells = class_table(field), field.labelled_wells
    found = []
    if len(classes) == 1:
        found.append("There is only one class. A model needs at least two to tell apart.")
    if len(wells) == 1:
        share = wells[0].labelled.mean()
        found.append(
            "Only one well has labels. A model can be tested on held-out stretches of it, but "
            "only more labelled wells can show how it does elsewhere."
        )
        if share < _SHORT_CORE:
            found.append(
                f"The labels cover {classes['Thickness (m)'].sum():,.1f} m, {share:.1%} of the "
                "well. Rocks that they miss will be given the nearest class, so trust a "
                "prediction only in the formation that was described."
            )
    elif lonely := list(classes["Class"][classes["Wells"] == 1]):
        found.append(
            f"Found in one well only, so no other well can test it: {listed(lonely, 6)}. "
            "The legend can merge a class into a like one."
        )
    return found


def tops_table(field: Field) -> pd.DataFrame:
    """The first sample of each formation in each well."""
    rows = []
    for well in field.wells:
        codes, firsts = np.unique(well.formations.codes, return_index=True)
        for first in np.sort(firsts[codes >= 0]):
            rows.append((well.name, well.formations[first], well.depth_m[first]))
    return pd.DataFrame(rows, columns=["Well", "Formation", "First sample (m)"])
