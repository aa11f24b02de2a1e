"""The data section of a LAS file. lasio's own reader is slower, and shifts wrapped data."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.files import limits, numbers
from lithoapp.files.columns import Column, fill_columns
from lithoapp.files.grid import Grid, grid_of
from lithoapp.files.notes import Notebook

_QUOTED = r""""[^"]*"|(?<!\S)'[^']*'(?!\S)"""
_SAMPLE_LINES = 50


def read_data(
    heads: Sequence[Column],
    body: str,
    first_line: int,
    wrapped: bool,
    delimiter: str,
    note: Notebook,
) -> tuple[tuple[Column, ...], np.ndarray]:
    """The columns with their values, and the line that each row starts on."""
    limits.check(body.count("\n"), limits.ROWS * (len(heads) if wrapped else 1), "lines")
    lines = body.rstrip("\x1a\x00 \t\n").split("\n")
    rows = [i for i, line in enumerate(lines) if line and line.lstrip()[:1] not in ("", "#")]
    # Some writers repeat the mnemonics above the numbers.
    if rows and lines[rows[0]].replace(",", " ").split()[:1] == [heads[0].name]:
        del rows[0]
    if not rows:
        raise LithoError("Its data section (~A) is empty.")
    lines, line_numbers = [lines[row] for row in rows], np.array(rows) + first_line

    if (block := _plain_numbers(lines, len(heads))) is not None:
        columns = (replace(head, values=values) for head, values in zip(heads, block, strict=True))
        return tuple(columns), line_numbers

    split = _splitter(lines[:_SAMPLE_LINES], len(heads), delimiter, wrapped)
    grid = grid_of(zip(line_numbers.tolist(), map(split, lines), strict=True))
    if not len(grid):
        raise LithoError("Its data section (~A) is empty.")
    if (grid.widths != len(heads)).any():
        grid = _unwrap(grid, len(heads), wrapped)
    return fill_columns(heads, grid, note), grid.lines


def _plain_numbers(lines: list[str], width: int) -> np.ndarray | None:
    """The usual case at speed: nothing but numbers, and one full row a line."""
    try:
        if len(lines[0].split()) == width:
            return np.ascontiguousarray(np.loadtxt(lines, ndmin=2, comments=None).T)
    except ValueError:
        pass
    return None


def _splitter(
    sample: list[str], width: int, declared: str, wrapped: bool
) -> Callable[[str], list[str]]:
    delimiter = _delimiter([re.sub(_QUOTED, "x", line) for line in sample], width, declared)
    cell = re.compile(rf'(?:^|{delimiter})( *"[^"]*" *(?={delimiter}|$)|[^{delimiter}]*)')

    def delimited(line: str) -> list[str]:
        cells = line.split(delimiter)
        if '"' in line:
            cells = [text.strip().strip('"') for text in cell.findall(line)]
        trailing = len(cells) > width or (wrapped and len(cells) < width)
        return cells[:-1] if trailing and not cells[-1].strip() else cells

    def spaced(line: str) -> list[str]:
        if '"' in line or "'" in line:
            return [text.strip("\"'") for text in re.findall(rf"{_QUOTED}|\S+", line)]
        cells = line.split()
        # In fixed-width output, a negative number can fill its field and touch the one before.
        return re.sub(r"([.,]\d+)-(?=\d)", r"\1 -", line).split() if len(cells) < width else cells

    return delimited if delimiter != " " else spaced


def _delimiter(sample: list[str], width: int, declared: str) -> str:
    if all(";" in line for line in sample):
        return ";"
    if 2 * sum(line.strip(" ").count("\t") == width - 1 for line in sample) > len(sample):
        return "\t"
    # A comma inside a word such as Sand,silty does not delimit: one after the depth does.
    openings = [re.match(r"\s*[-+\d.,]*\s*,?", line) for line in sample]
    with_comma = [found[0].strip() for found in openings if found and "," in found[0]]
    if with_comma and declared == "COMMA":
        return ","
    decimal = all(
        re.fullmatch(r"[-+]?\d*,\d+|[-+]?\d{1,3},\d{3}\.\d+", text) for text in with_comma
    )
    return " " if decimal else ","


def _unwrap(grid: Grid, width: int, wrapped: bool) -> Grid:
    """Regroup the cells into rows of `width`, if that provably shifts no value."""
    usual = Counter(grid.widths.tolist()).most_common(1)[0][0]
    starts = np.arange(0, len(grid.cells), width)
    owners = np.searchsorted(grid.starts, starts, side="right") - 1
    rows = Grid(grid.cells, starts, np.full(len(starts), width), grid.lines[owners])
    aligned = grid.starts[owners] == starts

    steps = np.diff(numbers.to_floats(numbers.tidy(rows.column(0)), None))
    onward = steps * np.sign(np.nansum(np.sign(steps[:5]))) >= 0
    same_layout = aligned & (grid.widths[owners] == grid.widths[0])
    # Spliced runs step back now and then, which is safe only while the layout holds.
    sound = onward.all() or (same_layout.all() and onward.mean() >= 0.9)
    if (
        len(grid.cells) % width == 0
        and sound
        and (wrapped or (same_layout.all() and usual < width))
    ):
        return rows

    if not wrapped:
        if (grid.widths == usual).all():
            raise LithoError(
                f"It declares {width} curves but its data have {usual} columns (line "
                f"{grid.lines[0]}), and nothing says which is which."
            )
        row = int(np.argmax(grid.widths != width))
        raise LithoError(
            f"Line {grid.lines[row]} has {grid.widths[row]} values, but the file declares "
            f"{width} curves."
        )
    # The row before the first one that starts in the wrong place is the faulty one.
    broken = ~onward | (
        ~same_layout[1:] if same_layout[:2].all() or same_layout.sum() == 1 else False
    )
    row = int(np.argmax(broken)) if broken.any() else len(starts) - 1
    raise LithoError(
        f"The wrapped row that starts on line {rows.lines[row]} does not have one value for each "
        f"of the {width} curves."
    )
