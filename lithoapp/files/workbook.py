"""Excel workbooks: every sheet that holds a table of depths."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.columns import Table
from lithoapp.files.grid import Grid, NumberedRow, grid_of
from lithoapp.files.headings import is_depth_like, rank
from lithoapp.files.notes import Note
from lithoapp.files.sources import ZIP_ERRORS, Source, naming
from lithoapp.files.tables import NoTableError, table_of
from lithoapp.wells.catalogue import identify
from lithoapp.wells.names import listed

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DEFAULT_SHEET = (
    r"(?i)(sheet|table|tabelle|ark|blad|feuil|hoja|foglio|planilha|лист|工作表|data|(well )?logs?|"
    r"log data|curves|export|core|labels|lithology|tops|(测井)?数据)[ _]?\d*"
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_workbook(source: Source) -> list[Table]:
    grids, hidden = sheet_grids(source.data)
    tables = {}
    for sheet, grid in grids.items():
        try:
            with naming(f"Sheet {sheet}"):
                tables[sheet] = table_of(grid, f"{source.name}, sheet {sheet}", sheet, True)
        except NoTableError:
            continue
    if not tables:
        raise LithoError("No sheet has a row of column names with numbers below it.")
    # With no depth on any sheet, the longest is kept so that the user can say which column it is.
    tables = {
        sheet: table
        for sheet, table in tables.items()
        if any(is_depth_like(column.name) for column in table.columns)
    } or dict([max(tables.items(), key=lambda item: len(item[1].lines))])

    others = [sheet for sheet, grid in grids.items() if sheet not in tables and len(grid)]
    key = {code: name for sheet in others for code, name in _key(grids[sheet]).items()}
    remarks = [f"Sheets with no table of depths were left out: {listed(others)}"] * bool(others)
    remarks += [f"Hidden sheets were left out: {listed(hidden)}"] * bool(hidden)
    remarks += ["The classes were named from the key on another sheet"] * bool(key)
    notes = tuple(Note(source.name, remark) for remark in remarks)
    for sheet, table in tables.items():
        if table.well_is_guessed and (re.fullmatch(_DEFAULT_SHEET, sheet) or _of_a_tool(sheet)):
            # Default names do not say whether two sheets are one well, so they are kept apart.
            alike = [s for s, other in tables.items() if _names(other) == _names(table)]
            table = replace(table, well=source.stem + f" {sheet}" * (len(alike) > 1))
        tables[sheet] = replace(table, key=key, notes=notes + table.notes)
    return list(tables.values())


def _of_a_tool(sheet: str) -> bool:
    """Such as Gamma or Density. A name with a number in it, such as GR-1, may be a well's."""
    return not re.search(r"\d", sheet) and identify(sheet) is not None


def _names(table: Table) -> set[str]:
    return {column.name for column in table.columns}


def sheet_grids(data: bytes) -> tuple[dict[str, Grid], list[str]]:
    """The visible sheets' cells, and the names of the hidden sheets."""
    try:
        return _grids(data)
    except (CalamineError, *ZIP_ERRORS) as error:
        if "Cell limit" in str(error):
            raise LithoError(
                f"A sheet spans more than the limit of {limits.WORKBOOK_CELLS:,} cells. Is there "
                "a stray cell far from the table?"
            ) from None
        raise LithoError("It is not a workbook, or it is damaged or needs a password.") from None


def _grids(data: bytes) -> tuple[dict[str, Grid], list[str]]:
    merges = True
    if data.startswith(_SIGNATURES[0]):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            merges = "content.xml" not in archive.namelist()
        limits.check(size, limits.WORKBOOK_BYTES, "bytes when unpacked")
    grids, hidden = {}, []
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=merges)
                grids[sheet.name] = grid_of(_rows(cells, merges))
            else:
                hidden.append(sheet.name)
    return grids, hidden


def _rows(sheet: CalamineSheet, merges: bool) -> Iterator[NumberedRow]:
    if sheet.start is None:
        return
    limits.check(sheet.width, limits.COLUMNS, "columns")
    limits.check(sheet.width * sheet.height, limits.WORKBOOK_CELLS, "cells on a sheet")
    rows = sheet.to_python()
    first_row, first_column = sheet.start
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        top, bottom, left = top - first_row, bottom - first_row, left - first_column
        if 0 <= top < len(rows) and 0 <= left < sheet.width:
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    for line, row in enumerate(rows, first_row + 1):
        yield line, [_text(cell) for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(int(cell))
    # Excel shows 15 digits, and keeps every whole number as a float.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _key(grid: Grid) -> dict[str, str]:
    """The names of label codes, from a sheet of two columns such as Facies and Lithology."""
    if len(grid) > limits.CLASSES + 1 or grid.widths.max() != 2:
        return {}
    header, *rows = (grid.row(index) for index in range(len(grid)))
    if rank(header[0], "label") is None and header[0].casefold() != "code":
        return {}
    return {code: name for code, name in rows if name and code.isdecimal() and not name.isdecimal()}
