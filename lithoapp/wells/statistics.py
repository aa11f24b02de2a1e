"""Descriptive statistics of curves. Every row counts; only scatter plots draw a selection."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from lithoapp.wells.catalogue import describe
from lithoapp.wells.field import Field
from lithoapp.wells.quality import MEANINGS, Flag, flags
from lithoapp.wells.scales import linear_values
from lithoapp.wells.well import Well

Group = Literal["Well", "Class", "Formation"]
SUMMARY = (
    "Count", "Mean", "Standard deviation", "Minimum", "Lower quartile", "Median", "Upper quartile",
    "Maximum",
)  # fmt: skip


def zone_rows(field: Field, zones: tuple[str, ...], curves: Sequence[str]) -> pd.DataFrame:
    """The field's table of these curves, within the zones."""
    rows = field.table(curves)
    return rows[rows["FORMATION"].isin(zones)] if zones else rows


def grouped(
    field: Field, zones: tuple[str, ...], curve: str, group: Group | None = None
) -> dict[str, np.ndarray]:
    """The curve's values within the zones, for each group that has any, in display order."""
    order = {"Class": field.legend.labels, "Formation": field.formation_names}
    parts: dict[str, list[np.ndarray]] = {name: [] for name in order.get(group or "", ())}
    for well in (well for well in field.wells if curve in well.curves):
        values = well.curves[curve]
        wanted = np.isfinite(values) & well.in_zones(zones)
        if group in order:
            text = well.labels if group == "Class" else well.formations
            for code, name in enumerate(text.categories):
                parts.setdefault(name, []).append(values[wanted & (text.codes == code)])
        else:
            parts.setdefault(well.name if group else "All samples", []).append(values[wanted])
    return {
        field.legend[name].name if group == "Class" else name: np.concatenate(arrays)
        for name, arrays in parts.items()
        if any(map(len, arrays))
    }


@lru_cache(maxsize=2)
def summary(field: Field, zones: tuple[str, ...]) -> pd.DataFrame:
    """A row for each curve."""
    rows = [
        (name, describe(name).unit, *_summary(values))
        for name in field.curve_names
        for values in grouped(field, zones, name).values()
    ]
    return pd.DataFrame(rows, columns=["Curve", "Unit", *SUMMARY])


def summary_by(groups: Mapping[str, np.ndarray], group: Group) -> pd.DataFrame:
    rows = [(name, *_summary(values)) for name, values in groups.items()]
    return pd.DataFrame(rows, columns=[group, *SUMMARY])


def _summary(values: np.ndarray) -> tuple[float, ...]:
    # Sorting is quicker than the five selections that np.percentile would make.
    ordered = np.sort(values)
    places = np.linspace(0, len(values) - 1, 5)
    below, above = ordered[np.floor(places).astype(int)], ordered[np.ceil(places).astype(int)]
    # In place, because new arrays of millions of values cost more than the arithmetic.
    ordered -= (mean := values.mean())
    ordered *= ordered
    deviation = np.sqrt(ordered.sum() / (len(values) - 1)) if len(values) > 1 else np.nan
    return len(values), mean, deviation, *(below + (above - below) * (places % 1))


@lru_cache(maxsize=4)
def correlations(field: Field, zones: tuple[str, ...], curves: tuple[str, ...]) -> pd.DataFrame:
    """Pearson's, over the depths that have both curves, with resistivity as its logarithm."""
    # Threads make products this small ten times slower while a study shares the cores.
    with threadpool_limits(1):
        count, total, squares, products = _sums(field, zones, curves)
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = squares - total**2 / count
        spread[spread <= 1e-12 * squares] = np.nan
        found = (products - total * total.T / count) / np.sqrt(spread * spread.T)
    return pd.DataFrame(found.clip(-1, 1), curves, curves)


def _sums(field: Field, zones: tuple[str, ...], curves: tuple[str, ...]) -> np.ndarray:
    """Over each pair's shared depths. Well by well takes far less memory than DataFrame.corr."""
    sums = np.zeros((4, len(curves), len(curves)))
    origin = np.full((len(curves), 1), np.nan)
    for well in field.wells:
        x = np.array([linear_values(well, name)[well.in_zones(zones)] for name in curves])
        present = np.isfinite(x)
        # Measured from one of its own values, a curve such as a northing loses no precision.
        origin = np.where(np.isnan(origin), np.fmax.reduce(x, 1, initial=np.nan)[:, None], origin)
        x, both = np.where(present, x - origin, 0), present.T.astype(float)
        sums += [both.T @ both, x @ both, x**2 @ both, x @ x.T]
    return sums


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
            if depths.searchsorted(flag.top_m) < depths.searchsorted(flag.base_m)
        ]
    return pd.DataFrame(rows, columns=["Well", "Curve", "Flag", "Top (m)", "Base (m)", "Samples"])


def flag_kinds(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each kind of flag that was found, with what it means."""
    rows = [
        (kind, meaning, found["Well"].nunique(), found["Samples"].sum())
        for kind, meaning in MEANINGS.items()
        if len(found := table[table["Flag"].str.startswith(kind)])
    ]
    return pd.DataFrame(rows, columns=["Flag", "Meaning", "Wells", "Samples"])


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
