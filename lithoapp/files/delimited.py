"""Text tables, whatever separates their cells."""

import contextlib
import csv
import re
from collections.abc import Iterator
from itertools import islice

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.columns import Table
from lithoapp.files.grid import Grid, NumberedRow, grid_of, split_text
from lithoapp.files.sources import Source
from lithoapp.files.tables import HEAD_ROWS, find_header, is_number, table_of

# Two spaces stand for columns that are aligned, whose cells may hold single spaces.
DELIMITERS = ("\t", ";", ",", "|", " ", "  ")
_NUMBERS = re.compile(r"[-+\d.,]+ [-+\d.,]+( |$)")


def read_delimited(source: Source, text: str) -> Table:
    """Split by the delimiter that gives the best row of headings."""
    text = _with_petrel_header(text)
    return table_of(text_grid(text, _delimiter(text[:500_000])), source.name, source.stem)


def text_grid(text: str, delimiter: str) -> Grid:
    limits.check(text.count("\n") - HEAD_ROWS, limits.ROWS, "rows")
    plain = " " not in delimiter and '"' not in text
    return split_text(text, delimiter) if plain else grid_of(_rows(text, delimiter))


def _with_petrel_header(text: str) -> str:
    """Petrel lists the column names one to a line. Join them, keeping the line numbers."""
    found = re.search(r"(?ms)^BEGIN HEADER\s*\n(.*?)^END HEADER", text[:20_000])
    if not found:
        return text
    names = " ".join(f'"{line.split(",")[-1].strip()}"' for line in found[1].splitlines())
    return "\n" * text.count("\n", 0, found.end()) + names + text[found.end() :]


def _delimiter(head: str) -> str:
    def merit(delimiter: str) -> tuple[bool, bool, float, int]:
        rows = []
        with contextlib.suppress(LithoError):
            for _, row in islice(_rows(head, delimiter), HEAD_ROWS):
                rows.append([cell.strip() for cell in row])
        rows = [row for row in rows if any(row)]
        (names_depth, cells), at = find_header(rows) or ((False, 0), 0)
        # Spaces also part the words of a heading, so they are the last resort.
        if " " not in delimiter:
            return names_depth, cells > 0, 0, cells
        below = rows[at + 1 :]
        fitting = sum(len(row) == cells and not any(map(_NUMBERS.match, row)) for row in below)
        return names_depth, False, fitting / max(len(below), 1), -cells

    return max((d for d in DELIMITERS if d in head), key=merit, default=",")


def _rows(text: str, delimiter: str) -> Iterator[NumberedRow]:
    lines = (line[0] for line in re.finditer(r".*\n?", text))
    if " " in delimiter:
        lines = (line.replace("\t", delimiter).strip().removeprefix("# ") for line in lines)
    if delimiter == "  ":
        lines, delimiter = (re.sub("  +", "\t", line.strip()) for line in lines), "\t"
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line, width = 1, 2
    try:
        for row in reader:
            if reader.line_num > line and _swallows_rows(row, delimiter, width):
                raise csv.Error
            yield line, _with_units(row) if delimiter == " " else row
            line, width = reader.line_num + 1, len(row) or width
    except csv.Error:
        raise LithoError(f"Line {line} has a quotation mark that is never closed.") from None


def _with_units(row: list[str]) -> list[str]:
    """Depth (m) is one heading, though a space parts it. A row of units alone stays as it is."""
    if not row or not row[0][:1].isalpha():
        return row
    return re.sub(r"(?<=\w)\t(?=[(\[][^\d\t])", " ", "\t".join(row)).split("\t")


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """Whether a cell of several lines holds what looks like a whole row of the table."""
    inner = (line.split(delimiter) for cell in row for line in cell.split("\n")[1:])
    return any(len(cells) >= max(width, 2) and any(map(is_number, cells)) for cells in inner)
