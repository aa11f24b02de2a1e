"""A recipe: every choice that decides a result, as one frozen value."""

import hashlib
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import msgspec

from lithoapp.errors import LithoError

Setting = bool | int | float | str
Settings = dict[str, Setting]
Gaps = Literal["keep", "mean", "lithology", "drop"]
Split = Literal["wells", "shuffled", "holdout"]
Tuning = Literal["none", "fast", "grid"]


@dataclass(frozen=True)
class Recipe:
    """Start from `presets.preset(name).recipe` and use `changed`.

    docs/methods.md describes each step.
    """

    # Whose model settings and search ranges apply.
    preset: str = "recommended"
    # Empty means the preset's choice of curves, and every zone.
    curves: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()

    reference_well: str | None = None
    reference_zone: str | None = None
    context: bool = False
    gaps: Gaps = "mean"
    # 0 removes none.
    outlier_z: Annotated[float, msgspec.Meta(ge=0)] = 0.0

    sampler: str = "none"
    model: str = "rf"
    settings: tuple[tuple[str, Setting], ...] = ()
    tune: Tuning = "none"
    # Use every row and the published algorithms, however long they take.
    exact: bool = False

    smooth: bool = False
    reject: bool = False
    # See decision.usual_rarity.
    favour_rare: bool = False

    split: Split = "wells"
    folds: Annotated[int, msgspec.Meta(ge=2, le=1000)] = 5
    repeats: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1
    blind_wells: tuple[str, ...] = ()
    # Corrections always teach the final model, but enter its test only if the user says so.
    score_corrections: bool = False
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] = 0

    @property
    def coarse(self) -> bool:
        return self.split == "wells" and not self.exact

    def changed(self, **changes: Any) -> "Recipe":
        """A checked copy. Lists may stand for tuples, and a dict for `settings`."""
        if unknown := changes.keys() - self.__dataclass_fields__.keys():
            raise LithoError(f"A recipe has no choice named {', '.join(sorted(unknown))}.")
        if isinstance(changes.get("settings"), dict):
            changes["settings"] = sorted(changes["settings"].items())
        try:
            return msgspec.convert(msgspec.to_builtins(replace(self, **changes)), Recipe)
        except msgspec.ValidationError as error:
            raise LithoError(f"That choice is not allowed: {error}.") from error

    def key(self, data_digest: str) -> str:
        """Names the stored result of this recipe on that data.

        Defaults are left out, so that a new choice renames nothing. A default must never change.
        """
        usual = vars(Recipe())
        own = {name: value for name, value in vars(self).items() if value != usual[name]}
        text = msgspec.json.encode([own, data_digest], order="sorted")
        return hashlib.sha256(text).hexdigest()[:20]
