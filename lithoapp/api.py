"""The calls that a notebook needs. The command is a thin layer over them."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files.atomic import write_whole
from lithoapp.files.choices import ImportChoices
from lithoapp.files.costs import read_costs
from lithoapp.files.delivery import check_output, write_predictions
from lithoapp.files.exports import bed_table, prediction_table
from lithoapp.files.paths import Paths, expanded
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Role, Source, sources_from_paths
from lithoapp.learning import prediction, presets, study, thickness
from lithoapp.learning.comparison import Comparison, study_recipes
from lithoapp.learning.decision import Decision
from lithoapp.learning.net_check import NetCheck
from lithoapp.learning.result import Model
from lithoapp.plots.report import report_html
from lithoapp.projects.model_file import load_model as load_model
from lithoapp.projects.model_file import save_model as save_model
from lithoapp.projects.samples import SAMPLE_FIELDS, sample_sources
from lithoapp.wells.field import Field
from lithoapp.wells.prediction import Prediction

Names = str | int | Iterable[str | int]

# Assumptions are warnings, so that they reach standard error without any set-up.
log = logging.getLogger("lithoapp")


def read_wells(
    files: Paths,
    labels: Paths = (),
    tops: Paths = (),
    *,
    labels_optional: bool = False,
    **choices: Any,
) -> Field:
    """Read log files, folders or zips, with any tables of `labels` and `tops`.

    `choices` are fields of ImportChoices, such as `label="FACIES"` or `depth_unit="ft"`.
    A label column that no file has is refused, unless `labels_optional`.
    """
    given: dict[Role, Paths] = {"logs": files, "labels": labels, "tops": tops}
    sources = [
        source
        for role, paths in given.items()
        for source in sources_from_paths(expanded(paths), role)
    ]
    return _read(sources, ImportChoices(**choices), labels_optional)


def sample_wells(name: str = "clastic") -> Field:
    """One of the synthetic fields: "clastic" or "shale"."""
    if name not in SAMPLE_FIELDS:
        raise LithoError(
            f"There is no sample named {name}. Choose from {', '.join(SAMPLE_FIELDS)}."
        )
    return _read(sample_sources(name), ImportChoices())


def train(
    field: Field,
    preset: str = "recommended",
    progress: study.Progress | None = None,
    **changes: Any,
) -> Model:
    """Cross-validate a recipe and fit it. `changes` are fields of Recipe, such as `model="rf"`."""
    model = study.train(field, presets.preset(preset).recipe.changed(**changes), progress)
    _tell(model.result.summary.notes)
    return model


def predictions(model: Model, field: Field, **decision: Any) -> list[Prediction]:
    """One for each well. `decision` holds fields of Decision, with `costs` as a table's path."""
    chosen = _decision(**decision)
    found = [prediction.predict(model, well, chosen) for well in field.wells]
    _tell(note for one in found for note in one.notes)
    return found


def predict(model: Model, field: Field, **decision: Any) -> pd.DataFrame:
    """A row for every depth. A training well gets its held-out prediction."""
    return prediction_table(predictions(model, field, **decision))


def beds(model: Model, field: Field, **decision: Any) -> pd.DataFrame:
    """A row for every predicted bed, with its top, base and thickness in the well's own unit."""
    return bed_table(predictions(model, field, **decision))


def export(
    model: Model,
    field: Field,
    path: str | Path,
    format: str = "csv",
    *,
    inputs: Paths = (),
    **decision: Any,
) -> list[Path]:
    """Write "csv", "beds", a "zip" of LAS files, or "las" files in a folder. Returns the files.

    No file that is among the `inputs`, or in one of them, is written over.
    """
    found = predictions(model, field, **decision)
    return write_predictions(found, Path(path), format, expanded(inputs))


def net_thickness(
    model: Model, field: Field, targets: Names, zones: Names = (), **decision: Any
) -> pd.DataFrame:
    """Gross, net and a range for each well and zone. `targets` are classes, by label or name.

    How often the range held on this model's held-out wells is logged, and is `attrs["coverage"]`.
    """
    found = predictions(model, field, **decision)
    check = NetCheck(model.result, found, _names(targets))
    table = thickness.net_table(check, found, _zones(field, zones))
    table.attrs["coverage"] = check.statement()[0]
    _tell([table.attrs["coverage"]])
    return table


def sweet_spots(
    model: Model,
    field: Field,
    targets: Names,
    zones: Names = (),
    parting_m: float = thickness.USUAL_PARTING_M,
    **decision: Any,
) -> pd.DataFrame:
    """Intervals of the target classes, best first. Partings up to `parting_m` are bridged."""
    found = predictions(model, field, **decision)
    check = NetCheck(model.result, found, _names(targets))
    return thickness.sweet_spots(check, found, _zones(field, zones), parting_m)


def report(
    model: Model,
    field: Field,
    path: str | Path,
    targets: Names = (),
    zones: Names = (),
    *,
    title: str = "Lithology report",
    parting_m: float = thickness.USUAL_PARTING_M,
    tracks: bool = True,
    **decision: Any,
) -> None:
    """Write one HTML file that opens offline. With `targets`, it has net thickness too."""
    check_output(Path(path), ())
    found, wanted = predictions(model, field, **decision), _names(targets)
    page = report_html(
        title,
        model.result,
        found,
        field.legend,
        _decision(**decision),
        check=NetCheck(model.result, found, wanted) if wanted else None,
        zones=_zones(field, zones),
        parting_m=parting_m,
        tracks=tracks,
    )
    write_whole(Path(path), page.encode())


def compare(
    field: Field,
    preset: str = "recommended",
    samplers: Iterable[str] = (),
    models: Iterable[str] = (),
    *,
    as_published: bool = False,
    with_recommended: bool = False,
    cluster: str | None = None,
    progress: study.Progress | None = None,
    **changes: Any,
) -> Comparison:
    """Score every sampler with every model on the same folds; by default, the preset's own.

    With `cluster`, the address of a Dask scheduler, the wells are sent there to be worked on.
    """
    chosen = presets.preset(preset)
    base = presets.as_published(chosen, field) if as_published else chosen.recipe
    recipes = study_recipes(
        field,
        base.changed(**changes),
        list(samplers) or chosen.samplers,
        list(models) or chosen.models,
        with_recommended,
    )
    outcomes = list(study.evaluate(field, recipes, progress, cluster))
    results = {found.recipe: found for found in outcomes if not isinstance(found, study.Failure)}
    _tell(note for result in results.values() for note in result.summary.notes)
    _tell(str(found) for found in outcomes if isinstance(found, study.Failure))
    if not results:
        raise LithoError("No combination could be trained.")
    return Comparison(tuple(results[recipe] for recipe in recipes if recipe in results))


def _names(names: Names) -> list[str]:
    return [str(names)] if isinstance(names, str | int) else [*map(str, names)]


def _zones(field: Field, zones: Names) -> list[str]:
    chosen = list(dict.fromkeys(_names(zones)))
    if unknown := [zone for zone in chosen if zone not in field.formation_names]:
        raise LithoError(f"No well has a formation named {', '.join(unknown)}.")
    return chosen


def _decision(costs: str | Path | None = None, **choices: Any) -> Decision:
    return Decision(costs=read_costs(sources_from_paths([costs])[0]) if costs else None, **choices)


def _read(sources: list[Source], choices: ImportChoices, labels_optional: bool = False) -> Field:
    reading = read_sources(sources, choices)
    if reading.refusals:
        raise LithoError("\n".join(reading.refusals))
    if choices.label and not labels_optional and not reading.label_columns:
        raise LithoError(f"No file has a column named {choices.label} to take labels from.")
    _tell(reading.notes)
    if not reading.field.wells:
        raise LithoError("The files hold no well logs.")
    return reading.field


def _tell(notes: Iterable[str]) -> None:
    for note in dict.fromkeys(notes):
        log.warning(note)
