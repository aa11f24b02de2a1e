"""Time loading a folder of LAS files, against lasio and at ten times the size.

    python benchmarks/loading.py FOLDER [--scale] [--repeats N]

Each timing is the least CPU time of its repeats. Each repeat runs in a new process, after the
imports, so that nothing is cached. Memory is the most that the process held, where the system says.
"""

import argparse
import re
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import lasio

from lithoapp.files.reading import read_sources
from lithoapp.files.sources import sources_from_paths
from lithoapp.wells.field import Field

COPIES = 10


def field_of(path: Path) -> Field:
    reading = read_sources(sources_from_paths([path]))
    if reading.refusals:
        raise SystemExit("\n".join(reading.refusals))
    return reading.field


def with_lithoapp(path: Path) -> int:
    return sum(len(well) for well in field_of(path).wells)


def with_lasio(folder: Path) -> int:
    return sum(len(lasio.read(path).index) for path in folder.glob("*.las"))


def _timed(load: Callable[[Path], int], path: Path) -> tuple[float, int, str]:
    start = time.process_time()
    rows = load(path)
    return time.process_time() - start, rows, _peak_memory()


def _peak_memory() -> str:
    if sys.platform == "win32":
        return ""
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (1e9 if sys.platform == 'darwin' else 1e6):.2f} GB"


def measure(title: str, load: Callable[[Path], int], path: Path, repeats: int) -> float:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        seconds, rows, memory = min(pool.map(_timed, [load] * repeats, [path] * repeats))
    print(f"{title:<28}{rows:>11,} rows {seconds:7.2f} s  {memory}")
    return seconds


def write_copies(folder: Path, out: Path) -> None:
    """The wells ten times over under new names, as LAS files, and once and ten times as a CSV."""
    (out / "las").mkdir()
    for path in folder.glob("*.las"):
        data = path.read_bytes()
        for copy in range(COPIES):
            renamed = re.sub(rb"(?m)^( *(?:WELL|UWI) *\. +)", rb"\1C%d " % copy, data)
            (out / "las" / f"{copy} {path.name}").write_bytes(renamed)
    table = field_of(folder).table()
    head, *rows = table.to_csv(index=False, float_format="%.7g").splitlines(keepends=True)
    (out / "one.csv").write_text(head + "".join(rows), encoding="utf-8")
    with (out / "ten.csv").open("w", encoding="utf-8") as file:
        file.write(head)
        for copy in range(COPIES):
            file.writelines(f"C{copy} {row}" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="LAS files, or the folder that holds force/")
    parser.add_argument("--scale", action="store_true", help="also load ten times the wells")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    folder, repeats = options.folder, options.repeats
    folder = folder / "force" if (folder / "force").is_dir() else folder
    if not any(folder.glob("*.las")):
        parser.error(f"{folder} holds no LAS files")

    theirs = measure("lasio.read", with_lasio, folder, repeats)
    ours = measure("lithoapp", with_lithoapp, folder, repeats)
    print(f"lithoapp is {theirs / ours:.1f} times faster")
    if not options.scale:
        return
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        write_copies(folder, out)
        large = measure("ten times the LAS files", with_lithoapp, out / "las", repeats)
        print(f"ten times the LAS files take {large / ours:.1f} times as long")
        small = measure("one CSV", with_lithoapp, out / "one.csv", repeats)
        large = measure("ten times the CSV", with_lithoapp, out / "ten.csv", repeats)
        print(f"ten times the CSV takes {large / small:.1f} times as long")


if __name__ == "__main__":
    main()
