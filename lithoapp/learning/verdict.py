"""Whether one recipe really beat another, judged from paired differences across wells."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from lithoapp.learning.metrics import class_scores
from lithoapp.learning.result import Result

LEVEL = 0.95
_OPENINGS = {
    "better": "Better than",
    "worse": "Worse than",
    "no real difference": "No real difference from",
}


@dataclass(frozen=True)
class Difference:
    """A gain in macro-F1 and its interval, with the classes whose own F1 clearly moved."""

    gain: float
    low: float
    high: float
    better_classes: tuple[str, ...]
    worse_classes: tuple[str, ...]

    @property
    def verdict(self) -> str:
        return "better" if self.low > 0 else "worse" if self.high < 0 else "no real difference"


def difference(result: Result, baseline: Result) -> Difference:
    """Both must come from the same folds.

    Macro-F1 is not a mean over wells, so the interval is a jackknife: the paired difference is
    worked out again without each well in turn. Neighbouring samples are near copies, so samples
    are never the unit. With too few wells, depth blocks stand in for them.
    """
    ours, theirs = _units(result), _units(baseline)
    labelled = ours.sum(axis=(0, 2)) > 0

    def gains(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Each class's gain in F1, then their mean."""
        each = np.nan_to_num(class_scores(a)["f1"]) - np.nan_to_num(class_scores(b)["f1"])
        return np.concatenate([each, each[..., labelled].mean(axis=-1, keepdims=True)], axis=-1)

    whole = gains(ours.sum(axis=0), theirs.sum(axis=0))
    without = gains(ours.sum(axis=0) - ours, theirs.sum(axis=0) - theirs)
    # Among many classes, one would often pass a 95% test by chance, so they share the 5%.
    tail = (1 - LEVEL) / 2 / np.append(np.full(len(labelled), labelled.sum()), 1)
    margin = np.full(len(whole), np.inf)
    if spare := len(ours) - 1:
        margin = stdtrit(spare, 1 - tail) * np.sqrt(spare * without.var(axis=0))
    names = np.array([rock.name for rock in result.summary.legend.classes], object)
    return Difference(
        gain=float(whole[-1]),
        low=float(whole[-1] - margin[-1]),
        high=float(whole[-1] + margin[-1]),
        better_classes=tuple(names[(whole > margin)[:-1]]),
        worse_classes=tuple(names[(whole < -margin)[:-1]]),
    )


def sentence(found: Difference, against: str) -> str:
    opening = f"{_OPENINGS[found.verdict]} {against}"
    text = f"{opening}: macro-F1 {found.gain:+.3f} ({found.low:+.3f} to {found.high:+.3f})."
    for word, classes in (("helped", found.better_classes), ("hurt", found.worse_classes)):
        text += f" It {word} {', '.join(classes)}." if classes else ""
    return text


def _units(result: Result) -> np.ndarray:
    by_block = result.summary.scheme == "blocks"
    return result.matrices(*(("well", "fold") if by_block else ("well",)))[1]
