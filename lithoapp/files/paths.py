"""The paths that a user types."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

Paths = str | Path | Iterable[str | Path]


def expanded(paths: Paths) -> list[Path]:
    """Patterns such as *.las are expanded, since neither Python nor a Windows shell does it."""
    found = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        is_pattern = any(wild in str(path) for wild in "*?") and not path.exists()
        matches = sorted(glob.glob(str(path))) if is_pattern else []  # noqa: PTH207
        found += [*map(Path, matches)] or [path]
    return found
