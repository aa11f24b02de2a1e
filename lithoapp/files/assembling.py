"""From the runs of all files to one field: merged wells, settled labels and a legend."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.choices import ImportChoices
from lithoapp.files.logs import Run
from lithoapp.files.notes import Note
from lithoapp.wells import cutoffs, labels
from lithoapp.wells.field import Field
from lithoapp.wells.legend import build_legend, relabelling
from lithoapp.wells.merging import merge
from lithoapp.wells.names import commonest_spellings, listed, natural_order, well_key
from lithoapp.wells.units import factor_between
from lithoapp.wells.well import Well


def merge_runs(
    runs: Sequence[Run], choices: ImportChoices, notes: list[Note]
) -> tuple[dict[str, Well], dict[str, list[str]]]:
    """The wells by name, in order, and the other names that each goes by."""
    renames = dict(choices.well_names)
    spelling = commonest_spellings(Counter(name for run in runs for name in run.well.curves))
    groups: dict[str, list[Run]] = {}
    for run, curves in zip(runs, _in_shared_units(runs, spelling, notes), strict=True):
        well = replace(run.well, name=renames.get(run.well.name, run.well.name), curves=curves)
        _place(replace(run, well=well), groups, well.name in renames.values(), notes)

    wells, aliases = {}, {}
    for group in groups.values():
        for name, parts in _by_identifier(group, notes).items():
            wells[name] = parts[0].well
            if len(parts) > 1:
                wells[name] = merge(name, [run.well for run in parts])
                notes += _merge_notes(name, parts)
            wells[name] = replace(wells[name], name=name)
            aliases[name] = [alias for run in parts for alias in run.table.aliases]
    notes += _shared_identifiers(groups.values())
    return {name: wells[name] for name in sorted(wells, key=natural_order)}, aliases


def _in_shared_units(
    runs: Sequence[Run], spelling: Mapping[str, str], notes: list[Note]
) -> Iterator[dict[str, np.ndarray]]:
    """Each run's curves, with those outside the catalogue in the unit that most files give them."""
    stated: dict[str, Counter[str]] = {}
    for run in runs:
        for name, unit in run.own_units.items():
            if name in run.well.curves:
                stated.setdefault(spelling[name], Counter())[unit] += 1
    for run in runs:
        curves = {}
        for name, values in run.well.curves.items():
            curves[spelling[name]] = values
            if not (unit := run.own_units.get(name, "")):
                continue
            usual = stated[spelling[name]].most_common(1)[0][0]
            if (factor := factor_between(unit, usual)) != 1:
                curves[spelling[name]] = values * (factor or 1)
                outcome = "was converted" if factor else "could not be converted"
                text = f"{name} is in {unit} here and in {usual} elsewhere; it {outcome}"
                notes.append(Note(run.table.place, text))
        yield curves


def _identifier(run: Run) -> str:
    # An API number is written with or without dashes, and with or without a closing 0000.
    return "".join(filter(str.isalnum, run.table.uwi.upper())).ljust(14, "0")


def _shared_identifiers(groups: Iterable[list[Run]]) -> list[Note]:
    """They are not joined unasked, because a sidetrack can carry its parent's number."""
    names: dict[str, list[str]] = {}
    for group in groups:
        for identifier in {_identifier(run) for run in group if run.table.uwi}:
            names.setdefault(identifier, []).append(group[0].well.name)
    advice = "have one identifier but were kept apart; to join them, give them one name"
    return [Note("", f"Wells {listed(alike)} {advice}") for alike in names.values() if alike[1:]]


def _place(run: Run, groups: dict[str, list[Run]], renamed: bool, notes: list[Note]) -> None:
    """Add the run to the group of its well.

    A name is weak evidence if it is spelt otherwise, or is only a file's, as with A/logs.csv and
    B/logs.csv. Such runs are different wells if they log the same curves over the same depths.
    """
    well, table = run.well, run.table
    by_file = table.well_is_guessed and well.name == PurePosixPath(table.place).stem
    key, name, copy = well_key(well.name), well.name, 1
    while not renamed and (group := groups.get(key)) and _logs_again(well, group):
        if name not in {other.well.name for other in group}:
            key = f"={name}"
        elif by_file:
            copy += 1
            name = f"{well.name} ({copy})"
            key = well_key(name)
        else:
            break
    if key != well_key(well.name):
        text = f"Another well has a like name and the same depths; {name} was kept apart from it"
        notes.append(Note(table.place, text))
    groups.setdefault(key, []).append(replace(run, well=replace(well, name=name)))


def _logs_again(well: Well, others: Sequence[Run]) -> bool:
    middle = well.depth_m[len(well) // 2]
    return any(
        other.well.curves.keys() == well.curves.keys()
        and other.well.depth_m[0] <= middle <= other.well.depth_m[-1]
        for other in others
    )


def _by_identifier(group: list[Run], notes: list[Note]) -> dict[str, list[Run]]:
    """Wells that share a name but not an identifier are different wells."""
    sizes: Counter[str] = Counter()
    for run in group:
        sizes[run.well.name] += len(run.well)
    name = sizes.most_common(1)[0][0]
    if len({_identifier(run) for run in group if run.table.uwi}) < 2:
        return {name: group}
    apart: dict[str, list[Run]] = {}
    for run in group:
        apart.setdefault(_identifier(run), []).append(run)
        text = f"Wells named {name} have different identifiers, and were kept apart"
        notes.append(Note(run.table.place, text))
    return {
        f"{name} ({parts[0].table.uwi})" if parts[0].table.uwi else name: parts
        for parts in apart.values()
    }


def _merge_notes(name: str, parts: Sequence[Run]) -> list[Note]:
    text = f"Well {name} was merged by depth"
    if others := sorted({run.well.name for run in parts} - {name}):
        text += f", also from rows named {listed(others)}"
    if len({round(run.well.step_m, 3) for run in parts}) > 1:
        text += ", on the finest step"
    text += f"; where curves overlap, {parts[0].table.place} comes first"
    return [Note(run.table.place, text) for run in parts]


def settle(
    wells: Sequence[Well], choices: ImportChoices, key: Mapping[str, str], notes: list[Note]
) -> tuple[Field, dict[str, int]]:
    """The field, and the size of each class before the legend's merges and ignores."""
    label_curves: tuple[str, ...] = ()
    if rule := choices.cutoffs:
        label_curves = rule.curves
        wells = [replace(well, labels=cutoffs.facies(well, rule)) for well in wells]
        if lacking := [well.name for well in wells if not well.labelled.any()]:
            text = f"The cut-offs need {listed(rule.curves)}, so {listed(lacking)} got no labels"
            notes.append(Note("", text))
    elif any(map(cutoffs.follows_cutoffs, wells)):
        label_curves = cutoffs.Cutoffs().curves
        text = f"The labels are defined by {listed(label_curves)}, so models will not use those"
        notes.append(Note("", text))

    found = _total(well.labels for well in wells)
    spelling = (
        {name: name for name in found} if choices.exact_labels else commonest_spellings(found)
    )
    sizes: Counter[str] = Counter()
    for name, count in found.items():
        sizes[spelling[name]] += count
    if respelt := [f"“{name}” as “{to}”" for name, to in sorted(spelling.items()) if name != to]:
        text = f"Labels that differ only in case or spaces were joined: {listed(respelt, 6)}"
        notes.append(Note("", text))
    edited = relabelling(sizes, choices.classes)
    final = {name: edited[spelling[name]] for name in found}
    kept = {name for name in final.values() if name is not None}
    if len(kept) > limits.CLASSES:
        raise LithoError(
            f"The files have {len(kept)} classes between them, and the limit is {limits.CLASSES}."
        )
    if len({name.lstrip("-").isdecimal() for name in kept}) > 1:
        notes.append(
            Note("", "Some labels are codes and some are names; the legend can merge them")
        )

    zones = commonest_spellings(_total(well.formations for well in wells))
    wells = [
        replace(
            well,
            labels=labels.renamed(well.labels, final),
            formations=labels.renamed(well.formations, zones),
        )
        for well in wells
    ]
    return Field(tuple(wells), build_legend(kept, choices.classes, key), label_curves), dict(sizes)


def _total(texts: Iterable[pd.Categorical]) -> Counter[str]:
    total: Counter[str] = Counter()
    for text in texts:
        total.update(labels.counts(text))
    return total
