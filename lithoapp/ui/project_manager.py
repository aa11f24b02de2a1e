"""The dialog in which projects are listed, renamed, saved, opened and deleted."""

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.files.exports import file_stem
from lithoapp.files.sources import Source
from lithoapp.projects import library
from lithoapp.projects.archive import SUFFIX, open_archive, project_bytes
from lithoapp.projects.project import Project, all_projects
from lithoapp.ui import state
from lithoapp.ui.text import plain

# The project that the dialog was opened on. If another tab deletes it, the dialog closes rather
# than turning its buttons on whichever project is opened instead.
_MANAGED = "managed_project"
_DELETING = "deleting_project"


def button() -> None:
    project = state.project()
    if st.button("Manage", help="Rename, delete, save to a file or open from one."):
        st.session_state[_MANAGED] = project.id
    if st.session_state.get(_MANAGED) == project.id:
        _dialog(project)


def _close() -> None:
    for key in (_MANAGED, _DELETING):
        st.session_state.pop(key, None)


@st.dialog("Projects", width="medium", on_dismiss=_close)
def _dialog(project: Project) -> None:
    if project not in all_projects():
        _close()
        st.rerun()
    try:
        if st.session_state.get(_DELETING) == project.id:
            _confirm_deletion(project)
        else:
            _list()
            _this_project(project)
            _opener()
    except LithoError as error:
        st.error(plain(str(error)))


def _list() -> None:
    columns = {
        "Size (MB)": st.column_config.NumberColumn(format="%.1f"),
        "Changed": st.column_config.DatetimeColumn(format="D MMM YYYY, HH:mm"),
    }
    rows = library.project_table()
    st.dataframe(
        rows, height="content" if len(rows) <= 6 else 245, hide_index=True, column_config=columns
    )


def _this_project(project: Project) -> None:
    with st.form(state.key("rename"), border=False):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        name = row.text_input("Name of the open project", project.name())
        if row.form_submit_button("Rename"):
            library.rename(project, name)
            _close()
            st.rerun()
    with st.container(horizontal=True):
        st.download_button(
            "Save to a file",
            lambda: project_bytes(project),
            file_stem(project.name()) + SUFFIX,
            "application/octet-stream",
            on_click="ignore",
        )
        st.button("Delete…", on_click=lambda: st.session_state.update({_DELETING: project.id}))
    st.caption(
        "The saved file holds all the wells' logs and labels, unencrypted, with your choices, "
        "corrections and models. To share only a model, use the Export page."
    )


def _opener() -> None:
    upload = st.file_uploader(
        f"Open a saved project ({SUFFIX})",
        key=state.key("open project"),
        help="It becomes a new project. Nothing here is replaced.",
    )
    if upload:
        state.open_project(open_archive(Source(upload.name, upload.getvalue())))
        _close()
        st.rerun()


def _confirm_deletion(project: Project) -> None:
    st.warning(
        f"Delete **{plain(project.name())}**, with its copies of the wells, its corrections and "
        "its models? This cannot be undone. The files that you uploaded from are not touched."
    )
    with st.container(horizontal=True):
        st.button("Keep it", type="primary", on_click=lambda: st.session_state.pop(_DELETING, None))
        if st.button("Delete for good"):
            state.close_project()
            library.delete(project)
            st.rerun()
