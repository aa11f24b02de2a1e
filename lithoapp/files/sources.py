"""Users' files as names and bytes, gathered from paths, folders and zip archives."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal

from lithoapp.errors import LithoError
from lithoapp.files import limits

Role = Literal["logs", "labels", "tops"]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
SUFFIXES = (".las", ".csv", ".tsv", ".txt", ".asc", ".dat", ".prn", *WORKBOOK_SUFFIXES, ".zip")
ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError,
    OverflowError,
)  # fmt: skip
_MOST_NESTING = 3
_UTF8_NAME = 0x800


@dataclass(frozen=True)
class Source:
    """`name` is only ever shown. It may hold any text, and must not be used as a path."""

    name: str
    data: bytes = field(repr=False)
    role: Role = "logs"

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Put the file's name in front of any refusal raised inside."""
    try:
        yield
    except LithoError as error:
        raise type(error)(f"{place}: {error}") from None


def sources_from_paths(paths: Iterable[str | Path], role: Role = "logs") -> list[Source]:
    """The files named, and the log files and tables inside any folder or zip."""
    sources = []
    for path in map(Path, paths):
        for file, name in _files(path):
            with naming(name):
                try:
                    limits.check(file.stat().st_size, limits.FILE_BYTES, "bytes")
                    data = file.read_bytes()
                except FileNotFoundError:
                    raise LithoError(f"There is no such file or folder as {file}.") from None
                except OSError as error:
                    raise LithoError(f"It cannot be opened ({error.strerror}).") from None
            sources += unpack(Source(name, data, role))
    return sources


def unpack(source: Source) -> list[Source]:
    """The log files and tables in a zip, or else the source itself. Nothing is written to disk."""
    if source.suffix != ".zip":
        return [source]
    found: list[Source] = []
    with naming(source.name):
        try:
            _unzip(source, found, [], _MOST_NESTING)
        except ZIP_ERRORS:
            raise LithoError("The zip is damaged or needs a password.") from None
        if not found:
            raise LithoError("The zip holds no LAS file, table or workbook.")
    return found


def _files(path: Path) -> list[tuple[Path, str]]:
    if not path.is_dir():
        return [(path, path.name)]
    named = ((file, file.relative_to(path).as_posix()) for file in sorted(path.rglob("*")))
    files = [(file, name) for file, name in named if _wanted(name) and file.is_file()]
    with naming(str(path)):
        limits.check(len(files), limits.FILES, "files")
        if not files:
            raise LithoError("The folder holds no LAS file, table or workbook.")
    return files


def _unzip(source: Source, found: list[Source], sizes: list[int], nesting: int) -> None:
    if not nesting:
        raise LithoError(f"It holds zips within zips more than {_MOST_NESTING} deep.")
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and _wanted(m.filename)]
        sizes += [member.file_size for member in members]
        limits.check(len(sizes), limits.FILES, "files")
        limits.check(sum(sizes), limits.UNPACKED_BYTES, "bytes when unpacked")
        limits.check(max(sizes, default=0), limits.FILE_BYTES, "bytes in one file")
        for member in members:
            with archive.open(member) as file:
                # Asking for the declared size keeps a false declaration from filling the memory.
                data = file.read(member.file_size)
            inner = Source(_name(member).replace("\\", "/"), data, source.role)
            if inner.suffix == ".zip":
                _unzip(inner, found, sizes, nesting - 1)
            else:
                found.append(inner)


def _name(member: zipfile.ZipInfo) -> str:
    """macOS and Chinese Windows do not declare the encoding of the names in a zip."""
    for encoding in () if member.flag_bits & _UTF8_NAME else ("utf-8", "gb2312"):
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode(encoding)
    return member.filename


def _wanted(name: str) -> bool:
    """Not the hidden, lock and resource files that macOS and Excel leave beside the data."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in (".", "..")]
    litter = any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
    return name.lower().endswith(SUFFIXES) and not litter
