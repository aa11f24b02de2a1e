"""Scores, all worked out from counts of labelled against predicted classes.

A confusion matrix has a row for each labelled class, a column for each predicted class, and a
last column for samples that got no prediction, which count as wrong. Leading axes are kept.
"""

import numpy as np

CLASS_SCORES = ("precision", "recall", "f1", "jaccard")


def confusion(true: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """Unlabelled rows (negative `true`) are passed over."""
    cells = true.astype(int) * (classes + 1) + predicted % (classes + 1)
    return np.bincount(cells[true >= 0], minlength=classes * (classes + 1)).reshape(classes, -1)


def class_scores(matrix: np.ndarray) -> dict[str, np.ndarray]:
    """NaN for a class that is neither labelled nor predicted."""
    right = np.diagonal(matrix, axis1=-2, axis2=-1)
    labelled, predicted = matrix.sum(axis=-1), matrix.sum(axis=-2)[..., :-1]
    either = labelled + predicted
    right = np.where(either > 0, right, np.nan)
    return {
        "precision": right / np.maximum(predicted, 1),
        "recall": right / np.maximum(labelled, 1),
        "f1": 2 * right / np.maximum(either, 1),
        "jaccard": right / np.maximum(either - right, 1),
    }


def overall_scores(matrix: np.ndarray) -> dict[str, float]:
    """Accuracy, and the plain mean of each class score over classes labelled or predicted."""
    means = {f"macro_{name}": np.nanmean(values) for name, values in class_scores(matrix).items()}
    return {
        name: float(v) for name, v in {"accuracy": matrix.trace() / matrix.sum(), **means}.items()
    }


def always_guessing(matrix: np.ndarray, rock: int) -> np.ndarray:
    """The matrix of a guesser who names one class at every depth."""
    guessed = np.zeros_like(matrix)
    guessed[..., rock] = matrix.sum(axis=-1)
    return guessed
