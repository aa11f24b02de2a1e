"""The names of label codes, and the colours and patterns that geologists expect of each rock."""

import re

FORCE_NAMES = {
    "30000": "Sandstone",
    "65030": "Sandstone/Shale",
    "65000": "Shale",
    "80000": "Marl",
    "74000": "Dolomite",
    "70000": "Limestone",
    "70032": "Chalk",
    "88000": "Halite",
    "86000": "Anhydrite",
    "99000": "Tuff",
    "90000": "Coal",
    "93000": "Basement",
}

# In display order. A name that fits several takes the match that ends last, then the longest,
# because the rock's noun comes last in both languages: a sandy limestone is a limestone.
_ROCKS = (
    (r"conglomerate|gravel|breccia|砾岩", "#b5651d", "x"),
    (r"(pebbl\w+|gravell?y|conglomeratic) sand(stone)?|(含砾|砾状)\w*砂岩", "#d9822b", "x"),
    (r"coarse( grained)? sand(stone)?|粗砂岩", "#f2b01e", "+"),
    (r"medium( grained)? sand(stone)?|中砂岩", "#edc531", "."),
    (r"sand(stone)?|arenite|\bs(s|st|d)\b|砂岩?", "#f7dc3f", "."),
    (r"fine( grained)? sand(stone)?|细砂岩", "#fbeb7a", "."),
    (
        r"(shale?y|muddy|silty|argillaceous) sand(stone)?|sand(stone)? shale|泥质砂岩",
        "#c4b454",
        "/",
    ),
    (r"coarse silt(stone)?", "#d2b48c", "."),
    (r"silt(stone)?|\bslt(st)?\b|粉砂岩?", "#b9a878", "/"),
    (r"fine silt(stone)?|泥质粉砂岩", "#9c8455", "\\"),
    (r"organic rich shale|(oil|black|carbonaceous) shale|油页岩|[炭碳]质[泥页]岩", "#4a3728", ""),
    (r"organic rich siliceous shale", "#b5482a", "."),
    (r"organic shale", "#5f7f4f", ""),
    (r"organic siliceous shale", "#e0b040", "."),
    (r"(sandy|silty) (shale|mudstone|clay(stone)?)|粉?砂质泥岩", "#a3a58a", "\\"),
    (r"shale|\bsh\b|页岩", "#8a8f94", ""),
    (r"mud(stone)?|clay(stone)?|\b(mdst|clst)\b|泥岩|[黏粘]土岩?", "#5a6878", ""),
    (r"siliceous mudstone", "#b7cfdc", "."),
    (r"marl(stone)?|泥灰岩", "#5fae6b", "\\"),
    (r"wackestone", "#7fb8d8", "/"),
    (r"limestone|carbonate|\b(ls|lst|lime)\b|灰岩", "#3f7fd4", "+"),
    (r"packstone|grainstone", "#2456a6", "."),
    (r"(baffle|bound|frame|rud|float)stone", "#23a6a0", "x"),
    (r"chalk|白垩", "#a5dff2", "+"),
    (r"dolomite|dolostone|\bdol\b|云岩", "#8e5bc8", "/"),
    (r"anhydrite|gypsum|\banhy?\b|石膏|膏岩", "#e377c2", "\\"),
    (r"halite|salt|盐岩|岩盐", "#f6c6d8", "x"),
    (r"chert|flint|硅质岩|燧石", "#2f6f73", "|"),
    (r"tuff|凝灰岩", "#f07f24", "|"),
    (r"basalt|volcanics?|igneous|andesite|玄武岩|火山岩|安山岩", "#7a2e3b", "|"),
    (r"coal|lignite|煤层?", "#1c1c1c", ""),
    (r"basement|granite|gneiss|基岩|花岗岩", "#cf3a3a", "x"),
)


def usual_look(name: str) -> tuple[int, str, str] | None:
    """The place in display order, colour and pattern of a rock name, if it is a known one."""
    words = re.sub(r"[\W_]+", " ", name.casefold())
    found = [
        (match.end(), len(match[0]), place)
        for place, (wording, _, _) in enumerate(_ROCKS)
        for match in re.finditer(wording, words)
    ]
    if not found:
        return None
    place = max(found)[2]
    return place, _ROCKS[place][1], _ROCKS[place][2]
