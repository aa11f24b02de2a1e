"""What the user has said about how to read their files. Each choice holds for all of them."""

from dataclasses import dataclass

from lithoapp.wells.cutoffs import Cutoffs
from lithoapp.wells.legend import ClassEdit
from lithoapp.wells.names import text_key
from lithoapp.wells.well import DepthUnit

# What a column can be used as, besides a catalogue curve.
WELL = "Well name"
DEPTH = "Depth"
LABEL = "Label"
FORMATION = "Formation"
OWN_NAME = "Its own name"
LEFT_OUT = "Left out"
TOP, BASE, THICKNESS, SHIFT = "Top", "Base", "Thickness", "Depth shift"
DEPTH_UNIT = "Depth unit"
PLACING = (WELL, DEPTH, DEPTH_UNIT, TOP, BASE, THICKNESS, SHIFT)


@dataclass(frozen=True)
class ColumnChoice:
    """`use` is a catalogue name or one of the uses above; `unit` overrides the file's own.

    Empty text leaves the decision to the reader.
    """

    column: str
    use: str = ""
    unit: str = ""


@dataclass(frozen=True)
class ImportChoices:
    """The defaults decide everything from the files.

    `label` is the label column: None finds it, and empty text reads none. `depth_unit` is for
    files that do not state theirs. `shifts_m` pairs a well with the metres to add to the depths
    of its label tables. `well_names` pairs a name in the files with the name to use instead.
    `exact_labels` keeps labels apart that differ only in case, as the facies codes Sm and SM do.
    `encoding` is for text files that are not Unicode.
    """

    label: str | None = None
    depth_unit: DepthUnit | None = None
    cutoffs: Cutoffs | None = None
    columns: tuple[ColumnChoice, ...] = ()
    null_codes: tuple[float, ...] = ()
    well_names: tuple[tuple[str, str], ...] = ()
    shifts_m: tuple[tuple[str, float], ...] = ()
    classes: tuple[ClassEdit, ...] = ()
    exact_labels: bool = False
    encoding: str | None = None

    def column(self, name: str) -> ColumnChoice:
        chosen = (choice for choice in self.columns if text_key(choice.column) == text_key(name))
        return next(chosen, ColumnChoice(name))
