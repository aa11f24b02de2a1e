"""Text tables, whatever separates their cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from lithoapp.errors import LithoError
from lithoapp.files.columns import Table
from lithoapp.files.grid import NumberedRow, grid_of
from lithoapp.files.sources import Source
from lithoapp.files.tables import HEAD_ROWS, find_header, table_of

_DELIMITERS = ("\t", ";", ",", "|", " ")


def read_delimited(source: Source, text: str) -> Table:
    """Split by the delimiter that gives the best row of headings."""
    return table_of(grid_of(_rows(text, _delimiter(text[:500_000]))), source.name, source.stem)


def _delimiter(head: str) -> str:
    def merit(delimiter: str) -> tuple[bool, bool, int]:
        try:
            rows = [row for _, row in islice(_rows(head, delimiter), HEAD_ROWS) if any(row)]
        except LithoError:
            rows = []
        found = find_header([[cell.strip() for cell in row] for row in rows])
        names_depth, cells = found[0] if found else (False, 0)
        # Spaces also part the words of a heading, so they are the last resort.
        return names_depth, delimiter != " " and cells > 0, cells

    return max((d for d in _DELIMITERS if d in head), key=merit, default=",")


def _rows(text: str, delimiter: str) -> Iterator[NumberedRow]:
    lines = (line[0] for line in re.finditer(r".*\n?", text))
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip().removeprefix("# ") for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and any(c.count(delimiter) >= len(row) * 2 for c in row):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise LithoError(f"Line {line} has a quotation mark that is never closed.") from None
