"""Writing a file so that it is either whole or untouched."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lithoapp.errors import LithoError

PARTIAL_SUFFIX = ".part"
_PAUSES_S = (0.02, 0.1, 0.5)


def write_whole(path: Path, data: bytes) -> None:
    partial = path.parent / f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}"
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            move(partial, path)
        finally:
            partial.unlink(missing_ok=True)


def move(source: Path, target: Path) -> Path:
    """Windows refuses while a reader or a virus scanner has either open, mostly for a moment."""
    for pause in _PAUSES_S:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Gives a full disk, or any other refusal by the system, as the product's own error."""
    try:
        yield
    except OSError as error:
        raise LithoError(f"{path} could not be saved: {error.strerror}.") from error
