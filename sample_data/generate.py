"""Write the two synthetic sample fields."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from sample_data.clastic import clastic_field
from sample_data.formats import csv_text, las_text, tops_text
from sample_data.shale import shale_field


def generate(folder: Path) -> list[Path]:
    """Write `clastic/` and `shale/` under `folder`, replacing files of the same names."""
    clastic, shale = clastic_field(), shale_field()
    texts = {f"clastic/{name}.las": las_text(name, logs) for name, logs in clastic.wells.items()}
    texts["clastic/tops.csv"] = tops_text(clastic.tops)
    texts["shale/wells.csv"] = csv_text(shale.wells)
    texts["shale/tops.csv"] = tops_text(shale.tops)
    for name, text in texts.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="ascii", newline="\n")
    return [folder / name for name in texts]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m sample_data.generate", description=__doc__)
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=Path(__file__).parent,
        help="where clastic/ and shale/ go (default: beside the generator)",
    )
    folder = parser.parse_args(arguments).folder
    try:
        paths = generate(folder)
    except OSError as error:
        raise SystemExit(f"Cannot write to {folder}: {error.strerror}.") from None
    print(f"Wrote {len(paths)} files of synthetic data to {folder}")


if __name__ == "__main__":
    main()
