"""Every curve that the product knows: its aliases, unit, valid range, scale and colour."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

Kind = Literal["measurement", "borehole", "position", "label"]
Range = tuple[float, float]


@dataclass(frozen=True)
class Curve:
    """`scale` runs from the left of the track to the right. Values outside `valid` are impossible.

    `typical` is where the 90th percentile of a real well lies, which tells an unstated unit.
    `aliases` are in order of preference; `wording` matches a description or a spelt-out name.
    """

    name: str
    description: str
    unit: str = ""
    kind: Kind = "measurement"
    logarithmic: bool = False
    scale: Range | None = None
    colour: str = "#6b7280"
    valid: Range = (-math.inf, math.inf)
    typical: Range | None = None
    aliases: str = ""
    wording: str = ""


def _resistivity(name: str, depth: str, colour: str, aliases: str, wording: str) -> Curve:
    return Curve(
        name, f"{depth} resistivity", "ohm.m", logarithmic=True, scale=(0.2, 2000), colour=colour,
        valid=(1e-3, 1e6), aliases=aliases,
        wording=rf"(?=.*(resis|induction|laterolog|\bres\b))(?=.*({wording}))",
    )  # fmt: skip


# fmt: off
_CURVES = (
    Curve("GR", "Gamma ray", "API", scale=(0, 150), colour="#2e8b3d", valid=(0, 3000),
          aliases="GRC GRD GAM GAMMA GAMMARAY ECGR EHGR HGR GRR GRGC GRDE GRS GRAX GRAM GRCX GRM "
                  "DGRC GRTO GRN NGR SGR HSGR SGRC GAM(NAT) GK 自然伽马 自然伽玛 伽马 伽玛 ГК",
          wording=r"gamma[ -]?ray|natural gamma|total gamma|^gamma$"),
    Curve("CALI", "Caliper", "in", scale=(6, 16), colour="#8a6d3b", valid=(1, 60),
          typical=(5.5, 30),
          aliases="CAL CALIPER HCAL CALS CALX CALY CALD CALR CALC DCALI CLDC LCAL HDAR HD C1 C2 "
                  "C13 C24 MCAL DCAV CADE 井径",
          wording=r"call?iper|hole diameter"),
    Curve("SP", "Spontaneous potential", "mV", colour="#3b82c4", valid=(-2000, 2000),
          aliases="SSP SPC SPBR SPBD SPCG SPDH PS 自然电位 ПС",
          wording=r"(spontaneous|self)[ -]potential"),
    _resistivity("RDEP", "Deep", "#c0392b",
                 "RD RT RDEEP RESD RESDEEP DRES LLD HLLD RLLD ILD RILD RILDEEP IDPH HDRS RLA5 AT90 "
                 "AHT90 AF90 AHF90 AO90 AHO90 AE90 RT90 M2R9 M2RX M1R9 DDLL RTAO RACELM RPCELM "
                 "AT60 AHT60 AF60 RT60 R60O M2R6 RLA4 A40H A34H P40H SEDP RES(64N) BK RES "
                 "RESISTIVITY 深侧向 深感应 深电阻率 深侧向电阻率 地层电阻率 电阻率",
                 "deep|true"),
    _resistivity("RMED", "Medium", "#d9822b",
                 "RM RESM MRES ILM RILM IMPH HMRS LLM RLA3 AT30 AHT30 AF30 AHF30 AO30 AHO30 AE30 "
                 "RT30 R30O R40O M2R3 M1R3 RPCEHM P28H SEMP 中感应 中电阻率",
                 "med"),
    _resistivity("RSHA", "Shallow", "#7d5ba6",
                 "RS RSHAL RESS SRES LLS HLLS RLLS SFL SFLU SFLA RSFL LL8 RLL3 LL3 RFOC DFL SN "
                 "SGRD RLA1 AT10 AHT10 AF10 AHF10 AO10 AHO10 AE10 RT10 M2R1 M1R1 DSLL P16H SESP "
                 "AT20 AHT20 AF20 RT20 R20O M2R2 RLA2 FEFE GUARD RES(SG) RES(16N) "
                 "浅侧向 浅电阻率 浅侧向电阻率 八侧向",
                 "shallow"),
    _resistivity("RXO", "Flushed-zone", "#2a9d8f",
                 "RXOZ RXO8 MSFL RMSL RMSFL MCFL MLL RMLL 微球 微球形聚焦 冲洗带电阻率",
                 "flushed|invaded|micro.?(spher|lat)"),
    _resistivity("RMIC", "Micro", "#8d99ae",
                 "MNOR MNRL MN MINV MI HMNO HMIN MEL20 MEL15", "micro"),
    Curve("NPHI", "Neutron porosity", "v/v", scale=(0.45, -0.15), colour="#2563c9",
          valid=(-0.2, 1), typical=(0.012, 1),
          aliases="TNPH NPOR NEU CNL CN CNC CNCF PHIN NPHL NLIM NPLS NPHILS NPRL CNLS CNPOR HTNP "
                  "HNPO APLC TNPL NPSS NPHS NPHISS NPRS CNSS SNP POR(NEU) NEUT NEUTRON "
                  "补偿中子 中子 中子孔隙度",
          wording=r"^(?!.*dens).*neutron"),
    Curve("RHOB", "Bulk density", "g/cm3", scale=(1.95, 2.95), colour="#d62728", valid=(0.8, 5.5),
          typical=(1.2, 3.6),
          aliases="RHOZ DEN ZDEN ZDNC DENS DENB DENSITY RHO RHO8 RHOM ROBB SBD2 BDCM HDEN FDC "
                  "DEN(CDL) DEN(LS) DENL GGKP 密度 补偿密度 体积密度 岩性密度",
          wording=r"^(?!.*porosity).*(bulk|formation|compensated) density|^density( log)?$"),
    Curve("PEF", "Photoelectric factor", "b/e", scale=(0, 10), colour="#b5489c", valid=(0, 30),
          aliases="PE PEFZ PEF8 PEFL PEB PDPE PEDN 光电吸收截面指数 光电截面",
          wording=r"photo.?electric"),
    Curve("DTC", "Compressional slowness", "us/ft", scale=(140, 40), colour="#7b3fb5",
          valid=(30, 300), typical=(48, 200),
          aliases="DT DTCO AC DT4P DTP DTCOMP DT24 DT35 DTL DTLN DTLF DELT SONIC SON 声波时差 声波 "
                  "纵波时差",
          wording=r"^(?!.*(shear|stoneley|porosity|imped|veloc))"
                  r".*(sonic|acoustic|slowness|transit time|delta.?t\b)"),
    Curve("DTS", "Shear slowness", "us/ft", scale=(340, 40), colour="#4c9bb0", valid=(50, 1200),
          typical=(80, 650), aliases="DTSM DT4S DTSH ACS 横波时差",
          wording=r"(?=.*shear).*(sonic|slowness|transit time|delta.?t\b)"),
    Curve("DPHI", "Density porosity", "v/v", scale=(0.45, -0.15), colour="#e07a5f", valid=(-1, 1.2),
          typical=(0.012, 1), aliases="DPHZ DPOR PHID DPLS DLIM DPRL PORZ DPSS DPRS",
          wording=r"^(?!.*neutron).*density porosity"),
    Curve("CGR", "Gamma ray without uranium", "API", scale=(0, 150), colour="#7cb342",
          valid=(0, 3000), aliases="HCGR KTH GRKT 无铀伽马"),
    Curve("POTA", "Potassium", "%", colour="#c2571a", valid=(-1, 60), typical=(0.12, 20),
          aliases="HFK POTASSIUM K 钾"),
    Curve("THOR", "Thorium", "ppm", colour="#52796f", valid=(-5, 5000),
          aliases="HTHO THORIUM TH 钍"),
    Curve("URAN", "Uranium", "ppm", colour="#9a8c1c", valid=(-10, 50_000),
          aliases="HURA URANIUM U 铀"),
    Curve("TOC", "Total organic carbon", "%", scale=(0, 6), colour="#6d4c2f", valid=(0, 100),
          typical=(0.15, 90), aliases="总有机碳 有机碳 有机碳含量", wording=r"organic carbon"),
    Curve("CLAY", "Clay content", "%", scale=(0, 100), colour="#708238", valid=(0, 100),
          typical=(1.5, 100), aliases="VCLAY VCL WCLA 黏土 粘土 黏土含量 粘土含量",
          wording=r"^(total )?clay( (volume|content|fraction))?$|volume of clay"),
    Curve("BS", "Bit size", "in", "borehole", scale=(6, 16), valid=(1, 60), typical=(3.5, 37),
          aliases="BIT BITSIZE 钻头直径", wording=r"bit size"),
    Curve("DCAL", "Caliper minus bit size", "in", "borehole", valid=(-30, 50),
          wording=r"differential call?iper"),
    Curve("DRHO", "Density correction", "g/cm3", "borehole", scale=(-0.25, 0.25), valid=(-1, 1),
          typical=(0.005, 0.6), aliases="HDRA ZCOR DCOR DENC DRH DRHB RHOC CORR",
          wording=r"density correction"),
    Curve("ROP", "Rate of penetration", kind="borehole"),
    Curve("MUDWEIGHT", "Mud weight", kind="borehole", aliases="MW MWT MUDWT"),
    Curve("TENS", "Cable tension", kind="borehole", aliases="TEN TENSION TTEN LTEN 张力"),
)
# fmt: on
CATALOGUE = {curve.name: curve for curve in _CURVES}

# Mud-gas methane and ethane, and much else, share these mnemonics with a log.
_NEED_A_UNIT = {
    "C1", "C2", "HD", "CORR", "CALC", "SN", "RM", "BIT", "K", "TH", "U", "MN", "MI", "BK", "PS",
}  # fmt: skip
_ALIASES = {
    alias: (curve, rank)
    for curve in _CURVES
    for rank, alias in enumerate([curve.name, *curve.aliases.split()])
}
# Marks of a run, a tool or an edit: GR_2, GR:1, GR_EDTC, RHOB_EDIT.
_SUFFIX = re.compile(
    r"([_:.\- ]?\d|[_:.\- ](RUN|R)\d|[_\- ](EDTC|ARC|HRLT|RAW|MAIN|EDIT|EDITED|ED|COMP|MERGED?|"
    r"SPLICED?|FINAL|NORM|CORR|COR|LOG|LWD|MWD|WL|LIM|LS|SAN|SS))$"
)
_LOG10 = re.compile(r"(?i)^(?:log10|lg)[_ (]*(.+?)\)?$|^(.+?)[_ ]*\(?(?:log10|_lg)\)?$")
_CHINESE = "[一-鿿]+"
# 自然伽马GR, GR(自然伽马)
_BILINGUAL = re.compile(
    rf"({_CHINESE})[\W_]*([A-Z][A-Z\d]*)\)?|([A-Z][A-Z\d]*)[\W_]*({_CHINESE})\)?"
)
_OTHER_THING = r"shear|stoneley|matrix|grain|\bmud\b|temperature"
_NOT_THE_LOG = re.compile(
    r"ratio|error|quality|flag|count|deviation|uncertain|\bmud\b|matrix|fluid|water|conductiv|"
    r"standoff|synthetic|index|differen(ce|tial)(?! cal)|(?<!density )correction|integrated"
)

_PROBABILITY = r"^P_(?!(WAVE|IMP(EDANCE)?|VEL(OCITY)?)(\b|_))"
_KINDS: dict[Kind, re.Pattern[str]] = {
    "label": re.compile(
        r"LITH(?!O?_?DEN)|FACIES|CLASS|LABEL|PREDICT|CONFIDENCE|PROBAB|ROCK_?(TYPE|CODE|NAME)|"
        r"(^|_)(PRED|CONF|PROB|CLUSTER|TARGET|FAC|RRT|HELD_OUT|UNFAMILIAR)(_|\d|$)|"
        rf"{_PROBABILITY}|"
        r"岩性(?!密度)|岩相|沉积.?相|类别"
    ),
    "position": re.compile(
        r"DEPTH|^(DEPT?|TDEP|MD|M?TVD\w*|SSTVD|TVT|TST|TWT|OWT)(_|\d|$)|^[XYZ](_?(LOC|COORD|POS|"
        r"OFFSET|UTM)\w*|_M|_FT)?$|^UTM|EASTING|NORTHING|^LAT(I|ITUDE)?$|^LON(G|GITUDE)?$|^ELEV|"
        r"^(KB|SUBSEA|INDEX|IDX|ID|NO|ROW|SAMPLES?|RECORD|RUN|UWI|API|E?TIME?|DATE)(_?(ID|NO|NUM\w*))?$|"
        r"^UNNAMED|^WELL|^(TOP|BASE|BOTTOM|ZONE|FORMATION)(_|$)|深度|垂深|序号|坐标|海拔"
    ),
    "borehole": re.compile(
        r"^(ROP\w*|WOB|SWOB|RPM|TORQUE|TQA|SPP|ECD|FLOW\w*|MUD\w*|TENS\w*|SPEED|SPD|CS|CCL|TEMP\w*|"
        r"[BMGHW]TEM|BHT|CGXT|[GHS]?DEVI?|INCL?|H?AZIM?|RMF|A[HT]?MF|BADHOLE|\w*_(FLAG|QC)|"
        r"FLAG|ECD_\w*|APRS\w*|ATMP\w*|[CT]RPM|TAB_\w*|RMUD|SANGB?|"
        # Volumes and travel time summed along the hole, and the marks that a plotter makes of them.
        r"I[HC]V|[AT]?[AB]HVT?|[AH]VOL|[AB]VTX|ITTT?|MINMK|MMK|"
        r"LSPD|SMTU|CDF|DTEN|STI[AT]|[DR]SOZ|Q[NFLS])(_?\d)?$|井斜|方位"
    ),
}


@dataclass(frozen=True)
class Match:
    """A lower `rank` is the better claim to the catalogue's name."""

    curve: Curve
    rank: int
    log10: bool = False
    needs_unit: bool = False


@lru_cache(maxsize=4096)
def identify(mnemonic: str, description: str = "") -> Match | None:
    """The catalogue curve that a column holds, by its mnemonic or else by its description."""
    name = unicodedata.normalize("NFKC", mnemonic).strip().upper()
    if re.match(_PROBABILITY, name):
        return None
    if logged := _LOG10.match(name):
        match = identify(logged[1] or logged[2])
        return replace(match, log10=True) if match and match.curve.logarithmic else None
    for penalty, key in ((0, name), (100, _SUFFIX.sub("", name))):
        key = re.sub(r"[\s_\-]", "", key)
        if key in _ALIASES:
            curve, rank = _ALIASES[key]
            # DT1 is a shear slowness on one tool, and RHOM a matrix density in one program.
            if (
                (rank or penalty)
                and curve.name in ("DTC", "RHOB", "RMED")
                and re.search(_OTHER_THING, description.casefold())
            ):
                break
            return Match(curve, rank + penalty, needs_unit=key in _NEED_A_UNIT)
    if _kind(name) != "measurement":
        return None
    if both := _BILINGUAL.fullmatch(name):
        # Words after a mnemonic may make it something else, as GR归一化 is a normalised GR.
        return identify(both[1] or both[4]) or (identify(both[2]) if both[2] else None)
    if re.fullmatch(_CHINESE, description) and (match := identify(description)):
        return replace(match, rank=200, needs_unit=True)
    for text, needs_unit in ((name, False), (description, True)):
        words = text.casefold().replace("_", " ").strip()
        if words and not _NOT_THE_LOG.search(words):
            # Borehole curves first: a bulk density correction is not a bulk density.
            for curve in sorted(_CURVES, key=lambda curve: curve.kind != "borehole"):
                if curve.wording and re.search(curve.wording, words):
                    return Match(curve, 200, needs_unit=needs_unit)
    return None


def _kind(name: str) -> Kind:
    key = re.sub(r"[\s\-.]+", "_", name.upper())
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(key)), "measurement")


@lru_cache(maxsize=4096)
def describe(name: str) -> Curve:
    """How to treat and draw a curve of a loaded well, whether or not the catalogue has it.

    A second curve of a known kind, such as GR_2 or ILD beside RDEP, is treated as that kind.

    >>> describe("ILD").unit, describe("x_loc").kind
    ('ohm.m', 'position')
    """
    if name in CATALOGUE:
        return CATALOGUE[name]
    match = identify(name)
    if match and not match.log10 and not match.needs_unit:
        return replace(match.curve, name=name)
    return Curve(name, name, kind=_kind(name))


def spelt_out(name: str) -> str:
    """A curve's name, with what it measures if that is known.

    >>> spelt_out("RDEP"), spelt_out("RelPos")
    ('RDEP: deep resistivity', 'RelPos')
    """
    description = describe(name).description
    return name if description == name else f"{name}: {description.lower()}"
