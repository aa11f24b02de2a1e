"""The labelled wells of a field, stacked into the arrays that training works on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lithoapp.learning.context import columns
from lithoapp.learning.features import features, usable
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.signature import Signature, signature
from lithoapp.learning.standardise import Reference, reference_of, unmatched
from lithoapp.wells.field import Field
from lithoapp.wells.legend import Legend
from lithoapp.wells.well import Well

UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Samples:
    """Every depth of every labelled well, one well after another.

    `y` is a position in `legend`, or UNLABELLED, as it also is outside the chosen zones.
    `taught` is the same with the user's corrections, which only the final model learns from. A
    correction can be a suggestion made from another well's labels, so a test that learned from it
    would have seen that well's answers at second hand.
    """

    x: np.ndarray
    y: np.ndarray
    taught: np.ndarray
    usable: np.ndarray
    well: np.ndarray
    depth_m: np.ndarray
    well_names: tuple[str, ...]
    signatures: tuple[Signature, ...]
    legend: Legend
    reference: Reference | None
    notes: tuple[str, ...]

    @cached_property
    def twin(self) -> np.ndarray:
        """For each well, the first well with the same logs. Twins are held out together."""
        return np.array(
            [
                next(i for i, other in enumerate(self.signatures) if other.matches(own))
                for own in self.signatures
            ]
        )

    def as_taught(self) -> "Samples":
        return replace(self, y=self.taught)

    def trainable(self, rows: np.ndarray) -> np.ndarray:
        return rows[self.usable[rows] & (self.y[rows] != UNLABELLED)]


def class_numbers(
    well: Well, legend: Legend, zones: tuple[str, ...], corrected: bool = True
) -> np.ndarray:
    numbers = (well.taught if corrected else well.labels).set_categories(legend.labels).codes
    return np.where(well.in_zones(zones), numbers, UNLABELLED).astype(np.int32)


def scored_numbers(well: Well, legend: Legend, recipe: Recipe) -> np.ndarray:
    return class_numbers(well, legend, recipe.zones, recipe.score_corrections)


def training_wells(field: Field, zones: tuple[str, ...]) -> list[Well]:
    return [well for well in field.wells if (well.taught.notna() & well.in_zones(zones)).any()]


def gather(field: Field, recipe: Recipe) -> Samples:
    """The recipe must have been through `checks.resolve`."""
    wells = training_wells(field, recipe.zones)
    found = {
        label
        for well in wells
        for layer in (well.labels, well.taught)
        for label in layer[well.in_zones(recipe.zones)].unique()
    }
    legend = Legend(tuple(rock for rock in field.legend.classes if rock.label in found))
    reference, notes = None, []
    if recipe.reference_well:
        chosen = field.well(recipe.reference_well)
        reference = reference_of(chosen, recipe.curves, recipe.reference_zone)
        notes = [note for well in wells for note in unmatched_note(well, reference, recipe)]
    # Filled in place, because a field's features can run to gigabytes.
    stops = np.cumsum([len(well) for well in wells])
    x = np.empty((stops[-1], len(columns(recipe.curves, recipe.context))), np.float32)
    for well, stop in zip(wells, stops, strict=True):
        x[stop - len(well) : stop] = features(well, recipe, reference)
    return Samples(
        x=x,
        taught=np.concatenate([class_numbers(well, legend, recipe.zones) for well in wells]),
        y=np.concatenate([scored_numbers(well, legend, recipe) for well in wells]),
        usable=np.concatenate([usable(well, recipe) for well in wells]),
        well=np.repeat(np.arange(len(wells), dtype=np.int32), [len(well) for well in wells]),
        depth_m=np.concatenate([well.depth_m for well in wells]),
        well_names=tuple(well.name for well in wells),
        signatures=tuple(signature(well, recipe.curves) for well in wells),
        legend=legend,
        reference=reference,
        notes=tuple(notes),
    )


def unmatched_note(well: Well, reference: Reference, recipe: Recipe) -> list[str]:
    if curves := unmatched(well, reference, recipe.curves):
        return [f"{well.name}: {', '.join(curves)} could not be matched to the reference well."]
    return []


def samples_key(recipe: Recipe) -> tuple[object, ...]:
    """Recipes with the same key have the same samples."""
    names = ("curves", "zones", "reference_well", "reference_zone", "context", "score_corrections")
    return tuple(getattr(recipe, name) for name in names)
