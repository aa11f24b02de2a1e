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
from lithoapp.files.workbook import is_workbook, sheet_grids
from lithoapp.wells.costs import Costs
from lithoapp.wells.names import commonest_spellings, listed, text_key

_SHAPE = "The first column and the first row must list the same classes, each once"

Rows = list[NumberedRow]


def read_costs(source: Source) -> Costs:
    """True classes down the first column, and predicted classes along the first row.

    >>> read_costs(Source("costs.csv", b"true,Sand,Shale\\nSand,0,2\\nShale,5,0\\n")).table
    ((0.0, 2.0), (5.0, 0.0))
    """
    with naming(source.name):
        squares = (rows[at:] for rows in map(_rows, _grids(source)) for at in range(len(rows)))
        rows = max(squares, key=_shared_names, default=[])
        if not rows or not _shared_names(rows):
            raise LithoError(f"{_SHAPE}.")
        across = _classes(_heading(rows))
        body = [(line, row) for line, row in rows[1:] if any(row[1:])]
        limits.check(max(len(across), len(body)), limits.CLASSES, "classes")
        down = _classes([row[0] for _, row in body])
        order = _order(down, across)
        table = _costs(body, down, order)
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


def _rows(grid: Grid) -> Rows:
    """Without an empty margin on the left."""
    rows = [grid.row(index) for index in range(min(len(grid), 2 * limits.CLASSES))]
    margin = min((list(map(bool, row)).index(True) for row in rows), default=0)
    return [(line, row[margin:]) for line, row in zip(grid.lines.tolist(), rows, strict=False)]


def _shared_names(rows: Rows) -> int:
    """How many of the first row's names also start a row below it."""
    across, down = rows[0][1], [row[0] for _, row in rows[1:] if any(row[1:])]
    keys = [
        {text_key(name).removesuffix(".0") for name in names if name} for names in (across, down)
    ]
    return len(keys[0] & keys[1])


def _heading(rows: Rows) -> list[str]:
    """The corner cell may be left out, as R and space-parted text leave it."""
    cells = rows[0][1]
    cornerless = cells[0] == rows[1][1][0] and cells[0] not in cells[1:]
    names = cells if cornerless else cells[1:]
    return names[: max((at + 1 for at, name in enumerate(names) if name), default=0)]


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
    size, cells = len(classes), []
    for line, row in body:
        if any(row[size + 1 :]):
            raise LithoError(f"On line {line}, there are more costs than classes.")
        cells += [(row + [""] * size)[column + 1] for column in order]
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
