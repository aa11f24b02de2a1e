"""Small synthetic wells whose right answers are known by construction."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lithoapp.files.exports import csv_bytes
from lithoapp.files.sources import Source
from lithoapp.learning.recipe import Recipe
from lithoapp.wells.field import Field
from lithoapp.wells.legend import Legend, RockClass
from lithoapp.wells.well import Well

ROCKS = {"Shale": (110, 2.45, 0.35), "Sand": (40, 2.25, 0.2), "Lime": (25, 2.68, 0.05)}
QUICK = {
    "blend": {"networks": 1, "n_estimators": 8},
    "svm": {},
    "rf": {"n_estimators": 8},
    "gbdt": {"n_estimators": 8},
    "xgboost": {"n_estimators": 8, "min_child_weight": 1},
    "mlp": {"neurons": 12},
}


def toy_well(name, seed=0, rows=150, noise=1.0, labelled=True, top=1000.0):
    random = np.random.default_rng(seed)
    beds = random.choice(3, rows // 5 + 1, p=[0.55, 0.3, 0.15])
    beds[:3] = (0, 1, 2)
    labels = np.array(list(ROCKS))[beds.repeat(5)[:rows]]
    means = np.array([ROCKS[label] for label in labels])
    logs = means + noise * random.normal(size=(rows, 3)) * (5, 0.03, 0.02)
    return Well(
        name,
        top + 0.25 * np.arange(rows),
        "m",
        dict(zip(("GR", "RHOB", "NPHI"), logs.T.copy(), strict=True)),
        pd.Categorical(labels if labelled else [None] * rows),
        pd.Categorical(np.where(np.arange(rows) < rows // 2, "Upper", "Lower")),
    )


def field_of(*wells):
    labels = sorted({label for well in wells for label in well.labels.dropna()})
    return Field(wells, Legend(tuple(RockClass(label, label, "#888888") for label in labels)))


def toy_field(wells=4, **options):
    return field_of(*(toy_well(f"W{n}", n, **options) for n in range(wells)))


def relabelled(well, labels):
    return replace(well, labels=pd.Categorical(labels))


def with_curves(well, **curves):
    """None removes a curve."""
    merged = {**well.curves, **curves}
    return replace(well, curves={k: v for k, v in merged.items() if v is not None})


def quick(model="rf", **changes):
    return Recipe().changed(**{"model": model, "settings": QUICK[model], **changes})


def as_source(field, name="wells.csv"):
    return Source(name, csv_bytes(field.table().rename(columns={"LABEL": "LITHOLOGY"})))
