"""A set of wells that are studied together."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.wells.catalogue import CATALOGUE, describe
from lithoapp.wells.legend import Legend
from lithoapp.wells.well import Well


@dataclass(frozen=True, eq=False)
class Field:
    """Wells with distinct names, and a legend that holds every label in them.

    `label_curves` are the curves that the labels were derived from; they are never features.
    """

    wells: tuple[Well, ...]
    legend: Legend
    label_curves: tuple[str, ...] = ()

    def well(self, name: str) -> Well:
        for well in self.wells:
            if well.name == name:
                return well
        raise LithoError(f"There is no well named {name}.")

    @cached_property
    def curve_names(self) -> tuple[str, ...]:
        """Measurements of the rock first, and the catalogue's before unknown ones."""
        rank = {name: place for place, name in enumerate(CATALOGUE)}
        names = dict.fromkeys(name for well in self.wells for name in well.curves)
        return tuple(
            sorted(names, key=lambda n: (describe(n).kind != "measurement", rank.get(n, len(rank))))
        )

    @cached_property
    def formation_names(self) -> tuple[str, ...]:
        """From the top down, as first met."""
        names = (name for well in self.wells for name in well.formations.dropna().unique())
        return tuple(dict.fromkeys(names))

    @cached_property
    def labelled_wells(self) -> tuple[Well, ...]:
        return tuple(well for well in self.wells if well.taught.notna().any())

    @cached_property
    def digest(self) -> str:
        """Changes whenever anything that training can see changes."""
        digest = hashlib.sha256(repr(self.label_curves).encode())
        for well in self.labelled_wells:
            digest.update(repr((well.name, well.depth_unit, list(well.curves))).encode())
            for values in (well.depth, *well.curves.values()):
                digest.update(np.ascontiguousarray(values).data)
            for text in (well.labels, well.taught, well.formations):
                digest.update(repr(list(text.categories)).encode())
                digest.update(text.codes.tobytes())
        return digest.hexdigest()[:16]

    def table(self, curves: Iterable[str] | None = None) -> pd.DataFrame:
        """One row a depth: WELL, DEPTH_M, the curves, LABEL and FORMATION."""
        wells = self.wells
        owner = np.repeat(np.arange(len(wells)), [len(well) for well in wells])
        names = self.curve_names if curves is None else curves
        return pd.DataFrame(
            {
                "WELL": pd.Categorical.from_codes(owner, [well.name for well in wells]),
                "DEPTH_M": np.concatenate([well.depth_m for well in wells]),
                **{name: np.concatenate([well.curve(name) for well in wells]) for name in names},
                "LABEL": _joined([well.labels for well in wells], self.legend.labels),
                "FORMATION": _joined([well.formations for well in wells], self.formation_names),
            }
        )


def _joined(parts: list[pd.Categorical], categories: tuple[str, ...]) -> pd.Categorical:
    codes = np.concatenate([part.set_categories(categories).codes for part in parts])
    return pd.Categorical.from_codes(codes, list(categories))
