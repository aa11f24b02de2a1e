"""From a file's numeric columns to curves under catalogue names and units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lithoapp.files.choices import OWN_NAME, ImportChoices
from lithoapp.files.columns import Column
from lithoapp.files.notes import Notebook
from lithoapp.wells.catalogue import CATALOGUE, Curve, Match, describe, identify
from lithoapp.wells.units import UNITS, Unit, find_unit, is_stated, is_unit

RESERVED = ("WELL", "DEPTH_M", "LABEL", "FORMATION")
_SHARE_OF_ROCK = r"(?i)^[A-Z]?(PHI|POR)|^SW[ET]?$|^VSH|孔隙度|饱和度|泥质含量"
# Where a file is metric, these settle values that would suit two units.
_METRIC_UNITS = {"us/ft": "us/m", "in": "cm"}
# A caliper with no unit is never read as a slim hole, but one that states its unit is believed.
_SLIM_HOLE_IN = 3.0
# No rock this dense is as slow as 140 us/ft.
_DENSE_ROCK = 2.35
# A conductivity or a velocity gives the curve, in a file that does not have the curve itself.
_RECIPROCALS = {"RDEP": "CILD|COND|CIDP|CT90|AH?[TF]CO90", "DTC": "VP|VELP?", "DTS": "VS|VELS"}


@dataclass(frozen=True, eq=False)
class Mapped:
    """A column with the catalogue curve that it holds, if any, and its unit over the whole file."""

    column: Column
    values: np.ndarray
    match: Match | None = None
    unit: Unit | None = None
    stated: Unit | None = None
    forced: bool = False
    own_name: str = ""


@dataclass(frozen=True, eq=False)
class Converted:
    """One well's part of a column. `impossible` marks the values that were set missing.

    `own_unit` is the unit of a curve outside the catalogue, if anything tells it.
    """

    column: Column
    name: str
    values: np.ndarray
    impossible: np.ndarray
    conversion: str = ""
    own_unit: str = ""


def map_columns(
    numeric: Sequence[tuple[Column, np.ndarray]], choices: ImportChoices, note: Notebook
) -> list[Mapped]:
    names = {column.name.upper() for column, _ in numeric}
    metric = {"AC", "CNL"} <= names or any(re.search("[一-鿿]", name) for name in names)
    unheard = Notebook(note.place)
    metric = metric or _sonic_is_metric([_map(*pair, choices, False, unheard) for pair in numeric])
    mapped = [_map(column, values, choices, metric, note) for column, values in numeric]
    claimed = {item.match.curve.name for item in mapped if item.match}
    mapped = [_reciprocal(item, claimed, choices) for item in mapped]
    return mapped if "CALI" in claimed else [_density_caliper(item) for item in mapped]


def _sonic_is_metric(mapped: Sequence[Mapped]) -> bool:
    """By its unit, or because it would otherwise be too slow for the density beside it."""
    units = {m.match.curve.name: (m, m.unit) for m in mapped if m.match and m.unit}
    if "DTC" not in units:
        return False
    sonic, unit = units["DTC"]
    if sonic.stated or unit.changes_values or "RHOB" not in units:
        return unit.name == "us/m"
    density, unit = units["RHOB"]
    dense = sonic.values[(unit.convert(density.values) > _DENSE_ROCK) & np.isfinite(sonic.values)]
    return 4 * len(dense) > np.isfinite(sonic.values).sum() and bool(np.median(dense) > 140)


def _reciprocal(item: Mapped, claimed: set[str], choices: ImportChoices) -> Mapped:
    for name, mnemonics in _RECIPROCALS.items():
        if name not in claimed and re.fullmatch(mnemonics, item.column.name.upper()):
            unit = find_unit(item.column.unit, CATALOGUE[name].unit)
            if unit and unit.inverse and not choices.column(item.column.name).use:
                return Mapped(item.column, item.values, Match(CATALOGUE[name], 200), unit, unit)
    return item


def _density_caliper(item: Mapped) -> Mapped:
    """DCAL is caliper less bit size in Europe, but the density tool's caliper in America."""
    caliper = CATALOGUE["CALI"]
    differential = item.match and item.match.curve.name == "DCAL" and item.match.rank >= 0
    if (
        differential
        and item.unit
        and (item.unit.convert(item.values) > 5).sum() > 0.9 * np.isfinite(item.values).sum()
    ):
        return replace(item, match=Match(caliper, 0))
    return item


def _map(
    column: Column, values: np.ndarray, choices: ImportChoices, metric: bool, note: Notebook
) -> Mapped:
    choice = choices.column(column.name)
    text = choice.unit or column.unit
    match = identify(column.name, column.description)
    if choice.use in CATALOGUE:
        curve = CATALOGUE[choice.use]
        match = Match(curve, -1, log10=bool(match and match.log10 and curve.logarithmic))
    if match is None or choice.use == OWN_NAME:
        return Mapped(column, values, own_name=column.name)
    curve = match.curve
    if curve.logarithmic and "log" in text.lower():
        match = Match(curve, match.rank, log10=True)
    if match.log10 or not curve.unit:
        return Mapped(column, values, match)

    stated = find_unit(text, curve.unit)
    if stated is None and match.needs_unit:
        # A description is claim enough where the file gives no unit at all.
        if is_stated(text) or identify(column.name) is not None:
            return Mapped(column, values, own_name=column.name)
    elif stated is None and is_unit(text) and match.rank >= 0:
        name = f"{column.name}_{''.join(filter(str.isalnum, text)).upper()}"
        note(f"{column.name} is in {text}, which is no unit of {curve.name}; it was kept as {name}")
        return Mapped(column, values, own_name=name)
    elif stated is None and is_stated(text):
        note(f"The unit of {column.name}, {text}, is not known, so its values decided the unit")

    units = _guessable(curve)
    if metric:
        units.sort(key=lambda unit: unit.name != _METRIC_UNITS.get(curve.unit))
    unit = stated or _fitting(values, curve, units) or UNITS[curve.unit][0]
    # An alias may mean something else, and any log may have been scaled from 0 to 1.
    doubted = match.rank > 0 or (match.rank == 0 and not (np.abs(values) > 1).any())
    if not stated and (
        _is_rescaled(values, curve) or (doubted and _mostly_impossible(unit.convert(values), curve))
    ):
        name = f"{column.name}_UNSCALED"
        note(f"The values of {column.name} do not suit {curve.name}; it was kept as {name}")
        return Mapped(column, values, own_name=name)
    return Mapped(column, values, match, unit, stated, forced=bool(stated and choice.unit))


def _guessable(curve: Curve) -> list[Unit]:
    return [unit for unit in UNITS[curve.unit] if not unit.inverse and not unit.is_rare]


def _impossible(values: np.ndarray, curve: Curve) -> np.ndarray:
    return (values < curve.valid[0]) | (values > curve.valid[1])


def _mostly_impossible(values: np.ndarray, curve: Curve) -> bool:
    return bool(2 * _impossible(values, curve).sum() > np.isfinite(values).sum())


def _is_rescaled(values: np.ndarray, curve: Curve) -> bool:
    """Scattered to both sides of zero, as z-scores and logarithms are, and the log cannot be."""
    if curve.valid[0] < -0.2:
        return False
    below = values[(values < min(curve.valid[0], 0)) & (values > -10)]
    # A neutron porosity in percent dips below zero in salt, but not around a mean of zero.
    centred = curve.valid[0] >= 0 or abs(np.nansum(values)) < 0.3 * np.nansum(np.abs(values))
    return 5 * len(below) > np.isfinite(values).sum() and len(np.unique(below)) > 5 and centred


def _fitting(
    values: np.ndarray, curve: Curve, units: Sequence[Unit], slack: float = 1.0
) -> Unit | None:
    """The first of the units in which the values look like a real log."""
    present = np.abs(values[np.isfinite(values) & (values != 0)])
    if curve.typical is None or not len(present):
        return None
    level = np.percentile(present[:: len(present) // 5000 + 1], [90])
    low, high = curve.typical
    return next((u for u in units if low / slack <= u.convert(level)[0] <= high * slack), None)


def convert(mapped: Sequence[Mapped], rows: np.ndarray | slice, note: Notebook) -> list[Converted]:
    """The curves of the well in `rows`, in the file's order. Empty ones are dropped."""
    present = [item for item in mapped if np.isfinite(item.values[rows]).any()]
    by_claim = sorted(present, key=lambda item: item.match.rank if item.match else 1000)
    taken = set(RESERVED)
    names = {item: _name(item, taken, note) for item in by_claim}
    return [_convert(item, names[item], item.values[rows], note) for item in present]


def _name(item: Mapped, taken: set[str], note: Notebook) -> str:
    """The catalogue's name for the best claim to it; the others keep their own, or get a number."""
    written, match = item.column.name, item.match
    if match and match.curve.name not in taken:
        name = match.curve.name
    else:
        stem = match.curve.name if match and match.log10 else item.own_name or written
        name, number = stem, 1
        while name.upper() in taken or name.upper() in CATALOGUE:
            number += 1
            name = f"{stem}_{number}"
        if match and describe(name).kind == "measurement":
            kept = (
                f"{name} was kept under its own name" if name == written else f"the other is {name}"
            )
            note(f"More than one curve could be {match.curve.name}; {kept}")
    taken.add(name.upper())
    return name


def _convert(item: Mapped, name: str, values: np.ndarray, note: Notebook) -> Converted:
    if item.match is None:
        unit_text = _own_unit(item.column, values)
        return Converted(item.column, name, values, np.zeros(len(values), bool), own_unit=unit_text)
    curve, written = item.match.curve, item.column.name
    conversion = ""
    if item.match.log10:
        values, conversion = 10 ** values.clip(-30, 30), f"log10 to {curve.unit}"
        note(f"{written} was taken as a logarithm and converted to {curve.unit}")
    elif item.unit:
        unit = _unit_in_well(item, item.unit, curve, values)
        if item.stated and unit != item.stated:
            note(
                f"{written} is declared in {item.stated.name}, but its values can only be in "
                f"{unit.name} and were read so"
            )
        elif not item.stated and unit.changes_values:
            note(f"{written} has no stated unit; by its values it was taken to be in {unit.name}")
        elif not item.stated and (other := _rival(values, curve, unit)):
            note(
                f"{written} has no stated unit and was taken to be in {unit.name}, though its "
                f"values would also suit {other.name}"
            )
        if unit.changes_values:
            values, conversion = unit.convert(values), f"{unit.name} to {curve.unit}"
    impossible = _impossible(values, curve)
    if impossible.any():
        values = np.where(impossible, np.nan, values)
        low, high = curve.valid
        note(
            f"Values of {name} ({curve.unit}) below {low:,.10g} or above {high:,.10g} are "
            "impossible, and count as missing",
            impossible.sum(),
        )
    return Converted(item.column, name, values, impossible, conversion)


def _rival(values: np.ndarray, curve: Curve, unit: Unit) -> Unit | None:
    """The metric unit, if the values suit that one too."""
    metric = [u for u in UNITS[curve.unit] if u != unit and u.name == _METRIC_UNITS.get(curve.unit)]
    return _fitting(values, curve, metric)


def _own_unit(column: Column, values: np.ndarray) -> str:
    if is_stated(column.unit):
        return column.unit
    if not re.search(_SHARE_OF_ROCK, column.name):
        return ""
    largest = np.nanmax(np.abs(values))
    return "v/v" if largest <= 1 else "%" if 5 < largest <= 100 else ""


def _unit_in_well(item: Mapped, unit: Unit, curve: Curve, values: np.ndarray) -> Unit:
    """The file's unit, unless this well's values rule it out: tables get pasted together."""
    # A lean source rock can have any TOC below 1 %.
    if item.forced or (item.stated and curve.unit == "%" and curve.name != "CLAY"):
        return unit
    believed = curve
    if item.stated and curve.unit == "in" and curve.typical:
        believed = replace(curve, typical=(_SLIM_HOLE_IN, curve.typical[1]))
    if _fitting(values, believed, [unit], slack=1.3):
        return unit
    return _fitting(values, curve, _guessable(curve)) or unit
