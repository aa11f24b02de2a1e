"""The borehole, and what it and the tools do to the true properties of the rock."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from sample_data.signals import Series, blur, wander

BIT_IN = 8.5
# Pads stay against the wall until the hole is this much wider than the bit.
PAD_REACH_IN = 2.0


@dataclass(frozen=True)
class Rock:
    """What perfect tools would read in a perfect hole."""

    gamma_api: Series
    deep_ohmm: Series
    shallow_ohmm: Series
    slowness_usft: Series
    neutron_pct: Series
    density_gcc: Series


@dataclass(frozen=True)
class Readings(Rock):
    """What one logging run read."""

    caliper_in: Series


def drill(random: RandomState, weakness: Series, wear_in: float, caving_in: float) -> Series:
    """Hole diameter: some wear everywhere, and caves where `weakness` (0 to 1) is high."""
    count = len(weakness)
    wall = blur(weakness, 0.6)
    wear = wear_in * (0.45 + wall) * np.exp(0.4 * wander(random, count, 9.0))
    caves = np.clip(wander(random, count, 2.5) - 0.6, 0, None)
    rugosity = 1 + 0.15 * wander(random, count, 0.35)
    excess = wear * (1 + 0.06 * wander(random, count, 0.3)) + caving_in * wall * caves * rugosity
    # The caliper's arms open only so far.
    return BIT_IN + 9.5 * np.tanh(excess / 9.5)


def log(random: RandomState, rock: Rock, caliper_in: Series, miscalibration: float) -> Readings:
    """Run the tools. `miscalibration` scales the shifts that set this well apart from others."""
    count = len(caliper_in)
    standoff_in = blur(np.clip(caliper_in - BIT_IN - PAD_REACH_IN, 0, None), 0.4)
    # The share of a reading that comes from drilling mud instead of rock.
    mud = 1 - np.exp(-standoff_in / 4)

    def shift(size: float) -> float:
        return miscalibration * size * random.uniform(-1, 1)

    def noise(size: float) -> Series:
        return size * wander(random, count, 0.25)

    def laterolog(ohmm: Series, resolution_m: float) -> Series:
        return np.exp(blur(np.log(ohmm), resolution_m) + noise(0.012))

    gamma = blur(rock.gamma_api, 0.55) * (1 + shift(0.06)) * (1 - 0.08 * mud) + shift(3)
    resistivity_gain = np.exp(shift(0.15))
    return Readings(
        gamma_api=gamma + noise(0.2) * np.sqrt(gamma),
        deep_ohmm=laterolog(rock.deep_ohmm, 0.8) * resistivity_gain * (1 - 0.15 * mud),
        shallow_ohmm=laterolog(rock.shallow_ohmm, 0.6) * resistivity_gain * (1 - 0.4 * mud),
        slowness_usft=blur(rock.slowness_usft, 0.7) + shift(2) + noise(0.6) + mud * (55 + noise(7)),
        neutron_pct=blur(rock.neutron_pct, 0.6) + shift(1.5) + noise(0.6) + 28 * mud,
        density_gcc=blur(rock.density_gcc, 0.45) + shift(0.025) + noise(0.011) - 0.68 * mud,
        caliper_in=caliper_in,
    )
