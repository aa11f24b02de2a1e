"""Lithology from well logs. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lithoapp.errors import LithoError

if TYPE_CHECKING:
    from lithoapp.api import (
        beds,
        compare,
        export,
        load_model,
        net_thickness,
        predict,
        read_wells,
        report,
        sample_wells,
        save_model,
        sweet_spots,
        train,
    )

__all__ = [
    "LithoError",
    "beds",
    "compare",
    "export",
    "load_model",
    "net_thickness",
    "predict",
    "read_wells",
    "report",
    "sample_wells",
    "save_model",
    "sweet_spots",
    "train",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `lithoapp --help` does not wait for scikit-learn.
    if name in __all__:
        return getattr(import_module("lithoapp.api"), name)
    raise AttributeError(f"module 'lithoapp' has no attribute {name!r}")
