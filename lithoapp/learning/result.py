"""What cross-validation found, and the model that goes with it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lithoapp.learning.calibration import Outlook
from lithoapp.learning.familiarity import Familiarity
from lithoapp.learning.fitting import Fitted
from lithoapp.learning.metrics import always_guessing, class_scores, overall_scores
from lithoapp.learning.models import MODELS
from lithoapp.learning.preparation import STEP_TITLES
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.recipe import Recipe, Settings
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.signature import Signature
from lithoapp.learning.splits import FINAL, Scheme
from lithoapp.learning.standardise import Reference
from lithoapp.learning.tuning import Trial
from lithoapp.wells.legend import Legend

COUNT_COLUMNS = ("repeat", "fold", "well", "true", "predicted", "count")
SCHEME_TITLES = {
    "wells": "held-out wells",
    "blocks": "held-out depth blocks",
    "shuffled": "shuffled samples",
    "holdout": "a shuffled fifth of the samples",
}


@dataclass(frozen=True)
class FoldRecord:
    """What training did in one fold. `dropped` counts each step's removed rows by class, and
    `shares` are the class proportions of the rest."""

    repeat: int
    number: int
    settings: Settings
    trials: tuple[Trial, ...]
    dropped: dict[str, tuple[int, ...]]
    shares: tuple[float, ...]


@dataclass(frozen=True)
class Summary:
    """The part of a result that is not arrays."""

    recipe: Recipe
    data_digest: str
    scheme: Scheme
    legend: Legend
    well_names: tuple[str, ...]
    signatures: tuple[Signature, ...]
    folds: tuple[FoldRecord, ...]
    notes: tuple[str, ...]

    @property
    def key(self) -> str:
        return self.recipe.key(self.data_digest)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """A row for every depth of the labelled wells, from the first repeat.

    `fold` is the position in the summary of the fold that predicted the row, or -1 if none did.
    """

    probabilities: np.ndarray
    fold: np.ndarray
    unfamiliar: np.ndarray

    @classmethod
    def blank(cls, rows: int, classes: int) -> "HeldOut":
        probabilities = np.full((rows, classes), np.nan, np.float32)
        return cls(probabilities, np.full(rows, -1, np.int32), np.zeros(rows, bool))


@dataclass(frozen=True, eq=False)
class Result:
    """Scores of one recipe on rows that its models were not trained on.

    `counts` has COUNT_COLUMNS. `held_out` has no rows after a shuffled split, whose predictions
    are too flattering to draw.
    """

    summary: Summary
    counts: np.ndarray
    held_out: HeldOut

    @property
    def recipe(self) -> Recipe:
        return self.summary.recipe

    @cached_property
    def _table(self) -> pd.DataFrame:
        return pd.DataFrame(self.counts, columns=COUNT_COLUMNS)

    def matrices(self, *by: str, blind: bool = False) -> tuple[pd.DataFrame, np.ndarray]:
        """The groups of "repeat", "fold" or "well", and a confusion matrix for each."""
        table = self._table[(self._table["fold"] == FINAL) == blind]
        groups, group = np.unique(table[list(by)].to_numpy(), axis=0, return_inverse=True)
        classes = len(self.summary.legend.classes)
        found = np.zeros((len(groups), classes, classes + 1), int)
        np.add.at(found, (group, table["true"], table["predicted"]), table["count"])
        return pd.DataFrame(groups, columns=list(by)), found

    def matrix(self, blind: bool = False) -> np.ndarray:
        """Pooled over folds and averaged over repeats; or that of the blind wells."""
        found = self.matrices("repeat", blind=blind)[1]
        return found.sum(axis=0) / max(len(found), 1)

    def scores(self, blind: bool = False) -> dict[str, float]:
        return overall_scores(self.matrix(blind))

    @cached_property
    def commonest(self) -> int:
        return int(self.matrix().sum(axis=1).argmax())

    def baseline(self) -> dict[str, float]:
        """The scores of always guessing the commonest class."""
        return overall_scores(always_guessing(self.matrix(), self.commonest))

    def by_class(self, blind: bool = False) -> pd.DataFrame:
        matrix = self.matrix(blind)
        names = [rock.name for rock in self.summary.legend.classes]
        samples = matrix.sum(axis=1).round().astype(int)
        return pd.DataFrame({"class": names, "samples": samples, **class_scores(matrix)}).dropna()

    def by_well(self) -> pd.DataFrame:
        groups, matrices = self.matrices("well")
        return pd.DataFrame(
            {
                "well": self.summary.well_names[well],
                "samples": matrix.sum() // self.recipe.repeats,
                **overall_scores(matrix),
                "baseline_accuracy": matrix[self.commonest].sum() / matrix.sum(),
            }
            for well, matrix in zip(groups["well"], matrices, strict=True)
        )

    def by(self, *groups: str) -> pd.DataFrame:
        """Overall scores for each "repeat", or each "repeat" and "fold"."""
        keys, matrices = self.matrices(*groups)
        return keys.join(pd.DataFrame(map(overall_scores, matrices)))

    def confusion_table(self, blind: bool = False) -> pd.DataFrame:
        names = [rock.name for rock in self.summary.legend.classes]
        columns = [*(f"as {name}" for name in names), "No prediction"]
        table = pd.DataFrame(self.matrix(blind).round().astype(int), columns=columns)
        return pd.concat([pd.DataFrame({"Labelled": names}), table], axis=1)

    def removed(self) -> pd.DataFrame:
        """By class, the training rows that each step took out of an average fold."""
        steps = {
            title: np.mean([fold.dropped[step] for fold in self.summary.folds], axis=0)
            for step, title in STEP_TITLES.items()
        }
        used = {title: rows.round().astype(int) for title, rows in steps.items() if rows.any()}
        return pd.DataFrame({"class": [rock.name for rock in self.summary.legend.classes], **used})

    def held_out_well(self, number: int) -> HeldOut:
        sizes = [signature.rows for signature in self.summary.signatures]
        rows = slice(sum(sizes[:number]), sum(sizes[: number + 1]))
        return HeldOut(**{name: values[rows] for name, values in vars(self.held_out).items()})


@dataclass(frozen=True, eq=False)
class Model:
    """A recipe fitted on all its training wells, with its held-out result.

    `temperature` calibrates its probabilities, and `reliance` has a row for each curve and a
    column for each class.
    """

    result: Result
    reference: Reference | None
    fitted: Fitted
    temperature: float
    outlook: Outlook
    familiarity: Familiarity
    reliance: np.ndarray

    def reliance_table(self) -> pd.DataFrame:
        """By curve, the most relied on first: the mean over classes, and then each class."""
        summary, learned = self.result.summary, self.fitted.shares > 0
        names = [rock.name for rock in summary.legend.classes]
        rows = pd.DataFrame(self.reliance, list(summary.recipe.curves), names).loc[:, learned]
        rows.insert(0, "All classes", rows.mean(axis=1), allow_duplicates=True)
        return rows.iloc[np.argsort(-rows.iloc[:, 0].to_numpy())]


def title(recipe: Recipe) -> str:
    """A short name for pages and plots."""
    usual = PRESETS["recommended"].recipe
    steps = ("preset", "sampler", "model", "context", "smooth", "favour_rare")
    if all(getattr(recipe, step) == getattr(usual, step) for step in steps):
        return PRESETS["recommended"].title
    model = MODELS[recipe.model].title
    return model if recipe.sampler == "none" else f"{model}, {SAMPLERS[recipe.sampler].title}"
