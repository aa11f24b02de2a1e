"""Predictions in each export format, as a download or on disk, never over an input."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lithoapp.errors import LithoError
from lithoapp.files.atomic import write_whole
from lithoapp.files.exports import bed_table, csv_bytes, prediction_table
from lithoapp.files.las_export import SIGNATURE, las_files, las_names
from lithoapp.wells.prediction import Prediction


def las_zip(predictions: Sequence[Prediction]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in las_files(predictions):
            archive.writestr(name, data)
    return packed.getvalue()


ONE_FILE: dict[str, Callable[[Sequence[Prediction]], bytes]] = {
    "csv": lambda predictions: csv_bytes(prediction_table(predictions)),
    "beds": lambda predictions: csv_bytes(bed_table(predictions)),
    "zip": las_zip,
}
FORMATS = (*ONE_FILE, "las")


def write_predictions(
    predictions: Sequence[Prediction], path: Path, form: str, inputs: Sequence[Path] = ()
) -> list[Path]:
    """The files written. For "las", `path` is a folder, and a refusal comes before any file."""
    if form not in FORMATS:
        raise LithoError(f"There is no format named {form}. Choose from {', '.join(FORMATS)}.")
    check_output(path, inputs, folder=form == "las")
    if form in ONE_FILE:
        write_whole(path, ONE_FILE[form](predictions))
        return [path]
    paths = [path / name for name in las_names(predictions)]
    for target in paths:
        check_output(target, inputs)
        if target.exists() and not _is_export(target):
            raise LithoError(f"{target} exists and is not an export. Choose another folder.")
    for name, data in las_files(predictions):
        write_whole(path / name, data)
    return paths


def check_output(path: Path, inputs: Iterable[Path], folder: bool = False) -> None:
    """Refuse the wrong kind of path, and a file that is one of the `inputs` or lies in one."""
    try:
        if path.exists() and path.is_dir() != folder:
            raise LithoError(
                f"{path} is {'a file' if folder else 'a folder'}. Choose another name."
            )
        if path.is_file():
            places = [path, *path.resolve().parents, *path.absolute().parents]
            if any(
                given.exists() and given.samefile(place) for given in inputs for place in places
            ):
                raise LithoError(
                    f"{path} is among the inputs, and would be overwritten. Choose another name."
                )
    except OSError as error:
        raise LithoError(f"{path} cannot be written: {error.strerror}.") from error


def _is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return SIGNATURE.encode() in file.read(1000)
    except OSError:
        return False
