"""The one way in: files and choices to wells, with an account of every assumption."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.assembling import merge_runs, settle
from lithoapp.files.attaching import attach
from lithoapp.files.choices import LABEL, ImportChoices
from lithoapp.files.depths import DepthUnitError
from lithoapp.files.layout import LabelError, Layout, label_votes
from lithoapp.files.logs import Run, read_logs
from lithoapp.files.notes import Note, Notebook, fold
from lithoapp.files.parsing import parse_all
from lithoapp.files.picks import read_picks
from lithoapp.files.review import ColumnReview, FileReview
from lithoapp.files.roles import bystander, log_curves, role_of
from lithoapp.files.sources import Role, Source, naming, unpack
from lithoapp.files.tables import NoTableError
from lithoapp.wells.field import Field
from lithoapp.wells.labels import overlaid
from lithoapp.wells.legend import Legend
from lithoapp.wells.names import natural_order
from lithoapp.wells.well import Well


@dataclass(frozen=True, eq=False)
class Reading:
    """`notes` and `refusals` are sentences that name their files.

    `label_columns` are the columns that labels were read from: empty if no file had one.
    `class_sizes` counts each label before the legend's merges and ignores, and `class_names`
    is the files' own key to their codes. `cored_wells` are named in a label table, and
    `unmatched_wells` are named in a table but not loaded.
    """

    field: Field
    notes: tuple[str, ...]
    refusals: tuple[str, ...]
    files: tuple[FileReview, ...]
    label_columns: tuple[str, ...]
    class_sizes: Mapping[str, int]
    class_names: Mapping[str, str]
    cored_wells: tuple[str, ...]
    unmatched_wells: tuple[str, ...]


@dataclass
class _Entry:
    """One table on its way through the reading, or a file that gave none."""

    file: str
    role: Role
    note: Notebook
    layout: Layout | None = None
    wells: list[str] = field(default_factory=list)
    columns: list[ColumnReview] = field(default_factory=list)
    refusal: str = ""
    cause: type[LithoError] | None = None

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            with naming(self.note.place):
                yield
        except LithoError as error:
            self.refusal, self.cause = str(error), type(error)
            self.note.notes.clear()

    def review(self) -> FileReview:
        table = self.layout.table if self.layout else None
        unread = [ColumnReview(c.name, c.unit, "") for c in table.columns] if table else []
        return FileReview(
            self.file,
            self.note.place,
            self.role,
            tuple(self.wells),
            len(table.lines) if table else 0,
            tuple(self.columns or unread),
            fold(self.note.notes, with_places=False),
            self.refusal,
            needs_depth_unit=self.cause is DepthUnitError,
            bad_label=self.cause is LabelError,
        )


def read_sources(sources: Iterable[Source], choices: ImportChoices = ImportChoices()) -> Reading:  # noqa: B008
    """Read log files, label tables and tops. A file that is refused does not stop the others.

    >>> table = b"WELL,DEPTH_M,GR,LITHOLOGY\\nA-1,100.0,35,Sand\\nA-1,100.1,110,Shale\\n"
    >>> read_sources([Source("logs.csv", table)]).field.legend.labels
    ('Sand', 'Shale')
    """
    entries = _entries(sources, choices)
    votes = label_votes([entry.layout for entry in entries if entry.layout])
    notes: list[Note] = []
    wells, aliases = merge_runs(_runs(entries, votes), choices, notes)
    cored, unmatched = _attach_tables(entries, votes, wells, aliases, notes)
    key = {k: v for entry in entries if entry.layout for k, v in entry.layout.table.key.items()}
    refusals = [entry.refusal for entry in entries if entry.refusal]
    try:
        result, sizes = settle(list(wells.values()), choices, key, notes)
    except LithoError as error:
        result, sizes = Field((), Legend()), {}
        refusals.append(str(error))
    labelled = (c.column for e in entries if not e.refusal for c in e.columns if c.use == LABEL)
    return Reading(
        result,
        fold([*(note for entry in entries for note in entry.note.notes), *notes]),
        tuple(refusals),
        tuple(entry.review() for entry in entries),
        tuple(dict.fromkeys(labelled)),
        sizes,
        key,
        tuple(cored),
        tuple(unmatched),
    )


def _entries(sources: Iterable[Source], choices: ImportChoices) -> list[_Entry]:
    entries, files = [], []
    for source in sources:
        try:
            files += unpack(source)
        except LithoError as error:
            entries.append(
                _Entry(source.name, source.role, Notebook(source.name), refusal=str(error))
            )
    # By name, so that the order in which files were given never matters.
    files = sorted(set(files), key=lambda file: (natural_order(file.name), file.role, file.data))
    batch = parse_all(files, choices.encoding)
    tables = (table for parsed in batch if isinstance(parsed, list) for table in parsed)
    seen = (Layout(table, choices) for table in tables)
    has_logs = any(layout.part("depth") and log_curves(layout) for layout in seen)
    for file, parsed in zip(files, batch, strict=True):
        if isinstance(parsed, LithoError):
            entry = _Entry(file.name, file.role, Notebook(file.name))
            if isinstance(parsed, NoTableError) and file.suffix == ".txt" and len(files) > 1:
                entry.note("It holds no table, and was left out")
            else:
                entry.refusal = str(parsed)
            entries.append(entry)
            continue
        layouts = [Layout(table, choices) for table in parsed]
        roles = [role_of(layout, has_logs) for layout in layouts]
        for layout, role in zip(layouts, roles, strict=True):
            note = Notebook(layout.table.place, list(layout.table.notes))
            if file.role == "logs" and (held := bystander(layout, has_logs)):
                note(f"It holds {held} and no logs, and was left out")
                entries.append(_Entry(file.name, file.role, note))
                continue
            # A workbook of labels may have a sheet of tops too.
            if file.role != "logs" and not (file.role in roles and role != "logs"):
                role = file.role
            if role != file.role:
                note(f"It was read as a table of {role}")
            entries.append(_Entry(file.name, role, note, layout))
    return entries


def _runs(entries: list[_Entry], votes: Counter[str]) -> list[Run]:
    runs: list[Run] = []
    rows, names = 0, set[str]()
    for entry in entries:
        if entry.layout and entry.role == "logs":
            with entry.refusing():
                count = rows + len(entry.layout.table.lines)
                limits.check(count, limits.ROWS, "rows, with the files before it")
                found, entry.columns = read_logs(entry.layout, votes, entry.note)
                wells = [run.well.name for run in found]
                limits.check(len(names.union(wells)), limits.WELLS, "wells, with those before it")
                rows, entry.wells = count, wells
                names.update(wells)
                runs += found
    return runs


def _attach_tables(
    entries: list[_Entry],
    votes: Counter[str],
    wells: dict[str, Well],
    aliases: Mapping[str, list[str]],
    notes: list[Note],
) -> tuple[list[str], list[str]]:
    """Put the tables' labels and tops in `wells`. Return the cored and the unmatched wells."""
    laid: dict[Role, dict[str, pd.Categorical]] = {"labels": {}, "tops": {}}
    unmatched: list[str] = []
    cored: set[str] = set()
    sheets = Counter((entry.file, entry.role) for entry in entries)
    for entry in entries:
        if entry.layout is None or entry.role == "logs":
            continue
        with entry.refusing():
            role, note = entry.role, entry.note
            alone = sheets[entry.file, role] == 1
            picks, entry.columns = read_picks(entry.layout, role, votes, note)
            picks = [replace(p, may_be_any_well=alone and not p.is_named) for p in picks]
            texts, lost = attach(picks, role, wells, aliases, entry.layout.choices, note)
            unmatched += lost
            cored.update(texts if role == "labels" else ())
            texts = {name: text for name, text in texts.items() if text.notna().any()}
            if not texts and not lost and role == "labels":
                unsure = any(one.unit is None for one in picks)
                raise (DepthUnitError if unsure else LithoError)(
                    "None of its labels lies within the logs. Check the depth unit."
                )
            entry.wells = list(texts)
            for name, text in texts.items():
                if (earlier := laid[role].get(name)) is not None:
                    if (earlier.notna() & text.notna()).any():
                        note(f"Where another table also has {role} for {name}, that one was used")
                    text = overlaid(earlier, text)
                laid[role][name] = text

    for name, text in laid["labels"].items():
        if wells[name].labelled.any():
            notes.append(Note(name, "The label table replaces the labels in the log file"))
        wells[name] = replace(wells[name], labels=text)
    for name, text in laid["tops"].items():
        wells[name] = replace(wells[name], formations=text)
    return sorted(cored, key=natural_order), sorted(set(unmatched), key=natural_order)
