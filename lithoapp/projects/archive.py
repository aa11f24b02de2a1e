"""A whole project as one file: a zip of the original files, the choices and the results."""

import hashlib
import io
import os
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import msgspec

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.atomic import PARTIAL_SUFFIX, move, saving, write_whole
from lithoapp.files.sources import ZIP_ERRORS, Source, naming
from lithoapp.projects.formats import FORMAT, decode
from lithoapp.projects.project import CONTENTS, Contents, Project, free_name, home, new_folder

SUFFIX = ".lithoproject"
_INDEX = "index.json"
# Nothing else is unpacked, so no name in an archive can lead outside the project.
_MEMBER = r"files/[0-9a-f]{64}|results/[0-9a-f]{1,64}\.(litho|result)"
_JSON_BYTES = 50_000_000


@dataclass(frozen=True)
class _Index:
    """`saved_at` has every member and its time, by which models are listed and told apart."""

    format: int
    saved_at: dict[str, Annotated[float, msgspec.Meta(ge=0, lt=2**32)]]


def project_bytes(project: Project) -> bytes:
    packed, saved_at = io.BytesIO(), {}
    with (
        project.lock(),
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        contents = project.contents()
        archive.writestr(CONTENTS, msgspec.json.encode(contents))
        originals = {f"files/{file.digest}": file for file in contents.files}
        for name, file in originals.items():
            archive.writestr(name, project.sources([file])[0].data)
            saved_at[name] = (project.folder / name).stat().st_mtime
        for path in sorted(project.folder.glob("results/*")):
            if re.fullmatch(_MEMBER, name := f"results/{path.name}"):
                archive.writestr(name, path.read_bytes(), zipfile.ZIP_STORED)
                saved_at[name] = path.stat().st_mtime
        archive.writestr(_INDEX, msgspec.json.encode(_Index(FORMAT, saved_at)))
    return packed.getvalue()


def open_archive(source: Source) -> Project:
    """Always a new project, which appears whole or not at all."""
    with saving(home()):
        home().mkdir(parents=True, exist_ok=True)
        with naming(source.name), TemporaryDirectory(PARTIAL_SUFFIX, dir=home()) as staging:
            unpacked = Path(staging) / "project"
            unpacked.mkdir(mode=0o700)
            _unpack(source.data, unpacked)
            return Project(move(unpacked, new_folder()))


def _unpack(data: bytes, folder: Path) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = decode(_member(archive, _INDEX, _JSON_BYTES), _Index, "It")
            contents = decode(_member(archive, CONTENTS, _JSON_BYTES), Contents, "It")
            limits.check(len(index.saved_at), 2 * limits.FILES, "files")
            size = sum(archive.getinfo(name).file_size for name in index.saved_at)
            limits.check(size, limits.UNPACKED_BYTES, "bytes when unpacked")
            needed = {f"files/{file.digest}" for file in contents.files}
            if needed - index.saved_at.keys():
                raise LithoError("It is damaged: some of its wells' files are missing.")
            if not all(re.fullmatch(_MEMBER, name) for name in index.saved_at):
                raise LithoError("It holds files that are no part of a project.")
            for name, time in index.saved_at.items():
                content = _member(archive, name, limits.FILE_BYTES)
                if name in needed and name != f"files/{hashlib.sha256(content).hexdigest()}":
                    raise LithoError("It is damaged: one of its wells' files has been altered.")
                write_whole(folder / name, content)
                with suppress(OSError):
                    os.utime(folder / name, (time, time))
    except (*ZIP_ERRORS, KeyError) as error:
        raise LithoError("It is not a lithoapp project, or it is damaged or cut short.") from error
    named = replace(contents, name=free_name(contents.name))
    write_whole(folder / CONTENTS, msgspec.json.encode(named))


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    member = archive.getinfo(name)
    limits.check(member.file_size, most_bytes, "bytes in one file")
    # Only with these two does zipfile stop unpacking at the size that is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(member) as file:
        # One byte more reaches the end of an honest member, where its checksum is verified.
        return file.read(member.file_size + 1)
