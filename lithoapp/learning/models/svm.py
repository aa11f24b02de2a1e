"""The support vector machine: exact on small tables, with a landmark kernel on large ones."""

import warnings
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import Nystroem
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, LinearSVC

from lithoapp.learning.models.base import Arrays, Lesson

# The exact fit grows with the square of the rows, or faster.
EXACT_ROWS = 6_000
LANDMARKS = 150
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
        options = {"filter_params": True, "gamma": float(self.gamma), "coef0": 0, "degree": 3}
        chunks = np.array_split(np.nan_to_num(x).astype(float), -(-len(x) // _CHUNK))
        return self.offsets + np.concatenate(
            [
                pairwise_kernels(chunk, self.centres, str(self.kernel), **options) @ self.weights
                for chunk in chunks
            ]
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
    if lesson.exact or len(lesson.y) <= EXACT_ROWS:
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
    landmarks = Nystroem(
        kernel, gamma=gamma, coef0=0, degree=3, n_components=LANDMARKS, random_state=lesson.seed
    )
    mapped = landmarks.fit_transform(x)
    weights, offsets = [], []
    for first, second in combinations(range(lesson.classes), 2):
        rows = np.isin(lesson.y, (first, second))
        line = LinearSVC(C=C, dual=False, tol=1e-3, max_iter=100).fit(
            mapped[rows],
            lesson.y[rows] == first,
            sample_weight=None if lesson.weight is None else lesson.weight[rows],
        )
        weights.append(landmarks.normalization_.T @ line.coef_[0])
        offsets.append(line.intercept_[0])
    return landmarks.components_, np.column_stack(weights), np.array(offsets)
