"""Which column of a table plays which part."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files import choices as uses
from lithoapp.files import limits
from lithoapp.files.choices import ImportChoices
from lithoapp.files.columns import Column, Table, words
from lithoapp.files.headings import WEAK_LABEL, Part, find, is_depth_like, label_rank, split_heading
from lithoapp.files.notes import Notebook
from lithoapp.wells.catalogue import identify
from lithoapp.wells.labels import counts, last_where, renamed
from lithoapp.wells.names import listed, text_key

_USES: dict[Part, str] = {
    "well": uses.WELL,
    "depth": uses.DEPTH,
    "top": uses.TOP,
    "base": uses.BASE,
    "formation": uses.FORMATION,
}


_MOST_WELLBORES = 10
_NO_ROCK = r"na|nd|none|nil|missing|无|no (core|recovery|sample|data)|core loss|lost core|unknown"


class LabelError(LithoError):
    """The column does not hold classes."""


@dataclass(frozen=True, eq=False)
class Layout:
    """A table seen through the user's choices."""

    table: Table
    choices: ImportChoices

    @property
    def nulls(self) -> list[float]:
        return [code for code in (self.table.null, *self.choices.null_codes) if code is not None]

    def use(self, column: Column) -> str:
        return self.choices.column(column.name).use

    def part(self, part: Part) -> Column | None:
        """The column that the user gave the part, or else the one whose name claims it."""
        columns = self.table.columns
        chosen = [column for column in columns if self.use(column) == _USES.get(part)]
        if chosen:
            return chosen[0]
        free = [column for column in columns if not self.use(column)]
        if self.table.is_las and part == "well":
            return None
        if self.table.is_las and part == "depth":
            # The standard puts the depth first, under any name, but not every writer keeps to it.
            first = columns[0]
            other = re.match("(?i)E?TIME?$|INDEX$|TVD", first.name) or identify(first.name)
            return (find(free, part) if other or first not in free else None) or first
        if part == "depth" and not any(is_depth_like(column.name) for column in free):
            # Such as DEPTH_WMSF. A depth below sea level is not one along the well.
            vague = (
                c
                for c in free
                if re.search(r"(?i)^(?!.*(ss\b|sea|water|total)).*(depth|深度)", c.name)
            )
            return next((column for column in vague if column.values is not None), None)
        return find(free, part)

    def named_label(self) -> Column | None:
        """The column that the user named as the label."""
        wanted = self.choices.label or ""
        keys = (text_key(wanted), text_key(split_heading(wanted)[0]))
        named = (c for key in keys for c in self.table.columns if text_key(c.name) == key)
        return next(named, None)

    def label_claims(self) -> dict[Column, int]:
        ranks = {c: label_rank(c) for c in self.table.columns if not self.use(c)}
        return {column: rank for column, rank in ranks.items() if rank is not None}

    def wells(self, note: Notebook) -> dict[str, np.ndarray]:
        """The rows of each well. A blank name is the name above it."""
        column = self.part("well")
        if column is not None and column.text is None:
            limits.check(2 * limits.WELLS, limits.WELLS, f"different wells in {column.name}")
        names = words(column, as_written=True) if column else None
        if names is None or not len(names.categories):
            return {self.table.well: np.arange(len(self.table.lines))}
        limits.check(len(names.categories), limits.WELLS, "wells")
        codes = names.codes
        if codes[0] < 0:
            raise LithoError(f"Line {self.table.lines[0]} has no well name.")
        if (codes < 0).any():
            note("Rows with no well name were given to the well above them", (codes < 0).sum())
            codes = codes[last_where(codes >= 0)]
        groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        return self._by_wellbore(dict(zip(names.categories, groups, strict=True)), note)

    def _by_wellbore(self, wells: dict[str, np.ndarray], note: Notebook) -> dict[str, np.ndarray]:
        """A second column, such as UWI or WELLBORE, can show that one name covers several holes."""
        others = (c for c in self.table.columns if c is not self.part("well") and not self.use(c))
        column = find(others, "well")
        if column is None or column.text is None:
            return wells
        holes, apart = words(column, as_written=True), {}
        for name, rows in wells.items():
            codes = np.unique(holes.codes[rows])
            if codes[0] < 0 or not 1 < len(codes) <= _MOST_WELLBORES:
                apart[name] = rows
                continue
            note(f"Well {name} has more than one {column.name}, and each was read as a well")
            for code, hole in zip(codes, holes.categories[codes], strict=True):
                own = hole if hole.startswith(name) else f"{name} ({hole})"
                apart[own] = rows[holes.codes[rows] == code]
        return apart

    def missing(self, what: str, example: str) -> LithoError:
        names = listed((column.name for column in self.table.columns), 12)
        return LithoError(f"It has no {what} column. Name one {example}; its columns are {names}.")


def label_votes(layouts: Sequence[Layout]) -> Counter[str]:
    """How many tables have each likely label column, so that all can settle on the same one."""
    return Counter(text_key(column.name) for layout in layouts for column in layout.label_claims())


def found_label(
    layout: Layout, votes: Counter[str], note: Notebook
) -> tuple[Column, pd.Categorical] | None:
    """The column whose name says that it is the label, and that holds classes."""
    claims = layout.label_claims()
    ranked = sorted(
        claims, key=lambda c: (claims[c] == WEAK_LABEL, -votes[text_key(c.name)], claims[c])
    )
    for column in ranked:
        try:
            labels = classes(column, layout, note)
        except LabelError as error:
            note(str(error).removesuffix("."))
            continue
        if len(labels.categories):
            if others := [other.name for other in ranked if other is not column]:
                note(f"The labels were read from {column.name}, and not from {listed(others)}")
            elif claims[column] == WEAK_LABEL:
                note(f"The labels were read from {column.name}")
            return column, labels
    return None


def classes(column: Column, layout: Layout, note: Notebook) -> pd.Categorical:
    """The column as labels. A continuous curve, or free text, is refused."""
    refusal = f"{column.name} cannot be the label"
    values = np.zeros(0) if column.values is None else column.values
    values = values[np.isfinite(values) & ~np.isin(values, layout.nulls) & (values > -999)]
    fractions = values[values != values.round()]
    distinct = len(np.unique(fractions))
    # Resampling a code log leaves a few values between the codes, at the bed boundaries.
    blurred = len(fractions) < 0.2 * len(values) and distinct > len(fractions) / 3
    # RT can be a rock type as well as a resistivity.
    measured = identify(column.name) and (distinct or len(np.unique(values)) > 20)
    if measured or (distinct > min(30, len(values) / 3) and not blurred):
        raise LabelError(
            f"{refusal}: it is a continuous curve with {len(np.unique(values)):,} different "
            "values, not a set of classes."
        )
    if column.text is None and column.values is None:
        raise LabelError(f"{refusal}: it has more than {limits.CLASSES} different values.")
    labels = words(column, layout.nulls)
    if blurred and column.text is None:
        labels = renamed(labels, {name: None for name in labels.categories if "." in name})
        note(f"Values of {column.name} between two codes were left unlabelled", len(fractions))
    found = counts(labels)
    if (count := len({text_key(name) for name in found})) > limits.CLASSES:
        raise LabelError(
            f"{refusal}: it has {count:,} different values, like a continuous curve or free text, "
            f"and the limit is {limits.CLASSES} classes."
        )
    if doubtful := [name for name in found if re.fullmatch(_NO_ROCK, text_key(name))]:
        note(
            f"{listed(doubtful)} in {column.name} may mean no label, but was kept as a class; the "
            "legend can ignore it"
        )
    return labels
