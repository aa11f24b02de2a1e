"""Tables of core descriptions and of formation tops: text picked at depths or over intervals."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files import choices as uses
from lithoapp.files import depths
from lithoapp.files.columns import Column, readings, words
from lithoapp.files.headings import MATCHED, Part, is_depth_like, rank
from lithoapp.files.layout import Layout, classes, found_label
from lithoapp.files.notes import Notebook, line_numbers
from lithoapp.files.review import ColumnReview
from lithoapp.files.sources import Role
from lithoapp.wells.names import listed
from lithoapp.wells.well import DepthUnit

_NOT_A_TOP = (
    r"(?i)[xyz]|r?kb|gl|df|td|total depth|elev.*|datum|lat(itude)?|lon(g|gitude)?|"
    r".*(east|north)ing|no\.?|id"
)
_LONG_FORM: tuple[Part, ...] = ("top", "base", "depth", "formation")


@dataclass(frozen=True, eq=False)
class Picks:
    """One table's rows for one well, from the top down, in the table's own depth unit.

    `bases` is None for points. A base is infinite where a last formation runs to the end.
    `is_named` is false if the well's name is only that of the file or sheet. If it is also the
    file's only table, it `may_be_any_well`, and goes to the loaded well if there is just one.
    """

    well: str
    is_named: bool
    unit: DepthUnit | None
    tops: np.ndarray
    bases: np.ndarray | None
    names: pd.Categorical
    lines: np.ndarray
    may_be_any_well: bool = False


def read_picks(
    layout: Layout, role: Role, votes: Counter[str], note: Notebook
) -> tuple[list[Picks], list[ColumnReview]]:
    if role == "tops" and not any(map(layout.part, _LONG_FORM)):
        layout = _one_top_a_row(layout, note)
    table = layout.table
    well, base, thickness = layout.part("well"), layout.part("base"), layout.part("thickness")
    depth = layout.part("depth")
    top = depth if depth and layout.use(depth) else layout.part("top") or depth
    first = top or base
    if first is None or first.values is None:
        raise layout.missing("depth", "TOP or DEPTH")
    column, names = _names(layout, role, votes, [well, top, base, depths.unit_column(table)], note)

    if not len(names.categories):
        raise LithoError(f"Its {column.name} column is empty.")

    def numbers(column: Column | None) -> np.ndarray:
        if column is None or column.values is None:
            return np.full(len(table.lines), np.nan)
        return readings(column, layout.nulls, note, is_depth=True)

    tops, bases = numbers(top), numbers(base)
    if thickness and not base:
        bases = tops + numbers(thickness)
    elif thickness and not top:
        tops = bases - numbers(thickness)
    shifted = role == "tops" or re.search(MATCHED, first.name.upper())
    if shift := None if shifted else layout.part("shift"):
        note(f"{shift.name} was added to the depths")
        tops, bases = (ends + np.nan_to_num(numbers(shift)) for ends in (tops, bases))
    units = {
        depths.stated_unit(table, c, layout.choices, note) for c in (top, base, shift) if c
    } - {None}
    if len(units) > 1:
        raise LithoError("Its depth columns are in different units.")
    unit = units.pop() if units else None

    used = [column.name for column in (top, base) if column]
    others = (c for c in table.columns if c.values is not None and c not in (top, base))
    if spare := [column.name for column in others if is_depth_like(column.name)]:
        note(f"The depths were read from {listed(used)}, and not from {listed(spare)}")

    wells = layout.wells(note)
    if top and base:
        tops = _tops_from_bases(tops, bases, wells.values(), note)
    has_depth = depths.usable(tops if top else bases, table, first)
    if (lost := ~has_depth & (names.codes >= 0)).any():
        note(f"Rows with no depth were left out: {line_numbers(table.lines[lost])}")
    # A lone DEPTH column marks points; a lone TOP runs down to the next one.
    points = role == "labels" and top is depth and not base and not thickness
    if role == "labels" and not points and not thickness and not (top and base):
        note("Each label was taken to run from its depth as far as the next row's")
    picks = []
    for name, rows in wells.items():
        rows = rows[has_depth[rows] & (names.codes[rows] >= 0 if points else True)]
        if not len(rows):
            continue
        rows = rows[np.lexsort((bases[rows], tops[rows]))]
        upper, lower = _closed(name, tops[rows], bases[rows], table.lines[rows], role)
        named = bool(well) or not table.well_is_guessed
        ends = None if points else lower
        own_unit = depths.listed_unit(table, rows) or unit
        picks.append(Picks(name, named, own_unit, upper, ends, names[rows], table.lines[rows]))
        if role == "labels":
            _check_overlaps(picks[-1])

    parts = {
        well: uses.WELL,
        top: uses.DEPTH if points else uses.TOP,
        base: uses.BASE,
        shift: uses.SHIFT,
        depths.unit_column(table): uses.DEPTH_UNIT,
    }
    parts |= {thickness: uses.THICKNESS} if not (top and base) else {}
    parts[column] = uses.LABEL if role == "labels" else uses.FORMATION
    return picks, [ColumnReview(c.name, c.unit, parts.get(c, uses.LEFT_OUT)) for c in table.columns]


def _tops_from_bases(
    tops: np.ndarray, bases: np.ndarray, wells: Iterable[np.ndarray], note: Notebook
) -> np.ndarray:
    """A description may give a bed's top only where it is not the base of the bed above."""
    tops = tops.copy()
    for rows in wells:
        bare = np.flatnonzero((np.isnan(tops[rows]) & np.isfinite(bases[rows]))[1:])
        tops[rows[bare + 1]] = bases[rows[bare]]
        if len(bare):
            note("A row with a base and no top was taken to start at the base of the row above")
    return tops


def _one_top_a_row(layout: Layout, note: Notebook) -> Layout:
    """From a table with a row for each well and a column for each formation."""
    table, well = layout.table, layout.part("well")
    tops = {
        column: column.values
        for column in table.columns
        if column.values is not None
        and not layout.use(column)
        and rank(column.name, "well") is None
        and not re.fullmatch(_NOT_A_TOP, column.name)
    }
    if well is None or well.text is None or not tops:
        return layout
    note(
        f"Each of these columns was read as the top of a formation: {listed(c.name for c in tops)}"
    )
    rows = np.tile(np.arange(len(table.lines)), len(tops))
    depth = np.concatenate(list(tops.values()))
    names = np.repeat([column.name for column in tops], len(table.lines))
    picked = np.isfinite(depth)
    columns = (
        Column("Well", text=well.text[rows[picked]]),
        Column("Formation", text=pd.Categorical(names[picked])),
        Column("Top", next(iter(tops)).unit, values=depth[picked]),
    )
    return replace(layout, table=replace(table, columns=columns, lines=table.lines[rows[picked]]))


def _names(
    layout: Layout, role: Role, votes: Counter[str], used: list[Column | None], note: Notebook
) -> tuple[Column, pd.Categorical]:
    column = layout.part("formation") if role == "tops" else layout.named_label()
    if column is None and role == "labels" and (found := found_label(layout, votes, note)):
        return found
    if column is None:
        rest = [c for c in layout.table.columns if c not in used and not layout.use(c)]
        wordy = [c for c in rest if c.values is None and c.text is not None] or rest
        if len(wordy) != 1:
            wanted = ("label", "LITHOLOGY") if role == "labels" else ("formation", "FORMATION")
            raise layout.missing(*wanted)
        column = wordy[0]
        note(f"The {role} were read from {column.name}, the only column that could hold them")
    if role == "labels":
        return column, classes(column, layout, note)
    if column.text is None and column.values is None:
        raise LithoError(f"{column.name} has too many different values to be formation names.")
    return column, words(column, layout.nulls)


def _closed(
    well: str, tops: np.ndarray, bases: np.ndarray, lines: np.ndarray, role: Role
) -> tuple[np.ndarray, np.ndarray]:
    """With each missing end set to that of the neighbouring row."""
    if np.isnan(tops).all():
        tops = np.r_[-np.inf if role == "tops" else bases[0], bases[:-1]]
    if (upside_down := bases < tops).any():
        row = upside_down.argmax()
        raise LithoError(
            f"On line {lines[row]}, for well {well}, the base ({bases[row]:.10g}) is above the top "
            f"({tops[row]:.10g})."
        )
    # Nothing says how far the last described bed goes, but a formation goes on.
    following = np.r_[tops[1:], np.inf if role == "tops" else tops[-1]]
    return tops, np.where(np.isnan(bases), following, bases)


def _check_overlaps(picks: Picks) -> None:
    """Refuse two different labels for the same rock."""
    tops, codes = picks.tops, picks.names.codes
    reach = 0
    for row in np.flatnonzero(codes >= 0).tolist():
        if picks.bases is None:
            clash, end = tops[row] == tops[reach], tops[row]
        else:
            end = min(picks.bases[reach], picks.bases[row])
            clash = end - tops[row] > 1e-3
        if clash and codes[reach] not in (-1, codes[row]):
            span = f"{tops[row]:.10g}" + f" to {end:.10g}" * bool(end > tops[row])
            raise LithoError(
                f"In well {picks.well}, {line_numbers(sorted(picks.lines[[reach, row]]))} overlap: "
                f"{span} is both {picks.names[reach]} and {picks.names[row]}."
            )
        if picks.bases is None or codes[reach] < 0 or picks.bases[row] > picks.bases[reach]:
            reach = row
