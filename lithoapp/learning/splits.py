"""Which rows are held out together. Splits see where labels are, never what they say."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from sklearn.model_selection import GroupKFold, KFold

from lithoapp.errors import LithoError
from lithoapp.learning.recipe import Recipe, Split
from lithoapp.learning.samples import UNLABELLED, Samples

Scheme = Literal["wells", "blocks", "shuffled", "holdout"]

MIN_WELLS = 3
BLOCK_GAP_M = 5.0
# The number of the fold that trains on everything and is tested on the blind wells, if any.
FINAL = 0


@dataclass(frozen=True, eq=False)
class Fold:
    """Row numbers. `test` also holds the unlabelled rows of held-out wells and blocks.

    The fold that is `kept` becomes the model. It learns from corrections too, and is not tested.
    """

    repeat: int
    number: int
    train: np.ndarray
    test: np.ndarray
    kept: bool = False


def plan(samples: Samples, recipe: Recipe) -> tuple[Scheme, list[Fold]]:
    """The folds of every repeat, numbered from 1. Blind wells are in none of them."""
    rows = np.flatnonzero(~_blind(samples, recipe))
    scheme = scheme_for(samples, rows, recipe.split)
    folds = [
        Fold(repeat, number, train, test)
        for repeat in range(1, recipe.repeats + 1)
        for number, (train, test) in enumerate(
            split_rows(samples, rows, scheme, recipe.folds, recipe.seed, repeat), 1
        )
    ]
    if not folds:
        raise LithoError(
            f"Only {len(samples.trainable(rows))} labelled samples have log values, which is too "
            "few to hold any back for a test. Add labels, or check their depths against the logs."
        )
    if recipe.split == "wells":
        # Rock whose only labels are corrections is in no fold, but needs a held-out prediction too.
        taught = rows if scheme == "wells" else rows[samples.taught[rows] != UNLABELLED]
        tested = np.zeros(len(samples.y), bool)
        tested[np.concatenate([fold.test for fold in folds if fold.repeat == 1])] = True
        folds[0] = replace(folds[0], test=np.sort(np.r_[folds[0].test, taught[~tested[taught]]]))
    return scheme, folds


def blind_fold(samples: Samples, recipe: Recipe) -> Fold:
    blind = _blind(samples, recipe)
    return Fold(1, FINAL, samples.trainable(np.flatnonzero(~blind)), np.flatnonzero(blind))


def final_fold(samples: Samples, recipe: Recipe) -> Fold:
    return replace(blind_fold(samples.as_taught(), recipe), test=np.zeros(0, int), kept=True)


def scheme_for(samples: Samples, rows: np.ndarray, split: Split) -> Scheme:
    wells = np.unique(samples.twin[samples.well[samples.trainable(rows)]])
    return "blocks" if split == "wells" and len(wells) < MIN_WELLS else split


def split_rows(
    samples: Samples, rows: np.ndarray, scheme: Scheme, count: int, seed: int, repeat: int = 1
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Up to `count` pairs of training and test rows; none if the rows are too few to split."""
    labelled = rows[samples.y[rows] != UNLABELLED]
    count = min(count, len(labelled))
    if count < 2:
        return []
    if scheme == "wells":
        pairs = _by_well(samples, rows, labelled, count, None if repeat == 1 else seed + repeat)
    elif scheme == "blocks":
        pairs = _by_block(samples, rows, labelled, count)
    else:
        parts = min(5, len(labelled)) if scheme == "holdout" else count
        folds = KFold(parts, shuffle=True, random_state=seed + repeat).split(labelled)
        pairs = [(labelled[train], labelled[test]) for train, test in folds]
        pairs = pairs[:1] if scheme == "holdout" else pairs
    pairs = [(samples.trainable(train), test) for train, test in pairs]
    # Scoring only the folds that can be trained would drop the hardest rows from the test.
    return pairs if all(len(train) for train, _ in pairs) else []


def _blind(samples: Samples, recipe: Recipe) -> np.ndarray:
    named = np.isin(samples.well_names, recipe.blind_wells)
    return np.isin(samples.twin, samples.twin[named])[samples.well]


def _by_well(
    samples: Samples, rows: np.ndarray, labelled: np.ndarray, count: int, seed: int | None
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Without a seed the folds are as even in size as they can be; with one they are drawn."""
    group = samples.twin[samples.well]
    count = min(count, len(np.unique(group[labelled])))
    splitter = GroupKFold(count, shuffle=seed is not None, random_state=seed)
    return [
        (labelled[train], rows[np.isin(group[rows], np.unique(group[labelled[test]]))])
        for train, test in splitter.split(labelled, groups=group[labelled])
    ]


def _by_block(
    samples: Samples, rows: np.ndarray, labelled: np.ndarray, count: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each fold holds out one stretch of each well, and trains on nothing close to it."""
    group, depth = samples.twin[samples.well], samples.depth_m
    held = np.zeros((count, len(depth)), bool)
    near = np.zeros_like(held)
    for well in np.unique(group[labelled]):
        own = np.unique(depth[labelled[group[labelled] == well]])
        blocks = np.array_split(own, min(count, len(own)))
        # A short core cannot spare the full gap.
        gap = min(BLOCK_GAP_M, (own[-1] - own[0]) / count / 2)
        bases = [block[0] for block in blocks[1:]] + [np.nextafter(own[-1], np.inf)]
        for k, (block, base) in enumerate(zip(blocks, bases, strict=True)):
            held[k] |= (group == well) & (depth >= block[0]) & (depth < base)
            near[k] |= (group == well) & (depth >= block[0] - gap) & (depth <= block[-1] + gap)
    return [
        (labelled[~near[k, labelled]], rows[held[k, rows]]) for k in range(count) if held[k].any()
    ]
