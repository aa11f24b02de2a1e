"""XGBoost, stored in its own format, which later versions of it keep reading."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost

from lithoapp.learning.models.base import Arrays, Lesson


@dataclass(frozen=True, eq=False)
class Boosted:
    booster: xgboost.Booster

    def arrays(self) -> Arrays:
        raw = self.booster.save_raw("ubj")
        return {"ubjson": np.frombuffer(hashlib.sha256(raw).digest() + raw, np.uint8)}

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(self.booster.inplace_predict(x)).reshape(len(x), -1)


def restore_xgboost(ubjson: np.ndarray) -> Boosted:
    """The digest comes first, because XGBoost can crash the process on altered trees."""
    digest, raw = ubjson[:32].tobytes(), bytearray(ubjson[32:].tobytes())
    if hashlib.sha256(raw).digest() != digest:
        raise ValueError("the trees were altered")
    return Boosted(xgboost.Booster(model_file=raw))


def fit_xgboost(lesson: Lesson, n_estimators: int, **settings: Any) -> Boosted:
    # One thread: tasks run side by side, and XGBoost slows badly when it shares its cores.
    table = xgboost.QuantileDMatrix(
        lesson.x, lesson.y, weight=lesson.weight, max_bin=settings["max_bin"], nthread=1
    )
    fixed = {"objective": "multi:softprob", "num_class": lesson.classes, "nthread": 1}
    return Boosted(xgboost.train({**fixed, "seed": lesson.seed, **settings}, table, n_estimators))
