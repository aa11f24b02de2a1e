"""From parsed options to the Python API's arguments."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from lithoapp import api
from lithoapp.errors import LithoError
from lithoapp.files.delivery import check_output
from lithoapp.files.paths import expanded
from lithoapp.learning.decision import Decision
from lithoapp.learning.recipe import Recipe
from lithoapp.wells.cutoffs import Cutoffs
from lithoapp.wells.field import Field


def wells(options: Namespace) -> Field:
    if options.cutoffs and len(options.cutoffs) != 3:
        raise LithoError("--cutoffs takes two TOC values and one clay value, such as 1,2,35.")
    return api.read_wells(
        options.files,
        options.labels,
        options.tops,
        labels_optional=hasattr(options, "model_file"),
        label=options.label,
        depth_unit=options.depth_unit,
        cutoffs=Cutoffs(*options.cutoffs) if options.cutoffs else None,
    )


def output(options: Namespace, folder: bool = False) -> Path:
    """Checked before any long work, and never one of the command's own inputs."""
    path = Path(options.output)
    check_output(path, inputs(options), folder)
    return path


def inputs(options: Namespace) -> list[Path]:
    single = (getattr(options, name, None) for name in ("model_file", "costs"))
    return expanded([*options.files, *options.labels, *options.tops, *filter(None, single)])


def recipe_changes(options: Namespace) -> dict[str, Any]:
    """The preset's name, and each option that overrides it."""
    given = {name: value for name, value in vars(options).items() if value is not None}
    return {name: given[name] for name in Recipe.__dataclass_fields__ if name in given}


def decision(options: Namespace) -> dict[str, Any]:
    given = {name: getattr(options, name) for name in Decision.__dataclass_fields__}
    return {name: value for name, value in given.items() if value is not None}


def show_progress(done: float) -> None:
    print(
        f"{done:.0%} done", end="\r" if sys.stderr.isatty() and done < 1 else "\n", file=sys.stderr
    )
