"""The stratigraphy of the synthetic clastic field: rivers and a lake, as grain size by depth."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from sample_data.signals import Series, bed_means, bed_noise, bed_numbers, samples, stream


@dataclass(frozen=True)
class Zone:
    """A stack of like cycles.

    `energy` is the coarsest grain of a typical cycle, from 0 for mud to 1 for gravel, and
    `sand_share` the part of its thickness that is not floodplain or lake mud.
    """

    name: str
    cycles: int
    cycle_m: float
    energy: float
    sand_share: float
    fines_upward: bool = True


ZONES = (
    Zone("Heron", cycles=5, cycle_m=10.0, energy=0.70, sand_share=0.48),  # meandering rivers
    Zone("Egret", cycles=3, cycle_m=14.0, energy=0.52, sand_share=0.42, fines_upward=False),  # lake
    Zone("Crane", cycles=6, cycle_m=9.0, energy=0.85, sand_share=0.62),  # delta-plain channels
    Zone("Plover", cycles=7, cycle_m=6.8, energy=1.08, sand_share=0.78),  # braided rivers
)


@dataclass(frozen=True)
class Section:
    """The grain size, bed number and zone number of every sample of one well, from the top."""

    grain: Series
    beds: NDArray[np.intp]
    zone: NDArray[np.intp]


def deposit(random: RandomState) -> Section:
    """One well's version of the cycles that cross the whole field."""
    # Every well replays the same regional stream, which is why their cycles correlate.
    regional = stream(0)
    grains, beds, zones = [], [], []
    first_bed = 0
    for number, zone in enumerate(ZONES):
        subsidence = random.uniform(0.87, 1.13)
        for _ in range(zone.cycles):
            thickness = regional.uniform(0.65, 1.35) * subsidence * random.uniform(0.85, 1.15)
            strength = regional.uniform(0.8, 1.2) * random.uniform(0.78, 1.22)
            count = samples(zone.cycle_m * thickness)
            cycle_beds = bed_numbers(random, count, typical_m=0.6)
            grains.append(_cycle(random, zone, strength, cycle_beds))
            beds.append(first_bed + cycle_beds)
            zones.append(np.full(count, number, dtype=np.intp))
            first_bed += cycle_beds[-1] + 1
    return Section(np.concatenate(grains), np.concatenate(beds), np.concatenate(zones))


def _cycle(random: RandomState, zone: Zone, strength: float, beds: NDArray[np.intp]) -> Series:
    """A channel fill on its scoured base, or a mouth bar under its flooding surface."""
    downward = np.linspace(0, 1, len(beds))
    from_coarse_end = 1 - downward if zone.fines_upward else downward
    sand = min(zone.sand_share * strength, 0.9)
    profile = np.interp(
        from_coarse_end, [0, 0.3 * sand, 0.8 * sand, 1.1 * sand, 1], [1, 0.75, 0.45, 0.12, 0.03]
    )
    grain = bed_means(zone.energy * strength * profile, beds) + 0.055 * bed_noise(random, beds)
    # Floods leave thin sheets of silt and sand in the mud, at the limit of what the tools resolve.
    thin = np.bincount(beds)[beds] <= samples(0.65)
    sheet = thin & (grain < 0.2) & (bed_noise(random, beds) > 1.0)
    return grain + 0.25 * sheet
