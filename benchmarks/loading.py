"""Time loading a folder of LAS files, against lasio.

    python benchmarks/loading.py FOLDER [--repeats N]

Each timing is the least CPU time of its repeats. Each repeat runs in a new process, after the
imports, so that nothing is cached.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import lasio

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import sources_from_paths


def las_folder(text: str) -> Path:
    folder = Path(text, "force") if Path(text, "force").is_dir() else Path(text)
    if not any(folder.glob("*.las")):
        raise argparse.ArgumentTypeError(f"{folder} holds no LAS files")
    return folder


def with_lithoapp(folder: Path) -> int:
    reading = read_sources(sources_from_paths(folder.glob("*.las")))
    if reading.refusals:
        raise SystemExit("\n".join(reading.refusals))
    return sum(len(well) for well in reading.field.wells)


def with_lasio(folder: Path) -> int:
    return sum(len(lasio.read(path).index) for path in folder.glob("*.las"))


def _timed(load: Callable[[Path], int], folder: Path) -> tuple[float, int]:
    start = time.process_time()
    rows = load(folder)
    return time.process_time() - start, rows


def measure(title: str, load: Callable[[Path], int], folder: Path, repeats: int) -> float:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        seconds, rows = min(pool.map(_timed, [load] * repeats, [folder] * repeats))
    print(f"{title:<12}{rows:>11,} rows {seconds:7.2f} s")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=las_folder, help="LAS files, or the folder of force/")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    theirs = measure("lasio.read", with_lasio, options.folder, options.repeats)
    ours = measure("lithoapp", with_lithoapp, options.folder, options.repeats)
    print(f"lithoapp is {theirs / ours:.1f} times faster")


if __name__ == "__main__":
    main()
