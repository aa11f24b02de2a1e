"""Stretches of a log that a petrophysicist would distrust."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from lithoapp.wells.catalogue import CATALOGUE, describe
from lithoapp.wells.intervals import runs, sample_edges_m
from lithoapp.wells.well import Well

WASHOUT_IN = 2.0
FLAT_M = 3.0
FLAT_SAMPLES = 20
# A spike stands this many times the curve's 5th-to-95th percentile spread off both neighbours.
SPIKE_SPREADS = 1.0
# Without a bit size, the hole's gauge is the caliper's lower quartile over this length.
GAUGE_M = 30.0
MIN_SAMPLES = 20

MEANINGS = {
    "wrong scale": "Unlike any real log of its kind. Check its unit in the import review.",
    "copy": "The same numbers as another curve, so it adds nothing.",
    "washout": f"The hole is over {WASHOUT_IN:g} in too wide. Density and neutron may read mud.",
    "flat run": f"One value for {FLAT_M:g} m or more, as from a stuck tool or a filled gap.",
    "spike": "One sample far from both its neighbours.",
    "impossible value": "Outside the physical range. It counts as missing.",
}


@dataclass(frozen=True)
class Flag:
    """`kind` is one of the MEANINGS. A copy names its original, as in "copy of RSHA"."""

    curve: str
    kind: str
    top_m: float
    base_m: float
    samples: int


def flags(well: Well) -> list[Flag]:
    """Every suspect stretch of the well, by curve and then from the top down."""
    tops, bases = sample_edges_m(well)
    found = []
    for curve, kind, mask in _suspects(well):
        if not mask.any():
            continue
        if kind == "wrong scale" or kind.startswith("copy"):
            rows = np.flatnonzero(mask)
            spans = [(rows[0], rows[-1], len(rows))]
        else:
            starts, stops = runs(well, mask)
            starts, stops = starts[mask[starts]], stops[mask[starts]]
            spans = list(zip(starts, stops - 1, stops - starts, strict=True))
        found += [Flag(curve, kind, float(tops[a]), float(bases[b]), int(n)) for a, b, n in spans]
    return sorted(found, key=lambda flag: (flag.curve, flag.top_m))


def _suspects(well: Well) -> Iterator[tuple[str, str, np.ndarray]]:
    for name, depths in well.impossible_m.items():
        mask = np.zeros(len(well), bool)
        mask[np.searchsorted(well.depth_m, depths - 1e-6).clip(max=len(well) - 1)] = True
        mostly = mask.sum() >= max(MIN_SAMPLES, np.isfinite(well.curve(name)).sum())
        yield name, "wrong scale" if mostly else "impossible value", mask
    if "CALI" in well.curves:
        yield "CALI", "washout", _washed_out(well)

    logs = {n: v for n, v in well.curves.items() if describe(n).kind == "measurement"}
    for name, values in logs.items():
        present = np.isfinite(values)
        # Indicators and codes are flat by nature, and jump by nature.
        if present.sum() < MIN_SAMPLES or (name not in CATALOGUE and _is_coded(values[present])):
            continue
        if name != "CALI":
            yield name, "flat run", _flat(well, values)
        yield name, "spike", _spikes(values, describe(name).logarithmic)
        if _off_scale(name, values[present]):
            yield name, "wrong scale", present

    compared = [n for n in well.curves if describe(n).kind in ("measurement", "borehole")]
    for first, second in combinations(compared, 2):
        if first in logs or second in logs:
            yield second, f"copy of {first}", _copied(well.curves[first], well.curves[second])


def _washed_out(well: Well) -> np.ndarray:
    caliper, gauge = well.curves["CALI"], well.curve("BS")
    if np.isnan(gauge[np.isfinite(caliper)]).any():
        window = pd.Series(caliper).rolling(max(3, round(GAUGE_M / well.step_m)), 1, center=True)
        gauge = np.where(np.isnan(gauge), window.quantile(0.25), gauge)
    return caliper - gauge > WASHOUT_IN


def _is_coded(values: np.ndarray) -> bool:
    return bool((values == np.round(values)).all() and np.ptp(values) < 20)


def _flat(well: Well, values: np.ndarray) -> np.ndarray:
    starts, stops = runs(well, values)
    lengths = stops - starts
    return np.repeat(lengths >= max(FLAT_SAMPLES, FLAT_M / well.step_m), lengths)


def _spikes(values: np.ndarray, logarithmic: bool) -> np.ndarray:
    """Single samples only: a logging tool blurs any real bed over several."""
    if logarithmic:
        values = np.log10(values.clip(min=1e-3))
    low, high = np.nanpercentile(values, [5, 95])
    up, down = values[1:-1] - values[:-2], values[1:-1] - values[2:]
    jump = np.where(up * down > 0, np.minimum(np.abs(up), np.abs(down)), 0)
    return np.r_[False, (jump > SPIKE_SPREADS * (high - low)) & (high > low), False]


def _off_scale(name: str, values: np.ndarray) -> bool:
    """Possible values, but not for a whole well: a gamma ray scaled from 0 to 1, say."""
    curve = describe(name)
    typical = (5, 1500) if curve.unit == "API" else curve.typical
    level = np.percentile(np.abs(values), 90)
    return typical is not None and not typical[0] / 2 <= level <= typical[1] * 1.3


def _copied(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    same = first == second
    if same.sum() < max(MIN_SAMPLES, 0.5 * np.isfinite(first + second).sum()):
        return np.zeros_like(same)
    # Two curves that both rest at one value are not copies.
    return same & (np.count_nonzero(np.diff(first[same])) >= MIN_SAMPLES / 2)
