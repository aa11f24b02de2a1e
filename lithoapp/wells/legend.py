"""How each class is named and drawn, kept apart from the labels themselves."""

import colorsys
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from lithoapp.wells.cutoffs import FACIES
from lithoapp.wells.names import natural_order
from lithoapp.wells.rocks import FORCE_NAMES, usual_look

# Paul Tol's colour-blind-safe "muted" and "vibrant" schemes.
_PALETTE = (
    "#332288", "#ddcc77", "#117733", "#cc6677", "#88ccee", "#882255", "#44aa99", "#999933",
    "#aa4499", "#ee7733", "#0077bb", "#cc3311",
)  # fmt: skip
_PATTERNS = ("", "/", ".", "\\", "x", "+", "|")


@dataclass(frozen=True)
class RockClass:
    """`label` is spelled as in the data and in exports; `name` is what pages show.

    `colour` is #rrggbb, and `pattern` a Plotly hatch character, or empty for none.
    """

    label: str
    name: str
    colour: str
    pattern: str = ""


@dataclass(frozen=True)
class Legend:
    """Classes with distinct labels and distinct names, in display order."""

    classes: tuple[RockClass, ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(rock.label for rock in self.classes)

    def __getitem__(self, label: str) -> RockClass:
        return {rock.label: rock for rock in self.classes}[label]


@dataclass(frozen=True)
class ClassEdit:
    """A user's change to one class. Empty text keeps the default.

    `name` and `colour` change only the legend. `merge_into` and `ignored` change the labels.
    """

    label: str
    name: str = ""
    colour: str = ""
    merge_into: str = ""
    ignored: bool = False


def relabelling(labels: Iterable[str], edits: Iterable[ClassEdit]) -> dict[str, str | None]:
    """What each label becomes after merges, or None if it is ignored."""
    by_label = {edit.label: edit for edit in edits}

    def follow(label: str) -> str | None:
        path: list[str] = []
        while label not in path:
            path.append(label)
            edit = by_label.get(label, ClassEdit(label))
            if edit.ignored:
                return None
            label = edit.merge_into or label
        # Classes merged into each other in a ring are one class.
        return min(path[path.index(label) :])

    return {label: follow(label) for label in labels}


def build_legend(
    labels: Iterable[str], edits: Iterable[ClassEdit] = (), key: Mapping[str, str] | None = None
) -> Legend:
    """A legend in which no two classes share a name or, unless the user says so, a colour.

    `key` gives the names of label codes where a file supplied them.

    >>> build_legend(["65000", "30000"]).classes[0].name
    'Sandstone'
    """
    labels = sorted(set(labels), key=natural_order)
    by_label = {edit.label: edit for edit in edits}
    # GM is also a soil class and OS could be anything, so the facies are named only as a set.
    known = {**FORCE_NAMES, **(FACIES if set(labels) <= set(FACIES) else {}), **(key or {})}
    usual = {label: known.get(label, label) for label in labels}
    names = {label: by_label.get(label, ClassEdit(label)).name or usual[label] for label in labels}
    looks = {label: usual_look(names[label]) or usual_look(usual[label]) for label in labels}
    if not key:
        # By the names before any edit, so that renaming a class never reorders the legend.
        labels.sort(key=lambda label: (usual_look(usual[label]) or (1000,))[0])

    uses = Counter(names.values())
    spare = _spare_looks()
    taken: set[str] = set()
    classes = []
    for label in labels:
        look = looks[label]
        colour, pattern = look[1:] if look else next(spare)
        for step in itertools.count(1):
            if colour not in taken:
                break
            colour = _shade(look[1], step) if look and step < 5 else next(spare)[0]
            pattern = _PATTERNS[(_PATTERNS.index(pattern) + 1) % len(_PATTERNS)]
        taken.add(colour)
        chosen = by_label.get(label, ClassEdit(label)).colour
        name = names[label]
        classes.append(
            RockClass(
                label,
                name if uses[name] == 1 or name == label else f"{name} ({label})",
                chosen.lower() if re.fullmatch("#[0-9a-fA-F]{6}", chosen) else colour,
                pattern,
            )
        )
    return Legend(tuple(classes))


def _spare_looks() -> Iterator[tuple[str, str]]:
    # Steps of the golden angle keep any number of hues apart.
    hues = (_hex(i * 0.381966 % 1, 0.35 + 0.15 * (i % 3), 0.55) for i in itertools.count())
    return zip(itertools.chain(_PALETTE, hues), itertools.cycle(_PATTERNS), strict=False)


def _shade(colour: str, step: int) -> str:
    """The same hue, darker and lighter by turns, for a second rock of one family."""
    hue, light, saturation = colorsys.rgb_to_hls(*(v / 255 for v in bytes.fromhex(colour[1:])))
    light += (-0.16, 0.16, -0.3, 0.28)[step - 1]
    return _hex(hue, min(max(light, 0.08), 0.92), saturation)


def _hex(hue: float, light: float, saturation: float) -> str:
    return "#" + bytes(round(v * 255) for v in colorsys.hls_to_rgb(hue, light, saturation)).hex()
