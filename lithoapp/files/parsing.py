"""From a file's bytes to its tables. This is the slow step, and only the encoding bears on it."""

from collections.abc import Sequence
from dataclasses import replace

from charset_normalizer import from_bytes

from lithoapp.errors import LithoError
from lithoapp.files import limits
from lithoapp.files.columns import Table
from lithoapp.files.delimited import read_delimited
from lithoapp.files.las import is_las, read_las
from lithoapp.files.notes import Note
from lithoapp.files.sources import Source, naming
from lithoapp.files.workbook import is_workbook, read_workbook

# Left to try every encoding, the library misreads GBK.
ENCODINGS = {"cp1252": "Western European", "gb18030": "Chinese", "cp1251": "Cyrillic"}
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]

Parsed = list[Table] | LithoError

# The last batch is remembered, so that a changed choice or one more file parses nothing again.
_last_batch: dict[tuple[str, int, int, str | None], Parsed] = {}


def parse_all(sources: Sequence[Source], encoding: str | None = None) -> list[Parsed]:
    """For each source, its tables or its refusal."""
    global _last_batch
    # Python keeps the 64-bit hash of a bytes object, so only new files cost anything to key.
    keys = [(source.name, len(source.data), hash(source.data), encoding) for source in sources]
    known = _last_batch
    batch = {key: known[key] for key in keys if key in known}
    for key, source in zip(keys, sources, strict=True):
        if key not in batch:
            try:
                with naming(source.name):
                    batch[key] = _parse(source, encoding)
            except LithoError as error:
                # A fresh error, so that no traceback keeps the file's text in memory.
                batch[key] = type(error)(str(error))
    _last_batch = batch
    return [batch[key] for key in keys]


def _parse(source: Source, encoding: str | None) -> list[Table]:
    """By content, since a file's suffix is often wrong."""
    if source.suffix in (".dlis", ".lis"):
        raise LithoError("DLIS and LIS files are not read. Export the logs as LAS.")
    if is_workbook(source.data):
        return read_workbook(source)
    text, notes = decode(source, encoding)
    first, *rest = read_las(source, text) if is_las(text) else [read_delimited(source, text)]
    return [replace(first, notes=notes + first.notes), *rest]


def decode(source: Source, encoding: str | None = None) -> tuple[str, tuple[Note, ...]]:
    """The file's text with plain line ends, and a note if its encoding was a guess."""
    limits.check(len(source.data), limits.FILE_BYTES, "bytes")
    # Names and units among numbers look like noise to the library: left to its threshold and its
    # ranking, it refuses good files and takes valid UTF-8 such as μs/m for Chinese.
    candidates = [*_UNICODE, *([encoding] if encoding else ENCODINGS)]
    matches = from_bytes(source.data, cp_isolation=candidates, threshold=100)
    decoded = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if decoded is None:
        raise LithoError("It is not a text file. Save it as LAS, CSV or an Excel workbook.")
    text = str(decoded)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise LithoError("The file is empty.")
    _check_line_lengths(text)
    if decoded.encoding in ENCODINGS and not encoding and not text.isascii():
        remark = (
            f"The text is not Unicode, and was read as {ENCODINGS[decoded.encoding]}; if names "
            "look wrong, choose the encoding or save the file as UTF-8"
        )
        return text, (Note(source.name, remark),)
    return text, ()


def _check_line_lengths(text: str) -> None:
    """An endless line would be split into cells, in memory, before its columns were counted."""
    longest = limits.LINE_CHARACTERS
    for start in range(0, len(text) - longest, longest):
        if text.find("\n", start, start + longest) < 0:
            raise LithoError(f"It has a line longer than the limit of {longest:,} characters.")
