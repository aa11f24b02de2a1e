"""Comparing and ordering the names that people type."""

import re
import unicodedata
from collections.abc import Iterable, Mapping


def natural_order(name: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts W-2 before W-10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    numbers = (part.lstrip("0") for part in parts)
    keys = [(len(n), n) if i % 2 else (0, parts[i]) for i, n in enumerate(numbers)]
    return keys, name


def one_line(text: str) -> str:
    """As written, but with accents stored one way and no line breaks or other control codes."""
    return re.sub(r"[\x00-\x1f\xa0]+", " ", unicodedata.normalize("NFC", text)).strip()


def text_key(text: str) -> str:
    """The same for texts that differ only in case, spacing and a closing full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def well_key(name: str) -> str:
    """The same for Heron 1 and HERON-1, but not for 1/2-3 and 12/3."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text_key(name).removesuffix("井"))) or name


def commonest_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Map each text to the commonest of those that differ from it only in case and spacing."""
    best: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        best.setdefault(text_key(text), text)
    return {text: best[text_key(text)] for text in counts}


def listed(names: Iterable[object], most: int = 3) -> str:
    """Names for a sentence: "A", "A and B", "A, B, C and 19 more"."""
    words = [str(name) for name in names]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
