"""Rows of text cells, held compactly enough for millions of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.files import limits

_CHUNK_ROWS = 5_000
_CHUNK_CHARACTERS = 400_000
_SPACES = " \t\r\n\xa0\u3000\u200b\ufeff\x1a\x00"

NumberedRow = tuple[int, list[str]]


@dataclass(frozen=True, eq=False)
class Grid:
    """Row i is `widths[i]` of the `cells` from `starts[i]`, on line `lines[i]` of its file."""

    cells: pa.Array
    starts: np.ndarray
    widths: np.ndarray
    lines: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: np.ndarray | slice) -> "Grid":
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def row(self, index: int) -> list[str]:
        return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()

    def column(self, index: int) -> pa.Array:
        """Empty text where a row is too short."""
        places = pa.array(self.starts + index, mask=self.widths <= index)
        return self.cells.take(places).fill_null("")


def grid_of(rows: Iterable[NumberedRow]) -> Grid:
    """Cells lose their outer spaces, and rows with nothing in them are dropped."""

    def chunks(rows: Iterator[NumberedRow]) -> Iterator[tuple[np.ndarray, pa.Array]]:
        while chunk := list(islice(rows, _CHUNK_ROWS)):
            limits.check(max(len(cells) for _, cells in chunk), limits.COLUMNS, "columns")
            lines, cells = zip(*chunk, strict=True)
            yield np.array(lines), pa.array(cells, pa.list_(pa.large_string()))

    return _joined(chunks(iter(rows)))


def split_text(text: str, delimiter: str) -> Grid:
    """As `grid_of`, and several times quicker, for a text in which nothing is quoted."""

    def chunks() -> Iterator[tuple[np.ndarray, pa.Array]]:
        for numbers, lines in line_chunks(text):
            widest = pc.max(pc.count_substring(lines, delimiter)).as_py() + 1
            limits.check(widest, limits.COLUMNS, "columns")
            yield numbers, pc.split_pattern(lines, delimiter)

    return _joined(chunks())


def line_chunks(text: str, first_line: int = 1) -> Iterator[tuple[np.ndarray, pa.Array]]:
    """Line numbers and lines, in pieces small enough to stay in the processor's cache."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHUNK_CHARACTERS) % (len(text) + 1)
        lines = pc.split_pattern(pa.array([text[start:end]], pa.large_string()), "\n").flatten()
        yield np.arange(len(lines)) + first_line, lines
        start, first_line = end + 1, first_line + len(lines)


def _joined(chunks: Iterable[tuple[np.ndarray, pa.Array]]) -> Grid:
    none = np.zeros(0, int)
    cells, widths, lines = [pa.array([], pa.string())], [none], [none]
    count = cell_count = size = 0
    for numbers, rows in chunks:
        flat = pc.utf8_trim(rows.flatten(), _SPACES)
        width = pc.list_value_length(rows).to_numpy().astype(int)
        owner = np.repeat(np.arange(len(width)), width)
        lengths = pc.binary_length(flat).to_numpy()
        filled = np.bincount(owner, lengths, len(width)) > 0
        size += int(lengths.sum())
        count += int(filled.sum())
        cell_count += len(flat)
        limits.check(count, limits.ROWS, "rows")
        limits.check(cell_count, limits.CELLS, "cells")
        # Within this limit, 32 bits can place a cell, which saves a third of the memory.
        limits.check(size, limits.FILE_BYTES, "bytes of text")
        cells.append((flat if filled.all() else flat.filter(filled[owner])).cast(pa.string()))
        widths.append(width[filled])
        lines.append(numbers[filled])
    width = np.concatenate(widths)
    return Grid(pa.concat_arrays(cells), np.cumsum(width) - width, width, np.concatenate(lines))
