"""What the heading of a column says: its name, its unit, and the part that it plays."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from lithoapp.files.columns import Column
from lithoapp.wells.catalogue import identify
from lithoapp.wells.units import depth_unit, find_unit, is_stated, is_unit

Part = Literal["well", "depth", "top", "base", "thickness", "shift", "label", "formation"]

# A core depth that has been matched to the logs, which is preferred to the driller's.
MATCHED = r"(LOG(GERS?)?|SHIFTED|CORRECTED|ADJUSTED|归位后?|校正后?)"
_BEFORE = r"(MD|AH|DEPTH|CORE|INTERVAL|LSU|FORMATION|SAMPLE|GEOL)?"
# AH is along the hole.
_AFTER = r"(MD|AHD?)?(DEP(TH?)?)?(MD|AHD?)?"
_TOP = (
    rf"({_BEFORE}(TOPS?|FROM|START|UPPER){_AFTER}|顶|顶界|(顶[部界]?|起始)井?深度?|DEPTH1|КРОВЛЯ|"
    r"BOVENKANT|VAN|VON|OBERKANTE|TOIT|TOPE|DESDE|TOPO|TOPP|FRA)"
)
_BASE = (
    rf"({_BEFORE}(BASE|BOTTOM|BOTT?|BTM|TO|END|STOP|LOWER){_AFTER}|底|底界|"
    r"(底[部界]?|终止|结束)井?深度?|DEPTH2|ПОДОШВА|ONDERKANT|BASIS|BIS|UNTERKANTE|HASTA|BUNN|TIL)"
)

# For each part, patterns in order of preference, matched against the bare letters of a heading.
_PARTS: dict[Part, tuple[str, ...]] = {
    "well": (
        r"WELL(BORE)?(NAME)?|WLBNAME|井名|井号|井|BRØNN|POZO|PUITS|BOHRUNG|BOORGAT|BORING|POÇO|"
        r"СКВАЖИНА",
        r"(WELL(BORE)?|(BORE|DRILL)?HOLE)(NAME|ID|IDENTIFIER|NO|NUMBER|CODE|LABEL)?|BHID|COMMONWELLNAME",
        r"UWI|UWIAPI|API(NO|NUMBER|10|12|14)?",
    ),
    "depth": (
        rf"{MATCHED}(CORE)?(DEPTH?|深度)|DEPTH{MATCHED}",
        r"DEPTH?|DEP|TDEP|深度|井深|DYBDE|DIEPTE|TIEFE|TEUFE|PROFONDEUR|PROFUNDIDADE?|ГЛУБИНА",
        r"MD|(M|MD|AH|MEASURED|MEAS)DEPTH?|DEPTH(MD|AH)|AHD|MDR?KB|DEPTHR?KB|"
        r"测深|斜深|测量深度|测井深度",
        r"(CORE|SAMPLE|PLUG|DRILLERS?|HOLE|PICK)DEPTH|样品深度|岩心深度|取样深度",
        r"DEPTH(RANGE|INTERVAL)|INTERVAL|井段",
        r"(DEPTH)?TVD|TRUEVERTICALDEPTH|垂深",
    ),
    "top": (f"{MATCHED}{_TOP}|{_TOP}{MATCHED}", _TOP),
    "base": (f"{MATCHED}{_BASE}|{_BASE}{MATCHED}", _BASE),
    "thickness": (r"THICK(NESS)?|厚度|层厚",),
    "shift": (r"(CORE|DEPTH|CORETOLOG)?SHIFT|归位量",),
    "label": (
        r"LABELS?|FORCE2020LITHOFACIESLITHOLOGY",
        r"LITH(O|OLOGY|OLOGIE|OLOGIA|OFACIES|OTYPE)?|LITOLOG(I|IA|ÍA)|岩性|岩相|ЛИТОЛОГИЯ",
        r"FACIES|ROCK(TYPE|NAME|CLASS|CODE)?|(岩性|岩相|岩石)(名称|定名|类型|类别|代码|编码|分类)",
        r"(CORE|MAIN|PRIMARY|TRUE)?(LITH(O|OLOGY|OFACIES)?|FACIES)(CODE|NAME|ID|TYPE|CLASS|NO|"
        r"NUM|LABELS?|LOG|CORE|\d)?",
        r"CLASS|TARGET|类别|沉积微?相",
    ),
    "formation": (
        r"FORMATIONS?(NAME)?|FMN?(NAME)?|层位|地层|地层名称|层名|组",
        r"(ZONE|SURFACE|HORIZON|MARKER|PICK|TOPS?|STRAT|STRATIGRAPHY|(STRAT|LITHOSTRAT)UNIT|LSU|"
        r"STRATIGRAPHIC(AL)?UNIT|MEMBER)S?(NAME)?|小层|层号|分层|STRATIGRAFISCHEEENHEID|FORMATIE|"
        r"FORMASJON|FORMACI[OÓ]N",
        r"GROUP",
    ),
}
WEAK_LABEL = len(_PARTS["label"])


@lru_cache(maxsize=4096)
def rank(name: str, part: Part) -> int | None:
    """How good a claim the heading has to the part, 0 being best, or None for no claim."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).upper())
    return next((i for i, p in enumerate(_PARTS[part]) if re.fullmatch(p, letters)), None)


def is_depth_like(name: str) -> bool:
    return any(rank(name, part) is not None for part in ("depth", "top", "base"))


def is_known(name: str) -> bool:
    return bool(identify(name)) or any(rank(name, part) is not None for part in _PARTS)


def find(columns: Iterable[Column], part: Part) -> Column | None:
    """The column with the best claim to the part. Depths must be numbers."""
    numeric = part in ("depth", "top", "base", "thickness", "shift")
    claims = [
        (claim, index, column)
        for index, column in enumerate(columns)
        if (claim := rank(column.name, part)) is not None
        and (column.values is not None or not numeric)
        # TOP names a formation only when it holds words.
        and (numeric or column.values is None or not is_depth_like(column.name))
    ]
    return min(claims)[2] if claims else None


def label_rank(column: Column) -> int | None:
    """As `rank`, but failing that a word in the name, or a LAS curve's description, will do."""
    claim = rank(column.name, "label")
    if claim is not None or is_stated(column.unit) or identify(column.name):
        return claim
    if re.search(
        "(?i)PRED|CONF|PROB|^P_|QUAL|FLAG|SOURCE|STRAT|预测", f"{column.name} {column.description}"
    ):
        return None
    hinted = re.search("(?i)LITH|FACIES|ROCK.?(TYPE|CLASS)|岩性(?!密度)|岩相", column.name)
    return WEAK_LABEL if hinted or rank(column.description, "label") is not None else None


@lru_cache(maxsize=4096)
def split_heading(heading: str) -> tuple[str, str]:
    """The name and the unit in a heading such as "GR (API)", "DEPTH_M" or "深度/m"."""
    text = " ".join(unicodedata.normalize("NFKC", heading).split()).lstrip("#").strip()
    # The unit may come first, as in mFrom, or in the middle, as in Top (m) MD.
    text = re.sub(r"^(m|ft)_?(From|To)$", r"\2 (\1)", text, flags=re.IGNORECASE)
    text = re.sub(r"(?i)^(.+?) ?([(\[](?:m|ft)[)\]]) ?(\w+)$", r"\1 \3 \2", text)
    if bracketed := re.fullmatch(r"(.+?)[ _/]*[(\[{](.*)[)\]}]", text):
        name, inside = bracketed.groups()
        # Other brackets are part of the name, as in Porosity (core) and ILD (log10).
        if is_unit(inside):
            return name, inside
        qualifiers = f"(?i){MATCHED}|TVD" if is_depth_like(name) else "(?i)log|pred"
        if is_known(name) and not re.search(qualifiers, inside):
            # Gamma Ray (GR) gives a second name, and no unit.
            return name, "" if identify(inside) else inside
    for cut in re.finditer(r"[ _/,.\-]+|(?=%)|(?i:(?<=depth)|(?=ft$))", text):
        name, unit = text[: cut.start()], text[cut.end() :]
        if is_depth_like(name) or 0 in (rank(name, "thickness"), rank(name, "shift")):
            if depth_unit(unit):
                return name, unit
        elif (match := identify(name)) and find_unit(unit, match.curve.unit):
            return name, unit
    return text, ""
