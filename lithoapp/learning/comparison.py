"""A study of samplers by models: its recipes, and the tables made from its results."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from lithoapp.learning.checks import resolve
from lithoapp.learning.models import MODELS
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.result import Result
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.verdict import difference, sentence
from lithoapp.wells.field import Field
from lithoapp.wells.names import listed

_BASELINES = ("none", "weights")
_KEYS = ["sampler", "model", "split"]


def study_recipes(
    field: Field,
    base: Recipe,
    samplers: Iterable[str],
    models: Iterable[str],
    with_recommended: bool = False,
) -> list[Recipe]:
    """Resolved recipes that all have the same folds."""
    models = list(models)
    recipes = [base.changed(sampler=s, model=m) for s in samplers for m in models]
    if with_recommended:
        shared = ("zones", "split", "folds", "repeats", "blind_wells", "score_corrections", "seed")
        recipes.append(
            PRESETS["recommended"].recipe.changed(**{k: getattr(base, k) for k in shared})
        )
    return list(dict.fromkeys(resolve(field, recipe) for recipe in recipes))


@dataclass(frozen=True)
class Comparison:
    """Each table starts with the sampler, model and split, and ends with the preset."""

    results: tuple[Result, ...]

    def scores(self) -> pd.DataFrame:
        """A row for each fold of each repeat."""
        first = ["repeat", "fold", "accuracy", "macro_f1", "macro_jaccard"]
        rest = ["macro_precision", "macro_recall"]
        return self._stack(lambda result: result.by("repeat", "fold")[first + rest])

    def overall(self) -> pd.DataFrame:
        """A row for each combination, with all its held-out samples pooled."""

        def row(result: Result) -> pd.DataFrame:
            scores = result.scores() | {"baseline_accuracy": result.baseline()["accuracy"]}
            if result.recipe.blind_wells:
                blind = result.scores(blind=True)
                scores |= {f"blind_{name}": blind[name] for name in ("accuracy", "macro_f1")}
            return pd.DataFrame([scores])

        return self._stack(row)

    def by_repeat(self) -> pd.DataFrame:
        return self._stack(lambda result: result.by("repeat"))

    def by_class(self) -> pd.DataFrame:
        return self._stack(Result.by_class)

    def by_well(self) -> pd.DataFrame:
        return self._stack(Result.by_well)

    def blind_by_class(self) -> pd.DataFrame:
        return self._stack(lambda result: result.by_class(blind=True))

    def settings(self) -> pd.DataFrame:
        """The settings that each fold trained with."""
        return self._stack(
            lambda result: pd.DataFrame(
                {"repeat": fold.repeat, "fold": fold.number, "setting": name, "value": str(value)}
                for fold in result.summary.folds
                for name, value in fold.settings.items()
            )
        )

    def tuning(self) -> pd.DataFrame:
        """For each value of each tuned setting, its best inner macro-F1, averaged over folds."""
        return self._stack(_tuning_curves)

    def verdicts(self) -> pd.DataFrame:
        """Each sampler against no sampler and against class weights, where those were run."""
        by_recipe = {result.recipe: result for result in self.results}

        def rows(result: Result) -> pd.DataFrame:
            found, sampler = [], result.recipe.sampler
            for name in _BASELINES[: _BASELINES.index(sampler) if sampler in _BASELINES else None]:
                if baseline := by_recipe.get(result.recipe.changed(sampler=name)):
                    change = difference(result, baseline)
                    found.append(
                        {
                            "against": name,
                            "verdict": change.verdict,
                            "gain": change.gain,
                            "low": change.low,
                            "high": change.high,
                            "in_words": sentence(change, SAMPLERS[name].title.lower()),
                        }
                    )
            return pd.DataFrame(found)

        return self._stack(rows)

    def honest(self) -> "Comparison":
        """Only the results on held-out wells, if there are any."""
        held_out = tuple(result for result in self.results if result.recipe.split == "wells")
        return Comparison(held_out or self.results)

    def answer(self) -> str:
        """Whether resampling helped, in a sentence for each baseline that was run."""
        rows, sentences = self.honest().verdicts(), []
        for against in _BASELINES if len(rows) else ():
            own = rows.loc[(rows["against"] == against) & (rows["sampler"] != "weights"), "verdict"]
            if len(own):
                sentences.append(
                    f"Against {SAMPLERS[against].title.lower()}, resampling was better in "
                    f"{(own == 'better').sum()} of {len(own)} combinations, worse in "
                    f"{(own == 'worse').sum()}, and made no real difference in "
                    f"{(own == 'no real difference').sum()}."
                )
        return " ".join(sentences)

    def conclusions(self, against: str) -> list[str]:
        """A line for each sampler, with its gain in macro-F1 under each model."""
        rows, lines = self.honest().verdicts(), []
        for sampler, own in rows[rows["against"] == against].groupby("sampler", sort=False):
            parts = [
                f"{verdict} with "
                + listed([f"{MODELS[r.model].title} ({r.gain:+.3f})" for r in same.itertuples()], 9)
                for verdict, same in own.groupby("verdict")
            ]
            lines.append(f"{SAMPLERS[sampler].title}: {'; '.join(parts)}.")
        return lines

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table that has rows, by name."""
        makers = (
            self.scores, self.overall, self.by_class, self.by_well, self.blind_by_class,
            self.verdicts, self.settings, self.tuning,
        )  # fmt: skip
        return {make.__name__: table for make in makers if len(table := make())}

    def _stack(self, make: Callable[[Result], pd.DataFrame]) -> pd.DataFrame:
        tables = []
        for result in self.results:
            if len(table := make(result)):
                keys = {key: getattr(result.recipe, key) for key in [*_KEYS, "preset"]}
                tables.append(table.assign(**keys)[[*_KEYS, *table.columns, "preset"]])
        return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=_KEYS)


def _tuning_curves(result: Result) -> pd.DataFrame:
    trials = pd.DataFrame(
        {"fold": position, "setting": name, "value": str(value), "macro_f1": trial.macro_f1}
        for position, fold in enumerate(result.summary.folds)
        for trial in fold.trials
        for name, value in trial.settings.items()
    )
    if trials.empty:
        return trials
    best = trials.groupby(["setting", "value", "fold"], sort=False)["macro_f1"].max()
    return best.groupby(["setting", "value"], sort=False).mean().reset_index()
