"""A synthetic lake shale with the six facies of the Gulong study."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import RandomState
from numpy.typing import NDArray
from scipy.special import ndtri

from sample_data.borehole import Rock, drill, log
from sample_data.signals import (
    STEP_M,
    Series,
    bed_means,
    bed_noise,
    bed_numbers,
    percentile_rank,
    samples,
    stream,
    wander,
)
from sample_data.wells import NO_LABELS, Field, Gap, Site, tops_table, with_gaps

TOC_CUTOFFS_PCT = (1.0, 2.0)
CLAY_CUTOFF_PCT = 35.0
# Rows run from lean to organic-rich; columns are siliceous, then clay-rich.
FACIES = np.array([["GSM", "GM"], ["OSS", "OS"], ["ORSS", "ORS"]])
SHARES = np.array([[0.13, 0.09], [0.29, 0.32], [0.05, 0.12]])

SITES = (
    Site("SYNTHETIC-S1", 2230.0),
    Site("SYNTHETIC-S2", 2305.0, gaps=(Gap(("DEN", "CNL"), 2371, 2378),)),
    Site("SYNTHETIC-S3", 2180.0, unlabelled_m=((2180, 2192),)),
    Site("SYNTHETIC-S4", 2390.0, gaps=(Gap(("LLS",)),), unlabelled_m=((2462, 2470),)),
    Site("SYNTHETIC-S5", 2268.0, gaps=(Gap(("DT",), 2300, 2306),)),
    Site("SYNTHETIC-S6", 2335.0, gaps=(Gap(("GR",), 2420, 2423),), unlabelled_m=NO_LABELS),
)

# Each zone's top, in metres down a reference section that every well stretches in its own way.
ZONE_TOPS_M = {"Bream": 0.0, "Perch": 48.0, "Sturgeon": 100.0}
REFERENCE_M = 145.0
# The lake floods quickly near the base, then shallows slowly.
LAKE_TREND = ((0, 48, 100, 128, REFERENCE_M), (-0.8, -0.25, 0.45, 1.15, -0.3))
LONG_CYCLE_M = 13.0
SHORT_CYCLE_M = 3.1


@dataclass(frozen=True)
class Section:
    """One well from the top. Only the order of the `organic` and `clay` values has meaning."""

    organic: Series
    clay: Series
    carbonate: Series
    zone: NDArray[np.intp]


def facies(toc_pct: Series, clay_pct: Series) -> NDArray[np.str_]:
    """The study's scheme. A value on a cut-off belongs to the richer class."""
    return FACIES[np.digitize(toc_pct, TOC_CUTOFFS_PCT), np.digitize(clay_pct, [CLAY_CUTOFF_PCT])]


def shale_field() -> Field:
    """Six wells, of which the last has no TOC, clay or facies."""
    sections = [_deposit(stream(4, number)) for number in range(len(SITES))]
    labelled = np.concatenate(
        [site.labelled(len(s.zone)) for site, s in zip(SITES, sections, strict=True)]
    )
    toc_pct = _toc_pct(np.concatenate([section.organic for section in sections]), labelled)
    clay_pct = _clay_pct(np.concatenate([section.clay for section in sections]), toc_pct, labelled)
    wells = {}
    first = 0
    for number, (site, section) in enumerate(zip(SITES, sections, strict=True)):
        rows = slice(first, first + len(section.zone))
        wells[site.name] = _well(
            stream(5, number), site, toc_pct[rows], clay_pct[rows], section.carbonate
        )
        first = rows.stop
    return Field(wells, tops_table(SITES, [s.zone for s in sections], list(ZONE_TOPS_M)))


def _toc_pct(organic: Series, labelled: NDArray[np.bool_]) -> Series:
    """TOC that leaves the study's share of the labelled samples below each cut-off."""
    score = ndtri(percentile_rank(organic, organic[labelled]))
    lean, rich = ndtri(np.cumsum(SHARES.sum(axis=1))[:2])
    toc_pct = np.interp(score, [-3, lean, 0.1, rich, 2, 3.5], [0.5, 1.0, 1.45, 2.0, 3.6, 5.5])
    # Rounded as in the file, so that the facies can be recomputed from the written values.
    return toc_pct.round(2)


def _clay_pct(clay: Series, toc_pct: Series, labelled: NDArray[np.bool_]) -> Series:
    """Clay volume whose cut-off divides each TOC grade as in the study."""
    score = ndtri(percentile_rank(clay, clay[labelled]))
    grade = np.digitize(toc_pct, TOC_CUTOFFS_PCT)
    cutoffs = np.array(
        [
            np.quantile(score[labelled & (grade == number)], shares[0] / shares.sum())
            for number, shares in enumerate(SHARES)
        ]
    )
    above_cutoff = score - cutoffs[grade]
    return np.interp(above_cutoff, [-3.2, 0, 1.6, 3.3], [10, CLAY_CUTOFF_PCT, 48, 55]).round(1)


def _deposit(random: RandomState) -> Section:
    count = samples(REFERENCE_M * random.uniform(0.9, 1.1))
    pace = np.exp(0.15 * wander(random, count, 18.0))
    position_m = REFERENCE_M * (np.cumsum(pace) - pace[0]) / pace.sum()

    regional = stream(3)
    reference_m = STEP_M * np.arange(samples(REFERENCE_M), dtype=np.float64)

    def basin_wide(length_m: float) -> Series:
        return np.interp(position_m, reference_m, wander(regional, len(reference_m), length_m))

    # Going up through a long cycle, the lake deepens fast and then shallows slowly.
    phase = (position_m / LONG_CYCLE_M + 0.12 * basin_wide(15.0)) % 1
    long_cycle = np.interp(phase, [0, 0.75, 1], [-1, 1, -1])
    short_cycle = np.sin(2 * np.pi * position_m / SHORT_CYCLE_M + basin_wide(6.0))
    trend = np.interp(position_m, *LAKE_TREND)
    beds = bed_numbers(random, count, typical_m=0.45)

    def bedded(values: Series) -> Series:
        local = 0.25 * wander(random, count, 5.0) + random.uniform(-0.2, 0.2)
        laminae = 0.08 * wander(random, count, 0.2)
        return bed_means(values + local, beds) + 0.27 * bed_noise(random, beds) + laminae

    # Deep water preserves organic matter and keeps silt near the shore. Clay also follows
    # river supply, which is why there are rich siliceous beds and lean clayey ones.
    organic = bedded(trend + 0.85 * long_cycle + 0.25 * short_cycle + 0.25 * basin_wide(2.0))
    clay = bedded(0.3 * trend + 0.4 * long_cycle + 0.4 * short_cycle + 0.65 * basin_wide(4.0))
    # Thin shell and dolomite beds form at low water.
    thin = np.bincount(beds)[beds] <= samples(0.5)
    streak = thin & (bed_noise(random, beds) - bed_means(long_cycle, beds) > 2.0)
    zone = np.digitize(position_m, list(ZONE_TOPS_M.values())) - 1
    return Section(organic - 0.5 * streak, clay - 1.2 * streak, 0.05 + 0.45 * streak, zone)


def _well(
    random: RandomState, site: Site, toc_pct: Series, clay_pct: Series, carbonate: Series
) -> pd.DataFrame:
    depth_m = site.depths_m(len(toc_pct))
    rock = _rock(random, depth_m, toc_pct, clay_pct / 100, carbonate)
    hole = drill(random, np.interp(clay_pct, [22, 48], [0.1, 1]), random.uniform(0.3, 0.7), 3.0)
    read = log(random, rock, hole, miscalibration=0.5)
    logs = pd.DataFrame(
        {
            "DEPTH_M": depth_m,
            "GR": read.gamma_api,
            "CAL": read.caliper_in,
            "LLD": read.deep_ohmm,
            "LLS": read.shallow_ohmm,
            "DT": read.slowness_usft,
            "CNL": read.neutron_pct,
            "DEN": read.density_gcc,
            "TOC": toc_pct,
            "CLAY": clay_pct,
            "FACIES": facies(toc_pct, clay_pct),
        }
    )
    return with_gaps(logs, site, ["TOC", "CLAY", "FACIES"])


def _rock(
    random: RandomState, depth_m: Series, toc_pct: Series, clay: Series, carbonate: Series
) -> Rock:
    """Kerogen is light, slow, resistive and rich in uranium; clay is wet, slow and conductive."""
    count = len(depth_m)
    # Kerogen is about four-fifths carbon and half as dense as the rock.
    kerogen = 2.5 * toc_pct / 100
    porosity = (0.03 + 0.11 * clay) * (1 - carbonate) * np.exp(-(depth_m - 2350) / 1800)
    porosity *= 1 + 0.08 * wander(random, count, 2.5)
    deep_ohmm = (
        6.0
        * toc_pct**0.75
        * np.exp(
            -7 * (porosity - 0.065) + 1.6 * (carbonate - 0.05) + 0.08 * wander(random, count, 3.0)
        )
    )
    return Rock(
        gamma_api=58 + 135 * clay + 5 * toc_pct - 40 * carbonate + 3 * wander(random, count, 2.5),
        deep_ohmm=deep_ohmm,
        # Shale is too tight to be invaded, so the two laterologs nearly agree.
        shallow_ohmm=deep_ohmm * (0.93 + 0.025 * wander(random, count, 4.0)),
        slowness_usft=58 + 190 * porosity + 45 * clay + 130 * kerogen - 14 * carbonate,
        neutron_pct=100 * (porosity + 0.38 * clay + 0.6 * kerogen),
        density_gcc=2.66 + 0.06 * clay + 0.1 * carbonate - 1.66 * porosity - 1.45 * kerogen,
    )
