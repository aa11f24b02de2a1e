"""LAS 1.2 and 2.0 files, and the log sections of LAS 3.0."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from lasio.reader import read_header_line

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.columns import Column, Table
from lithoapp.files.las_data import read_data
from lithoapp.files.notes import Notebook
from lithoapp.files.sources import Source
from lithoapp.wells.names import listed, one_line
from lithoapp.wells.units import is_unit

# Other kinds of LAS 3.0 section, such as ~Core_Definition, begin with the same letters.
_OTHER_SECTION = r"(?!log|curve|ascii|well|version)\w+_(definition|data|parameter)"
_SECTIONS = {
    # The standard goes by the first letter, but writers add ~Comments and ~Additional notes.
    "curves": r"log_definition|c(?!om|ore|a[ls])",
    "data": r"log_data|log(\[\d+\])?\s*(\||$)|a(?!dd|nn|ux)",
    "version": r"v",
    "well": r"w",
}
_CAPTION = (
    r"(?i:(unique )?well ?(name|id|identifier|number)?|(lease ?)?name|lease|uwi|"
    r"api ?(number|no\.?|#)?)"
)
_NO_NAME = r"(?i:unknown|none|n/?a|-999.*|\W*)"
_LONGEST_HEADER_LINE = 2_000


@dataclass(frozen=True)
class _Item:
    name: str = ""
    unit: str = ""
    value: str = ""
    descr: str = ""


def is_las(text: str) -> bool:
    return bool(re.search(r"(?im)^\s{0,20}~[vwc]", text[:100_000]))


def read_las(source: Source, text: str) -> list[Table]:
    """One table for each log data section."""
    header: dict[str, _Item] = {}
    curves: list[_Item] = []
    definitions: dict[str, list[_Item]] = {}
    tables = []
    skipped = []
    for title, body, first_line in _sections(text):
        kind = next((k for k, p in _SECTIONS.items() if re.match(p, title.lower())), None)
        if re.match(_OTHER_SECTION, title.lower()):
            skipped += ["~" + title.split()[0]] * ("_data" in title.lower())
        elif kind == "curves":
            curves = definitions[title.lower().split()[0]] = list(_items(body, "Curves"))
        elif kind == "data":
            # In LAS 3.0, a data section names its definition after a bar, or shares its number.
            own, _, named = title.lower().partition("|")
            wanted = named.strip() or own.strip().replace("_data", "_definition")
            listing = definitions.get(wanted, curves)
            _check_order(title, listing)
            tables.append(_table(source, header, listing, body, first_line))
        elif kind:
            header |= {item.name.upper(): item for item in reversed(list(_items(body, "Well")))}
    if not tables:
        raise LithoError("It has no log data section (~A). The file may be cut short.")
    if skipped:
        note = Notebook(source.name, list(tables[0].notes))
        note(f"Only the logs were read, and not {listed(skipped)}")
        tables[0] = replace(tables[0], notes=tuple(note.notes))
    return tables


def _check_order(title: str, curves: list[_Item]) -> None:
    headed, declared = title.upper().split()[1:], [curve.name.upper() for curve in curves]
    if headed != declared and sorted(headed) == sorted(declared):
        raise LithoError(
            "Its ~A line lists the curves in another order than its curve section does. Put "
            "both in the order of the data."
        )


def _sections(text: str) -> Iterator[tuple[str, str, int]]:
    """Each section's title and body, and the line number that the body starts on."""
    # str.find is many times quicker than a regular expression over megabytes of numbers.
    starts = []
    at = text.find("~")
    while at >= 0:
        end = text.find("\n", at) % (len(text) + 1)
        if not text[text.rfind("\n", 0, at) + 1 : at].strip(" \t\ufeff"):
            starts.append((at, end))
        at = text.find("~", end)
    line, counted = 2, 0
    for (at, end), (stop, _) in zip(starts, [*starts[1:], (len(text), 0)], strict=False):
        line += text.count("\n", counted, at)
        counted = at
        yield text[at + 1 : end].strip(), text[end + 1 : stop], line


def _items(body: str, section: str) -> Iterator[_Item]:
    lines = (line.strip()[:_LONGEST_HEADER_LINE] for line in body.split("\n"))
    for line in lines:
        if not line.startswith("#") and re.search(r"\w", line) and re.search("[.:]", line):
            # lasio signals a line that it cannot split with an AttributeError.
            with contextlib.suppress(AttributeError):
                yield _Item(**read_header_line(line, section_name=section))


def _table(
    source: Source, header: dict[str, _Item], curves: list[_Item], body: str, first_line: int
) -> Table:
    if not curves:
        raise LithoError("It has no curve section (~C), so its columns have no names.")
    limits.check(len(curves), limits.COLUMNS, "columns")
    note = Notebook(source.name)

    def item(name: str) -> _Item:
        return header.get(name, _Item())

    columns, lines = read_data(
        [_head(curve, number) for number, curve in enumerate(curves, 1)],
        body,
        first_line,
        wrapped=(item("WRAP").value or item("WRAP").unit).upper().startswith("Y"),
        delimiter=item("DLM").value.upper(),
        note=note,
    )
    null = _number(item("NULL"))
    if null is not None and null < 0:
        # Done here, the wells can share these arrays, and no second copy of the logs is held.
        for column in columns[1:]:
            if column.values is not None:
                column.values[column.values == null] = np.nan
    _check_end(columns[0], _number(item("STRT")), _number(item("STOP")), note)
    old = item("VERS").value.startswith("1")
    well, other, lease, uwi, api, apin = (
        _identity(item(name), old) for name in ("WELL", "WN", "LEAS", "UWI", "API", "APIN")
    )
    well, api = well or other, api or apin
    if lease and re.fullmatch(r"[#\d\s-]+", well):
        note("The well has only a number, so its lease's name was put before it")
        well = f"{lease} {well}"
    return Table(
        source.name,
        columns,
        lines,
        well or uwi or api or source.stem,
        tuple(note.notes),
        is_las=True,
        well_is_guessed=not well,
        uwi=uwi or api,
        aliases=tuple(filter(None, (uwi, api, source.stem))),
        null=null,
        header_depth_unit=item("STRT").unit or item("STEP").unit,
    )


def _head(curve: _Item, number: int) -> Column:
    # A space after the dot pushes the unit into the next field.
    name, unit = curve.name, curve.unit or (curve.value if is_unit(curve.value) else "")
    # A dot within a mnemonic, as in R2.5, pushes the rest of it into the unit.
    dotted = re.match(r"(\w+) ?\.(\S*)", f"{curve.unit} {curve.value}")
    if dotted and not is_unit(unit) and (is_unit(dotted[2]) or dotted[1].isdecimal()):
        name, unit = f"{name}.{dotted[1]}", dotted[2]
    description = re.sub(r"^\d+\s+|\s*[{|].*", "", curve.descr)
    return Column(name or f"Unnamed {number}", unit, description)


def _identity(item: _Item, old: bool) -> str:
    """LAS 1.2 puts a name after the colon and 2.0 before it, but writers mix them up."""
    # With no space after the dot, the name's first word lands in the unit.
    value = one_line(f"{item.unit} {item.value}")
    swapped = old or re.fullmatch(_CAPTION, value)
    names = (item.descr, value) if swapped else (value,)
    return next((n for n in names if not re.fullmatch(f"{_CAPTION}|{_NO_NAME}", n)), "")


def _number(item: _Item) -> float | None:
    try:
        return float((item.value or item.unit).replace(",", "."))
    except ValueError:
        return None


def _check_end(depth: Column, start: float | None, stop: float | None, note: Notebook) -> None:
    if depth.values is None or start is None or stop is None or len(depth.values) < 2:
        return
    first, last = depth.values[[0, -1]].tolist()
    step = abs(last - first) / (len(depth.values) - 1)
    if np.isclose(first, start, atol=step) and abs(stop - first) > abs(last - first) + 2.5 * step:
        note(f"The data end at {last:.10g} but STOP is {stop:.10g}, so the file may be cut short")
