"""Adding files to the project, and widgets that keep an import choice on disk."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.files.choices import ImportChoices
from lithoapp.files.sources import Role, Source, unpack
from lithoapp.projects.samples import SAMPLE_FIELDS, sample_project
from lithoapp.ui import state


def choices() -> ImportChoices:
    return state.project().contents().choices


def choose(**changes: Any) -> None:
    """Save the changes, and draw the page again with them."""
    state.project().update(choices=replace(choices(), **changes))
    st.rerun()


def setting(widget: Callable[..., Any], label: str, saved: Any, *options: Any, **more: Any) -> Any:
    """A widget that shows the `saved` value, and returns it until the user changes it.

    Another tab may change the project, so the widget's own memory counts only just after a change.
    """
    key = state.key(f"wells/{label}")
    if not st.session_state.pop(f"{key}/changed", False):
        st.session_state[key] = saved
    return widget(
        label,
        *options,
        key=key,
        on_change=lambda: st.session_state.update({f"{key}/changed": True}),
        **more,
    )


def uploader(label: str, role: Role, **more: Any) -> None:
    """Files go into the project at once, and a new key then empties the box."""
    turn = st.session_state.setdefault("uploads", 0)
    files = st.file_uploader(label, accept_multiple_files=True, key=f"{role}/{turn}", **more)
    if files:
        sources = (Source(file.name, file.getvalue(), role) for file in files)
        st.session_state["uploads"] += 1
        state.project().add([inner for source in sources for inner in _unpacked(source)])
        st.rerun()


def _unpacked(source: Source) -> list[Source]:
    try:
        return unpack(source)
    except LithoError:
        # Kept whole, so that the review lists it with the reason like any other refused file.
        return [source]


def sample_buttons() -> None:
    with st.container(horizontal=True):
        for name, title in SAMPLE_FIELDS.items():
            if st.button(f"Open the {title.lower()}"):
                state.open_project(sample_project(name))
                st.rerun()
