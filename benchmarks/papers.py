"""Both papers' studies on real wells, by well and shuffled, as the tables of docs/papers.md.

    python benchmarks/papers.py WELLS_FOLDER

The folder holds study_28763.csv and panoma/.
"""

import logging
import sys
from pathlib import Path

import lithoapp

# The preset, its wells, the folds of wells, the paper's own split, and its main score.
STUDIES = [
    ("chengbei", "study_28763.csv", 4, "holdout", "macro_f1"),
    ("gulong", "panoma/panoma_data.xlsx", 7, "shuffled", "accuracy"),
]

if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for preset, name, folds, split, score in STUDIES:
        field = lithoapp.read_wells(Path(sys.argv[1]) / name)
        by_well = lithoapp.compare(field, preset, folds=folds, with_recommended=True)
        shuffled = lithoapp.compare(field, preset, split=split, with_recommended=True)
        print(f"\n{preset}, {score}")
        for study in (by_well, shuffled):
            rows = study.overall().pivot_table(score, "sampler", ["split", "model"], sort=False)
            print(rows.round(3).to_string())
        print(*by_well.conclusions("none"), sep="\n")
