"""Where the labels come from, and what each class is called and looks like."""

from dataclasses import replace

import streamlit as st

from lithoapp.errors import LithoError
from lithoapp.files import choices as uses
from lithoapp.files.reading import Reading
from lithoapp.ui import state
from lithoapp.ui.importing import choices, choose, setting
from lithoapp.ui.text import plain
from lithoapp.wells.cutoffs import Cutoffs
from lithoapp.wells.legend import ClassEdit, RockClass, build_legend
from lithoapp.wells.names import listed

# Not text, so that no column's name can be mistaken for one of them.
_FIND, _NONE, _CUTOFFS = range(3)


def source(reading: Reading) -> None:
    saved = choices()
    found = f" ({listed(reading.label_columns)})" if reading.label_columns else ""
    automatic = saved.label is None and not saved.cutoffs
    words: dict[int | str, str] = {
        _FIND: "The lithology column, found by its name" + found * automatic,
        _CUTOFFS: "Cut-offs on TOC and clay",
        _NONE: "No column",
    }
    for column in (column for file in reading.files for column in file.columns):
        if column.use not in uses.PLACING:
            words[column.column] = f"Column {column.column}"
    present = _CUTOFFS if saved.cutoffs else _FIND if saved.label is None else saved.label or _NONE
    words.setdefault(present, f"Column {present}")
    chosen = setting(
        st.selectbox, "Take the labels from", present, words, format_func=words.__getitem__,
        width=640, help="A well with a core table takes its labels from the table instead.",
    )  # fmt: skip
    if chosen != present:
        label = chosen if isinstance(chosen, str) else "" if chosen == _NONE else None
        choose(label=label, cutoffs=Cutoffs() if chosen == _CUTOFFS else None)
    if saved.cutoffs:
        _cutoff_form(saved.cutoffs, reading.field.curve_names)


def _cutoff_form(saved: Cutoffs, curves: tuple[str, ...]) -> None:
    with st.form("cutoffs"):
        st.caption(
            "TOC parts gray mudstone, organic shale and organic-rich shale. Below the clay cut-off "
            "each is siliceous. Models never see the two curves that define the labels."
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            toc, clay = (
                st.selectbox(f"{words} curve", dict.fromkeys([name, *curves]))
                for words, name in zip(("TOC", "Clay"), saved.curves, strict=True)
            )
            organic = st.number_input("Organic from TOC (%)", 0.0, 100.0, saved.toc_organic, 0.1)
            rich = st.number_input("Organic-rich from TOC (%)", 0.0, 100.0, saved.toc_rich, 0.1)
            clayey = st.number_input("Clay-rich from clay (%)", 0.0, 100.0, saved.clay, 1.0)
        if st.form_submit_button("Apply the cut-offs"):
            try:
                choose(cutoffs=Cutoffs(organic, rich, clayey, toc, clay))
            except LithoError as error:
                st.error(plain(str(error)))


def legend(reading: Reading) -> None:
    """Offers the classes as the files have them, so that a merged or ignored one can come back."""
    saved = choices()
    shown = {rock.label: rock for rock in reading.field.legend.classes}
    every = build_legend(reading.class_sizes, saved.classes, reading.class_names).classes
    rocks = {rock.label: shown.get(rock.label, rock) for rock in every}
    edits = {edit.label: edit for edit in saved.classes if edit.label in rocks}

    label = st.selectbox(
        "Change a class",
        rocks,
        format_func=lambda name: _title(rocks[name]),
        key=state.key("class"),
    )
    rock, edit = rocks[label], edits.get(label, ClassEdit(label))
    others = tuple(other for other in saved.classes if other.label != label)
    targets = ["", *(name for name in rocks if name != label)]
    with st.form(state.key(f"class/{hash((rock, edit))}")):
        with st.container(horizontal=True):
            name = st.text_input("Name", rock.name).strip()
            colour = st.color_picker("Colour", rock.colour)
        target = st.selectbox(
            "Merge into",
            targets,
            targets.index(edit.merge_into) if edit.merge_into in targets else 0,
            format_func=lambda name: _title(rocks[name]) if name else "Keep it separate",
        )
        ignored = st.checkbox("Ignore it: its samples count as unlabelled", edit.ignored)
        if st.form_submit_button("Apply to the class"):
            edit = replace(edit, merge_into=target, ignored=ignored)
            # The colour is always kept, or a new name would bring its own rock's colour.
            edit = replace(edit, name=edit.name if name == rock.name else name, colour=colour)
            choose(classes=(*others, edit))

    for edit in edits.values():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{_title(rocks[edit.label])}: {_change(edit, rocks)}")
            if st.button("Undo", key=f"unedit/{edit.label}", type="tertiary"):
                choose(classes=tuple(other for other in saved.classes if other != edit))
    exact = setting(st.checkbox, "Upper and lower case mark different classes", saved.exact_labels)
    if exact != saved.exact_labels:
        choose(exact_labels=exact)


def _title(rock: RockClass) -> str:
    return rock.name if rock.label in rock.name else f"{rock.name} ({rock.label})"


def _change(edit: ClassEdit, rocks: dict[str, RockClass]) -> str:
    if edit.ignored:
        return "ignored"
    if edit.merge_into in rocks:
        return f"merged into {rocks[edit.merge_into].name}"
    return "renamed" if edit.name else "recoloured"
