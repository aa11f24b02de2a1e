"""The version that every stored project, result and model carries."""

from typing import TypeVar

import msgspec

from lithoapp.errors import LithoError

FORMAT = 1

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    format: int


def decode(data: bytes, kind: type[T], name: str) -> T:
    """The version is read first, because a newer format may differ in any other way."""
    try:
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise LithoError(f"{name} was saved by a newer lithoapp. Upgrade to open it.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise LithoError(f"{name} is damaged and cannot be opened: {error}.") from error
