"""A table of what each mistake costs."""

import contextlib
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from lithoapp.errors import LithoError
from lithoapp.files import limits, numbers
from lithoapp.files.columns import Column, words
from lithoapp.files.delimited import DELIMITERS, text_grid
from lithoapp.files.grid import Grid, NumberedRow
from lithoapp.files.parsing import decode
from lithoapp.files.sources import Source, naming
from lithoapp.files.tables import is_number
from lithoapp.files.workbook import is_workbook, sheet_grids
from lithoapp.wells.costs import Costs
from lithoapp.wells.names import commonest_spellings, listed, text_key

_MOST_TITLES = 10
_SHAPE = "The first column and the first row must list the same classes, each once"

Rows = list[NumberedRow]


def read_costs(source: Source) -> Costs:
    """True classes down the first column, and predicted classes along the first row.

    >>> read_costs(Source("costs.csv", b"true,Sand,Shale\\nSand,0,2\\nShale,5,0\\n")).table
    ((0.0, 2.0), (5.0, 0.0))
    """
    with naming(source.name):
        squares = (square for grid in _grids(source) for square in _squares(grid))
        rows = max(squares, key=_shared_names, default=[])
        if not rows or not _shared_names(rows):
            raise LithoError(f"{_SHAPE}.")
        (_, heading), *body = _without_remarks(rows)
        limits.check(max(len(heading) - 1, len(body)), limits.CLASSES, "classes")
        for line, row in body:
            if any(cell and not name for name, cell in zip(heading[1:], row[1:], strict=True)):
                raise LithoError(f"On line {line}, there are more costs than classes.")
        down = _classes([row[0] for _, row in body])
        table = _costs(body, down, _order(down, _classes(heading[1:])))
        return Costs(tuple(down), tuple(map(tuple, table.tolist())))


def _grids(source: Source) -> Iterator[Grid]:
    """Each way to see the file as cells: by sheet, or by delimiter."""
    if is_workbook(source.data):
        yield from sheet_grids(source.data)[0].values()
        return
    text, _ = decode(source)
    for delimiter in DELIMITERS:
        # Quotation marks pair up only under the right delimiter.
        with contextlib.suppress(LithoError):
            yield text_grid(text, delimiter)


def _squares(grid: Grid) -> Iterator[Rows]:
    """The table for each choice of heading row and class column, with that column put first."""
    reach = limits.CLASSES + _MOST_TITLES + 1
    rows = [(int(grid.lines[at]), grid.row(at)[:reach]) for at in range(min(len(grid), reach))]
    for at, (line, heading) in enumerate(rows[:-1][:_MOST_TITLES]):
        below = [(line, row) for line, row in rows[at + 1 :] if any(map(is_number, row))]
        # R leaves out the corner cell, and so does text parted by spaces.
        if below and heading[0] == below[0][1][0] != "" and len(heading) < len(below[0][1]):
            heading = ["", *heading]
        width = max(len(row) for _, row in [(line, heading), *below])
        table = [(n, row + [""] * (width - len(row))) for n, row in [(line, heading), *below]]
        for key in range(width):
            yield [(n, [row[key], *row[:key], *row[key + 1 :]]) for n, row in table]


def _shared_names(rows: Rows) -> int:
    """How many of the first row's names also start a row below it."""
    across, down = rows[0][1][1:], [row[0] for _, row in rows[1:]]
    return len(set(map(_key, filter(None, across))) & set(map(_key, down)))


def _key(name: str) -> str:
    return text_key(name).removesuffix(".0")


def _without_remarks(rows: Rows) -> Rows:
    """Without columns that neither name a class nor hold a number."""
    classes = {_key(row[0]) for _, row in rows[1:]}
    kept = [
        at
        for at, name in enumerate(rows[0][1])
        if not at or _key(name) in classes or any(is_number(row[at]) for _, row in rows[1:])
    ]
    return [(line, [row[at] for at in kept]) for line, row in rows]


def _classes(cells: list[str]) -> list[str]:
    """Spelt as the readers spell labels."""
    labels = words(Column("", text=pd.Categorical(cells)))
    if labels.isna().any():
        raise LithoError("A row or a column of costs has no class name.")
    return list(labels)


def _order(down: list[str], across: list[str]) -> list[int]:
    """The column of each row's class."""
    if set(down) != set(across):
        spelling = commonest_spellings(dict.fromkeys([*down, *across], 1))
        down, across = ([spelling[name] for name in names] for names in (down, across))
    odd = [name for name in down + across if (down.count(name), across.count(name)) != (1, 1)]
    if odd:
        raise LithoError(f"{_SHAPE}. Check {listed(dict.fromkeys(odd))}.")
    return [across.index(name) for name in down]


def _costs(body: Rows, classes: list[str], order: list[int]) -> np.ndarray:
    size, cells = len(classes), [row[column + 1] for _, row in body for column in order]
    written = pa.array(cells, pa.large_string())
    tidy = numbers.tidy(written)
    marks = numbers.decimal_marks(tidy)
    mark = marks.pop() if len(marks) == 1 else None
    if not mark and (doubtful := tidy.filter(numbers.is_grouped(tidy, "."))):
        raise LithoError(
            f"The comma in {doubtful[0]} could be decimal or mark thousands. Use a point, or none."
        )
    costs = numbers.to_floats(tidy, mark).copy()
    costs[np.eye(size, dtype=bool).ravel() & numbers.is_null_word(written)] = 0
    if (faulty := ~np.isfinite(costs) | (costs < 0)).any():
        row, column = divmod(int(faulty.argmax()), size)
        raise LithoError(
            f"On line {body[row][0]}, the cost of calling {classes[row]} {classes[column]} is "
            f"“{cells[faulty.argmax()][:20]}”. It must be a number, zero or more."
        )
    return costs.reshape(size, size)
