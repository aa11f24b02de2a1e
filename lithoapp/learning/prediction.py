"""Predicting one well, never from a model that was fitted on the same rows."""

from enum import StrEnum

import numpy as np
import pandas as pd

from lithoapp.learning.decision import decide
from lithoapp.learning.features import features, usable
from lithoapp.learning.result import Model
from lithoapp.learning.samples import unmatched_note
from lithoapp.learning.signature import signature
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import Well


class Basis(StrEnum):
    """What the model behind a row had seen of the well."""

    HELD_OUT = "held-out"
    NEW = "new"
    FITTED = "fitted"


def predict(model: Model, well: Well) -> Prediction:
    summary, recipe = model.result.summary, model.result.recipe
    probabilities = np.full((len(well), len(summary.legend.classes)), np.nan, np.float32)
    basis = np.full(len(well), None, object)
    rows, notes = usable(well, recipe), _shortcomings(model, well)

    own = signature(well, recipe.curves)
    known = next((i for i, s in enumerate(summary.signatures) if s.matches(own)), None)
    if known is not None:
        probabilities[rows] = model.result.held_out_well(known)[rows]
    held_out = ~np.isnan(probabilities[:, 0])
    basis[held_out] = Basis.HELD_OUT

    if (rest := rows & ~held_out).any():
        x = features(well, recipe, model.reference)
        probabilities[rest] = model.fitted.probabilities(x[rest])
        basis[rest] = Basis.NEW
        if known is None and well.name in {*summary.well_names} - {*recipe.blind_wells}:
            basis[rest] = Basis.FITTED
            notes.append(
                f"{well.name} has the name of a training well but not the same logs. If it is "
                "that well, the model has seen its labels and will look better here than it is."
            )
    return Prediction(
        well=well,
        legend=summary.legend,
        probabilities=probabilities,
        classes=decide(probabilities, recipe),
        basis=pd.Categorical(basis, [str(kind) for kind in Basis]),
        notes=tuple(notes),
    )


def _shortcomings(model: Model, well: Well) -> list[str]:
    recipe = model.result.recipe
    missing = [curve for curve in recipe.curves if curve not in well.curves]
    if len(missing) == len(recipe.curves):
        return [
            f"{well.name} has none of the model's curves ({', '.join(missing)}): no prediction."
        ]
    if not well.in_zones(recipe.zones).any():
        zones = ", ".join(recipe.zones)
        return [f"{well.name} has no depth in the model's zones ({zones}): no prediction."]
    notes = [f"{well.name} lacks {', '.join(missing)}; the other curves were used."] * bool(missing)
    return notes + (unmatched_note(well, model.reference, recipe) if model.reference else [])
