"""A synthetic clastic field with the classes and curve statistics of the Chengbei study."""

import numpy as np
import pandas as pd
from numpy.random import RandomState

from sample_data.borehole import Rock, drill, log
from sample_data.cycles import ZONES, Section, deposit
from sample_data.signals import Series, bed_noise, percentile_rank, stream, wander
from sample_data.wells import NO_LABELS, Field, Gap, Site, tops_table, with_gaps

# From fine to coarse, with the study's sample counts.
COUNTS = {
    "Mudstone": 13307,
    "Siltstone": 4716,
    "Fine sandstone": 6830,
    "Coarse sandstone": 1055,
    "Pebbled sandstone": 2855,
}
CLASS_LIMITS = np.cumsum(list(COUNTS.values()))[:-1] / sum(COUNTS.values())

CURVES = ("GR", "CAL", "RD", "RS", "AC", "CNL", "DEN")
SITES = (
    Site("SYNTHETIC-C1", 2410.0),
    Site("SYNTHETIC-C2", 2442.0, gaps=(Gap(("DEN", "CNL"), 2520, 2529),)),
    Site("SYNTHETIC-C3", 2486.0, unlabelled_m=((2486, 2504),)),
    Site("SYNTHETIC-C4", 2425.0, gaps=(Gap(("AC",)),)),
    Site("SYNTHETIC-C5", 2538.0, gaps=(Gap(CURVES, 2631, 2634),), unlabelled_m=((2680, 2691),)),
    Site("SYNTHETIC-C6", 2590.0, gaps=(Gap(("RD", "RS"), base_m=2597),)),
    Site("SYNTHETIC-C7", 2434.0, gaps=(Gap(("AC",), 2560, 2566),), unlabelled_m=NO_LABELS),
)

# The lake mudstone seals an oil column, which only the structurally high wells reach.
RESERVOIR = [zone.name for zone in ZONES].index("Crane")
OIL_WATER_CONTACT_M = 2548.0


def clastic_field() -> Field:
    """Seven wells, of which the last has no labels."""
    sections = [deposit(stream(1, number)) for number in range(len(SITES))]
    # Classes are cut from the ranked grain size of the whole field. That gives the study's
    # proportions overall and leaves each well free to be sandier or muddier.
    reference = np.concatenate(
        [s.grain[site.labelled(len(s.grain))] for site, s in zip(SITES, sections, strict=True)]
    )
    wells = {
        site.name: _well(
            stream(2, number), site, section, percentile_rank(section.grain, reference)
        )
        for number, (site, section) in enumerate(zip(SITES, sections, strict=True))
    }
    names = [zone.name for zone in ZONES]
    return Field(wells, tops_table(SITES, [section.zone for section in sections], names))


def _well(random: RandomState, site: Site, section: Section, coarseness: Series) -> pd.DataFrame:
    depth_m = site.depths_m(len(coarseness))
    clay = _clay(random, section, coarseness)
    rock = _rock(random, section, depth_m, coarseness, clay)
    weakness = np.interp(clay, [0.1, 0.55], [0.12, 1])
    hole = drill(random, weakness, wear_in=random.uniform(0.65, 1.7), caving_in=3.9)
    read = log(random, rock, hole, miscalibration=1.0)
    logs = pd.DataFrame(
        {
            "DEPTH_M": depth_m,
            "GR": read.gamma_api,
            "CAL": read.caliper_in,
            "RD": read.deep_ohmm,
            "RS": read.shallow_ohmm,
            "AC": read.slowness_usft,
            "CNL": read.neutron_pct,
            "DEN": read.density_gcc,
            "LITHOLOGY": np.array(list(COUNTS))[np.searchsorted(CLASS_LIMITS, coarseness)],
        }
    )
    return with_gaps(logs, site, ["LITHOLOGY"])


def _clay(random: RandomState, section: Section, coarseness: Series) -> Series:
    """Clay volume. It follows grain size only loosely, so neighbouring classes overlap."""
    mud, silt, fine, coarse = CLASS_LIMITS
    typical = np.interp(
        coarseness,
        [0, mud - 0.03, mud + 0.03, silt, fine - 0.02, fine + 0.01, coarse + 0.03],
        [0.62, 0.53, 0.43, 0.27, 0.13, 0.04, 0.09],
    )
    scatter = 0.047 * bed_noise(random, section.beds) + 0.03 * wander(random, len(typical), 3.0)
    return np.clip(typical + scatter, 0.01, 0.85)


def _rock(
    random: RandomState, section: Section, depth_m: Series, coarseness: Series, clay: Series
) -> Rock:
    """Mix grains, clay, cement and pore fluid into the properties that the tools respond to."""
    count = len(depth_m)
    compaction = np.exp(-(depth_m - 2560) / 1000)
    gravel = np.interp(coarseness, [CLASS_LIMITS[3] - 0.01, 0.93], [0, 1])
    sand = np.interp(clay, [0.15, 0.5], [1, 0])
    cement = sand * (bed_noise(random, section.beds) > 1.75)
    # Gravel is poorly sorted, so the best porosity is in the sand above it.
    porosity = (0.225 - 0.26 * clay - 0.055 * gravel) * compaction * (1 - 0.7 * cement)
    porosity += 0.014 * bed_noise(random, section.beds) + 0.012 * wander(random, count, 4.0)
    porosity = np.clip(porosity, 0.015, None)
    bound_water = 0.13 * clay * compaction * (1 + 0.2 * wander(random, count, 6.0))

    above_contact_m = np.clip(OIL_WATER_CONTACT_M - depth_m, 0, None)
    oil = 0.72 * (section.zone == RESERVOIR) * sand * (1 - np.exp(-above_contact_m / 6))
    brine_ohmm = 0.205 * np.exp(0.12 * wander(random, count, 25.0))
    clay_conductivity = 0.67 * clay**1.5 * np.exp(0.2 * wander(random, count, 5.0))

    def resistivity(water_ohmm: Series, saturation: Series) -> Series:
        # Archie's law for the pores, with the clay conducting in parallel.
        return 1 / ((porosity * saturation) ** 2 / (0.81 * water_ohmm) + clay_conductivity + 0.008)

    # Feldspar and granite pebbles make some clean beds read as if they held clay.
    potassium = 5 * gravel + 3.5 * wander(random, count, 5.0)
    matrix_gcc = 2.65 + 0.08 * clay + 0.03 * cement
    return Rock(
        gamma_api=50.5 + 84 * clay + potassium,
        deep_ohmm=resistivity(brine_ohmm, 1 - oil),
        # Salty mud filtrate invades the sands and pushes back part of the oil.
        shallow_ohmm=0.96 * resistivity(brine_ohmm * (1 - 0.15 * sand), 1 - 0.6 * oil),
        slowness_usft=55.5 + 115 * porosity + 160 * bound_water + 5.5 * clay,
        neutron_pct=100 * (porosity * (1 - 0.1 * oil) + bound_water + 0.2 * clay - 0.03),
        density_gcc=matrix_gcc - 1.6 * (porosity + bound_water) - 0.2 * porosity * oil,
    )
