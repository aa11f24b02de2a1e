"""Descriptive statistics of curves. Every row counts; only scatter plots draw a selection."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from lithoapp.wells.catalogue import describe
from lithoapp.wells.field import Field
from lithoapp.wells.quality import Flag, flags
from lithoapp.wells.scales import linear
from lithoapp.wells.well import Well

SUMMARY = {
    "count": "Count", "mean": "Mean", "std": "Deviation", "min": "Minimum",
    "25%": "Lower quartile", "50%": "Median", "75%": "Upper quartile", "max": "Maximum",
}  # fmt: skip


@lru_cache(maxsize=1)
def zone_rows(field: Field, zones: tuple[str, ...]) -> pd.DataFrame:
    """The field's table within the zones, with class names in LABEL. Shared: do not change it."""
    rows = field.table()
    rows["LABEL"] = rows["LABEL"].cat.rename_categories([c.name for c in field.legend.classes])
    return rows[rows["FORMATION"].isin(zones)] if zones else rows


@lru_cache(maxsize=2)
def summary(field: Field, zones: tuple[str, ...]) -> pd.DataFrame:
    """A row for each curve."""
    table = zone_rows(field, zones)[list(field.curve_names)].describe().T.rename(columns=SUMMARY)
    table.insert(0, "Unit", [describe(name).unit for name in table.index])
    return table.rename_axis("Curve").reset_index()


def summary_by(rows: pd.DataFrame, curve: str, group: str) -> pd.DataFrame:
    """A row for each WELL, LABEL or FORMATION."""
    table = rows.groupby(group, observed=True)[curve].describe().rename(columns=SUMMARY)
    return table.reset_index()


@lru_cache(maxsize=4)
def correlations(field: Field, zones: tuple[str, ...], curves: tuple[str, ...]) -> pd.DataFrame:
    """Pearson's, over the depths that have both curves, with resistivity as its logarithm."""
    rows = zone_rows(field, zones)
    return pd.DataFrame({name: linear(rows[name].to_numpy(), name) for name in curves}).corr()


@lru_cache(maxsize=32)
def well_flags(well: Well) -> list[Flag]:
    return flags(well)


@lru_cache(maxsize=2)
def flag_table(field: Field, zones: tuple[str, ...]) -> pd.DataFrame:
    """A row for each flagged interval that reaches into the zones."""
    rows = []
    for well in field.wells:
        depths = well.depth_m[well.in_zones(zones)]
        rows += [
            (well.name, flag.curve, flag.kind, flag.top_m, flag.base_m, flag.samples)
            for flag in well_flags(well)
            if np.ptp(np.searchsorted(depths, [flag.top_m, flag.base_m]))
        ]
    return pd.DataFrame(rows, columns=["Well", "Curve", "Flag", "Top (m)", "Base (m)", "Samples"])


def flag_totals(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each well, curve and kind of flag, the largest first."""
    totals = table.groupby(["Well", "Curve", "Flag"], as_index=False).agg(
        **{
            "Intervals": ("Samples", "size"),
            "Samples": ("Samples", "sum"),
            "Top (m)": ("Top (m)", "min"),
            "Base (m)": ("Base (m)", "max"),
        }
    )
    return totals.sort_values("Samples", ascending=False)


def bulk_range(values: np.ndarray) -> tuple[float, float]:
    """Limits that hold nearly all values, so that a few wild ones do not squash the rest."""
    values = values[np.isfinite(values)]
    low, high = np.percentile(values, [0.2, 99.8]) if len(values) else (0.0, 1.0)
    margin = 0.05 * (high - low) or 0.5
    return float(low - margin), float(high + margin)


def histogram(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Each bin's share of all the values present, those beyond the edges included."""
    values = values[np.isfinite(values)]
    return np.histogram(values, len(edges) - 1, (edges[0], edges[-1]))[0] / max(len(values), 1)


def spread_sample(groups: Sequence[int] | np.ndarray, size: int) -> np.ndarray:
    """About `size` row numbers, evenly spaced, in which even a rare group can be seen."""
    groups = np.asarray(groups)
    found, counts = np.unique(groups, return_counts=True)
    share = np.sqrt(counts) / np.sqrt(counts).sum()
    wanted = counts if len(groups) <= size else np.ceil(share * size).astype(int)
    picks = [
        np.flatnonzero(groups == group)[np.linspace(0, count - 1, min(n, count)).astype(int)]
        for group, count, n in zip(found, counts, wanted, strict=True)
    ]
    return np.sort(np.concatenate([np.empty(0, int), *picks]))
