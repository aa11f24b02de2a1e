"""The support vector machine: exact on small tables, with a landmark kernel on large ones."""

import warnings
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from lithoapp.learning.models import coarse
from lithoapp.learning.models.base import Arrays, Lesson

# The exact fit grows with the square of the rows, or faster.
EXACT_ROWS = 6_000
LANDMARKS = 150
_ROUNDS = 8
_CHUNK = 4_000


@dataclass(frozen=True, eq=False)
class Machine:
    """One margin for each pair of classes, positive for the first of the pair."""

    kernel: np.ndarray
    gamma: np.ndarray
    centres: np.ndarray
    weights: np.ndarray
    offsets: np.ndarray

    def arrays(self) -> Arrays:
        return vars(self)

    def margins(self, x: np.ndarray) -> np.ndarray:
        kernel, gamma = str(self.kernel), float(self.gamma)
        chunks = np.array_split(np.nan_to_num(x).astype(float), -(-len(x) // _CHUNK))
        return self.offsets + np.concatenate(
            [_kernel(chunk, self.centres, kernel, gamma) @ self.weights for chunk in chunks]
        )

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        """Pairwise odds, a margin of 1 standing for about 7 to 1, coupled into one distribution."""
        classes = int(np.sqrt(2 * len(self.offsets))) + 1
        wins = expit(2 * self.margins(x)).clip(1e-9, 1 - 1e-9)
        against = np.ones((len(x), classes))
        for pair, (first, second) in enumerate(combinations(range(classes), 2)):
            odds = wins[:, pair] / (1 - wins[:, pair])
            against[:, first] += 1 / odds
            against[:, second] += odds
        return 1 / against / (1 / against).sum(axis=1, keepdims=True)


def approximation(lesson: Lesson) -> str | None:
    if lesson.exact or (len(lesson.y) <= EXACT_ROWS and not coarse.applies(lesson)):
        return None
    return f"To save time, the SVM's kernel was approximated from {LANDMARKS} landmark samples."


def fit_svm(lesson: Lesson, kernel: str, C: float, gamma: float) -> Machine:
    x = np.nan_to_num(lesson.x).astype(float)
    gamma = gamma or 1 / x.shape[1]
    fit = _fit_landmarks if approximation(lesson) else _fit_exact
    with warnings.catch_warnings():
        # The iteration limits are there to bound the time; the score tells how the fit went.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return Machine(np.array(kernel), np.array(gamma), *fit(x, lesson, kernel, C, gamma))


def _fit_exact(
    x: np.ndarray, lesson: Lesson, kernel: str, C: float, gamma: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    svc = SVC(kernel=kernel, C=C, gamma=gamma, max_iter=-1 if lesson.exact else 1_000_000)
    svc.fit(x, lesson.y, sample_weight=lesson.weight)
    owner = lesson.y[svc.support_]
    weights = np.column_stack(
        [
            svc.dual_coef_[second - 1] * (owner == first)
            + svc.dual_coef_[first] * (owner == second)
            for first, second in combinations(range(lesson.classes), 2)
        ]
    )
    # scikit-learn turns the sign round when there are two classes.
    sign = -1 if lesson.classes == 2 else 1
    return svc.support_vectors_, sign * weights, sign * svc.intercept_


def _fit_landmarks(
    x: np.ndarray, lesson: Lesson, kernel: str, C: float, gamma: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Nyström's method, without the directions that are too weak to overcome the penalty."""
    centres = x[np.random.default_rng(lesson.seed).choice(len(x), LANDMARKS, replace=False)]
    strength, directions = np.linalg.eigh(_kernel(centres, centres, kernel, gamma))
    kept = strength > max(min(LANDMARKS / C / len(x), strength[-1] / 2), 1e-9)
    onto = directions[:, kept] / np.sqrt(strength[kept])
    mapped = _kernel(x, centres, kernel, gamma) @ onto
    mean = mapped.mean(axis=0)
    mapped = np.c_[mapped - mean, np.ones(len(x))].astype(np.float32)
    cost = C * (np.ones(len(x)) if lesson.weight is None else lesson.weight)
    lines = []
    for first, second in combinations(range(lesson.classes), 2):
        side = (lesson.y == first).astype(np.float32) - (lesson.y == second)
        rows = np.flatnonzero(side)
        lines.append(_hinge_line(mapped[rows] * side[rows, None], cost[rows].astype(np.float32)))
    weights, offsets = np.transpose(lines)[:-1], np.transpose(lines)[-1]
    return centres, onto @ weights, offsets - mean @ weights


def _hinge_line(signed: np.ndarray, cost: np.ndarray) -> np.ndarray:
    """A linear SVM by reweighted least squares. The last column is for the offset.

    LinearSVC is quick only with the squared hinge, whose answers stray further from SVC's.
    """
    penalty = np.diag(np.r_[np.full(signed.shape[1] - 1, 2.0), 1e-3])
    slack = np.ones_like(cost)
    for _ in range(_ROUNDS):
        weighed = signed * (cost / slack)[:, None]
        line = np.linalg.solve(weighed.T @ signed + penalty, weighed.T @ (1 + slack))
        slack = np.maximum(abs(1 - signed @ line.astype(np.float32)), 0.05)
    return line


def _kernel(x: np.ndarray, centres: np.ndarray, kernel: str, gamma: float) -> np.ndarray:
    options = {"filter_params": True, "gamma": gamma, "coef0": 0, "degree": 3}
    return np.asarray(pairwise_kernels(x, centres, kernel, **options))
