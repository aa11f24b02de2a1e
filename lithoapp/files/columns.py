"""A file's columns as it gives them, before any is mapped to the catalogue."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lithoapp.files import limits, numbers
from lithoapp.files.grid import Grid
from lithoapp.files.notes import Note, Notebook
from lithoapp.wells.labels import last_where, recoded
from lithoapp.wells.names import listed, one_line
from lithoapp.wells.units import is_stated, is_unit

_WITH_UNIT = r"^([-+]?[\d.,]*\d) ?([^\d\s.,][^\s]{0,7})$"
_DETECTION_LIMIT = r"^[<>≤≥]=? ?[-+]?[\d.,]+$"
_MOST_TEXTS = 2 * limits.WELLS
_MOST_CODES_NOTED = 10
_DITTO = r"""^(〃|″|"|''|同上|ditto|as above|a\.a\.?|a/a)$"""


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is None for a column of words. `text` is the cells as written, if they are few.

    `remarks` are about reading the cells as numbers, and matter only if the column is used so.
    """

    name: str
    unit: str = ""
    description: str = ""
    values: np.ndarray | None = None
    text: pd.Categorical | None = None
    remarks: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """One data section of a LAS file, one text table, or one sheet.

    `well` is the name to use if no column gives one, and `aliases` are its other names.
    `header_depth_unit` is the unit of STRT. `key` names label codes, from another sheet.
    """

    place: str
    columns: tuple[Column, ...]
    lines: np.ndarray
    well: str
    notes: tuple[Note, ...] = ()
    is_las: bool = False
    well_is_guessed: bool = False
    uwi: str = ""
    aliases: tuple[str, ...] = ()
    null: float | None = None
    header_depth_unit: str = ""
    key: Mapping[str, str] = field(default_factory=dict)


def fill_columns(
    heads: Sequence[Column], grid: Grid, note: Notebook, points_are_decimal: bool = False
) -> tuple[Column, ...]:
    """Give each head its cells from the grid, as numbers where most of them are numbers."""
    limits.check(len(heads) * len(grid), limits.CELLS, "cells")
    columns, encoded = list(heads), {}
    table_marks: set[numbers.DecimalMark] = set()
    for index, head in enumerate(heads):
        cells = grid.column(index)
        if (values := _continuous(cells)) is not None:
            columns[index] = replace(head, values=values)
            table_marks.add(".")
            continue
        # Each distinct cell is parsed once.
        cells = cells.dictionary_encode()
        bare, unit = _split_unit(numbers.tidy(cells.dictionary))
        own_marks = numbers.decimal_marks(bare)
        encoded[index] = cells, bare, unit, own_marks
        table_marks |= own_marks
    for index, (cells, bare, unit, own_marks) in encoded.items():
        head, found = heads[index], own_marks or table_marks
        mark = next(iter(found)) if len(found) == 1 else None
        # 1,524.5 proves that a column groups its thousands; 1,524 alone does not.
        grouped = bare.filter(numbers.is_grouped(bare, mark or "."))
        doubtful = len(grouped) > 0 and not numbers.decimal_marks(grouped)
        if doubtful and points_are_decimal and mark == ",":
            mark, doubtful = None, False
        column = _column(head, cells, bare, mark, grid.lines)
        if doubtful and column.values is not None:
            meaning = "marking thousands" if mark else "a decimal mark"
            note(f"In {head.name}, the separator in {grouped[0].as_py()} was read as {meaning}")
        columns[index] = replace(column, unit=unit) if unit and not is_stated(head.unit) else column
    return tuple(columns)


def _continuous(cells: pa.Array) -> np.ndarray | None:
    """The usual long curve at speed: plain decimals and blanks, too varied to be names or codes."""
    if len(cells) <= _MOST_TEXTS:
        return None
    filled = pc.binary_length(cells).to_numpy() > 0
    rows = np.flatnonzero(filled)
    sample = cells.take(rows[:: len(rows) // (4 * _MOST_TEXTS) + 1]).unique()
    if len(sample) <= _MOST_TEXTS or numbers.decimal_marks(sample[:1000]) != {"."}:
        return None
    values = np.full(len(cells), np.nan)
    try:
        values[rows] = cells.filter(filled).cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None
    return values


def _split_unit(cells: pa.Array) -> tuple[pa.Array, str]:
    """Take a unit that is typed after the numbers, as in 36.2% and 1524 m, off them."""
    with_unit = numbers.matches(cells, _WITH_UNIT)
    if with_unit.sum() * 2 < len(cells):
        return cells, ""
    units = pc.replace_substring_regex(cells.filter(with_unit), _WITH_UNIT, r"\2").unique()
    if len(units) != 1 or not is_unit(unit := units[0].as_py()):
        return cells, ""
    return pc.replace_substring_regex(cells, _WITH_UNIT, r"\1"), unit


def _column(
    head: Column,
    cells: pa.DictionaryArray,
    bare: pa.Array,
    mark: numbers.DecimalMark | None,
    lines: np.ndarray,
) -> Column:
    codes = cells.indices.to_numpy()
    counts = np.bincount(codes, minlength=len(bare))
    text = None
    if len(bare) <= _MOST_TEXTS:
        text = pd.Categorical.from_codes(codes, pd.Index(cells.dictionary.to_pylist(), dtype=str))

    distinct = numbers.to_floats(bare, mark)
    words = np.isnan(distinct) & ~numbers.is_null_word(bare)
    if not words.any():
        return replace(head, values=distinct[codes], text=text)
    readings = np.isfinite(numbers.without(distinct, numbers.null_codes_in(distinct)))
    readings |= numbers.matches(bare, _DETECTION_LIMIT)
    # One word that fills most of a column of many different numbers is a word for no value.
    if counts[readings].sum() < counts[words].sum() and readings.sum() < 10 * words.sum():
        return replace(head, text=text)
    examples = listed(cell[:20] for cell in cells.dictionary.filter(words)[:100].to_pylist())
    remark = (
        f"{head.name} holds {examples} in place of a number, first on line "
        f"{lines[words[codes].argmax()]}; such cells count as missing"
    )
    remarks = ((remark, int(counts[words].sum())),)
    return replace(head, values=distinct[codes], text=text, remarks=remarks)


def readings(
    column: Column, declared: Sequence[float], note: Notebook, is_depth: bool = False
) -> np.ndarray:
    """The column's numbers, with NaN for the `declared` null codes and for the usual ones."""
    assert column.values is not None
    values = numbers.without(column.values, [code for code in declared if code < 0 or not is_depth])
    codes = numbers.null_codes_in(values, is_depth)
    for code in codes[:_MOST_CODES_NOTED]:
        if np.isfinite(code):
            note(f"{code:.10g} was taken to mean no value", (values == code).sum())
    for remark in column.remarks:
        note(*remark)
    return numbers.without(values, codes)


def words(
    column: Column, declared: Sequence[float] = (), as_written: bool = False
) -> pd.Categorical:
    """The column as text, missing where it is blank or holds a mark for no value.

    Whole numbers lose the decimals that a program gave them, unless wanted `as_written`.
    """
    text = column.text
    if text is None:
        assert column.values is not None
        codes, distinct = pd.factorize(column.values)
        text = pd.Categorical.from_codes(codes, [repr(value) for value in distinct.tolist()])
    cells = pa.array(list(text.categories), pa.large_string())
    if (ditto := numbers.matches(cells, _DITTO)).any():
        text = text[last_where(~ditto[text.codes])]
    values = numbers.to_floats(numbers.tidy(cells), None)
    null = np.isin(values, [*declared, *numbers.null_codes_in(values, is_depth=True)])
    null |= np.isin(values, [999.25, 9999.25]) | numbers.is_null_word(cells)
    if as_written or np.isnan(values[~null]).any():
        # Among words, these can be the names of classes, and ND of a well.
        null &= ~numbers.matches(cells, r"^(na|nd|none|nil|absent|missing|无)$")
    whole = column.text is None or (values[~null] == np.round(values[~null])).all()
    names = []
    for cell, value in zip(text.categories, values.tolist(), strict=True):
        decorated = whole and not as_written and value.is_integer() and re.search("[.,eE]", cell)
        # Spreadsheets are told to keep a cell as text by ="007", or by an apostrophe before =.
        bare = re.sub(r"""^="(.+)"$|^'(?=[=+\-@])""", r"\1", cell)
        names.append(str(int(value)) if decorated else one_line(bare))
    return recoded(text, [None if gone else name for gone, name in zip(null, names, strict=True)])
