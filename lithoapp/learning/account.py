"""An account of a model and the wells it was applied to, for a reader who was not there."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from lithoapp.learning.decision import Decision
from lithoapp.learning.models import MODELS
from lithoapp.learning.prediction import Basis
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.result import Result
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.wells.intervals import sample_edges_m
from lithoapp.wells.prediction import UNDETERMINED, Prediction
from lithoapp.wells.well import METRES_PER

_BASES = {
    Basis.HELD_OUT: "held out",
    Basis.NEW: "new to the model",
    Basis.FITTED: "perhaps seen in training",
}


def basis_in_words(prediction: Prediction) -> str:
    found = [words for basis, words in _BASES.items() if basis in prediction.basis]
    return ", partly ".join(found) or "no prediction"


def well_table(predictions: Sequence[Prediction]) -> pd.DataFrame:
    """A row a well: what it has, and what the model had seen of it."""
    rows = []
    for found in predictions:
        well, corrections = found.well, found.well.corrections
        rows.append(
            {
                "Well": well.name,
                "From": well.depth[0],
                "To": well.depth[-1],
                "Unit": well.depth_unit,
                "Samples": len(well),
                "Labelled": int(well.labelled.sum()),
                "Corrected": 0 if corrections is None else int(corrections.notna().sum()),
                "Predicted": int((found.classes != UNDETERMINED).sum()),
                "Unfamiliar": int(found.unfamiliar.sum()),
                "Basis": basis_in_words(found),
            }
        )
    table = pd.DataFrame(rows)
    return table if table["Corrected"].any() else table.drop(columns="Corrected")


def class_thickness(predictions: Sequence[Prediction], zones: Collection[str] = ()) -> pd.DataFrame:
    """A row a well, with the predicted thickness of each class in the well's own unit."""
    rows = []
    for found in predictions:
        well, (tops, bases) = found.well, sample_edges_m(found.well)
        thickness = (bases - tops) * well.in_zones(zones) / METRES_PER[well.depth_unit]
        blank, *each = np.bincount(found.classes + 1, thickness, len(found.legend.classes) + 1)
        rows.append([well.name, well.depth_unit, *each, blank])
    names = [rock.name for rock in predictions[0].legend.classes]
    return pd.DataFrame(rows, columns=["Well", "Unit", *names, "Left blank"])


def decision_in_words(decision: Decision) -> str:
    """Empty for the recipe's own choice of class."""
    choices = [
        *[f"weight of rare classes {decision.rarity}"] * (decision.rarity is not None),
        *[f"blank below confidence {decision.min_confidence:g}"] * bool(decision.min_confidence),
        *[f"beds under {decision.min_bed_m:g} m merged"] * bool(decision.min_bed_m),
        *["the cheapest guess by a cost table"] * bool(decision.costs),
    ]
    return "; ".join(choices)


def recipe_in_words(result: Result, decision: Decision) -> dict[str, str]:
    """Enough to train the same model again, and to get the same classes from it."""
    summary, recipe = result.summary, result.recipe
    told = ("preset", "model", "sampler", "curves", "zones", "blind_wells", "settings")
    others = {name: value for name, value in vars(recipe).items() if name not in told}
    settings = {", ".join(f"{k} {v}" for k, v in fold.settings.items()) for fold in summary.folds}
    words = {
        "Workflow": PRESETS[recipe.preset].title,
        "Model": MODELS[recipe.model].title,
        "Class balancing": SAMPLERS[recipe.sampler].title,
        "Curves": ", ".join(recipe.curves),
        "Zones": ", ".join(recipe.zones) or "All",
        "Training wells": ", ".join(n for n in summary.well_names if n not in recipe.blind_wells),
        "Blind wells": ", ".join(recipe.blind_wells),
        "Choice of class": decision_in_words(decision).capitalize() or "The recipe's own",
        "Model settings": "; ".join(sorted(settings)),
        "Other settings": ", ".join(
            f"{name.replace('_', ' ')} {_setting(value)}"
            for name, value in others.items()
            if value is not None
        ),
    }
    return {name: text for name, text in words.items() if text}


def _setting(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
