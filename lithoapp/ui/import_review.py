"""How each file was read, and the corrections that hold for all files."""

import math

import pandas as pd
import streamlit as st

from lithoapp.files import choices as uses
from lithoapp.files.choices import ColumnChoice, ImportChoices
from lithoapp.files.depths import UNIT_WORDS
from lithoapp.files.parsing import ENCODINGS
from lithoapp.files.reading import Reading
from lithoapp.files.review import FileReview
from lithoapp.ui import state
from lithoapp.ui.importing import choices, choose, setting
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import bullets, table
from lithoapp.wells.catalogue import CATALOGUE, describe, identify, spelt_out
from lithoapp.wells.names import listed
from lithoapp.wells.units import UNITS

_HOLDS = {"logs": "Logs", "labels": "Labels", "tops": "Tops"}
_KINDS = {
    "borehole": "Borehole or drilling data",
    "position": "A depth or position",
    "label": "About the labels",
}
_USES = (uses.LEFT_OUT, uses.OWN_NAME, uses.WELL, uses.DEPTH, uses.TOP, uses.BASE, uses.FORMATION)
_AUTOMATIC = "Decide from the files"
_MOST_SHOWN = 3
_MOST_NOTES = 12


def refusals(reading: Reading) -> None:
    """Each refusal, with the ways out of it."""
    for message in reading.refusals[:_MOST_SHOWN]:
        st.error(plain(message))
    if (more := len(reading.refusals) - _MOST_SHOWN) > 0:
        st.error(f"{more} more could not be read. The import review lists them.")
    refused = {file.file for file in reading.files if file.refusal}
    refused -= {file.file for file in reading.files if not file.refusal}
    with st.container(horizontal=True):
        if any(file.needs_depth_unit for file in reading.files):
            for unit, words in UNIT_WORDS.items():
                if st.button(f"The depths are in {words}", type="primary"):
                    choose(depth_unit=unit)
        if any(file.bad_label for file in reading.files):
            if st.button("Find the label column again", type="primary"):
                choose(label=None)
        elif refused and st.button("Remove the files that could not be read"):
            state.project().remove(refused)
            st.rerun()


def assumptions(reading: Reading) -> None:
    st.subheader("What was assumed", anchor=False)
    if not reading.notes:
        st.success("Nothing had to be assumed.")
        return
    with st.container(height=360 if len(reading.notes) > _MOST_NOTES else "content", border=False):
        bullets(reading.notes)


def files(reading: Reading) -> None:
    st.subheader("File by file", anchor=False)
    rows = [
        (f.place, _HOLDS[f.role], listed(f.wells), f.rows, "Refused" if f.refusal else "Read")
        for f in reading.files
    ]
    by_place = {file.place: file for file in reading.files}
    st.dataframe(
        pd.DataFrame(rows, columns=["File", "Holds", "Wells", "Rows", "Result"]),
        hide_index=True,
        height=min(38 + 35 * len(rows), 283),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        file = by_place[st.selectbox("Show the columns of", by_place, width=480)]
        if st.button("Remove this file", help="From the project only. Your own copy stays."):
            state.project().remove([file.file])
            st.rerun()
    _one_file(file)


def _one_file(file: FileReview) -> None:
    if file.refusal:
        st.error(plain(file.refusal))
    if file.columns:
        rows = [(c.column, c.unit.strip("_"), _meaning(c.use), c.conversion) for c in file.columns]
        table(pd.DataFrame(rows, columns=["Column", "Unit", "Read as", "Converted"]), "columns")
    bullets(file.notes)


def _meaning(use: str) -> str:
    if use in (*uses.PLACING, uses.LABEL, uses.FORMATION):
        return use
    curve = describe(use)
    return spelt_out(use) if curve.unit else _KINDS.get(curve.kind, use)


def corrections(reading: Reading) -> None:
    saved = choices()
    with st.expander("Correct a column or a unit, for all files"):
        _column_form(reading, saved.columns)
        for choice in saved.columns:
            with st.container(horizontal=True, vertical_alignment="center"):
                words = ", in ".join(filter(None, (choice.use or "as found", choice.unit)))
                st.text(f"{choice.column}: {words}")
                if st.button("Undo", key=f"undo/{choice.column}", type="tertiary"):
                    choose(columns=tuple(c for c in saved.columns if c != choice))
    with st.expander("Rename or join wells"):
        _well_names(reading)
    with st.expander("Depth unit, codes for no value, and text encoding"):
        _defaults(saved)


def _defaults(saved: ImportChoices) -> None:
    units = {"": _AUTOMATIC, **{unit: words.title() for unit, words in UNIT_WORDS.items()}}
    encodings = {"": _AUTOMATIC, **ENCODINGS}
    with st.container(horizontal=True):
        unit = setting(
            st.selectbox, "Depth unit, where a file states none", saved.depth_unit or "", units,
            format_func=units.__getitem__,
        )  # fmt: skip
        encoding = setting(
            st.selectbox, "Text that is not Unicode is", saved.encoding or "", encodings,
            format_func=encodings.__getitem__,
        )  # fmt: skip
        typed = setting(
            st.text_input,
            "More codes for no value",
            " ".join(f"{code:.15g}" for code in saved.null_codes),
            help="With spaces between. The usual ones, such as -999.25, are known already.",
        )
    if (codes := _numbers(typed)) is None:
        st.error("The codes must be numbers with spaces between them.")
        codes = saved.null_codes
    chosen = (unit or None, encoding or None, codes)
    if chosen != (saved.depth_unit, saved.encoding, saved.null_codes):
        choose(depth_unit=chosen[0], encoding=chosen[1], null_codes=codes)


def _numbers(typed: str) -> tuple[float, ...] | None:
    try:
        codes = tuple(float(word.strip(",;")) for word in typed.split())
    except ValueError:
        return None
    return codes if all(map(math.isfinite, codes)) else None


def _column_form(reading: Reading, saved: tuple[ColumnChoice, ...]) -> None:
    found = {column.column: column.use for file in reading.files for column in file.columns}
    if not found:
        st.caption("No columns have been read yet.")
        return
    options = {
        "": _AUTOMATIC,
        **{use: use for use in _USES},
        **{name: spelt_out(name) for name in CATALOGUE},
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox("Column", found)
        use = st.selectbox("Read it as", options, format_func=options.__getitem__)
        read_as = use or found[column]
        match = identify(read_as)
        units = [unit.name for unit in UNITS.get(match.curve.unit, ())] if match else []
        if read_as in (uses.DEPTH, uses.TOP, uses.BASE):
            units = list(UNIT_WORDS)
        unit = st.selectbox("Its unit is", ["", *units], format_func=lambda u: u or _AUTOMATIC)
        if st.button("Correct it", disabled=not (use or unit)):
            others = (choice for choice in saved if choice.column != column)
            choose(columns=(*others, ColumnChoice(column, use, unit)))


def _well_names(reading: Reading) -> None:
    st.caption("Give two wells the same name to merge them by depth.")
    saved = dict(choices().well_names)
    written = dict.fromkeys(n for file in reading.files if file.role == "logs" for n in file.wells)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        old = st.selectbox("Name in the files", written)
        new = st.text_input("Name to use").strip()
        if st.button("Rename", disabled=not old) and new:
            choose(well_names=tuple((saved | {old: new}).items()))
    for old, new in saved.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{old} is read as {new}")
            if st.button("Undo", key=f"unname/{old}", type="tertiary"):
                choose(well_names=tuple(pair for pair in saved.items() if pair[0] != old))
