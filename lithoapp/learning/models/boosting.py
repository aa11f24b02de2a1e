"""XGBoost, stored in its own format, which later versions of it keep reading."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost

from lithoapp.learning.models.base import Arrays, Lesson


@dataclass(frozen=True, eq=False)
class Boosted:
    booster: xgboost.Booster

    def arrays(self) -> Arrays:
        return {"ubjson": np.frombuffer(self.booster.save_raw("ubj"), np.uint8)}

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(self.booster.inplace_predict(x)).reshape(len(x), -1)


def restore_xgboost(ubjson: np.ndarray) -> Boosted:
    return Boosted(xgboost.Booster(model_file=bytearray(ubjson.tobytes())))


def fit_xgboost(lesson: Lesson, n_estimators: int, **settings: Any) -> Boosted:
    # One thread: tasks run side by side, and XGBoost slows badly when it shares its cores.
    table = xgboost.QuantileDMatrix(
        lesson.x, lesson.y, weight=lesson.weight, max_bin=settings["max_bin"], nthread=1
    )
    fixed = {"objective": "multi:softprob", "num_class": lesson.classes, "nthread": 1}
    return Boosted(xgboost.train({**fixed, "seed": lesson.seed, **settings}, table, n_estimators))
