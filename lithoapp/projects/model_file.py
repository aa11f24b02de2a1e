"""Results and models on disk: a zip of one JSON manifest and plain arrays. Nothing is pickled."""

import io
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from tokenize import TokenError
from typing import TypeVar

import msgspec
import numpy as np

from lithoapp.errors import LithoError
from lithoapp.files.atomic import write_whole
from lithoapp.files.sources import ZIP_ERRORS
from lithoapp.learning.calibration import Outlook
from lithoapp.learning.check_rows import check_rows
from lithoapp.learning.familiarity import Familiarity
from lithoapp.learning.fitting import Fitted
from lithoapp.learning.models import MODELS
from lithoapp.learning.models.base import Arrays
from lithoapp.learning.preparation import Scaler
from lithoapp.learning.result import HeldOut, Model, Result, Summary
from lithoapp.learning.standardise import Reference
from lithoapp.projects.formats import FORMAT, decode
from lithoapp.projects.soundness import check_model, sound_result

_MANIFEST = "manifest.json"
_HELD_OUT = "held_out/"
_PREDICTOR = "predictor/"
_FAMILIAR = "familiar/"
_LIBRARIES = ("numpy", "scipy", "pandas", "sklearn", "xgboost")
# NumPy parses the header of an array as a Python literal.
_DAMAGE = (*ZIP_ERRORS, OSError, LookupError, TypeError, ValueError, SyntaxError, TokenError)

M = TypeVar("M", bound="_Manifest")


class Unfaithful(LithoError):
    """A whole model file that the installed libraries cannot reproduce."""


@dataclass(frozen=True)
class _Manifest:
    format: int
    summary: Summary


@dataclass(frozen=True)
class _ModelManifest(_Manifest):
    reference: Reference | None
    keeps_gaps: bool
    temperature: float
    outlook: Outlook
    # The libraries that fitted it, for a person who has to find out why it no longer opens.
    versions: dict[str, str]


def save_result(result: Result, path: Path) -> None:
    write_whole(path, _pack(_Manifest(FORMAT, result.summary), _result_arrays(result)))


def save_model(model: Model, path: str | Path) -> None:
    """Write the model to one file."""
    write_whole(Path(path), model_bytes(model))


def model_bytes(model: Model) -> bytes:
    fitted, scaler = model.fitted, model.fitted.scaler
    own = fitted.predictor.arrays() if fitted.predictor else {}
    arrays = {
        **_result_arrays(model.result),
        "mean": scaler.mean,
        "deviation": scaler.deviation,
        "shares": fitted.shares,
        "reliance": model.reliance,
        "check": check_rows(model),
        **{_PREDICTOR + name: values for name, values in own.items()},
        **{_FAMILIAR + name: values for name, values in vars(model.familiarity).items()},
    }
    manifest = _ModelManifest(
        FORMAT,
        model.result.summary,
        model.reference,
        scaler.keeps_gaps,
        model.temperature,
        model.outlook,
        {name: sys.modules[name].__version__ for name in _LIBRARIES}
        | {"lithoapp": version("lithoapp")},
    )
    return _pack(manifest, arrays)


def disclosure(model: Model) -> str:
    """What someone who is given the file can learn from it."""
    words = (
        "The file holds the names of the training wells, statistics of their curves, and their "
        "held-out predictions without depths."
    )
    if MODELS[model.result.recipe.model].keeps_rows:
        return f"{words} This kind of model also holds log values of some training samples."
    return f"{words} It holds no log samples."


def load_result(path: Path, held_out: bool = True) -> Result:
    """Scores need no `held_out` probabilities, which are most of the file."""
    with _opened(path, _Manifest) as (manifest, archive):
        rows = HeldOut.blank(0, 0)
        if held_out:
            rows = HeldOut(**{name: _array(archive, _HELD_OUT + name) for name in vars(rows)})
        return sound_result(Result(manifest.summary, _array(archive, "counts"), rows))


def load_model(path: str | Path) -> Model:
    """Open a model file, and prove that it predicts as it did when saved. No code in it is run."""
    path = Path(path)
    with _opened(path, _ModelManifest) as (manifest, archive):
        own, check = _arrays(archive, _PREDICTOR), _array(archive, "check")
        scaler = Scaler(_array(archive, "mean"), _array(archive, "deviation"), manifest.keeps_gaps)
        kind = MODELS[manifest.summary.recipe.model]
        model = Model(
            load_result(path),
            manifest.reference,
            Fitted(scaler, _array(archive, "shares"), None),
            manifest.temperature,
            manifest.outlook,
            Familiarity(**_arrays(archive, _FAMILIAR)),
            _array(archive, "reliance"),
        )
        check_model(model)
        with suppress(ValueError), np.errstate(all="ignore"):
            predictor = kind.restore(**own) if own else None
            model = replace(model, fitted=replace(model.fitted, predictor=predictor))
            # A value on a tree's very threshold may fall either way on another processor.
            if np.mean(abs(check_rows(model) - check).max(axis=1) < 1e-3) > 0.98:
                return model
    saved = ", ".join(f"{name} {number}" for name, number in manifest.versions.items())
    raise Unfaithful(
        f"{path.name} does not predict here as it did when it was saved, so it is not used. "
        f"Train it again from its project, or install what it was saved with: {saved}."
    )


def _arrays(archive: zipfile.ZipFile, folder: str) -> Arrays:
    names = (member.removesuffix(".npy") for member in archive.namelist())
    return {n.removeprefix(folder): _array(archive, n) for n in names if n.startswith(folder)}


def _result_arrays(result: Result) -> Arrays:
    rows = {_HELD_OUT + name: values for name, values in vars(result.held_out).items()}
    return {"counts": result.counts, **rows}


def _pack(manifest: _Manifest, arrays: Arrays) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(_MANIFEST, "w") as member:
            member.write(msgspec.json.encode(manifest))
        for name, values in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, values, allow_pickle=False)
    return packed.getvalue()


def _array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    # Reading the member whole makes zipfile verify its checksum.
    return np.asarray(np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False))


@contextmanager
def _opened(path: Path, kind: type[M]) -> Iterator[tuple[M, zipfile.ZipFile]]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield decode(archive.read(_MANIFEST), kind, path.name), archive
    except FileNotFoundError as error:
        raise LithoError(f"There is no model file at {path}.") from error
    except _DAMAGE as error:
        raise LithoError(f"{path.name} is not a lithoapp model, or it is damaged.") from error
