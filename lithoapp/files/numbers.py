"""Numbers as people write them, and the codes that stand for no value."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

DecimalMark = Literal[".", ","]

_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# 1.524 and 1,524 say nothing about which mark is the decimal one. These forms do.
_SURE_DECIMAL = (
    r"^[-+]?(\d*{d}(\d{{1,2}}|\d{{4,}})|(0?|\d{{4,}}){d}\d+|\d+({g}\d{{3}})+{d}\d*|"
    r"\d*{d}\d+[eE][-+]?\d+|\d+({g}\d{{3}}){{2,}})$"
)
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}({g}\d{{3}})+({d}\d*)?$"
_NULL_WORD = (
    r"^(|[-+]?(nan|inf|infinity|1\.#\w+)(\(ind\))?|n\.?[/.]?[ad]\.?|<na>|null|none|nil|missing|"
    r"absent|no ?data|#[\w/]+[!?]?|[-–—*?./\\#]+|无)$"
)

_NULL_CODES = (-999.25, -999, -999.99, -999.9, -9999, -9999.25, -9999.99, -99999, -999999)
# These can also be real readings, so they are null only when far from all the others.
_LONELY_CODES = (
    999.25, 999, 999.99, 9999, 9999.25, 9999.99, 99999, -99, -99.99, -32767, -32768, -(2**31),
)  # fmt: skip
# So can these with any decimals, as when -999.25 was rounded or stored in single precision.
_NINES = (-999, -9999, -99_999, -999_999, -9_999_999)


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    found = pc.match_substring_regex(cells, pattern, ignore_case=True)
    return found.to_numpy(zero_copy_only=False)


def is_null_word(cells: pa.Array) -> np.ndarray:
    return matches(cells, _NULL_WORD)


def tidy(cells: pa.Array) -> pa.Array:
    """Without typographic minus signs, digit-grouping spaces, or the D of Fortran's exponents."""
    odd = matches(cells, r"[^\d.,+\-e]")
    if not odd.any():
        return cells
    plain = pc.utf8_normalize(cells.filter(odd), "NFKC")
    for pattern, replacement in (
        (r"^[−–]\s?", "-"),
        (r"(\d)[ '’](\d{3})\b", r"\1\2"),
        (r"^([-+]?[\d.]+)[dD]([-+]\d+)$", r"\1e\2"),
        (r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2"),
    ):
        plain = pc.replace_substring_regex(plain, pattern, replacement)
    return pc.replace_with_mask(cells, pa.array(odd), plain)


def decimal_marks(cells: pa.Array) -> set[DecimalMark]:
    """The marks that some cell proves to be decimal."""
    marks: tuple[DecimalMark, ...] = (".", ",")
    # Programs write the null code with a point whatever the locale.
    cells = cells.filter(~matches(cells, r"^-999+\.\d*$"))
    return {mark for mark in marks if matches(cells, _pattern(_SURE_DECIMAL, mark)).any()}


def is_grouped(cells: pa.Array, mark: DecimalMark) -> np.ndarray:
    """Which cells group their thousands, if `mark` is the decimal one."""
    return matches(cells, _pattern(_GROUPED, mark))


def to_floats(cells: pa.Array, mark: DecimalMark | None) -> np.ndarray:
    """NaN where a cell is no number. With no `mark`, both marks are decimal."""
    if mark and (grouped := is_grouped(cells, mark)).any():
        bare = pc.replace_substring(cells, "," if mark == "." else ".", "")
        cells = pc.if_else(grouped, bare, cells)
    cells = pc.replace_substring(cells, ",", ".")
    numbers = pc.if_else(matches(cells, _NUMBER), cells, None).cast(pa.float64())
    return numbers.to_numpy(zero_copy_only=False)


def null_codes_in(values: np.ndarray, is_depth: bool = False) -> list[float]:
    """The usual codes for no value that these numbers hold."""
    with np.errstate(invalid="ignore"):
        far = values[(values <= -99) | (values >= 999)]
    if not len(far):
        return []
    codes = [float(code) for code in _NULL_CODES if (far == code).any()]
    if not is_depth:
        alike = [(code, far == code) for code in _LONELY_CODES]
        alike += [(code, np.trunc(far) == code) for code in _NINES]
        for code, found in alike:
            if found.any() and (np.abs(values / code - 1) < 0.3).sum() == found.sum():
                codes += [value for value in np.unique(far[found]).tolist() if value not in codes]
    return codes + np.unique(far[np.abs(far) >= 1e20]).tolist()


def without(values: np.ndarray, codes: Sequence[float]) -> np.ndarray:
    if not codes:
        return values
    null = np.isin(values, codes)
    return np.where(null, np.nan, values) if null.any() else values


def _pattern(template: str, mark: DecimalMark) -> str:
    point, comma = r"\.", ","
    return template.format(d=point, g=comma) if mark == "." else template.format(d=comma, g=point)
