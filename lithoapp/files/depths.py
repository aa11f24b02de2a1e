"""A file's depths: their unit, their order, and those that repeat."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.files.choices import ImportChoices
from lithoapp.files.columns import Column, Table
from lithoapp.files.notes import Notebook
from lithoapp.wells.names import listed
from lithoapp.wells.units import depth_unit, is_unit
from lithoapp.wells.well import DepthUnit

UNIT_WORDS = {"m": "metres", "ft": "feet"}
# Half a foot is the usual step in feet. Quarter and whole steps are common in both units.
_METRIC_STEPS = (0.1524, 0.152, 0.15, 0.3048, 0.0762, 0.0508, 0.0254, 0.6096, 0.125)
# These are metric too, except at depths that few wells reach in metres.
_DECIMAL_STEPS = (0.1, 0.05, 0.2)
_RARE_M = 6_500
_DEEPEST_M = 9_000
_DEEPEST = 100_000


class DepthUnitError(LithoError):
    """Only the user can say whether the depths are metres or feet."""


def stated_unit(
    table: Table, column: Column, choices: ImportChoices, note: Notebook
) -> DepthUnit | None:
    """The unit that the user or the file gives for a depth column."""
    if re.search("(?i)TVD|vertical|垂深", f"{column.name} {column.unit}"):
        note(f"{column.name} is a vertical depth, but was used as the depth along the well")
    if forced := depth_unit(choices.column(column.name).unit):
        return forced
    own, header = depth_unit(column.unit), depth_unit(table.header_depth_unit)
    if own and header and own != header:
        unit = choices.depth_unit or own
        note(
            f"STRT is in {UNIT_WORDS[header]} but {column.name} is in {UNIT_WORDS[own]}; the "
            f"depths were taken to be in {UNIT_WORDS[unit]}"
        )
        return unit
    if not own and re.fullmatch("(?i)E?TIME?", column.name) and not column.unit:
        raise LithoError(f"Its rows go by {column.name}, and not by depth.")
    if (
        not own
        and column.unit.upper() != "MD"
        and (is_unit(column.unit) or column.unit[:1].isdigit())
    ):
        raise LithoError(f"{column.name} is in {column.unit}. Depths must be in metres or feet.")
    stated = own or header
    if stated and choices.depth_unit not in (None, stated):
        note(f"{column.name} is stated to be in {UNIT_WORDS[stated]}, and was read so")
    return stated or choices.depth_unit


def listed_unit(table: Table, rows: np.ndarray) -> DepthUnit | None:
    """The unit that a column such as DEPTH_UNIT gives for the rows of one well."""
    column = unit_column(table)
    if column is None or column.text is None:
        return None
    units = {depth_unit(cell) for cell in column.text[rows].unique()} - {None}
    if len(units) > 1:
        raise LithoError(f"{column.name} gives both metres and feet for one well.")
    return units.pop() if units else None


def unit_column(table: Table) -> Column | None:
    return next(
        (
            column
            for column in table.columns
            if re.fullmatch(r"(?i)((depth|md).?)?(units?|uom)|(深度)?单位", column.name)
            and column.text is not None
            and {bool(depth_unit(cell)) for cell in column.text.categories if cell} == {True}
        ),
        None,
    )


def guessed_units(
    column: Column, wells: Mapping[str, np.ndarray], metric_style: bool, note: Notebook
) -> dict[str, DepthUnit]:
    """The unit that each well's depths point to, or else that of the file's wells together."""
    depths = {name: np.unique(depth) for name, depth in wells.items()}
    # Tables get pasted together, but only the steps of real tools overrule the other wells.
    steps = {name: _step([depth]) for name, depth in depths.items() if len(depth) > 2}
    feet = {name for name, step in steps.items() if np.isclose(step, 0.5, rtol=0.01)}
    metres = {name for name, step in steps.items() if np.isclose(step, 0.1524, rtol=0.01)}
    parts = [feet, depths.keys() - feet] if feet and metres else [set(depths)]
    units: dict[str, DepthUnit] = {}
    for names in parts:
        unit, reason = _guess(column, [depths[name] for name in names], metric_style)
        where = f" in {listed(sorted(names))}" * (len(parts) > 1)
        note(
            f"{column.name} has no stated unit and was taken to be in {UNIT_WORDS[unit]}{where}, "
            f"as {reason}"
        )
        units |= dict.fromkeys(names, unit)
    return units


def _step(depths: Sequence[np.ndarray]) -> float:
    steps = np.concatenate([np.diff(depth) for depth in depths])
    # The mean of the usual steps, because rounded depths step by 0.15 and 0.16 in turn.
    usual = np.percentile(steps, 50, method="lower") if len(steps) else 0.0
    return float(steps[np.abs(steps - usual) <= 0.1 * usual].mean()) if len(steps) else 0.0


def _guess(
    column: Column, depths: Sequence[np.ndarray], metric_style: bool
) -> tuple[DepthUnit, str]:
    step, deepest = _step(depths), max(depth[-1] for depth in depths)
    if deepest > _DEEPEST_M:
        return "ft", f"it passes {_DEEPEST_M:,}"
    if metric_style:
        return "m", "the rest of the file is metric"
    if np.isclose(step, _METRIC_STEPS + _DECIMAL_STEPS * bool(deepest < _RARE_M), rtol=0.01).any():
        return "m", f"its step is {step:.3g}"
    if np.isclose(step, 0.5, rtol=0.01):
        return "ft", "its step is 0.5"
    raise DepthUnitError(
        f"The unit of {column.name} is not stated, and its step of {step:.4g} suits both "
        "metres and feet. Choose the depth unit (on the command line, --depth-unit)."
    )


def usable(depth: np.ndarray, table: Table, column: Column) -> np.ndarray:
    """Which rows have a depth."""
    if (absurd := np.abs(depth) > _DEEPEST).any():
        row = absurd.argmax()
        raise LithoError(
            f"{column.name} is {depth[row]:.10g} on line {table.lines[row]}, which is no depth in "
            "metres or feet."
        )
    if np.isnan(depth).all():
        raise LithoError(f"{column.name} holds no depths.")
    return np.isfinite(depth)


def _check_one_well(well: str, depth: np.ndarray, distinct: np.ndarray) -> None:
    """Refuse orderly passes that, sorted together, would alternate from sample to sample."""
    steps = np.diff(depth)
    turns = min((steps < 0).sum(), (steps > 0).sum())
    if not turns or 10 * turns > len(steps):
        return
    own, mixed = np.abs(steps[steps != 0]), np.diff(distinct)
    usual = np.median(own)
    even = np.isclose(own, usual, rtol=0.1).mean() > 0.9
    if even and (mixed < 0.75 * usual).mean() > 1 / 3:
        again = depth[1:][steps * np.median(steps) < 0]
        raise LithoError(
            f"The depths of well {well} start again at {listed(f'{d:.10g}' for d in again[:4])}. "
            "If the rows are from several wells or runs, name them in a WELL column."
        )


def collapse(
    well: str, depth: np.ndarray, arrays: Sequence[np.ndarray], note: Notebook
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Sort the rows by depth, and keep for each depth the first value that is not NaN."""
    if (np.diff(depth) > 0).all():
        return depth, list(arrays)
    order = np.argsort(depth, kind="stable")
    distinct, starts, owner = np.unique(depth[order], return_index=True, return_inverse=True)
    _check_one_well(well, depth, distinct)
    if len(distinct) == len(depth):
        return distinct, [values[order] for values in arrays]
    collapsed = []
    disagree = np.zeros(len(depth), bool)
    for values in (values[order] for values in arrays):
        rows = np.where(np.isnan(values), len(depth), np.arange(len(depth)))
        first = np.r_[values, np.nan][np.minimum.reduceat(rows, starts)]
        disagree |= np.isfinite(values) & (values != first[owner])
        collapsed.append(first)
    repeated = [f"{value:.10g}" for value in distinct[np.bincount(owner) > 1]]
    if disagree.sum() > max(10, len(depth) / 3):
        raise LithoError(
            f"Well {well} has different values at the same depth on {disagree.sum():,} of its "
            f"{len(depth):,} rows, first at {repeated[0]}. Either the rows are from several wells "
            "and need a WELL column, or the depths were rounded."
        )
    depths = f"depth{'s' * (len(repeated) > 1)} {listed(repeated)}"
    note(f"Well {well} repeats the {depths}; the first value at each was kept")
    return distinct, collapsed
