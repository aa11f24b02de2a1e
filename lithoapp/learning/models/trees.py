"""The random forest and the gradient-boosted trees, fitted by scikit-learn."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)

from lithoapp.learning.models import coarse
from lithoapp.learning.models.base import Arrays, Lesson

_WALKERS = 200_000

# For each node of one tree: its feature, threshold, two children (-1 at a leaf) and class values.
_Tree = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class Trees:
    """Many trees in one table. An entry of `roots` or `children` is a split's row, or ~n for row n
    of `leaves`. Boosted trees have a `baseline`, and their sum is a log-probability."""

    roots: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    children: np.ndarray
    leaves: np.ndarray
    baseline: np.ndarray

    def __post_init__(self) -> None:
        parents = np.arange(len(self.children))[:, None]
        if ((self.children >= 0) & (self.children <= parents)).any():
            raise ValueError("a tree loops back on itself")
        if ~min(self.roots.min(), self.children.min(initial=0)) >= len(self.leaves):
            raise ValueError("a tree points past its leaves")

    def arrays(self) -> Arrays:
        return vars(self)

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        x = np.nan_to_num(x)
        total = np.zeros((len(x), self.leaves.shape[1]))
        # A few trees at a time stay in the processor's cache.
        batch = max(_WALKERS // len(x), 1)
        for first in range(0, len(self.roots), batch):
            total += self._walk(x, self.roots[first : first + batch])
        if len(self.baseline):
            return softmax(total + self.baseline, axis=1)
        return total / len(self.roots)

    def _walk(self, x: np.ndarray, roots: np.ndarray) -> np.ndarray:
        values, children = x.ravel(), self.children.ravel()
        reached = np.tile(roots, len(x))
        moving = np.flatnonzero(reached >= 0)
        node, start = reached[moving], moving // len(roots) * x.shape[1]
        while len(moving):
            right = values.take(start + self.feature.take(node)) > self.threshold.take(node)
            node = children.take(2 * node + right)
            if (arrived := node < 0).any():
                reached[moving[arrived]] = node[arrived]
                moving, node, start = moving[~arrived], node[~arrived], start[~arrived]
        starts = np.arange(0, len(reached) + 1, len(roots))
        visits = (np.ones(len(reached), np.float32), ~reached, starts)
        return csr_array(visits, shape=(len(x), len(self.leaves))) @ self.leaves


def fit_forest(lesson: Lesson, votes: bool = False, **settings: Any) -> Trees:
    """With `votes`, each tree casts one whole vote, as equation 9 of the Chengbei paper needs."""
    if isinstance(settings["max_features"], int):
        settings["max_features"] = min(settings["max_features"], lesson.x.shape[1])
    settings["max_depth"] = settings["max_depth"] or None
    x, edges = np.nan_to_num(lesson.x), None
    if coarse.applies(lesson):
        x, edges = coarse.in_bins(x)
        settings |= coarse.forest_size(lesson, settings["n_estimators"])
    forest = RandomForestClassifier(random_state=lesson.seed, **settings)
    forest.fit(x, lesson.y, sample_weight=lesson.weight)
    trees = []
    for tree in forest.estimators_:
        shares = tree.tree_.value[:, 0].astype(np.float32)
        if votes:
            shares = np.eye(lesson.classes, dtype=np.float32)[shares.argmax(axis=1)]
        trees.append(_plain(tree.tree_, shares))
    joined = _join(trees, np.empty(0))
    if edges is None:
        return joined
    return replace(joined, threshold=edges[joined.feature, joined.threshold.astype(int)])


def fit_gbdt(lesson: Lesson, n_estimators: int, learning_rate: float, **settings: Any) -> Trees:
    x = np.nan_to_num(lesson.x)
    n_estimators, rate = coarse.boosting_steps(lesson, n_estimators, learning_rate)
    settings["learning_rate"] = rate
    # With two classes, boosting fits only the second.
    columns = np.eye(lesson.classes)[int(lesson.classes == 2) :]
    if lesson.exact:
        model = GradientBoostingClassifier(
            n_estimators=n_estimators, random_state=lesson.seed, **settings
        ).fit(x, lesson.y, sample_weight=lesson.weight)
        trees = [
            _plain(tree.tree_, tree.tree_.value[:, 0] * model.learning_rate * column)
            for stage in model.estimators_
            for tree, column in zip(stage, columns, strict=True)
        ]
        return _join(trees, np.log(model.init_.class_prior_))
    # Without a penalty, a leaf of a rare class takes an unbounded step and the fit can diverge.
    binned = HistGradientBoostingClassifier(
        max_iter=n_estimators,
        early_stopping=False,
        l2_regularization=1.0,
        random_state=lesson.seed,
        **settings,
    ).fit(x, lesson.y, sample_weight=lesson.weight)
    # scikit-learn has no public view of these trees; a test holds this to its own predictions.
    trees = [
        _binned(tree.nodes, column)
        for stage in binned._predictors
        for tree, column in zip(stage, columns, strict=True)
    ]
    return _join(trees, binned._baseline_prediction[0] @ columns)


def _plain(tree: Any, values: np.ndarray) -> _Tree:
    return tree.feature, tree.threshold, np.c_[tree.children_left, tree.children_right], values


def _binned(nodes: np.ndarray, column: np.ndarray) -> _Tree:
    children = np.c_[nodes["left"], nodes["right"]].astype(int)
    children[nodes["is_leaf"] == 1] = -1
    return nodes["feature_idx"], nodes["num_threshold"], children, np.outer(nodes["value"], column)


def _join(trees: list[_Tree], baseline: np.ndarray) -> Trees:
    sizes = [len(tree[0]) for tree in trees]
    starts = np.cumsum([0, *sizes[:-1]])
    feature, threshold, children, values = map(np.concatenate, zip(*trees, strict=True))
    leaf = children[:, 0] < 0
    number = np.where(leaf, -np.cumsum(leaf.astype(int)), np.cumsum(~leaf) - 1).astype(np.int32)
    return Trees(
        roots=number[starts],
        feature=feature[~leaf].astype(np.int32),
        threshold=threshold[~leaf],
        children=number[(children + np.repeat(starts, sizes)[:, None])[~leaf]],
        leaves=values[leaf].astype(np.float32),
        baseline=baseline,
    )
