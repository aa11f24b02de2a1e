"""Edited nearest neighbours as the Chengbei paper defines it (equation 7).

imbalanced-learn's repeated ENN stops as soon as the class sizes change order, and searches
every row again in each round, so the rule is written out here.
"""

import numpy as np
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

NEIGHBOURS = 3
# Spare neighbours stand in for removed ones, which saves most searches after the first.
_SPARE = 7
# SciPy's tree is three times quicker than scikit-learn's, but no tree helps with many columns.
_TREE_COLUMNS = 15


def edit(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Which rows stay, and the classes that were spared because they would have vanished.

    Each round removes every row whose class is not a mode of its nearest neighbours, until a
    round removes none. A tie for the mode counts in the row's favour, so that the answer does
    not depend on the order of the classes.
    """
    kept = np.ones(len(y), bool)
    spared: list[int] = []
    # The extra last entry stands for "no neighbour".
    near = np.full((len(y), NEIGHBOURS + _SPARE), len(y))
    while kept.sum() > NEIGHBOURS:
        rows = np.flatnonzero(kept)
        alive = np.append(kept, False)
        short = rows[alive[near[rows]].sum(axis=1) < NEIGHBOURS]
        if len(short):
            found = _nearest(x, rows, short)
            near[short] = len(y)
            near[short, : found.shape[1]] = found
        first = np.argsort(~alive[near[rows]], axis=1, kind="stable")[:, :NEIGHBOURS]
        votes = y[np.take_along_axis(near[rows], first, axis=1)]
        own = (votes == y[rows, None]).sum(axis=1)
        most = (votes[:, :, None] == votes[:, None, :]).sum(axis=2).max(axis=1)
        outvoted = own < most
        spared += sorted({*np.setdiff1d(y[rows], y[rows[~outvoted]]).tolist()} - {*spared})
        outvoted &= ~np.isin(y[rows], spared)
        if not outvoted.any():
            break
        kept[rows[outvoted]] = False
    return kept, spared


def _nearest(x: np.ndarray, among: np.ndarray, of: np.ndarray) -> np.ndarray:
    count = min(NEIGHBOURS + _SPARE + 1, len(among))
    if x.shape[1] <= _TREE_COLUMNS:
        found = among[KDTree(x[among], 32, balanced_tree=False).query(x[of], count)[1]]
    else:
        search = NearestNeighbors(n_neighbors=count).fit(x[among])
        found = among[search.kneighbors(x[of], return_distance=False)]
    # Among identical rows, a row need not come first in its own list.
    others = np.argsort(found == of[:, None], axis=1, kind="stable")[:, :-1]
    return np.take_along_axis(found, others, axis=1)
