"""Writing a file so that it is either whole or untouched."""

import os
import secrets
from pathlib import Path

from lithoapp.errors import LithoError

PARTIAL_SUFFIX = ".part"


def write_whole(path: Path, data: bytes) -> None:
    partial = path.parent / f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise LithoError(f"{path} could not be saved: {error.strerror}.") from error
