"""Predictions written out by hand, for tests of what is made from them."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
from toy_wells import field_of, relabelled, toy_field

from lithoapp.wells.legend import Legend, RockClass
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import Well

HTML = '</script><img src="stray.png" onerror="document.title=1">'
MARKDOWN = "![b](stray.png) **bold** {{ 7*7 }}"
FORMULA = '=HYPERLINK("x"),@a'
CLIMBING = "../../up"


def by_hand(depth, probabilities, labels=("Sand", "Shale"), name="A-1", unit="m", **well):
    """The likeliest class wins, and a row of NaN has no prediction. `well` sets text layers."""
    probabilities = np.array(probabilities, np.float32)
    known = ~np.isnan(probabilities[:, 0])
    layers = {"truth": [None] * len(depth), "formations": [None] * len(depth), **well}
    layers = {key: pd.Categorical(values) for key, values in layers.items()}
    curves = {"GR": np.where(known, 50.0 + np.arange(len(depth)), np.nan)}
    return Prediction(
        Well(name, np.array(depth, float), unit, curves, layers.pop("truth"), **layers),
        Legend(tuple(RockClass(label, label, "#888888") for label in labels)),
        probabilities,
        np.where(known, np.nan_to_num(probabilities).argmax(axis=1), -1),
        pd.Categorical(np.where(known, "new", None), ["held-out", "new", "fitted"]),
        np.zeros(len(depth), bool),
    )


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def awkward_field():
    """Wells, classes and zones whose names would do harm if they were not kept as text."""
    rocks = {"Sand": HTML, "Shale": MARKDOWN, "Lime": FORMULA}
    zones = {"Upper": HTML, "Lower": FORMULA}
    names = (HTML, MARKDOWN, FORMULA, CLIMBING)
    return field_of(
        *(
            replace(
                relabelled(well, well.labels.map(rocks)),
                name=name,
                formations=well.formations.rename_categories(zones),
            )
            for well, name in zip(toy_field(rows=60).wells, names, strict=True)
        )
    )
