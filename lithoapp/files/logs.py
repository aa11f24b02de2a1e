"""From a table of logs to the wells in it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files import choices as uses
from lithoapp.files import curves, depths
from lithoapp.files.columns import Column, Table, readings, words
from lithoapp.files.headings import is_depth_like
from lithoapp.files.layout import Layout, classes, found_label
from lithoapp.files.notes import Notebook, line_numbers
from lithoapp.files.review import ColumnReview
from lithoapp.wells.catalogue import describe
from lithoapp.wells.labels import blank
from lithoapp.wells.names import listed
from lithoapp.wells.well import METRES_PER, DepthUnit, Well


@dataclass(frozen=True, eq=False)
class Run:
    """The part of a well that one table holds, and the units of curves outside the catalogue."""

    well: Well
    table: Table
    own_units: Mapping[str, str]


def read_logs(
    layout: Layout, votes: Counter[str], note: Notebook
) -> tuple[list[Run], list[ColumnReview]]:
    layout = _at_midpoints(layout, note)
    table, choices = layout.table, layout.choices
    well_column, depth_column = layout.part("well"), layout.part("depth")
    if depth_column is None:
        raise layout.missing("depth", "DEPTH")
    if depth_column.values is None:
        raise LithoError(f"{depth_column.name} holds words, not depths.")
    if not table.is_las and not layout.use(depth_column) and not is_depth_like(depth_column.name):
        note(f"The depths were read from {depth_column.name}")
    depth = readings(depth_column, layout.nulls, note, is_depth=True)
    has_depth = depths.usable(depth, table, depth_column)
    if not has_depth.all():
        note(f"Rows with no depth were left out: {line_numbers(table.lines[~has_depth])}")
    groups = {name: rows[has_depth[rows]] for name, rows in layout.wells(note).items()}
    groups = {name: rows for name, rows in groups.items() if len(rows)}
    if table.well_is_guessed and list(groups) == [table.well] and not well_column:
        note("No well name is given, so the file's identifier, sheet name or file name was used")
    if (depth[has_depth] <= 0).all() and (depth < 0).any():
        depth = np.abs(depth)
        note(f"{depth_column.name} is negative throughout, and was read as depth below the datum")

    label_column, labels = _labels(layout, votes, note)
    formation_column, formations = _formations(layout, label_column)
    parts = {
        well_column: uses.WELL,
        depth_column: uses.DEPTH,
        depths.unit_column(table): uses.DEPTH_UNIT,
        formation_column: uses.FORMATION,
        label_column: uses.LABEL,
    }
    rest = [c for c in table.columns if c not in parts and layout.use(c) != uses.LEFT_OUT]
    if guesses := [c.name for c in rest if re.search("(?i)(^|_)PRED(ICTED|ICTION)?$", c.name)]:
        note(f"Predictions are used neither as labels nor as logs: {listed(guesses)}")
    if wordy := [column.name for column in rest if column.values is None]:
        note(f"Columns of words were left out: {listed(wordy, 6)}")
    numeric = [(c, readings(c, layout.nulls, note)) for c in rest if c.values is not None]
    mapped = curves.map_columns(numeric, choices, note)
    stated = depths.stated_unit(table, depth_column, choices, note)
    units = {
        name: unit
        for name, rows in groups.items()
        if (unit := depths.listed_unit(table, rows) or stated)
    }
    if unknown := {name: depth[rows] for name, rows in groups.items() if name not in units}:
        units |= depths.guessed_units(depth_column, unknown, _is_metric(table, mapped), note)

    runs = []
    outcomes: dict[Column, dict[tuple[str, str], None]] = {}
    for name, rows in groups.items():
        # A slice shares memory with the parsed table.
        unbroken = rows[-1] - rows[0] + 1 == len(rows)
        chosen = slice(rows[0], rows[-1] + 1) if unbroken else rows
        converted = curves.convert(mapped, chosen, note)
        for curve in converted:
            outcomes.setdefault(curve.column, {})[curve.name, curve.conversion] = None
        texts = (labels[chosen], formations[chosen])
        well = _well(name, depth[chosen], units[name], converted, texts, note)
        own = {curve.name: curve.own_unit for curve in converted if curve.own_unit}
        runs.append(Run(well, table, own))

    reviews = []
    for column in table.columns:
        if column in parts:
            conversion = "ft to m" if column is depth_column and "ft" in units.values() else ""
            found = [(parts[column], conversion)]
        else:
            found = list(outcomes.get(column, [(uses.LEFT_OUT, "")]))
        reviews += [ColumnReview(column.name, column.unit, *outcome) for outcome in found]
    _note_mapping(reviews, note)
    return runs, reviews


def _at_midpoints(layout: Layout, note: Notebook) -> Layout:
    """With a depth column, for a table that gives one set of readings for each bed."""
    top, base = layout.part("top"), layout.part("base")
    if layout.part("depth") or not (top and base) or top.values is None or base.values is None:
        return layout
    note(f"Each row was placed halfway between its {top.name} and its {base.name}")
    middle = sum(readings(end, layout.nulls, note, is_depth=True) for end in (top, base)) / 2
    others = (c for c in layout.table.columns if c not in (top, base, layout.part("thickness")))
    columns = (Column("Depth", top.unit or base.unit, values=np.round(middle, 8)), *others)
    return replace(layout, table=replace(layout.table, columns=columns))


def _is_metric(table: Table, mapped: list[curves.Mapped]) -> bool:
    """Logs in feet are not headed in Chinese or Russian, nor are their curves in SI units."""
    return any(re.search("[一-鿿а-яА-Я]", column.name) for column in table.columns) or any(
        item.unit and item.unit.name in ("us/m", "kg/m3") for item in mapped
    )


def _labels(
    layout: Layout, votes: Counter[str], note: Notebook
) -> tuple[Column | None, pd.Categorical]:
    none = (None, blank(len(layout.table.lines)))
    if layout.choices.label is None:
        return found_label(layout, votes, note) or none
    if column := layout.named_label():
        return column, classes(column, layout, note)
    if layout.choices.label:
        note(f"There is no column named {layout.choices.label}, so no labels were read from it")
    return none


def _formations(layout: Layout, label: Column | None) -> tuple[Column | None, pd.Categorical]:
    column = layout.part("formation")
    if column and column is not label and (column.text is not None or _are_codes(column)):
        return column, words(column, layout.nulls)
    return None, blank(len(layout.table.lines))


def _are_codes(column: Column) -> bool:
    return column.values is not None and len(np.unique(column.values)) < 200


def _well(
    name: str,
    depth: np.ndarray,
    unit: DepthUnit,
    converted: list[curves.Converted],
    texts: tuple[pd.Categorical, pd.Categorical],
    note: Notebook,
) -> Well:
    impossible = {
        curve.name: np.unique(depth[curve.impossible]) * METRES_PER[unit]
        for curve in converted
        if curve.impossible.any()
    }
    kept = {curve.name: curve.values for curve in converted if np.isfinite(curve.values).any()}
    codes = [np.where(text.codes < 0, np.nan, text.codes) for text in texts]
    depth, arrays = depths.collapse(name, depth, [*codes, *kept.values()], note)
    labels, formations = (
        pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), dtype=text.dtype)
        for values, text in zip(arrays, texts, strict=False)
    )
    values = dict(zip(kept, arrays[2:], strict=True))
    return Well(name, depth, unit, values, labels, formations, impossible)


def _note_mapping(reviews: list[ColumnReview], note: Notebook) -> None:
    renamed = [
        f"{review.column} as {review.use}"
        for review in reviews
        if describe(review.use).unit
        and not review.use.upper().startswith(review.column.upper() + "_")
        and review.use != review.column.upper()
        and review.use != review.column
    ]
    if renamed:
        note(f"Read {listed(dict.fromkeys(renamed), 20)}")
