"""Files that are too large, damaged, or oddly named."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading_helpers import CASES, las, zipped

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.costs import read_costs
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source, sources_from_paths
from lithoapp.projects.project import create_project

# Run apart, because a cap on memory cannot be lifted again.
READ_EACH = """
import json, sys
from pathlib import Path
from lithoapp.errors import LithoError
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import sources_from_paths

if sys.platform == "linux":
    import resource
    read_sources(sources_from_paths([sys.argv[2]]))
    used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_DATA, (used + 600_000_000,) * 2)
said = {}
for path in Path(sys.argv[1]).iterdir():
    try:
        said[path.name] = " ".join(read_sources(sources_from_paths([path])).refusals)
    except LithoError as error:
        said[path.name] = str(error)
print(json.dumps(said))
"""


def declaring(sizes, suffix):
    """A zip whose directory gives these sizes, as that of a real one would."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number, size in enumerate(sizes):
            archive.writestr(f"{number}{suffix}", "0")
            archive.infolist()[-1].file_size = size
    return file.getvalue()


def table(head, rows):
    return "\n".join([head, *rows]).encode()


WIDE = range(limits.COLUMNS)
TOO_MUCH = {
    "unpacked.zip": (limits.UNPACKED_BYTES, lambda: declaring([1_500_000_000] * 3, ".las")),
    "member.zip": (limits.FILE_BYTES, lambda: declaring([limits.FILE_BYTES + 1], ".las")),
    "files.zip": (limits.FILES, lambda: declaring([1] * (limits.FILES + 1), ".las")),
    "nested.zip": (3, lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": b""})})})),
    "book.xlsx": (limits.WORKBOOK_BYTES, lambda: declaring([limits.WORKBOOK_BYTES + 1], ".xml")),
    "rows.csv": (limits.ROWS, lambda: b"DEPTH_M,GR\n" + b"1,1\n" * (limits.ROWS + 1000)),
    "rows.las": (limits.ROWS, lambda: las("1 1\n" * (limits.ROWS + 1), "DEPT.M GR.").encode()),
    "line.csv": (limits.LINE_CHARACTERS, lambda: b"DEPTH_M,GR\n" + b"1," * limits.LINE_CHARACTERS),
    "columns.csv": (
        limits.COLUMNS,
        lambda: table("MD" + ",C" * len(WIDE), ["1" + ",1" * len(WIDE)]),
    ),
    "columns.las": (limits.COLUMNS, lambda: las("1", "DEPT.M" + " C." * len(WIDE)).encode()),
    "wells.csv": (
        limits.WELLS,
        lambda: table("WELL,DEPTH_M,GR", (f"W{n},1,5" for n in range(limits.WELLS + 1))),
    ),
    "classes.csv": (
        limits.CLASSES,
        lambda: table("TOP_M,BASE_M,LITH", (f"{n},{n + 1},rock {n}" for n in range(101))),
    ),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    for name, (_, make) in TOO_MUCH.items():
        (folder / name).write_bytes(make())
    with (folder / "size.las").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    command = [sys.executable, "-c", READ_EACH, folder, CASES / "csv_clean.csv"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    for path in folder.iterdir():
        path.unlink()
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", [*TOO_MUCH, "size.las"])
def test_input_past_a_limit_is_refused_under_a_memory_cap(refusals, name):
    limit = TOO_MUCH[name][0] if name in TOO_MUCH else limits.FILE_BYTES
    assert refusals[name].startswith(f"{name}: ")
    assert f" {limit:,}" in refusals[name]
    if sys.platform != "linux":
        pytest.skip("it was refused, but only Linux enforces the cap on memory")


PIECES = [b"", *(bytes([b]) for b in b'\n\t,;"~.:|(- 9e#\x00\xff'), b"1e999", b"\n~A\n", b"\n~C\n"]
DAMAGE = st.lists(
    st.tuples(
        st.sampled_from(["cut", "drop line", "repeat line", "shorten"]),
        # Cubed below, because most of what can go wrong is in the header.
        st.floats(0, 1),
        st.integers(0, 60),
        st.sampled_from([*PIECES, b"DEPTH", b"Top", b"WELL", b"-999.25", "岩性".encode()]),
    ),
    min_size=1,
    max_size=4,
)


def damaged(data, damage):
    for kind, where, cut, put in damage:
        at, lines = int(where**3 * len(data)), data.split(b"\n")
        line = data.count(b"\n", 0, at)
        if kind.endswith("line"):
            lines[line : line + 1] = [lines[line]] * 2 * (kind == "repeat line")
            data = b"\n".join(lines)
        else:
            data = data[:at] + put + data[at + cut :] * (kind == "cut")
    return data


@settings(max_examples=250)
@given(st.sampled_from(sorted(path.name for path in CASES.glob("*_*"))), DAMAGE)
def test_a_damaged_file_gives_sound_wells_or_a_refusal(name, damage):
    role = {"core": "labels", "tops": "tops"}.get(name[:4], "logs")
    log = sources_from_paths([CASES / "las_unlabelled.las"])
    reading = read_sources([*log, Source(name, damaged((CASES / name).read_bytes(), damage), role)])
    assert all(message.startswith(name) for message in reading.refusals)
    assert reading.field.wells
    for well in reading.field.wells:
        assert (np.diff(well.depth) > 0).all()
        along = (*well.curves.values(), well.labels, well.formations)
        assert set(map(len, along)) == {len(well)}
        assert not any(np.isinf(values).any() for values in well.curves.values())


@settings(max_examples=60)
@given(st.sampled_from(["xl/workbook.xml", "xl/worksheets/sheet1.xml"]), DAMAGE)
def test_a_workbook_damaged_inside_gives_wells_or_a_refusal(part, damage):
    with zipfile.ZipFile(CASES / "xlsx_clean.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    data = zipped(parts | {part: damaged(parts[part], damage)})
    reading = read_sources([Source("book.xlsx", data)])
    assert reading.field.wells or reading.refusals[0].startswith("book.xlsx")


@given(DAMAGE)
def test_a_damaged_cost_table_gives_a_square_of_costs_or_a_refusal(damage):
    data = damaged(b"true,Sand,Shale,3\nSand,0,2.5,1\nShale,4,0,1\n3,2,2,0\n", damage)
    try:
        costs = read_costs(Source("costs.csv", data))
    except LithoError as error:
        assert str(error).startswith("costs.csv: ")
    else:
        assert np.shape(costs.table) == (len(costs.classes),) * 2
        assert np.isfinite(costs.table).all()


@pytest.mark.parametrize(
    "name", ["../../up", "/root of disk", "..\\..\\up", "<img src=x>", "**[a](b)**", "=1+1"]
)
def test_a_name_in_a_zip_is_never_a_path(name, tmp_path):
    archive = tmp_path / "wells.zip"
    archive.write_bytes(zipped({f"{name}.csv": "DEPTH_M,GR\n1,50"}))
    project = create_project("Names")
    project.add(sources_from_paths([archive]))
    reading = read_sources(project.sources(project.contents().files))

    written = name.replace("\\", "/")
    assert [file.file for file in reading.files] == [f"{written}.csv"]
    assert [well.name for well in reading.field.wells] == [Path(written).name]
    stored = [path for path in tmp_path.rglob("*") if path.is_file() and path != archive]
    assert all(project.folder in path.parents and path.suffix != ".csv" for path in stored)
