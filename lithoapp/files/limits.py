"""How much the readers accept: far above real use, and low enough to refuse a mistake quickly."""

from lithoapp.errors import LithoError

FILE_BYTES = 2_000_000_000
UNPACKED_BYTES = 4_000_000_000
# Workbooks are unpacked whole into memory, at several times this size.
WORKBOOK_BYTES = 1_000_000_000
WORKBOOK_CELLS = 50_000_000
FILES = 10_000
WELLS = 5_000
ROWS = 20_000_000
COLUMNS = 1_000
CELLS = 500_000_000
LINE_CHARACTERS = 1_000_000
CLASSES = 100


def check(count: int, limit: int, what: str) -> None:
    """Refuse a `count` of `what` (a plural noun) above the limit."""
    if count > limit:
        raise LithoError(f"It has at least {count:,} {what}, and the limit is {limit:,}.")
