"""The table of samplers: ways to treat classes of very different sizes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from lithoapp.learning import enn

NEIGHBOURS = 5
SYNTHETIC = -1

# Given rows, classes, the class to grow, its wanted size and a seed: new rows, and what was done
# in place of the method if it did not apply.
Grower = Callable[[np.ndarray, np.ndarray, int, int, int], tuple[np.ndarray, str | None]]


@dataclass(frozen=True)
class Sampler:
    title: str
    summary: str
    grow: Grower | None = None
    edits: bool = False
    weighs: bool = False


@dataclass(frozen=True, eq=False)
class Resampled:
    """`origin` is each row's position in the input, or SYNTHETIC."""

    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray | None
    origin: np.ndarray
    notes: tuple[str, ...]


def _smote(
    x: np.ndarray, y: np.ndarray, rock: int, size: int, seed: int
) -> tuple[np.ndarray, str | None]:
    # Here, because it is slow to load and the recommended recipe does without it.
    from imblearn.over_sampling import SMOTE

    own = x[y == rock]
    if len(own) == 1:
        return own.repeat(size - 1, axis=0), "its one sample was copied, with no other to mix with"
    neighbours = min(NEIGHBOURS, len(own) - 1)
    smote = SMOTE(sampling_strategy={rock: size}, k_neighbors=neighbours, random_state=seed)
    instead = "it has few samples, so fewer neighbours were mixed than the usual five"
    return smote.fit_resample(x, y)[0][len(x) :], instead if neighbours < NEIGHBOURS else None


def _adasyn(
    x: np.ndarray, y: np.ndarray, rock: int, size: int, seed: int
) -> tuple[np.ndarray, str | None]:
    from imblearn.over_sampling import ADASYN

    reason = "it has too few samples"
    if (y == rock).sum() > NEIGHBOURS:
        adasyn = ADASYN(sampling_strategy={rock: size}, n_neighbors=NEIGHBOURS, random_state=seed)
        try:
            return adasyn.fit_resample(x, y)[0][len(x) :], None
        except RuntimeError:
            reason = "none of its samples borders another class"
        except ValueError:
            reason = "it is so nearly balanced that every sample's share rounds to nothing"
    rows, instead = _smote(x, y, rock, size, seed)
    return rows, instead if (y == rock).sum() == 1 else f"SMOTE stood in for ADASYN: {reason}"


SAMPLERS = {
    "none": Sampler("No sampler", "The samples are used as they are."),
    "weights": Sampler(
        "Class weights",
        "Nothing is added or removed. A mistake on a rare class counts for more.",
        weighs=True,
    ),
    "smote": Sampler(
        "SMOTE", "Adds synthetic samples between similar real ones of each rarer class.", _smote
    ),
    "adasyn": Sampler(
        "ADASYN", "Adds synthetic samples, most of them where classes are easily confused.", _adasyn
    ),
    "enn": Sampler("ENN", "Removes samples that look most like another class.", edits=True),
    "smote+enn": Sampler(
        "SMOTE + ENN", "Adds samples with SMOTE, then cleans up with ENN.", _smote, edits=True
    ),
    "adasyn+enn": Sampler(
        "ADASYN + ENN", "Adds samples with ADASYN, then cleans up with ENN.", _adasyn, edits=True
    ),
}


def resample(
    sampler: Sampler, x: np.ndarray, y: np.ndarray, names: Sequence[str], seed: int
) -> Resampled:
    """`x` is standardised, so a gap counts as the mean, 0, in distances and in synthetic rows."""
    origin, notes = np.arange(len(y)), []
    if sampler.grow:
        x = np.nan_to_num(x)
        counts = np.bincount(y)
        parts, classes = [x], [y]
        for rock in np.flatnonzero((counts > 0) & (counts < counts.max())).tolist():
            rows, instead = sampler.grow(x, y, rock, int(counts.max()), seed + rock)
            parts.append(rows)
            classes.append(np.full(len(rows), rock, y.dtype))
            notes += [f"{names[rock]}: {instead}."] if instead else []
        x, y = np.concatenate(parts), np.concatenate(classes)
        origin = np.pad(origin, (0, len(y) - len(origin)), constant_values=SYNTHETIC)
    if sampler.edits:
        kept, spared = enn.edit(np.nan_to_num(x), y)
        x, y, origin = x[kept], y[kept], origin[kept]
        notes += [
            f"{names[rock]}: ENN would have removed the whole class, so its last samples were kept."
            for rock in spared
        ]
    weight = compute_sample_weight("balanced", y) if sampler.weighs else None
    return Resampled(x, y, weight, origin, tuple(notes))
