"""The spellings of units, and how each converts to the unit that the catalogue uses."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from lithoapp.wells.well import DepthUnit


@dataclass(frozen=True)
class Unit:
    """A value times `factor` is in the catalogue's unit; if `inverse`, `factor` over the value.

    A unit that `is_rare` is used only where a file states it.
    """

    name: str
    factor: float
    spellings: str
    inverse: bool = False
    is_rare: bool = False

    def convert(self, values: np.ndarray) -> np.ndarray:
        if self.inverse:
            return self.factor / np.where(values == 0, np.nan, values)
        if self.factor == 1:
            return values
        # Rounded so that 35 % is exactly 0.35, and falls on the right side of a cut-off.
        return np.round(values * self.factor, 10)

    @property
    def changes_values(self) -> bool:
        return self.inverse or self.factor != 1


_FRACTION = "v/v m3/m3 ft3/ft3 cf/cf cfcf dec decp decimal frac fraction fract vol/vol w/w g/g 小数"
_PERCENT = "% pu percent perc pct per lpu spu dpu puls puss wt% %wt vol% %vol v/v% wtpct"

# For each catalogue unit, the units that files give the same quantity in, likeliest first.
UNITS: dict[str, tuple[Unit, ...]] = {
    "API": (Unit("API", 1, "api gapi apigr apiunits apiu"),),
    "in": (
        Unit("in", 1, 'in inch inches ins inc "'),
        Unit("cm", 1 / 2.54, "cm 厘米"),
        Unit("mm", 1 / 25.4, "mm 毫米 мм"),
        Unit("m", 1 / 0.0254, "m м"),
    ),
    "ohm.m": (
        Unit("ohm.m", 1, "ohmm ohm/m ohm ohms omm ohmm2/m ohmmeter ohmmetre ωm ω 欧姆米 омм"),
        Unit("mS/m", 1000, "ms/m mmho/m mmho mmhos mmhos/m mmo/m мсм/м", inverse=True),
    ),
    "us/ft": (
        Unit("us/ft", 1, "us/ft us/f usec/ft usec/f uspf usft microsec/ft mics/ft 微秒/英尺"),
        Unit("us/m", 0.3048, "us/m usec/m uspm usm microsec/m 微秒/米 мкс/м"),
        Unit("m/s", 304_800, "m/s m/sec", inverse=True),
        Unit("km/s", 304.8, "km/s km/sec", inverse=True),
        Unit("ft/s", 1e6, "ft/s f/s ft/sec", inverse=True),
    ),
    "v/v": (Unit("v/v", 1, _FRACTION), Unit("%", 0.01, _PERCENT)),
    "%": (Unit("%", 1, _PERCENT), Unit("v/v", 100, _FRACTION)),
    "g/cm3": (
        Unit(
            "g/cm3",
            1,
            "g/cm3 g/cc g/c3 gm/c3 gm/cc gr/cc gcc gcm3 gm/cm3 gr/cm3 g/ml g/cm sg 克/立方厘米 "
            "г/см3",
        ),
        Unit("kg/m3", 0.001, "kg/m3 k/m3 kgm3 kg/m"),
        Unit("lb/ft3", 0.016018463, "lb/ft3 lbs/ft3 lb/f3 pcf", is_rare=True),
    ),
    "b/e": (Unit("b/e", 1, "b/e b/el b/elec barn/e barns/e barn barns barns/electron be"),),
    "mV": (Unit("mV", 1, "mv millivolt millivolts 毫伏 мв"), Unit("V", 1000, "v volt volts")),
    "ppm": (Unit("ppm", 1, "ppm ug/g mg/kg"),),
}

_DEPTH_UNITS: dict[str, DepthUnit] = {
    **dict.fromkeys(["m", "meter", "meters", "metre", "metres", "mtr", "米", "м"], "m"),
    **dict.fromkeys(["ft", "f", "feet", "foot", "usft", "ftus", "英尺", "'"], "ft"),
}
_OTHER = (
    "cps cpm c/s counts napi sdu s ms sec min degc degf deg psi bar mpa kpa lbf lbs md m/h ft/h "
    "km ur/h ur/hr ugra/ton ugraeq/ton nsv/h мкр/ч мкр/час имп/мин уе услед"
)
_UNSTATED = {"", "none", "unitless", "na", "n/a", "unknown", "unkn", "?", "/"}
_KNOWN = {
    *(word for units in UNITS.values() for unit in units for word in unit.spellings.split()),
    *_DEPTH_UNITS,
    *_OTHER.split(),
}


def _spelling(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("μ", "u")
    # Journals write g/cm3 as g·cm⁻³.
    plain = re.sub(r"[ ·•∙⋅*.]+([a-z]+)\^?[-−](?:1|([23]))(?=[)\]]?$)", r"/\1\2", plain)
    return re.sub(r"[\s._\-·•∙⋅*^()\[\]]", "", plain)


def is_stated(text: str) -> bool:
    return _spelling(text) not in _UNSTATED


def is_unit(text: str) -> bool:
    return _spelling(text) in _KNOWN or (len(text) < 8 and depth_unit(text) is not None)


def find_unit(text: str, catalogue_unit: str) -> Unit | None:
    """The unit that `text` spells, if it measures the same quantity as `catalogue_unit`."""
    spelling = _spelling(text)
    return next((u for u in UNITS.get(catalogue_unit, ()) if spelling in u.spellings.split()), None)


def factor_between(text: str, wanted: str) -> float | None:
    """What turns a value in one written unit into the other, if they measure the same thing."""
    for catalogue_unit in UNITS:
        given, target = find_unit(text, catalogue_unit), find_unit(wanted, catalogue_unit)
        if given and target and given.inverse == target.inverse:
            return (given.factor / target.factor) ** (-1 if given.inverse else 1)
    return 1.0 if _spelling(text) == _spelling(wanted) else None


def depth_unit(text: str) -> DepthUnit | None:
    """Metres or feet, with or without a datum as in "mMD" and "ft RKB"."""
    spelling = re.sub(r"^md(?=.)|(?<=.)(md)?(b?r?kb|b?rt|df|bsf|bgl|md)$", "", _spelling(text))
    words = [spelling.strip(","), *re.split(r"[\s,]+", text.casefold())]
    return next((_DEPTH_UNITS[word] for word in words if word in _DEPTH_UNITS), None)
