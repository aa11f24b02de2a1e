"""Laying a table's labels or tops onto the wells that it names."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lithoapp.files.choices import ImportChoices
from lithoapp.files.depths import UNIT_WORDS
from lithoapp.files.notes import Notebook, line_numbers
from lithoapp.files.picks import Picks
from lithoapp.files.sources import Role
from lithoapp.wells import labels
from lithoapp.wells.names import listed, well_key
from lithoapp.wells.well import METRES_PER, Well


def attach(
    all_picks: Sequence[Picks],
    role: Role,
    wells: Mapping[str, Well],
    aliases: Mapping[str, Sequence[str]],
    choices: ImportChoices,
    note: Notebook,
) -> tuple[dict[str, pd.Categorical], list[str]]:
    """The text for each depth of each well that the table names, and the names that fit no well."""
    index = _index(aliases)
    laid: dict[str, pd.Categorical] = {}
    unmatched = []
    for picks in all_picks:
        name = _match(picks, index, wells, dict(choices.well_names))
        if name is None:
            unmatched.append(picks.well)
            continue
        if not picks.is_named:
            note(f"It has no well column, and its {role} were given to well {name}")
        elif name != picks.well:
            note(f"The {role} of {picks.well} were given to well {name}")
        shift_m = dict(choices.shifts_m).get(name, 0.0) if role == "labels" else 0.0
        text = _lay(picks, role, wells[name], shift_m, note)
        laid[name] = labels.overlaid(laid[name], text) if name in laid else text
    if unmatched:
        note(f"No loaded well is named {listed(unmatched, 8)}, so those {role} were not used")
    return laid, unmatched


def _keys(name: str) -> list[str]:
    """From strict to loose: spreadsheets drop leading zeros, and people drop the country prefix."""
    key = well_key(name)
    bare = re.sub(r"\b0+(?=\d)", "", re.sub(r"^(no|uk|well) ", "", key))
    return [name, key, bare]


def _index(aliases: Mapping[str, Sequence[str]]) -> dict[tuple[bool, int, str], set[str]]:
    index: dict[tuple[bool, int, str], set[str]] = {}
    for name, others in aliases.items():
        for alias in (name, *others):
            for level, key in enumerate(_keys(alias)):
                index.setdefault((alias != name, level, key), set()).add(name)
    return index


def _match(
    picks: Picks,
    index: Mapping[tuple[bool, int, str], set[str]],
    wells: Mapping[str, Well],
    renames: Mapping[str, str],
) -> str | None:
    wanted = [renames.get(picks.well, picks.well)]
    if not picks.is_named:
        wanted.append(
            re.sub(r"(?i)[ _\-]*(core|lith\w*|labels?|tops|facies)[ _\-]*", "", wanted[0])
        )
    for name in wanted:
        for by_alias in (False, True):
            for level, key in enumerate(_keys(name)):
                if len(found := index.get((by_alias, level, key), set())) == 1:
                    return next(iter(found))
    return next(iter(wells)) if len(wells) == 1 and picks.may_be_any_well else None


def _lay(picks: Picks, role: Role, well: Well, shift_m: float, note: Notebook) -> pd.Categorical:
    unit = picks.unit or well.depth_unit
    if picks.unit is None:
        note(f"The depths have no stated unit, and were read in {UNIT_WORDS[unit]} like the logs")
    tops = picks.tops * METRES_PER[unit] + shift_m
    if picks.bases is None:
        rows = labels.point_at(well, tops)
        used = labels.nearest(well.depth_m, tops, well.step_m / 2) >= 0
    else:
        bases = picks.bases * METRES_PER[unit] + shift_m
        rows = labels.interval_at(well.depth_m, tops, np.where(picks.names.isna(), tops, bases))
        first, last = labels.rows_within(well.depth_m, tops, bases)
        used = last > first
    missed = ~used & (picks.names.codes >= 0)
    if role == "labels" and missed.any():
        note(
            f"In well {well.name}, {missed.sum():,} of {len(used):,} labels lie outside the log or "
            f"between its samples: {line_numbers(np.sort(picks.lines[missed]))}"
        )
    elif role == "tops" and not ((tops > well.depth_m[0]) & (tops < well.depth_m[-1])).any():
        note(f"No top of well {well.name} lies within its log; check the depth unit")
    return picks.names.take(rows, allow_fill=True)
