"""Depth series that both synthetic fields are built from."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

Series = NDArray[np.float64]

STEP_M = 0.125


def stream(*key: int) -> RandomState:
    """Random numbers for one part of a field, unaffected by what the other parts draw."""
    # NumPy freezes the output of RandomState between releases, but not that of Generator.
    return RandomState([2024, *key])


def samples(thickness_m: float) -> int:
    """The number of samples in an interval, never less than one."""
    return max(1, round(thickness_m / STEP_M))


def blur(values: Series, resolution_m: float) -> Series:
    """What a tool reads, given the width of its response at half height."""
    return gaussian_filter1d(values, resolution_m / 2.355 / STEP_M, mode="reflect")


def wander(random: RandomState, count: int, length_m: float) -> Series:
    """Smooth noise with mean 0 and deviation 1, whose swings are about `length_m` long."""
    values = blur(random.standard_normal(count), length_m)
    return (values - values.mean()) / values.std()


def bed_numbers(random: RandomState, count: int, typical_m: float) -> NDArray[np.intp]:
    """Cut `count` samples into beds of log-normal thickness, numbered from the top."""
    beds: list[int] = []
    number = 0
    while len(beds) < count:
        beds += [number] * samples(typical_m * random.lognormal(0, 0.55))
        number += 1
    return np.array(beds[:count], dtype=np.intp)


def bed_means(values: Series, beds: NDArray[np.intp]) -> Series:
    """Replace each sample by the mean of its bed, which turns a trend into steps."""
    return (np.bincount(beds, values) / np.bincount(beds))[beds]


def bed_noise(random: RandomState, beds: NDArray[np.intp]) -> Series:
    """One standard normal value for each bed, repeated over its samples."""
    return random.standard_normal(beds[-1] + 1)[beds]


def percentile_rank(values: Series, reference: Series) -> Series:
    """The share of `reference` that lies below each value, strictly between 0 and 1."""
    return (np.searchsorted(np.sort(reference), values) + 0.5) / (len(reference) + 1)
