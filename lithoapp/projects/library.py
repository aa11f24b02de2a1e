"""Looking after projects: listing, renaming and deleting them."""

import shutil
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files.atomic import PARTIAL_SUFFIX
from lithoapp.projects import jobs
from lithoapp.projects.project import CONTENTS, Project, all_projects, home
from lithoapp.wells.names import one_line

LONGEST_NAME = 100
# No save takes this long, so none that another server is making is disturbed.
_ABANDONED_S = 3600


def project_table() -> pd.DataFrame:
    """A row a project, the most recently changed first."""
    rows = []
    for project in all_projects():
        files, size, changed = None, 0, None
        with suppress(LithoError):
            files = len(project.contents().files)
        # A running job's files come and go.
        with suppress(FileNotFoundError):
            changed = datetime.fromtimestamp((project.folder / CONTENTS).stat().st_mtime)
            size = sum(path.stat().st_size for path in project.folder.glob("*/*"))
        rows.append((project.name(), files, len(project.model_keys()), size / 1e6, changed))
    return pd.DataFrame(rows, columns=["Project", "Files", "Models", "Size (MB)", "Changed"])


def rename(project: Project, name: str) -> None:
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise LithoError(f"A project's name has from 1 to {LONGEST_NAME} characters.")
    if any(other.name() == name for other in all_projects() if other != project):
        raise LithoError(f"There is already a project named {name}.")
    project.update(name=name)


def delete(project: Project) -> None:
    """With its copies of the wells, its results and any job that it is running."""
    jobs.cancel(project)
    try:
        # This goes first, so that a half-deleted project is never listed.
        with project.lock():
            (project.folder / CONTENTS).unlink(missing_ok=True)
        shutil.rmtree(project.folder)
    except OSError as error:
        raise LithoError(
            f"Some of the project could not be deleted ({error.strerror}). "
            f"Delete the folder {project.folder} yourself."
        ) from error


def sweep() -> None:
    """Remove what was half saved when a server was killed, which may hold copies of wells."""
    for path in list(home().rglob(f"*{PARTIAL_SUFFIX}")):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_S:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)
