"""Whether the parts of a stored result or model fit one another.

A zip's checksums catch damage in transit. These catch a file that was edited and packed again,
which would otherwise open and then fail on some page. A ValueError means that it is unsound.
"""

import numpy as np

from lithoapp.learning.result import COUNT_COLUMNS, Model, Result


def sound_result(result: Result) -> Result:
    summary, counts, held_out = result.summary, result.counts, result.held_out
    classes, wells = len(summary.legend.classes), len(summary.well_names)
    _need(classes > 0 and len(summary.signatures) == wells)
    _need(all(len(known.moments) == len(summary.recipe.curves) for known in summary.signatures))
    for fold in summary.folds:
        _need({len(fold.shares), *map(len, fold.dropped.values())} == {classes})
        _within(np.array(fold.shares), "f", (classes,), 0, 1)

    # A sample that was left blank is predicted as -1.
    _within(counts, "iu", (len(counts), len(COUNT_COLUMNS)), [1, 0, 0, 0, -1, 1])
    _need((counts[:, 2:5] < [wells, classes, classes + 1]).all())

    rows = len(held_out.fold)
    _need(rows in (0, sum(known.rows for known in summary.signatures)))
    _within(held_out.fold, "i", (rows,), -1, len(summary.folds) - 1)
    _within(held_out.unfamiliar, "b", (rows,), 0)
    if rows:
        _within(np.nan_to_num(held_out.probabilities), "f", (rows, classes), 0, 1.001)
    return result


def check_model(model: Model) -> None:
    """The predictor itself is proved by its check rows."""
    summary = model.result.summary
    curves, classes = len(summary.recipe.curves), len(summary.legend.classes)
    _need(len(model.result.held_out.fold) or summary.scheme in ("shuffled", "holdout"))
    _within(model.fitted.shares, "f", (classes,), 0, 1)
    _within(
        model.fitted.scaler.deviation, "f", model.fitted.scaler.mean.shape, np.finfo(float).tiny
    )
    _within(model.familiarity.width, "f", (curves,), np.finfo(float).tiny)
    _need(model.reliance.shape == (curves, classes) and model.reliance.dtype.kind == "f")


def _within(
    values: np.ndarray,
    kinds: str,
    shape: tuple[int, ...],
    least: float | list[int],
    most: float = np.inf,
) -> None:
    _need(values.dtype.kind in kinds and values.shape == shape)
    _need(((values >= least) & (values <= most)).all())


def _need(fits: object) -> None:
    if not fits:
        raise ValueError("the parts of the file do not fit one another")
