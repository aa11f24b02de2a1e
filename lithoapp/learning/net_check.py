"""Learning the width of net-thickness ranges from held-out wells, and checking them there.

A well's range never depends on its own labels, even at second hand. Other folds' models were
trained on them, so a training well learns only from the wells that were held out with it. A well
that no model was trained on learns from all the others.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.learning.decision import decide
from lithoapp.learning.net_range import (
    LEVEL,
    Spread,
    Stretches,
    learned_spread,
    net_range,
    stretches,
    support,
)
from lithoapp.learning.prediction import Basis
from lithoapp.learning.result import Result
from lithoapp.learning.signature import Signature, signature
from lithoapp.wells.intervals import sample_edges_m
from lithoapp.wells.legend import Legend
from lithoapp.wells.names import listed, text_key
from lithoapp.wells.prediction import Prediction

WELLS, QUARTERS, ZONES = "whole wells", "quarters of wells", "zones"
_FEWEST_SAMPLES = 5
_FEWEST_WELLS = 8

# Ways to divide a well, each with the labelled net of every stretch.
Cuts = dict[str, tuple[Stretches, np.ndarray]]


@dataclass(frozen=True, eq=False)
class _Witness:
    """A well whose labels show how wrong its held-out probabilities were."""

    logs: Signature
    cuts: Cuts
    support: np.ndarray


class NetCheck:
    """For one model and one set of target classes. Give it every well, whichever are shown.

    A training well that is not among them, as with a colleague's model, is judged from the
    scores in the model file. Those know whole wells only.
    """

    def __init__(
        self, result: Result, predictions: Sequence[Prediction], targets: Iterable[str]
    ) -> None:
        self.result = result
        self.targets = target_numbers(result.summary.legend, targets)
        step_m = float(np.median([found.well.step_m for found in predictions]))
        self._witnesses: list[_Witness] = []
        for found in predictions:
            self._hear(self._logs(found), self.cuts(found))
        for logs, cut in self._stored(step_m):
            self._hear(logs, {WELLS: cut})
        self._folds = [self._folds_of(witness.logs) for witness in self._witnesses]

    @property
    def target_names(self) -> list[str]:
        return [self.result.summary.legend.classes[k].name for k in self.targets]

    def chance(self, probabilities: np.ndarray) -> np.ndarray:
        """Of being any target class; NaN where there is no prediction."""
        return probabilities[:, self.targets].sum(axis=1, dtype=float).clip(0, 1)

    def spread(self, prediction: Prediction) -> Spread:
        if Basis.FITTED in prediction.basis:
            return learned_spread([])
        return self._spread(self._logs(prediction))

    def trials(self) -> pd.DataFrame:
        """Those of every labelled well, each with the spread that it would be shown with."""
        found = [trials_of(witness.cuts, self._spread(witness.logs)) for witness in self._witnesses]
        return pd.concat(found or [trials_of({}, learned_spread([]))], ignore_index=True)

    def statement(self) -> tuple[str, bool]:
        """How often the range held, in words, and whether that is cause for a warning."""
        trials = self.trials()
        aim = f"The range should hold the true net {LEVEL * 10:.0f} times in 10."
        if trials.empty:
            return f"{aim} No held-out well has these classes, so it could not be checked.", True
        held = trials.groupby("kind", sort=False)["held"]
        counts = (f"{own.sum()} of {len(own)} {kind} ({own.mean():.0%})" for kind, own in held)
        words = f"{aim} Where this model had not seen the labels, it held in {listed(counts)}."
        narrow = bool(held.mean().min() < LEVEL - 0.1)
        if narrow:
            words += " For these classes it is too narrow: allow for more."
        if self.result.summary.scheme == "blocks":
            words += " The model was tested on blocks of its own wells; a new well may differ more."
        elif len(self._witnesses) < _FEWEST_WELLS:
            words += " With so few wells, that is only a rough check."
        return words, narrow

    def cuts(self, prediction: Prediction) -> Cuts:
        """On the original labels, since a correction may be the model's own suggestion."""
        well = prediction.well
        rows = well.labelled & prediction.basis.isin([Basis.HELD_OUT, Basis.NEW])
        if (count := int(rows.sum())) < _FEWEST_SAMPLES:
            return {}
        tops, bases = sample_edges_m(well)
        thickness, chance = (bases - tops)[rows], self.chance(prediction.probabilities[rows])
        net = thickness * well.labels[rows].isin(
            [prediction.legend.labels[k] for k in self.targets]
        )
        groupings = {
            kind: np.arange(count) * parts // count
            for kind, parts in {WELLS: 1, QUARTERS: 4, "sixteenths": 16}.items()
            if count >= parts * _FEWEST_SAMPLES
        }
        if well.formations[rows].notna().any():
            groupings[ZONES] = pd.factorize(well.formations.codes[rows])[0]
        return {
            kind: (stretches(groups, thickness, chance, well.step_m), np.bincount(groups, net))
            for kind, groups in groupings.items()
        }

    def _logs(self, prediction: Prediction) -> Signature:
        return signature(prediction.well, self.result.recipe.curves)

    def _hear(self, logs: Signature, cuts: Cuts) -> None:
        if cuts and not any(witness.logs.matches(logs) for witness in self._witnesses):
            even = [support(*cut) for kind, cut in cuts.items() if kind != ZONES]
            self._witnesses.append(_Witness(logs, cuts, np.sum(even, axis=0) / len(even) ** 0.5))

    def _folds_of(self, logs: Signature) -> set[int] | None:
        """The folds that held the well out, or None if no model was trained on it."""
        summary = self.result.summary
        twins = [n for n, known in enumerate(summary.signatures) if known.matches(logs)]
        if not twins or any(summary.well_names[n] in summary.recipe.blind_wells for n in twins):
            return None
        return set(np.unique(self.result.held_out_well(twins[0]).fold).tolist()) - {-1}

    def _spread(self, logs: Signature) -> Spread:
        own = self._folds_of(logs)
        return learned_spread(
            witness.support
            for witness, folds in zip(self._witnesses, self._folds, strict=True)
            if not witness.logs.matches(logs) and (own is None or (len(own) == 1 and folds == own))
        )

    def _stored(self, step_m: float) -> Iterator[tuple[Signature, tuple[Stretches, np.ndarray]]]:
        """A model file says neither which rows were labelled nor how thick they are. So rows are
        weighted to match the labelled count of each predicted class, at the present wells' step."""
        summary, (keys, matrices) = self.result.summary, self.result.matrices("repeat", "well")
        shares = np.array([fold.shares for fold in summary.folds])
        for repeat, number, matrix in zip(keys["repeat"], keys["well"], matrices, strict=True):
            logs, counts = summary.signatures[number], matrix[:, :-1]
            heard = any(witness.logs.matches(logs) for witness in self._witnesses)
            if repeat > 1 or heard or counts.sum() < _FEWEST_SAMPLES:
                continue
            rows = self.result.held_out_well(number)
            classes = decide(rows.probabilities, shares[rows.fold], summary.recipe)
            chance, classes = self.chance(rows.probabilities)[classes >= 0], classes[classes >= 0]
            weights = counts.sum(axis=0)[classes] / np.bincount(classes)[classes]
            found = stretches(np.zeros(len(classes), int), weights * step_m, chance, step_m)
            if found.gross.sum() > 0:
                yield logs, (found, np.array([counts[self.targets].sum() * step_m]))


def trials_of(cuts: Cuts, spread: Spread) -> pd.DataFrame:
    """Each labelled stretch with its range, in metres, and whether the range `held`.

    A stretch is left out if labels and range agree that it is all target or has none: in a field
    with little of the target, those would make any range look right.
    """
    rows = []
    for kind in (kind for kind in (WELLS, QUARTERS, ZONES) if kind in cuts):
        found, net = cuts[kind]
        (low, high), slack = net_range(found, spread), found.step_m / 2
        held = (low - slack <= net) & (net <= high + slack)
        plain = (np.maximum(net, high) < slack) | (np.minimum(net, low) > found.gross - slack)
        rows += [(kind, *row) for row in np.c_[found.gross, net, low, high, held][~plain]]
    numbers = dict.fromkeys(["gross", "labelled", "low", "high"], float) | {"held": bool}
    return pd.DataFrame(rows, columns=["kind", *numbers]).astype(numbers)


def target_numbers(legend: Legend, targets: Iterable[str]) -> list[int]:
    """Positions in the legend of classes that are given by label or by name."""
    places = {
        spelling(text): k
        for spelling in (text_key, str)
        for k, rock in enumerate(legend.classes)
        for text in (rock.name, rock.label)
    } | {label: k for k, label in enumerate(legend.labels)}
    found = {text: places.get(text, places.get(text_key(text), -1)) for text in map(str, targets)}
    choice = f"Choose from {', '.join(rock.name for rock in legend.classes)}."
    if unknown := [text for text, place in found.items() if place < 0]:
        raise LithoError(f"The model has no class named {listed(unknown)}. {choice}")
    if not found:
        raise LithoError(f"Net thickness needs at least one target class. {choice}")
    return sorted(set(found.values()))
