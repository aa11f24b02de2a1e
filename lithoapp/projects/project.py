"""A project on disk: the user's original files, their choices, and the results."""

import hashlib
import itertools
import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from filelock import FileLock
from platformdirs import user_data_path

from lithoapp.errors import LithoError
from lithoapp.files.atomic import saving, write_whole
from lithoapp.files.choices import ImportChoices
from lithoapp.files.sources import Role, Source
from lithoapp.learning.decision import Decision
from lithoapp.learning.recipe import Recipe
from lithoapp.projects.formats import FORMAT, decode
from lithoapp.wells.corrections import Correction

CONTENTS = "project.json"
_DELETED = "This project has been deleted."


@dataclass(frozen=True)
class StoredFile:
    """Kept under its digest, so that no user's text becomes a path."""

    name: str
    role: Role
    digest: str


@dataclass(frozen=True)
class Contents:
    """`study` holds the recipes of the latest comparison.

    `targets` are the labels that count as net. `received` are the keys of the models that were
    opened from a file, and so were not trained on this project's wells.
    """

    format: int
    name: str
    files: tuple[StoredFile, ...] = ()
    choices: ImportChoices = ImportChoices()  # noqa: RUF009 - it is frozen
    zones: tuple[str, ...] = ()
    study: tuple[Recipe, ...] = ()
    decision: Decision = Decision()  # noqa: RUF009 - it is frozen
    corrections: tuple[Correction, ...] = ()
    targets: tuple[str, ...] = ()
    received: tuple[str, ...] = ()


@dataclass(frozen=True)
class Project:
    """Holds no state of its own, so any number of tabs and processes can share a folder."""

    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Readers take it too, because Windows cannot replace a file that is open."""
        # Taking the lock would make the folder again.
        if not self.folder.is_dir():
            raise LithoError(_DELETED)
        with saving(self.folder), FileLock(self.folder / "lock", is_singleton=True):
            yield

    def contents(self) -> Contents:
        with self.lock(), suppress(FileNotFoundError):
            return decode((self.folder / CONTENTS).read_bytes(), Contents, "This project")
        raise LithoError(_DELETED)

    def name(self) -> str:
        """For lists, where one unreadable project must not hide the others."""
        try:
            return self.contents().name
        except LithoError:
            return f"Unreadable project {self.id}"

    def update(self, **changes: Any) -> None:
        """Set fields of the contents, such as `choices=...`, leaving the others as on disk."""
        self.change(lambda contents: replace(contents, **changes))

    def add(self, sources: Iterable[Source]) -> None:
        """A different file under a name that is taken is kept beside the first, never over it."""

        def added(contents: Contents) -> Contents:
            files = list(contents.files)
            for source in sources:
                digest = hashlib.sha256(source.data).hexdigest()
                write_whole(self._original(digest), source.data)
                new, path, copy = (
                    StoredFile(source.name, source.role, digest),
                    PurePosixPath(source.name),
                    1,
                )
                while new not in files and any(file.name == new.name for file in files):
                    copy += 1
                    name = f"{source.name.removesuffix(path.suffix)} ({copy}){path.suffix}"
                    new = replace(new, name=name)
                files += [new] * (new not in files)
            return replace(contents, files=tuple(files))

        self.change(added)

    def remove(self, names: Iterable[str]) -> None:
        gone = set(names)
        with self.lock():
            before = self.contents().files
            kept = tuple(file for file in before if file.name not in gone)
            self.update(files=kept)
            for digest in {file.digest for file in before} - {file.digest for file in kept}:
                self._original(digest).unlink(missing_ok=True)

    def sources(self, files: Iterable[StoredFile]) -> list[Source]:
        return [self._source(file) for file in files]

    def result_path(self, key: str) -> Path:
        return self.folder / "results" / f"{key}.result"

    def model_path(self, key: str) -> Path:
        return self.folder / "results" / f"{key}.litho"

    def model_keys(self) -> list[str]:
        """Newest first."""
        return [path.stem for path in _newest_first(self.folder.glob("results/*.litho"))]

    def _original(self, digest: str) -> Path:
        return self.folder / "files" / Path(digest).name

    def _source(self, file: StoredFile) -> Source:
        try:
            return Source(file.name, self._original(file.digest).read_bytes(), file.role)
        except OSError as error:
            raise LithoError(f"The project's copy of {file.name} is gone. Add it again.") from error

    def change(self, change: Callable[[Contents], Contents]) -> None:
        """For a change that builds on what is on disk, which another tab may have just altered."""
        with self.lock():
            write_whole(self.folder / CONTENTS, msgspec.json.encode(change(self.contents())))


def home() -> Path:
    """Where projects live: LITHOAPP_HOME, or else the user's data folder."""
    return Path(os.environ.get("LITHOAPP_HOME") or user_data_path("lithoapp", False)).absolute()


def all_projects() -> list[Project]:
    """The most recently changed first."""
    return [Project(path.parent) for path in _newest_first(home().glob(f"projects/*/{CONTENTS}"))]


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    times = {}
    for path in paths:
        # Another tab may be deleting it.
        with suppress(FileNotFoundError):
            times[path] = path.stat().st_mtime
    return sorted(times, key=lambda path: -times[path])


def free_name(name: str) -> str:
    """The name, with a number if a project has it already."""
    taken = {project.name() for project in all_projects()}
    names = (name if copy == 1 else f"{name} ({copy})" for copy in itertools.count(1))
    return next(name for name in names if name not in taken)


def new_folder() -> Path:
    """A place for a project, not yet made."""
    (home() / "projects").mkdir(parents=True, exist_ok=True)
    return home() / "projects" / secrets.token_hex(4)


def create_project(name: str) -> Project:
    """Names are kept distinct, because the dashboard's list tells projects apart by them."""
    with saving(home()):
        folder = new_folder()
        # The wells are confidential, so other accounts on the machine are kept out.
        folder.mkdir(mode=0o700)
    try:
        write_whole(folder / CONTENTS, msgspec.json.encode(Contents(FORMAT, free_name(name))))
    except LithoError:
        folder.rmdir()
        raise
    return Project(folder)
