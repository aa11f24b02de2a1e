"""The account of how each file was read."""

from dataclasses import dataclass

from lithoapp.files.sources import Role


@dataclass(frozen=True)
class ColumnReview:
    """`use` is a curve's name or a use from `choices`. A `conversion` reads like "% to v/v"."""

    column: str
    unit: str
    use: str
    conversion: str = ""


@dataclass(frozen=True)
class FileReview:
    """One file, or one sheet of it. A refused file still lists its columns, if they were found.

    `needs_depth_unit` and `bad_label` mark the refusals that a choice can lift.
    """

    file: str
    place: str
    role: Role
    wells: tuple[str, ...] = ()
    rows: int = 0
    columns: tuple[ColumnReview, ...] = ()
    notes: tuple[str, ...] = ()
    refusal: str = ""
    needs_depth_unit: bool = False
    bad_label: bool = False
