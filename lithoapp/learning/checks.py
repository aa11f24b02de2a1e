"""Checking a recipe against the wells, and filling in what it leaves open."""

from collections.abc import Collection, Iterable

from lithoapp.errors import LithoError
from lithoapp.learning.models import MODELS
from lithoapp.learning.presets import preset
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.samples import training_wells
from lithoapp.wells.field import Field
from lithoapp.wells.selection import coverage, default_curves, left_out

# Both papers use these seven logs; the second resistivity is whichever the wells have more of.
_PAPER_CURVES = (("GR",), ("CALI",), ("RDEP",), ("RSHA", "RMED"), ("DTC",), ("NPHI",), ("RHOB",))
_ENOUGH_PAPER_CURVES = 6


def preset_curves(field: Field, preset_name: str) -> tuple[str, ...]:
    """A paper's own logs where the wells have nearly all of them, otherwise every fair curve."""
    fair = default_curves(field)
    found = tuple(
        max(present, key=lambda curve: coverage(field, curve))
        for choices in _PAPER_CURVES
        if preset(preset_name).published and (present := [c for c in choices if c in fair])
    )
    return found if len(found) >= _ENOUGH_PAPER_CURVES else fair


def resolve(field: Field, recipe: Recipe) -> Recipe:
    """The recipe with its curves named, or a refusal that says what is wrong."""
    preset(recipe.preset)
    _known("sampler", [recipe.sampler], SAMPLERS)
    _known("model", [recipe.model], MODELS)
    _known("setting", dict(recipe.settings), MODELS[recipe.model].defaults)
    _known("zone", [*recipe.zones, *filter(None, [recipe.reference_zone])], field.formation_names)
    _known("well", filter(None, [recipe.reference_well]), [well.name for well in field.wells])
    wells = training_wells(field, recipe.zones)
    if not wells:
        where = " in the chosen zones" if recipe.zones else ""
        raise LithoError(
            f"No well has labels{where}, so there is nothing to learn from. "
            "Choose the label column, or add a table of core descriptions."
        )
    _known("labelled well", recipe.blind_wells, [well.name for well in wells])
    found = {
        label
        for well in wells
        if well.name not in recipe.blind_wells
        for label in well.taught[well.in_zones(recipe.zones)].dropna().unique()
    }
    if not found:
        raise LithoError("Every labelled well is kept blind, so none is left to learn from.")
    if len(found) == 1:
        raise LithoError(
            f"Every label is {field.legend[found.pop()].name}. "
            "A model needs at least two classes to tell apart."
        )
    scored = (well for well in wells if well.name not in recipe.blind_wells)
    if not recipe.score_corrections and not any(
        (well.labelled & well.in_zones(recipe.zones)).any() for well in scored
    ):
        raise LithoError(
            "The only labels here are corrections, which are not scored unless you ask. "
            "Switch on Score corrections too, under More settings."
        )
    curves = _curves(field, recipe.curves or preset_curves(field, recipe.preset))
    return recipe.changed(curves=curves, reject=recipe.reject and recipe.model == "rf")


def _curves(field: Field, wanted: Iterable[str]) -> list[str]:
    spelled = {name.casefold(): name for name in field.curve_names}
    chosen = {
        name if name in field.curve_names else spelled.get(name.casefold(), name) for name in wanted
    }
    _known("curve", chosen, field.curve_names)
    if defining := sorted(chosen.intersection(field.label_curves)):
        raise LithoError(
            f"The labels are derived from {' and '.join(defining)}, "
            "so using them would only repeat the cut-offs. Choose other curves."
        )
    if not chosen:
        reasons = "".join(f" {name}: {reason}." for name, reason in left_out(field).items())
        raise LithoError(f"The wells have no curve to learn from.{reasons}")
    # Sorted, so that the order of columns in a file cannot change a result.
    return sorted(chosen)


def _known(noun: str, names: Iterable[str], choices: Collection[str]) -> None:
    for name in names:
        if name not in choices:
            hint = f"Choose from {', '.join(choices)}." if choices else "The wells have none."
            raise LithoError(f"There is no {noun} named {name}. {hint}")
