"""Where a synthetic well lies, and what went unrecorded in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sample_data.signals import STEP_M, Series


@dataclass(frozen=True)
class Gap:
    """Curves that are missing between two depths."""

    curves: tuple[str, ...]
    top_m: float = -np.inf
    base_m: float = np.inf


@dataclass(frozen=True)
class Site:
    """The plan of one well. Each entry of `unlabelled_m` is a top and a base."""

    name: str
    top_m: float
    gaps: tuple[Gap, ...] = ()
    unlabelled_m: tuple[tuple[float, float], ...] = ()

    def depths_m(self, count: int) -> Series:
        return self.top_m + STEP_M * np.arange(count, dtype=np.float64)

    def labelled(self, count: int) -> NDArray[np.bool_]:
        depth_m = self.depths_m(count)
        labelled = np.ones(count, dtype=bool)
        for top_m, base_m in self.unlabelled_m:
            labelled &= (depth_m < top_m) | (depth_m >= base_m)
        return labelled


NO_LABELS = ((-np.inf, np.inf),)


@dataclass(frozen=True)
class Field:
    """One table of logs for each well name, and the formation tops of all the wells."""

    wells: dict[str, pd.DataFrame]
    tops: pd.DataFrame


def with_gaps(logs: pd.DataFrame, site: Site, label_columns: Sequence[str]) -> pd.DataFrame:
    """Blank what the site did not record, and drop the columns that this empties."""
    logs = logs.copy()
    for gap in site.gaps:
        inside = logs["DEPTH_M"].between(gap.top_m, gap.base_m, inclusive="left")
        logs.loc[inside, list(gap.curves)] = np.nan
    logs.loc[~site.labelled(len(logs)), list(label_columns)] = np.nan
    return logs.dropna(axis="columns", how="all")


def tops_table(
    sites: Sequence[Site], zones: Sequence[NDArray[np.intp]], names: Sequence[str]
) -> pd.DataFrame:
    """The top of each zone in each well, from the zone number of every sample."""
    rows = [
        (site.name, name, site.top_m + STEP_M * int(np.argmax(zone == number)))
        for site, zone in zip(sites, zones, strict=True)
        for number, name in enumerate(names)
    ]
    return pd.DataFrame(rows, columns=["WELL", "FORMATION", "TOP_M"])
