"""What every model takes and gives."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from lithoapp.learning.models.variation import Anatomy

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Lesson:
    """Standardised rows, with NaN for gaps, and two or more classes numbered from 0 up."""

    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray | None
    seed: int
    exact: bool = False
    # None if each column is one curve.
    anatomy: Anatomy | None = None
    # Fine detail does not carry over to another well, so a coarser fit scores the same there.
    # On shuffled samples it does carry over, and the model must be allowed to show it.
    coarse: bool = False

    @property
    def classes(self) -> int:
        return int(self.y.max()) + 1


class Predictor(Protocol):
    """A fitted model that is nothing but plain arrays.

    The same code predicts in validation and from a model file, and the file outlives the version
    of the library that fitted it.
    """

    def probabilities(self, x: np.ndarray) -> np.ndarray: ...

    def arrays(self) -> Arrays: ...
