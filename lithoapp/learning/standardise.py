"""Matching each well's curves to a reference well: equation 2 of the Chengbei paper."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.wells.field import Field
from lithoapp.wells.scales import linear_values, natural
from lithoapp.wells.well import Well


@dataclass(frozen=True)
class Reference:
    """The mean and deviation of each curve in the reference well, over `zone` if there is one."""

    moments: dict[str, tuple[float, float]]
    zone: str | None = None


def reference_of(well: Well, curves: Iterable[str], zone: str | None = None) -> Reference:
    moments = {curve: found for curve in curves if (found := _moments(well, curve, zone))}
    if not moments:
        where = f" in {zone}" if zone else ""
        raise LithoError(f"{well.name} cannot be the reference well: it has no logs{where}.")
    return Reference(moments, zone)


def standardise(well: Well, reference: Reference) -> Well:
    """A curve that either well lacks in the zone stays as it is; `unmatched` names those."""
    curves = dict(well.curves)
    for curve, (mean, deviation) in reference.moments.items():
        if own := _moments(well, curve, reference.zone):
            z = (linear_values(well, curve) - own[0]) / own[1]
            curves[curve] = natural(z * deviation + mean, curve)
    return replace(well, curves=curves)


def before_and_after(
    field: Field, curve: str, reference_well: str, zone: str | None
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """By well, the curve's values over the zone, as they are and as they would become."""
    reference = reference_of(field.well(reference_well), [curve], zone)
    rows = {w: w.in_zones([zone] if zone else []) for w in field.wells if curve in w.curves}
    before = {well.name: well.curves[curve][own] for well, own in rows.items()}
    after = {w.name: standardise(w, reference).curves[curve][own] for w, own in rows.items()}
    return before, after


def unmatched(well: Well, reference: Reference, curves: Iterable[str]) -> list[str]:
    return [
        curve
        for curve in curves
        if curve in well.curves
        and not (curve in reference.moments and _moments(well, curve, reference.zone))
    ]


def _moments(well: Well, curve: str, zone: str | None) -> tuple[float, float] | None:
    values = linear_values(well, curve)[well.in_zones([zone] if zone else [])]
    values = values[np.isfinite(values)]
    if len(values) < 2 or np.ptp(values) == 0:
        return None
    return float(values.mean()), float(values.std(ddof=1))
