"""What every page has around it: navigation, the project, the zones and error handling."""

from functools import cache

import streamlit as st

from lithoapp.errors import OUT_OF_MEMORY, LithoError
from lithoapp.projects import library
from lithoapp.projects.project import all_projects, create_project
from lithoapp.ui import project_manager, startup, state
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import PAGES, page_path

# Streamlit's own table download is hidden: ours keeps a cell from running as a formula.
_STYLE = """<style>
.stMainBlockContainer {padding: 2.5rem 2.5rem 4rem}
button[aria-label="Download as CSV"] {display: none}
</style>"""
_UNEXPECTED = (
    "Something went wrong that lithoapp did not expect. Your saved work is safe. "
    "The details are in the window where lithoapp was started."
)

_sweep_once = cache(library.sweep)


def main() -> None:
    st.set_page_config(page_title="lithoapp", layout="wide", initial_sidebar_state=240)
    st.html(_STYLE)
    page = st.navigation([st.Page(page_path(name), title=name) for name in PAGES])
    _sweep_once()
    try:
        _need_project()
        with st.sidebar:
            _project_picker()
            _zone_picker()
            st.segmented_control(
                "Save figures as",
                ["png", "svg"],
                default="png",
                required=True,
                format_func=str.upper,
                key="figure_format",
                help="Point at any figure and press its camera button.",
            )
        if page.title != PAGES[0]:
            # Two threads that import one library at once can each see it half made.
            startup.learning_libraries().result()
        page.run()
    except LithoError as error:
        st.error(plain(str(error)))
    finally:
        startup.learning_libraries()


def explain(error: Exception) -> bool:
    """For errors that `main` cannot catch, as in a widget's callback, or did not expect."""
    if isinstance(error, LithoError):
        st.error(plain(str(error)))
    elif isinstance(error, MemoryError):
        st.error(OUT_OF_MEMORY)
    else:
        st.error(_UNEXPECTED)
    st.button("Back to the page")
    return True


def _need_project() -> None:
    try:
        state.project()
    except LithoError as error:
        st.warning(plain(str(error)))
        st.button("Open another project", on_click=state.close_project)
        st.stop()


def _project_picker() -> None:
    current = state.project()
    projects = {project.id: project for project in all_projects()}
    names = {number: project.name() for number, project in projects.items()}
    st.session_state["project_picker"] = current.id
    st.selectbox(
        "Project",
        sorted(projects, key=lambda number: (names[number], number)),
        format_func=names.__getitem__,
        key="project_picker",
        on_change=lambda: state.open_project(projects[st.session_state["project_picker"]]),
        help="Your files, choices and results are saved on this computer as you work.",
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "New project", on_click=lambda: state.open_project(create_project(state.new_name()))
        )
        project_manager.button()


def _zone_picker() -> None:
    if formations := state.field().formation_names:
        project = state.project()
        st.session_state["zone_picker"] = list(state.zones())
        st.multiselect(
            "Zones",
            formations,
            placeholder="All formations",
            key="zone_picker",
            on_change=lambda: project.update(zones=tuple(st.session_state["zone_picker"])),
            help="Statistics, training and prediction keep to these formations.",
        )
