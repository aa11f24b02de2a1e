"""Taking a colleague's model file into a project."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lithoapp.errors import LithoError
from lithoapp.files.atomic import PARTIAL_SUFFIX, saving, write_whole
from lithoapp.files.exports import file_stem
from lithoapp.files.sources import Source
from lithoapp.projects.model_file import load_model
from lithoapp.projects.project import Project, home


def receive_model(project: Project, source: Source) -> str:
    """Keep a model file in the project, once it has been shown to open. Returns its key."""
    with saving(home()), TemporaryDirectory(PARTIAL_SUFFIX, dir=home()) as staging:
        path = Path(staging) / f"{file_stem(source.stem)}.{file_stem(source.suffix or 'litho')}"
        write_whole(path, source.data)
        key = load_model(path).result.summary.key
    with suppress(LithoError):
        # The same recipe on the same wells is here already, and is not written over.
        load_model(project.model_path(key))
        return key
    with project.lock():
        project.update(received=tuple(dict.fromkeys([*project.contents().received, key])))
        write_whole(project.model_path(key), source.data)
    return key
