"""The range of a net thickness, from probabilities whose errors run together.

If every sample erred alone, errors would cancel and any thick zone's net would seem certain. Two
things keep them from cancelling: neighbouring samples are wrong together, over a run of some
metres, and a whole well can read sandier or shalier than it is. Net-to-gross is given a beta
distribution with the mean that the probabilities imply and the variance that those two add up to.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaincinv, softmax

# The range runs from P90 to P10.
LEVEL = 0.8

# Candidates for the two, in standard deviations of a broad log-normal prior.
_SHIFT_Z, _RUN_Z = (z.ravel() for z in np.meshgrid(*[np.linspace(-2.5, 2.5, 11)] * 2))
_SHIFTS, _RUNS_M = 0.8 * np.exp(0.6 * _SHIFT_Z), 2.0 * np.exp(_RUN_Z)
_LOG_PRIOR = -(_SHIFT_Z**2 + _RUN_Z**2) / 2
_TINY = 1e-4


@dataclass(frozen=True)
class Spread:
    """`shift` is the standard deviation, from well to well, of an error in the log-odds that a
    whole well shares. Along a well, the correlation of errors falls by 1/e over `run_m`."""

    shift: float
    run_m: float


@dataclass(frozen=True, eq=False)
class Stretches:
    """Lengths of well, one entry each, in metres. With h a sample's thickness and p its chance
    of being a target, `expected` is the sum of h·p and `doubt` the sum of h·p·(1 − p)."""

    gross: np.ndarray
    expected: np.ndarray
    doubt: np.ndarray
    step_m: float


def stretches(
    groups: np.ndarray, thickness_m: np.ndarray, chance: np.ndarray, step_m: float
) -> Stretches:
    """One for each number in `groups`, from 0 up."""
    gross, expected, doubt = (
        np.bincount(groups, thickness_m * share) for share in (1, chance, chance * (1 - chance))
    )
    return Stretches(gross, expected, doubt, step_m)


def net_range(found: Stretches, spread: Spread) -> tuple[np.ndarray, np.ndarray]:
    """Low and high net, to the nearest sample."""
    a, b = _beta(found, np.array([spread.shift]), np.array([spread.run_m]))
    ends = betaincinv(a, b, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).T * found.gross
    rounded = (ends / found.step_m).round() * found.step_m
    low, high = np.where(rounded > found.gross - found.step_m / 2, found.gross, rounded)
    return low, high


def support(found: Stretches, labelled_net_m: np.ndarray) -> np.ndarray:
    """How well each candidate spread explains the labelled nets of one well's stretches."""
    a, b = _beta(found, _SHIFTS, _RUNS_M)
    share = (labelled_net_m / found.gross)[:, None]
    within = np.maximum(found.step_m / 2 / found.gross, 0.01)[:, None]
    below, above = (betainc(a, b, (share + side * within).clip(0, 1)) for side in (-1, 1))
    # Stretches of one well share its errors, so they count for less than their number.
    return np.log(above - below + _TINY).sum(axis=0) / np.sqrt(len(share))


def learned_spread(supports: Iterable[np.ndarray]) -> Spread:
    """The posterior mean. With no wells to learn from, it is the prior's."""
    weights = softmax(_LOG_PRIOR + sum(supports))
    return Spread(float(weights @ _SHIFTS), float(weights @ _RUNS_M))


def _beta(
    found: Stretches, shifts: np.ndarray, runs_m: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Its two parameters, with a row for each stretch and a column for each spread."""
    gross = np.maximum(found.gross, _TINY)[:, None]
    mean = (found.expected[:, None] / gross).clip(_TINY, 1 - _TINY)
    doubt = np.maximum(found.doubt[:, None] / gross, _TINY)
    runs = gross / runs_m
    # What is left of the variance of exponentially correlated errors after averaging them.
    left = 2 * (runs + np.expm1(-runs)) / runs**2
    variance = left * doubt + (1 - left) * (shifts * doubt) ** 2
    size = 1 / (variance / (mean * (1 - mean))).clip(1e-6, 0.95) - 1
    return mean * size, (1 - mean) * size
