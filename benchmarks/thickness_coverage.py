"""How often the net-thickness range holds the labelled net, on real wells.

    python benchmarks/thickness_coverage.py WELLS

WELLS is the folder that holds force/ and panoma/. Each class is a target in turn, and so is the
reservoir. Three cases are counted: training wells, from their held-out predictions; new wells,
beside the training wells; and new wells with nothing but the model file. For the last two, the
model is trained again without each group of wells.
"""

import argparse
import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from lithoapp import api
from lithoapp.learning.net_check import NetCheck, trials_of
from lithoapp.learning.result import Model
from lithoapp.wells.field import Field
from lithoapp.wells.labels import blank

SETS = {
    "North Sea": ("force", ["30000", "65030"]),
    "Kansas": ("panoma/panoma_data.xlsx", ["7", "8", "9"]),
}


def target_sets(model: Model, reservoir: list[str]) -> Iterator[tuple[str, list[str]]]:
    labels = model.result.summary.legend.labels
    yield "reservoir", [label for label in reservoir if label in labels]
    yield from (("each class", [label]) for label in labels)


def training_wells(field: Field, reservoir: list[str]) -> Iterator[pd.DataFrame]:
    model = api.train(field)
    found = api.predictions(model, field)
    for name, targets in target_sets(model, reservoir):
        trials = NetCheck(model.result, found, targets).trials()
        yield trials.assign(case="training wells", targets=name)


def new_wells(field: Field, reservoir: list[str], groups: int) -> Iterator[pd.DataFrame]:
    for group in np.array_split(np.random.default_rng(0).permutation(len(field.wells)), groups):
        old = replace(field, wells=tuple(w for n, w in enumerate(field.wells) if n not in group))
        new = replace(field, wells=tuple(field.wells[n] for n in group))
        model = api.train(old)
        known, answers = api.predictions(model, old), api.predictions(model, new)
        hidden = [replace(p, well=replace(p.well, labels=blank(len(p.well)))) for p in answers]
        for name, targets in target_sets(model, reservoir):
            for case, given in {"new wells": known + hidden, "model file alone": hidden}.items():
                check = NetCheck(model.result, given, targets)
                for answer in answers:
                    trials = trials_of(check.cuts(answer), check.spread(answer))
                    yield trials.assign(case=case, targets=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("wells", type=Path, help="the folder that holds force/ and panoma/")
    parser.add_argument("--groups", type=int, default=4, help="of new wells; 0 for none")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    for title, (path, reservoir) in SETS.items():
        field = api.read_wells(options.wells / path)
        parts = list(training_wells(field, reservoir))
        parts += new_wells(field, reservoir, options.groups) if options.groups else []
        trials = pd.concat(part for part in parts if len(part))
        trials["width"] = (trials["high"] - trials["low"]) / trials["gross"]
        summary = trials.groupby(["targets", "case", "kind"]).agg(
            ranges=("held", "size"), held=("held", "mean"), width_over_gross=("width", "mean")
        )
        print(f"{title}\n{summary.to_string(float_format='%.2f')}\n", flush=True)


if __name__ == "__main__":
    main()
