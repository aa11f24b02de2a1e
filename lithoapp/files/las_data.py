"""The data section of a LAS file. lasio's own reader is slower, and shifts wrapped data."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.errors import LithoError
from lithoapp.files import limits, numbers
from lithoapp.files.columns import Column, fill_columns
from lithoapp.files.grid import Grid, grid_of, line_chunks
from lithoapp.files.notes import Notebook

_QUOTED = r""""[^"]*"|(?<!\S)'[^']*'(?!\S)"""
_SAMPLE_LINES = 50

# Line numbers, and the lines both whole and trimmed: a tab at either end stands for an empty cell.
_Lines = tuple[np.ndarray, pa.Array, pa.Array]


def read_data(
    heads: Sequence[Column],
    body: str,
    first_line: int,
    wrapped: bool,
    delimiter: str,
    note: Notebook,
) -> tuple[tuple[Column, ...], np.ndarray]:
    """The columns with their values, and the line that each row starts on."""
    body = body.rstrip("\x1a\x00")
    if plain := _plain_numbers(_data_lines(body, first_line, heads[0].name), len(heads)):
        block, lines = plain
        columns = (replace(head, values=values) for head, values in zip(heads, block, strict=True))
        return tuple(columns), lines

    rows = (
        row
        for line_numbers, lines, _ in _data_lines(body, first_line, heads[0].name)
        for row in zip(line_numbers.tolist(), lines.to_pylist(), strict=True)
    )
    sample = list(islice(rows, _SAMPLE_LINES))
    split = _splitter([text for _, text in sample], len(heads), delimiter, wrapped)
    grid = grid_of((line, split(text)) for line, text in chain(sample, rows))
    if not len(grid):
        raise LithoError("Its data section (~A) is empty.")
    if (grid.widths != len(heads)).any():
        grid = _unwrap(grid, len(heads), wrapped)
    return fill_columns(heads, grid, note), grid.lines


def _data_lines(body: str, first_line: int, depth_name: str) -> Iterator[_Lines]:
    count = 0
    for line_numbers, lines in line_chunks(body, first_line):
        trimmed = pc.ascii_trim_whitespace(lines)
        is_data = pc.and_not(pc.not_equal(trimmed, ""), pc.starts_with(trimmed, "#"))
        rows = np.flatnonzero(is_data.to_numpy(zero_copy_only=False))
        # Some writers repeat the mnemonics above the numbers.
        if len(rows) and not count:
            named = re.match(rf"{re.escape(depth_name)}\b", trimmed[rows[0]].as_py())
            rows = rows[1:] if named else rows
        count += len(rows)
        limits.check(count, limits.ROWS, "rows")
        if len(rows) == len(lines):
            yield line_numbers, lines, trimmed
        elif len(rows):
            yield line_numbers[rows], lines.take(rows), trimmed.take(rows)


def _plain_numbers(chunks: Iterable[_Lines], width: int) -> tuple[np.ndarray, np.ndarray] | None:
    """The usual case at speed: nothing but numbers, and one full row a line."""
    blocks, lines = [], []
    for line_numbers, _, trimmed in chunks:
        cells = pc.ascii_split_whitespace(trimmed)
        if (pc.list_value_length(cells).to_numpy() != width).any():
            return None
        try:
            values = cells.flatten().cast(pa.float64())
        except pa.ArrowInvalid:
            return None
        blocks.append(values.to_numpy().reshape(-1, width).T)
        lines.append(line_numbers)
    if not blocks:
        return None
    starts = np.concatenate(lines)
    limits.check(width * len(starts), limits.CELLS, "cells")
    return np.concatenate(blocks, axis=1, out=np.empty((width, len(starts)))), starts


def _splitter(
    sample: list[str], width: int, declared: str, wrapped: bool
) -> Callable[[str], list[str]]:
    delimiter = _delimiter([re.sub(_QUOTED, "x", line) for line in sample], width, declared)
    cell = re.compile(rf'(?:^|{delimiter})( *"[^"]*" *(?={delimiter}|$)|[^{delimiter}]*)')

    wrapped = wrapped and any(line.count(delimiter) != width - 1 for line in sample)

    def delimited(line: str) -> list[str]:
        cells = line.split(delimiter)
        if '"' in line:
            cells = [text.strip().strip('"') for text in cell.findall(line)]
        trailing = wrapped or len(cells) > width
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
    onward = steps >= 0 if (steps[:5] > 0).sum() >= (steps[:5] < 0).sum() else steps <= 0
    same_layout = aligned & (grid.widths[owners] == grid.widths[0])
    if same_layout.all():
        # Spliced runs step back now and then.
        sound = (wrapped or usual < width) and onward.sum() >= 0.9 * len(onward)
    else:
        # Where rows start in mid-line, only an even step shows that no value is lost.
        even = len(steps) > 1 and np.allclose(steps, steps[0], rtol=0.5)
        sound = wrapped and onward.all() and (aligned.all() or even)
    if sound and len(grid.cells) % width == 0:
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
    broken = ~onward | (~same_layout[1:] & (same_layout[:2].all() or same_layout.sum() == 1))
    row = int(np.argmax(broken)) if broken.any() else len(starts) - 1
    raise LithoError(
        f"The wrapped row that starts on line {rows.lines[row]} does not have one value for each "
        f"of the {width} curves."
    )
