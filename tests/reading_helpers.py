"""Small files written in a line or two, for the tests of the readers."""

import io
import zipfile
from pathlib import Path

import openpyxl

from lithoapp.files.choices import ImportChoices
from lithoapp.files.reading import Reading, read_sources
from lithoapp.files.sources import Source
from lithoapp.wells.well import Well

CASES = Path(__file__).parent / "cases"


def las(
    data: str, curves: str = "DEPT.M GR.GAPI RHOB.G/CM3", well: str = "A-1", header: str = ""
) -> str:
    """With the three default curves and no extra header, the data start on line 11."""
    lines = "".join(f"{curve} :\n" for curve in curves.split())
    return (
        f"~Version\nVERS. 2.0 :\n{header}~Well\nNULL. -999.25 :\nWELL. {well} : WELL\n"
        f"~Curve\n{lines}~A\n{data}\n"
    )


def workbook(merged: tuple[str, ...] = (), **sheets: list[list[object]]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def read(*logs: str | bytes, labels: str = "", tops: str = "", **choices) -> Reading:
    sources = [
        Source(f"file{number}", data.encode() if isinstance(data, str) else data)
        for number, data in enumerate(logs, 1)
    ]
    sources += [Source("core", labels.encode(), "labels")] if labels else []
    sources += [Source("tops", tops.encode(), "tops")] if tops else []
    return read_sources(sources, ImportChoices(**choices))


def only_well(*logs: str | bytes, **options) -> Well:
    reading = read(*logs, **options)
    assert reading.refusals == ()
    (well,) = reading.field.wells
    return well


def refusal(*logs: str | bytes, **options) -> str:
    (message,) = read(*logs, **options).refusals
    return message


def said(*logs: str | bytes, **options) -> str:
    return " ".join(read(*logs, **options).notes)


def texts(values) -> list[str | None]:
    return [value if isinstance(value, str) else None for value in values]
