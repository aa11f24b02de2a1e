"""How each class is named and drawn, kept apart from the labels themselves."""

from dataclasses import dataclass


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
