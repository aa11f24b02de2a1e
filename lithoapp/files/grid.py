"""Rows of text cells, held compactly enough for millions of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.files import limits

_CHUNK_ROWS = 5_000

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
        return self.cells.take(pa.array(self.starts + index, mask=self.widths <= index)).fill_null(
            ""
        )


def grid_of(rows: Iterable[NumberedRow]) -> Grid:
    """Cells lose their outer spaces, and rows with nothing in them are dropped."""
    filled = (row for row in rows if "".join(row[1]).strip())
    chunks, widths, lines = (
        [pa.array([], pa.large_string())],
        [np.zeros(0, int)],
        [np.zeros(0, int)],
    )
    count = 0
    while chunk := list(islice(filled, _CHUNK_ROWS)):
        count += len(chunk)
        widths.append(np.array([len(cells) for _, cells in chunk]))
        limits.check(count, limits.ROWS, "rows")
        limits.check(widths[-1].max(), limits.COLUMNS, "columns")
        lines.append(np.array([line for line, _ in chunk]))
        nested = pa.array([cells for _, cells in chunk], pa.list_(pa.large_string()))
        chunks.append(pc.utf8_trim(nested.flatten(), " \t\r\n\xa0\u3000\u200b\ufeff\x1a\x00"))
    width = np.concatenate(widths)
    return Grid(pa.concat_arrays(chunks), np.cumsum(width) - width, width, np.concatenate(lines))
