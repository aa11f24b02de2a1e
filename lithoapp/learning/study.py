"""The one engine: it evaluates any number of recipes. Training a model is a study of one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.learning.checks import resolve
from lithoapp.learning.estimate import task_seconds
from lithoapp.learning.finishing import finish
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.result import HeldOut, Model, Result, Summary, title
from lithoapp.learning.samples import Samples, gather, samples_key
from lithoapp.learning.splits import MIN_WELLS, Fold, Scheme, blind_fold, final_fold, plan
from lithoapp.learning.task import FoldOutcome, run_fold, shared_work
from lithoapp.learning.workers import outcomes_of
from lithoapp.wells.field import Field

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Failure:
    recipe: Recipe
    reason: str

    def __str__(self) -> str:
        return f"{title(self.recipe)} could not be trained: {self.reason}"


@dataclass(frozen=True, eq=False)
class _Batch:
    """Recipes that differ only in their model, and the folds that they still need."""

    samples: Samples
    recipes: list[Recipe]
    scheme: Scheme
    folds: list[Fold]


def evaluate(
    field: Field,
    recipes: Iterable[Recipe],
    progress: Progress | None = None,
    cluster: str | None = None,
) -> Iterator[Result | Failure]:
    """Cross-validate each recipe, yielding results as they finish.

    `progress` is called with the share of the work that is done. `cluster` is the address of a
    Dask scheduler.
    """
    batches = _batches(field, recipes)
    for batch, recipe, outcomes in _run(batches, progress, cluster):
        if isinstance(outcomes, Failure):
            yield outcomes
        else:
            yield _result(field, batch, recipe, outcomes)


def train(
    field: Field, recipe: Recipe, progress: Progress | None = None, known: Result | None = None
) -> Model:
    """Cross-validate, unless that result is `known` already, and fit on all training wells."""
    if recipe.split != "wells":
        raise LithoError(
            "A model is always scored on held-out wells. Compare shuffled splits instead."
        )
    [batch] = _batches(field, [recipe])
    batch.folds[:] = [final_fold(batch.samples, recipe), *([] if known else batch.folds)]
    [(_, recipe, outcomes)] = _run([batch], progress)
    if isinstance(outcomes, Failure):
        raise LithoError(str(outcomes))
    del batch.folds[0]
    fitted = outcomes.pop(0).fitted
    assert fitted
    return finish(known or _result(field, batch, recipe, outcomes), batch.samples, fitted)


def _batches(field: Field, recipes: Iterable[Recipe]) -> list[_Batch]:
    groups: dict[Recipe, list[Recipe]] = defaultdict(list)
    for recipe in dict.fromkeys(resolve(field, recipe) for recipe in recipes):
        groups[shared_work(recipe)].append(recipe)
    gathered: dict[object, Samples] = {}
    batches = []
    for shared, group in groups.items():
        if samples_key(shared) not in gathered:
            gathered[samples_key(shared)] = gather(field, shared)
        samples = gathered[samples_key(shared)]
        scheme, folds = plan(samples, shared)
        blind = [blind_fold(samples, shared)] if shared.blind_wells else []
        batches.append(_Batch(samples, group, scheme, blind + folds))
    return batches


def _run(
    batches: list[_Batch], progress: Progress | None, cluster: str | None = None
) -> Iterator[tuple[_Batch, Recipe, list[FoldOutcome] | Failure]]:
    tasks = [(batch, fold) for batch in batches for fold in batch.folds]
    costs = [task_seconds(np.bincount(b.samples.taught[f.train]), b.recipes) for b, f in tasks]
    finished: dict[_Batch, dict[Fold, list[FoldOutcome | str]]] = defaultdict(dict)
    done = 0.0
    calls = [(_numbered, b.samples, (number, f, b.recipes)) for number, (b, f) in enumerate(tasks)]
    size = sum(samples.x.nbytes for samples in {batch.samples for batch in batches})
    for number, outcomes in outcomes_of(calls, sum(costs), size, cluster):
        batch, fold = tasks[number]
        finished[batch][fold] = outcomes
        done += costs[number]
        if progress:
            progress(min(done / sum(costs), 1.0))
        if len(finished[batch]) == len(batch.folds):
            by_fold = finished.pop(batch)
            for position, recipe in enumerate(batch.recipes):
                own = [by_fold[fold][position] for fold in batch.folds]
                good = [outcome for outcome in own if isinstance(outcome, FoldOutcome)]
                reasons = [outcome for outcome in own if isinstance(outcome, str)]
                yield batch, recipe, Failure(recipe, reasons[0]) if reasons else good


def _numbered(
    samples: Samples, number: int, fold: Fold, recipes: list[Recipe]
) -> tuple[int, list[FoldOutcome | str]]:
    return number, run_fold(samples, fold, recipes)


def _result(field: Field, batch: _Batch, recipe: Recipe, outcomes: list[FoldOutcome]) -> Result:
    samples = batch.samples
    rows = len(samples.y) if recipe.split == "wells" else 0
    held_out = HeldOut.blank(rows, len(samples.legend.classes))
    for position, (fold, outcome) in enumerate(zip(batch.folds, outcomes, strict=True)):
        if outcome.held_out:
            held_out.probabilities[fold.test], held_out.unfamiliar[fold.test] = outcome.held_out
            held_out.fold[fold.test] = position
    notes = [*_split_notes(batch), *samples.notes, *(n for o in outcomes for n in o.notes)]
    summary = Summary(
        recipe=recipe,
        data_digest=field.digest,
        scheme=batch.scheme,
        legend=samples.legend,
        well_names=samples.well_names,
        signatures=samples.signatures,
        folds=tuple(outcome.record for outcome in outcomes),
        notes=tuple(dict.fromkeys(notes)),
    )
    return Result(summary, np.concatenate([outcome.counts for outcome in outcomes]), held_out)


def _split_notes(batch: _Batch) -> Iterator[str]:
    samples = batch.samples
    if batch.scheme == "blocks":
        yield (
            f"With fewer than {MIN_WELLS} labelled wells, the test is on blocks of depth, with a "
            "gap between each block and the training samples. Expect a new well to score lower."
        )
    for well, twin in enumerate(samples.twin):
        if twin != well:
            first, second = samples.well_names[twin], samples.well_names[well]
            yield f"{second} has the same logs as {first}, so the two count as one well."
    if changed := int((samples.y != samples.taught).sum()):
        yield (
            f"New wells are predicted with your {changed:,} corrected samples. The test and the "
            "held-out predictions leave them out, since a correction may echo the model itself."
        )
    unseen: set[int] = set()
    for fold in batch.folds:
        unseen.update(np.setdiff1d(samples.y[fold.test], samples.y[fold.train]).tolist())
    if names := [rock.name for k, rock in enumerate(samples.legend.classes) if k in unseen]:
        yield (
            f"Found in too few places to be both learned and tested: {', '.join(names)}. "
            "Their held-out samples count as wrong."
        )
    if blank := int(((samples.y >= 0) & ~samples.usable).sum()):
        yield f"{blank:,} labelled samples have none of the chosen curves. They count as wrong."
