"""The open project and what is read from it. Caches are keyed on contents, never on samples."""

from functools import lru_cache
from itertools import count
from threading import Lock

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.files.choices import ImportChoices
from lithoapp.files.reading import Reading, read_sources
from lithoapp.projects.project import Project, StoredFile, all_projects, create_project
from lithoapp.wells.corrections import corrected
from lithoapp.wells.field import Field

_reading_ahead = Lock()


def project() -> Project:
    """This tab's project. The address bar remembers it across a refresh."""
    wanted = st.session_state.get("project") or st.query_params.get("project")
    projects = all_projects()
    # Falling back on another would send it the upload or click that was meant for this one.
    if "project" in st.session_state and all(project.id != wanted for project in projects):
        raise LithoError("The project that was open here has been deleted.")
    projects = projects or [create_project(new_name())]
    found = next((project for project in projects if project.id == wanted), projects[0])
    open_project(found)
    return found


def open_project(chosen: Project) -> None:
    st.session_state["project"] = chosen.id
    if st.query_params.get("project") != chosen.id:
        st.query_params["project"] = chosen.id


def close_project() -> None:
    """With all that widgets hold for it, such as a file that was being uploaded."""
    st.session_state.clear()


def new_name() -> str:
    taken = {project.name() for project in all_projects()}
    return next(name for n in count(1) if (name := f"Project {n}") not in taken)


def key(name: str) -> str:
    """A widget key that belongs to the open project, so that no choice leaks into another."""
    return f"{st.session_state['project']}/{name}"


def reading() -> Reading:
    current = project()
    contents = current.contents()
    return _read(current, contents.files, contents.choices)


def field() -> Field:
    """The wells as they were read, with the user's corrections laid over them."""
    return _corrected(reading().field, project().contents().corrections)


def zones() -> tuple[str, ...]:
    """The chosen formations that the wells still have."""
    chosen = project().contents().zones
    return tuple(name for name in field().formation_names if name in chosen)


def read_ahead() -> None:
    """The project that a new tab opens. Any fault in it is met again, and shown, by the page."""
    with _reading_ahead:
        for latest in all_projects()[:1]:
            contents = latest.contents()
            _from_disk(latest, contents.files, contents.choices)


@lru_cache(maxsize=2)
def _read(current: Project, files: tuple[StoredFile, ...], choices: ImportChoices) -> Reading:
    with st.spinner("Reading the wells"):
        # Wait for a reading that start-up began, rather than do it twice.
        with _reading_ahead:
            pass
        return _from_disk(current, files, choices)


@lru_cache(maxsize=1)
def _from_disk(current: Project, files: tuple[StoredFile, ...], choices: ImportChoices) -> Reading:
    return read_sources(current.sources(files), choices)


_corrected = lru_cache(maxsize=2)(corrected)
