"""Quicker forests and boosting, for when the test is on other wells."""

import math

import numpy as np

from lithoapp.learning.models.base import Lesson

_FROM_ROWS = 1_000
_TREE_SHARE = 0.4
_ROW_SHARE, _LEAST_ROWS = 0.2, 2_000
_BINS = 64
_LONGEST_STEP, _MOST_STEPS_IN_ONE = 0.4, 4
# A class rarer than this is lost in a part of the rows, and overshot by long steps.
_RARE = 0.01


def applies(lesson: Lesson) -> bool:
    return lesson.coarse and len(lesson.y) > _FROM_ROWS


def in_bins(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bin numbers, which sort far quicker, and the upper edge of each bin.

    Half the edges are evenly spaced, to keep the tails where rare rocks such as coal lie.
    """
    crowded = np.quantile(x[:: len(x) // 2000 + 1], np.linspace(0, 1, _BINS // 2), axis=0)
    even = np.linspace(x.min(axis=0), x.max(axis=0), _BINS // 2)
    edges = np.sort(np.r_[crowded, even], axis=0).T
    numbers = [np.searchsorted(own, column) for own, column in zip(edges, x.T, strict=True)]
    return np.array(numbers, np.float32).T, edges


def forest_size(lesson: Lesson, trees: int) -> dict[str, int]:
    rows = len(lesson.y)
    part = min(rows, max(_LEAST_ROWS, int(_ROW_SHARE * rows))) if _none_rare(lesson) else rows
    return {"n_estimators": math.ceil(_TREE_SHARE * trees), "max_samples": part}


def forest_note(lesson: Lesson) -> str | None:
    if not applies(lesson):
        return None
    return (
        f"To save time, the forest grew {_TREE_SHARE:.0%} of its trees, with each curve sorted "
        f"into {_BINS} bins and, unless a class was rare, on a part of the samples each."
    )


def boosting_steps(lesson: Lesson, count: int, length: float) -> tuple[int, float]:
    """Fewer and longer steps that cover the same distance."""
    if not (applies(lesson) and _none_rare(lesson)):
        return count, length
    fewer = math.ceil(count / np.clip(_LONGEST_STEP / length, 1, _MOST_STEPS_IN_ONE))
    return fewer, length * count / fewer


def gbdt_note(lesson: Lesson) -> str | None:
    longer = " and, unless a class was rare, took fewer and longer steps" * applies(lesson)
    return None if lesson.exact else f"To save time, GBDT sorted each curve into 255 bins{longer}."


def _none_rare(lesson: Lesson) -> bool:
    return bool(np.bincount(lesson.y).min() >= _RARE * len(lesson.y))
