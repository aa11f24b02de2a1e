"""Where a geologist's attention is best spent: doubtful labels, and places that need one."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lithoapp.learning.prediction import Basis, Evidence
from lithoapp.wells.intervals import runs, sample_edges_m

# The model must give one other class at least this probability before a label is doubted.
CONFIDENT = 0.5
# Logs blur thinner beds, so disagreement over one counts for less.
RESOLVED_M = 1.0
# About one core barrel.
STRETCH_M = 9.0
# Neighbouring stretches would teach the same lesson, so each well offers only its best few.
STRETCHES_A_WELL = 3
# A forest can give a probability of exactly zero.
_LEAST = 1e-3


@dataclass(frozen=True)
class Finding:
    """An interval worth a look; a higher `priority` comes first.

    `suggested` is the class that the model favours there. `rival` is the class that it is set
    against: the label if there is one, or else the model's second choice.
    """

    well: str
    top_m: float
    base_m: float
    suggested: str
    suggested_probability: float
    rival: str
    rival_probability: float
    unfamiliar: bool
    priority: float


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda found: (-found.priority, found.top_m - found.base_m))


def doubtful_labels(evidence: Evidence) -> list[Finding]:
    """Where a model that never saw the labels is confident of another class.

    They rank by the odds against the label. Depths that the user has corrected or confirmed are
    settled, and a class that the model never learned cannot be judged.
    """
    well, probabilities = evidence.well, np.nan_to_num(evidence.probabilities)
    labels = well.labels.set_categories(evidence.summary.legend.labels).codes
    open_to_doubt = evidence.basis.isin([Basis.HELD_OUT, Basis.NEW]) & (labels >= 0)
    open_to_doubt &= evidence.shares[np.arange(len(well)), labels] > 0
    if well.corrections is not None:
        open_to_doubt &= well.corrections.isna()
    labels = np.where(open_to_doubt, labels, -1)
    tops, bases = sample_edges_m(well)

    disputed = np.where(probabilities.argmax(axis=1) != labels, labels, -1)
    starts, stops = runs(well, disputed)
    starts, stops = starts[disputed[starts] >= 0], stops[disputed[starts] >= 0]
    if not len(starts):
        return []
    # A moment's agreement within one bed does not part a disagreement in two.
    bed = np.searchsorted(runs(well, labels)[0], starts, side="right")
    apart = (np.diff(bed) != 0) | (tops[starts[1:]] - bases[stops[:-1] - 1] >= RESOLVED_M)

    findings = []
    for start, stop in zip(starts[np.r_[True, apart]], stops[np.r_[apart, True]], strict=True):
        mean = probabilities[start:stop].mean(axis=0)
        if mean.argmax() != labels[start] and mean.max() >= CONFIDENT:
            odds = (mean.max() + _LEAST) / (mean[labels[start]] + _LEAST)
            # A rare class is improbable everywhere, and its true beds would head the list.
            odds *= np.sqrt(evidence.shares[start, labels[start]])
            priority = np.log1p(odds) * min((bases[stop - 1] - tops[start]) / RESOLVED_M, 1)
            span = tops[start], bases[stop - 1]
            findings.append(_finding(evidence, slice(start, stop), span, labels[start], priority))
    return ranked(findings)


def wanted_labels(evidence: Evidence) -> list[Finding]:
    """Unlabelled stretches where the model is torn between classes, or the logs are new to it.

    A stretch counts for less where curves are missing, since a label there teaches less.
    """
    well, probabilities = evidence.well, np.nan_to_num(evidence.probabilities)
    second, first = np.sort(probabilities, axis=1)[:, -2:].T
    logged = np.mean([np.isfinite(well.curve(c)) for c in evidence.summary.recipe.curves], axis=0)
    need = np.r_[0, np.cumsum((1 - (first - second) + evidence.unfamiliar) * logged)]
    unlabelled = np.asarray(well.taught.isna() & evidence.basis.notna())
    length = max(round(STRETCH_M / well.step_m), 1)

    # The stretch that starts at each row. One that a label or a gap cuts short holds less need.
    starts, stops = runs(well, unlabelled)
    rows = np.arange(len(well))
    ends = np.minimum(rows + length, stops.repeat(stops - starts))
    priority = np.where(unlabelled, (need[ends] - need[rows]) / length, 0)
    tops, bases = sample_edges_m(well)
    findings: list[Finding] = []
    while len(findings) < STRETCHES_A_WELL and priority.max() > 0:
        start = int(priority.argmax())
        stop = ends[start]
        rival = np.argsort(-probabilities[start:stop].mean(axis=0), kind="stable")[1]
        span = tops[start], bases[stop - 1]
        findings.append(_finding(evidence, slice(start, stop), span, rival, priority[start]))
        priority[(ends > start - length) & (rows < stop + length)] = 0
    return findings


def _finding(
    evidence: Evidence, rows: slice, span_m: tuple[float, float], rival: int, priority: float
) -> Finding:
    mean, labels = evidence.probabilities[rows].mean(axis=0), evidence.summary.legend.labels
    return Finding(
        well=evidence.well.name,
        top_m=float(span_m[0]),
        base_m=float(span_m[1]),
        suggested=labels[mean.argmax()],
        suggested_probability=float(mean.max()),
        rival=labels[rival],
        rival_probability=float(mean[rival]),
        unfamiliar=bool(evidence.unfamiliar[rows].mean() > 0.5),
        priority=float(priority),
    )
