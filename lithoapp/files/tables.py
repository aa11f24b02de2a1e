"""Finding the table in rows of cells: its headings, its units, and which rows are data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.errors import LithoError
from lithoapp.files import limits, numbers
from lithoapp.files.columns import Column, Table, fill_columns
from lithoapp.files.grid import Grid
from lithoapp.files.headings import is_depth_like, is_known, label_rank, rank, split_heading
from lithoapp.files.notes import Notebook, line_numbers
from lithoapp.wells.units import depth_unit, is_unit

HEAD_ROWS = 200
_RANGE = r"^([\d.,]+)\s*(?:-|–|—|~|～|to)\s*([\d.,]+)\s*(m|ft)?$"
_DEPTH_LIKE = (
    "^[-+−(]?[.,]?[0-9０-９][0-9０-９.．,'’ \xa0\u202f]*([ed][-+]?[0-9]+)? ?(m|ft|%|[)])?$|"
    + _RANGE
)
_SUMMARY = (
    r"^((grand |sub)?totals?|sum|mean|average|avg|median|min|max|count|std|25%|50%|75%|"
    r"合计|总计|平均值?):?$"
)
_WELL_TITLE = r"(?i)#?\s*(?:well(?: ?name)?|井名|井号)\s*[:=：\t]\s*([^\t]+).*"


class NoTableError(LithoError):
    """The text or the sheet holds notes and no table."""


def find_header(rows: Sequence[Sequence[str]]) -> tuple[tuple[bool, int], int] | None:
    """The heading row's merit (whether it names a depth, and its number of cells) and index."""
    numeric = [[is_number(cell) for cell in row] for row in rows]
    best = None
    for index, row in enumerate(rows):
        filled = sum(map(bool, row))
        below = numeric[index + 1 : index + 6]
        if filled < 2 or 2 * sum(numeric[index]) >= filled or not any(map(any, below)):
            continue
        names_depth = any(
            is_depth_like(split_heading(cell)[0]) and any(any(r[at : at + 1]) for r in below)
            for at, cell in enumerate(row)
            if len(cell) < 100
        )
        merit = (names_depth, filled if names_depth or not any(numeric[index]) else 0)
        if best is None or merit > best[0]:
            best = (merit, index)
    return best if best and any(best[0]) else None


def is_number(cell: str) -> bool:
    return bool(re.match(_DEPTH_LIKE, cell[:50], re.IGNORECASE))


def table_of(grid: Grid, place: str, well: str, is_sheet: bool = False) -> Table:
    """`well` names the well if neither a column nor a title does."""
    rows = [grid.row(index) for index in range(min(len(grid), HEAD_ROWS))]
    found = find_header(rows)
    if found is None:
        raise NoTableError(
            "It has no row of column names with numbers below it. If the names are missing, add "
            "them as the first line, such as WELL, DEPTH, GR or WELL, FORMATION, TOP."
        )
    note = Notebook(place)
    at = found[1]
    if rows[at][0].upper().startswith("~A") and is_number(rows[at + 1][0]):
        # In a LAS file that was opened as a sheet, ~A pushes the mnemonics one column along.
        rows[at] = rows[at][1:]
    heads, start = _heads(rows, at)
    titled = [name for row in rows[:at] if (name := _well_title(row))]
    heads = _with_title_unit(heads, rows[:at], note)
    body = _data_rows(grid[start:], heads, rows[at:start], note)
    if not len(body):
        raise NoTableError("It has column names but no rows of data.")
    heads += [Column("")] * (body.widths.max() - len(heads))
    columns = fill_columns(heads, body, note, points_are_decimal=is_sheet)
    if not is_sheet:
        _check_widths(body, columns, len(rows[at]))
    named = _main_columns(_with_unnamed_base(columns), body, note)
    return Table(
        place,
        tuple(named),
        body.lines,
        titled[0] if titled else well,
        tuple(note.notes),
        well_is_guessed=not titled,
    )


def _with_unnamed_base(columns: Sequence[Column]) -> list[Column]:
    """One Depth heading may span a column of tops and a column of bases."""
    named = list(columns)
    for index, (top, base) in enumerate(pairwise(columns)):
        spans = rank(top.name, "depth") is not None and not base.name
        if spans and top.values is not None and base.values is not None:
            adjoining = (base.values[:-1] == top.values[1:]).sum() >= max(1, len(top.values) // 4)
            if adjoining and not (base.values < top.values).any():
                named[index : index + 2] = (
                    replace(top, name="Top"),
                    replace(base, name="Base", unit=top.unit),
                )
    return named


def _main_columns(columns: Sequence[Column], body: Grid, note: Notebook) -> list[Column]:
    """Without unnamed columns, and without a short side table beyond an empty column."""
    main: list[Column] = []
    beyond_gap = False
    for index, column in enumerate(columns):
        twin = next((c for c in main if (c.name, c.unit) == (column.name, column.unit)), None)
        if not column.name:
            if _filled(body, index).any():
                note(f"Column {index + 1} has no name and was left out")
            else:
                beyond_gap = bool(main)
        elif twin and is_depth_like(column.name) and not _same_numbers(twin, column):
            raise LithoError(
                f"It has tables side by side, with different depths under {column.name}. Save each "
                "on its own, or one below the other with a WELL column."
            )
        elif (
            beyond_gap
            and not _filled(body, index)[min(len(body) // 2 + 1, limits.CLASSES) :].any()
            and len(body) > 3
        ):
            note(f"{column.name} stands apart from the table and was left out")
        else:
            main += _split_range(column, body, index, note)
    return main


def _same_numbers(first: Column, second: Column) -> bool:
    if first.values is None or second.values is None:
        return True
    return np.array_equal(first.values, second.values, equal_nan=True)


def _well_title(row: Sequence[str]) -> str:
    found = re.fullmatch(_WELL_TITLE, "\t".join(filter(None, row)))
    return found[1].strip() if found else ""


def _with_title_unit(
    heads: list[Column], titles: Sequence[Sequence[str]], note: Notebook
) -> list[Column]:
    """Depth columns with no unit take the one in a title such as "Depths in feet"."""
    lines = (" ".join(row) for row in titles)
    words = (w for line in lines if re.search("(?i)depth", line) for w in re.findall(r"\w+", line))
    units = {depth_unit(word) for word in words} - {None}
    bare = [head for head in heads if is_depth_like(head.name) and not head.unit]
    if len(units) != 1 or not bare:
        return heads
    unit = str(units.pop())
    note(f"The depth unit, {unit}, was taken from the lines above the table")
    return [replace(head, unit=unit) if head in bare else head for head in heads]


def _heads(rows: Sequence[Sequence[str]], at: int) -> tuple[list[Column], int]:
    """The columns' names and units from one or more heading rows, and the first row after them."""
    heads = [Column(*split_heading(cell)) for cell in rows[at]]
    if at and not any(map(is_number, rows[at - 1])):
        # Under a heading that spans several columns, as Depth (ft) spans Top and Base.
        spanning = ""
        for index, cell in enumerate(rows[at - 1][: len(heads)]):
            name, unit = split_heading(cell)
            spanning = (unit or name) if cell else spanning
            if not heads[index].name and is_known(name):
                heads[index] = Column(name, unit)
            elif is_depth_like(heads[index].name) and depth_unit(spanning):
                heads[index] = replace(heads[index], unit=heads[index].unit or spanning)
    start = at + 1
    while start < min(len(rows), at + 4):
        row = [*rows[start], *[""] * len(heads)][: len(heads)]
        if any(map(is_number, row)) or not (any(row[1:]) or is_unit(row[0].lstrip("#"))):
            break
        are_units = any(is_unit(cell.lstrip("#")) for cell in row)
        for index, (head, cell) in enumerate(zip(heads, row, strict=True)):
            lower = Column(*split_heading(cell))
            if not cell or lower.name == head.name:
                continue
            if are_units:
                heads[index] = replace(head, unit=head.unit or cell.strip("#()[] "))
            elif not head.name or not all(h.name for h in heads[index + 1 : index + 2]):
                before = heads[index - 1].unit if index and not head.name else ""
                heads[index] = replace(lower, unit=lower.unit or head.unit or before)
            else:
                heads[index] = replace(head, description=cell)
        start += 1
    return heads, start


def _filled(grid: Grid, index: int) -> np.ndarray:
    return pc.binary_length(grid.column(index)).to_numpy() > 0


def _data_rows(
    grid: Grid, heads: Sequence[Column], header: Sequence[list[str]], note: Notebook
) -> Grid:
    """Without repeated headings, comments, totals and other rows that have no depth."""
    depths = [index for index, head in enumerate(heads) if is_depth_like(head.name)]
    wells = [index for index, head in enumerate(heads) if rank(head.name, "well") is not None]
    keep = np.full(len(grid), not depths)
    for index in depths:
        keep |= numbers.matches(grid.column(index), _DEPTH_LIKE)
    first = grid.column(0)
    if (summary := numbers.matches(first, _SUMMARY)).any():
        # A well that is named Max has more than one row.
        repeats = np.diff(first.dictionary_encode().indices.to_numpy()) == 0
        keep &= ~summary | np.r_[repeats, False] | np.r_[False, repeats]
    if wells and len(grid):
        # A well's name may stand on a row of its own, above rows that leave it blank.
        named = _filled(grid, wells[0]) & ~numbers.matches(first, "^#")
        keep[:-1] |= named[:-1] & ~named[1:] & keep[1:]

    dropped = np.flatnonzero(~keep)
    left_out = set(grid.lines[dropped].tolist())
    for index in dropped[:10_000]:
        row, line = grid.row(index), int(grid.lines[index])
        if row in header:
            left_out.discard(line)
        elif sum(map(bool, row)) > 2 and any(is_depth_like(split_heading(c)[0]) for c in row):
            raise LithoError(
                f"Line {line} starts a table with other columns. Save each table on its own."
            )
        elif _well_title(row) and not wells and keep[index:].any():
            raise LithoError(
                f"Line {line} starts another well. Put the well names in a column named WELL, or "
                "save each well on its own."
            )
    if left_out:
        note(f"Rows with no depth were left out: {line_numbers(sorted(left_out))}")
    return grid[keep]


def _check_widths(grid: Grid, columns: Sequence[Column], header_width: int) -> None:
    """Refuse a row whose values may have slid into the wrong columns."""
    width = max((index + 1 for index, column in enumerate(columns) if column.name), default=0)
    usual = Counter(grid.widths[:10_000].tolist()).most_common(1)[0][0]
    bad = np.zeros(len(grid), bool)
    for index in range(width, len(columns)):
        bad |= _filled(grid, index) & ((index >= header_width) | (grid.widths > usual))
    for index, column in enumerate(columns[:width]):
        if index >= grid.widths.max() and column.name and not _may_be_blank(column):
            # No row reaches it, and the column that the rows lack could be any one.
            bad[:] = True
        elif column.values is not None and np.isfinite(column.values).any():
            # A row may leave off words at its end, unless those words turn up in a number's place.
            bad |= (grid.widths <= index) & (grid.widths > 1)
            last = (grid.widths == index + 1) & (grid.widths < width)
            if last.any():
                bad |= last & np.isnan(column.values) & ~numbers.is_null_word(grid.column(index))
    if bad.any():
        row = int(bad.argmax())
        hint = " Is there a comma inside a number or a name?" * bool(grid.widths[row] > width)
        raise LithoError(
            f"Line {grid.lines[row]} has {grid.widths[row]} values, but there are {width} column "
            f"names.{hint}"
        )


def _may_be_blank(column: Column) -> bool:
    remark = re.search("(?i)comment|remark|note|descr|备注", column.name)
    return (
        bool(remark) or label_rank(column) is not None or rank(column.name, "formation") is not None
    )


def _split_range(column: Column, grid: Grid, index: int, note: Notebook) -> tuple[Column, ...]:
    """A depth written as 1524-1526 becomes a top and a base."""
    if column.values is not None or rank(column.name, "depth") is None:
        return (column,)
    cells = grid.column(index)
    if not numbers.matches(cells, _RANGE).all():
        return (column,)
    ends = pc.split_pattern(pc.replace_substring_regex(cells, _RANGE, r"\1 \3|\2 \3"), "|")
    flat = pc.utf8_trim_whitespace(ends.flatten()).cast(pa.large_string())
    pairs = Grid(flat, 2 * np.arange(len(grid)), np.full(len(grid), 2), grid.lines)
    return fill_columns([Column("Top", column.unit), Column("Base", column.unit)], pairs, note)
