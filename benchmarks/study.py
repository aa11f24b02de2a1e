"""The sampler study against a plain scikit-learn script, for time and for scores.

    python benchmarks/study.py TABLE.csv [--gbdt exact] [--tune]

Both sides start cold, as commands, one after the other. Without `--tune`, each model's mean
macro-F1 is compared too, with the script's preparation and settings.
"""

import argparse
import logging
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

import lithoapp

SCRIPT = Path(__file__).with_name("plain_study.py")
SCRIPT_SETTINGS = {
    "svm": {"C": 10, "gamma": 0.05},
    "rf": {"min_samples_leaf": 2, "max_features": 3},
    "gbdt": {"min_samples_leaf": 2, "learning_rate": 0.2},
}


def timed(*arguments: object) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout.decode()


def main(table: Path, gbdt: str, tune: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours, _ = timed(
            "-m", "lithoapp", "compare", table, "-o", folder, "--preset", "chengbei",
            "--split", "wells", "--folds", 4, "--repeats", 1, "--tune", "fast" if tune else "none",
        )  # fmt: skip
        scores = pd.read_csv(Path(folder) / "scores.csv").groupby("model")["macro_f1"].mean()
    theirs, printed = timed(SCRIPT, table, "--gbdt", gbdt, *["--tune"] * tune)
    print(f"script {theirs:.1f} s, lithoapp {ours:.1f} s: {theirs / ours:.1f} times faster")

    rows = pd.DataFrame(line.split(",") for line in printed.splitlines()[:-1])
    expected = rows[2].astype(float).groupby(rows[1]).mean()
    field = lithoapp.read_wells(table)
    for model, settings in SCRIPT_SETTINGS.items():
        line = f"{model:5} macro-F1: script {expected[model]:.3f}, preset {scores[model]:.3f}"
        if not tune:
            alike = {"folds": 4, "outlier_z": 0, "settings": settings}
            same = lithoapp.compare(field, "chengbei", models=[model], **alike).scores()
            line += f", same preparation {same['macro_f1'].mean():.3f}"
        print(line)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--gbdt", choices=["hist", "exact"], default="hist")
    parser.add_argument("--tune", action="store_true")
    logging.disable(logging.WARNING)
    main(**vars(parser.parse_args()))
