"""How useful the review lists are on real wells.

    python benchmarks/review_list.py WELLS_FOLDER [--seed N]

The folder holds force/ and panoma/. Beds are given a wrong class before training, and the
script counts how many of them the list of doubtful labels brings up.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import sources_from_paths
from lithoapp.learning.prediction import Evidence, weigh
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.review import Finding, doubtful_labels, ranked, wanted_labels
from lithoapp.learning.study import train
from lithoapp.wells.field import Field
from lithoapp.wells.intervals import runs
from lithoapp.wells.labels import blank
from lithoapp.wells.well import Well

BEDS_A_WELL, THICKNESS_M = 5, (1, 10)
Bed = tuple[str, np.ndarray]


def corrupted(field: Field, random: np.random.Generator) -> tuple[Field, list[Bed]]:
    """The wrong class is drawn by the square root of how common each class is."""
    labels = field.legend.labels
    weights = np.sqrt(field.table([])["LABEL"].value_counts(sort=False).to_numpy())
    wells, beds = [], []
    for well in field.wells:
        codes = well.labels.set_categories(labels).codes.copy()
        starts, stops = runs(well, codes)
        thick = pd.Series((stops - starts) * well.step_m).between(*THICKNESS_M)
        fit = np.flatnonzero(thick & (codes[starts] >= 0))
        for bed in random.permutation(fit)[:BEDS_A_WELL]:
            rows = slice(starts[bed], stops[bed])
            others = weights * (np.arange(len(labels)) != codes[rows][0])
            codes[rows] = random.choice(len(labels), p=others / others.sum())
            beds.append((well.name, well.depth_m[rows]))
        wells.append(replace(well, labels=pd.Categorical.from_codes(codes, labels)))
    return replace(field, wells=tuple(wells)), beds


def within(depths_m: np.ndarray, finding: Finding) -> np.ndarray:
    return (depths_m >= finding.top_m) & (depths_m < finding.base_m)


def found(beds: list[Bed], findings: list[Finding]) -> int:
    """A bed is found if one listed interval covers half of it or more."""
    return sum(
        any(f.well == well and within(depths, f).mean() >= 0.5 for f in findings)
        for well, depths in beds
    )


def errors(evidence: Evidence, true: Well) -> tuple[np.ndarray, np.ndarray]:
    """Whether the model is wrong: at every labelled depth, and where it would ask for a label."""
    labels = true.labels.set_categories(evidence.summary.legend.labels).codes
    wrong = evidence.probabilities.argmax(axis=1) != labels
    basis = evidence.basis.copy()
    basis[~true.labelled] = None
    hidden = replace(evidence, well=replace(true, labels=blank(len(true))), basis=basis)
    asked = np.any([within(true.depth_m, f) for f in wanted_labels(hidden)], axis=0)
    return wrong[basis.notna()], wrong[asked]


def measure(name: str, paths: list[Path], seed: int) -> None:
    true = read_sources(sources_from_paths(paths)).field
    field, beds = corrupted(true, np.random.default_rng(seed))
    model = train(field, PRESETS["recommended"].recipe)
    evidence = [weigh(model, well) for well in field.wells]
    findings = ranked(finding for own in evidence for finding in doubtful_labels(own))
    total = sum(len(runs(well, well.labels.codes)[0]) for well in field.wells)
    print(f"{name}: {len(beds)} of {total} beds corrupted")
    for length in (20, 100, 200, len(findings)):
        print(f"  found in the first {length} rows: {found(beds, findings[:length])}")
    everywhere, asked = map(np.concatenate, zip(*map(errors, evidence, true.wells), strict=True))
    print(
        f"  wrong where a label is asked for: {asked.mean():.0%}; overall: {everywhere.mean():.0%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wells", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    measure("Kansas", sorted(options.wells.glob("panoma/*.xlsx")), options.seed)
    measure("North Sea", sorted(options.wells.glob("force/*.las")), options.seed)
