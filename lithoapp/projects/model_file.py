"""Results and models on disk: a zip of one JSON manifest and plain arrays. Nothing is pickled."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from lithoapp.errors import LithoError
from lithoapp.files.atomic import write_whole
from lithoapp.files.sources import ZIP_ERRORS
from lithoapp.learning.fitting import Fitted
from lithoapp.learning.models import MODELS
from lithoapp.learning.models.base import Arrays
from lithoapp.learning.preparation import Scaler
from lithoapp.learning.result import Model, Result, Summary
from lithoapp.learning.standardise import Reference
from lithoapp.projects.formats import FORMAT, decode

_MANIFEST = "manifest.json"
_PREDICTOR = "predictor/"


@dataclass(frozen=True)
class _Manifest:
    format: int
    summary: Summary
    reference: Reference | None = None
    keeps_gaps: bool = False


def save_result(result: Result, path: Path) -> None:
    write_whole(path, _pack(_Manifest(FORMAT, result.summary), _result_arrays(result)))


def save_model(model: Model, path: str | Path) -> None:
    """Write the model to one file."""
    fitted, scaler = model.fitted, model.fitted.scaler
    own = fitted.predictor.arrays() if fitted.predictor else {}
    arrays = {
        **_result_arrays(model.result),
        "mean": scaler.mean,
        "deviation": scaler.deviation,
        "shares": fitted.shares,
        **{_PREDICTOR + name: values for name, values in own.items()},
    }
    manifest = _Manifest(FORMAT, model.result.summary, model.reference, scaler.keeps_gaps)
    write_whole(Path(path), _pack(manifest, arrays))


def load_summary(path: Path) -> Summary:
    with _opened(path) as (manifest, _):
        return manifest.summary


def load_result(path: Path, held_out: bool = True) -> Result:
    """Scores need no `held_out` probabilities, which are most of the file."""
    with _opened(path) as (manifest, archive):
        probabilities = _array(archive, "held_out") if held_out else np.empty((0, 0))
        return Result(manifest.summary, _array(archive, "counts"), probabilities)


def load_model(path: str | Path) -> Model:
    """Open a model file. No code in it is run."""
    path = Path(path)
    with _opened(path) as (manifest, archive):
        own = {
            name.removeprefix(_PREDICTOR): _array(archive, name)
            for name in (member.removesuffix(".npy") for member in archive.namelist())
            if name.startswith(_PREDICTOR)
        }
        predictor = MODELS[manifest.summary.recipe.model].restore(**own) if own else None
        scaler = Scaler(_array(archive, "mean"), _array(archive, "deviation"), manifest.keeps_gaps)
        fitted = Fitted(scaler, _array(archive, "shares"), predictor)
        return Model(load_result(path), manifest.reference, fitted)


def _result_arrays(result: Result) -> Arrays:
    return {"counts": result.counts, "held_out": result.held_out}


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
def _opened(path: Path) -> Iterator[tuple[_Manifest, zipfile.ZipFile]]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield decode(archive.read(_MANIFEST), _Manifest, path.name), archive
    except FileNotFoundError as error:
        raise LithoError(f"There is no model file at {path}.") from error
    except (*ZIP_ERRORS, OSError, KeyError, TypeError, ValueError) as error:
        raise LithoError(f"{path.name} is not a lithoapp model, or it is damaged.") from error
