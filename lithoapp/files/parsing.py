"""From a file's bytes to its tables. This is the slow step, and no choice bears on it."""

import hashlib
from collections.abc import Sequence

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.columns import Table
from lithoapp.files.delimited import read_delimited
from lithoapp.files.grid import decode
from lithoapp.files.las import is_las, read_las
from lithoapp.files.sources import Source, naming
from lithoapp.files.workbook import is_workbook, read_workbook

Parsed = list[Table] | LithoError

# The last batch is remembered, so that a changed choice or one more file parses nothing again.
_last_batch: dict[tuple[str, bytes], Parsed] = {}


def parse_all(sources: Sequence[Source]) -> list[Parsed]:
    """For each source, its tables or its refusal."""
    global _last_batch
    keys = [(source.name, hashlib.sha256(source.data).digest()) for source in sources]
    known = _last_batch
    batch = {key: known[key] for key in keys if key in known}
    for key, source in zip(keys, sources, strict=True):
        if key not in batch:
            try:
                with naming(source.name):
                    batch[key] = _parse(source)
            except LithoError as error:
                # A fresh error, so that no traceback keeps the file's text in memory.
                batch[key] = type(error)(str(error))
    _last_batch = batch
    return [batch[key] for key in keys]


def _parse(source: Source) -> list[Table]:
    """By content, since a file's suffix is often wrong."""
    limits.check(len(source.data), limits.FILE_BYTES, "bytes")
    if source.suffix in (".dlis", ".lis"):
        raise LithoError("DLIS and LIS files are not read. Export the logs as LAS.")
    if is_workbook(source.data):
        return read_workbook(source)
    text = decode(source.data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise LithoError("The file is empty.")
    return read_las(source, text) if is_las(text) else [read_delimited(source, text)]
