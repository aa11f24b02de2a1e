"""Net thickness of the target classes by well and zone, and their best intervals.

Thickness is along the hole, in each well's own unit. Corrections count in the labelled net only.
"""

import math
from collections.abc import Collection, Iterable, Iterator

import numpy as np
import pandas as pd

from lithoapp.errors import LithoError
from lithoapp.learning.net_check import NetCheck
from lithoapp.learning.net_range import net_range, stretches
from lithoapp.wells.intervals import runs, sample_edges_m
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import METRES_PER

WHOLE_WELL, CHOSEN_ZONES = "Whole well", "Chosen zones"
USUAL_PARTING_M = 1.0

# The title and meaning of each column, for pages and the report.
COLUMNS = {
    "RANK": ("Rank", "By expected net times chance, so that thick and sure intervals come first."),
    "WELL": ("Well", ""),
    "ZONE": ("Zone", ""),
    "TOP": ("Top", ""),
    "BASE": ("Base", ""),
    "DEPTH_UNIT": ("Unit", ""),
    "GROSS": ("Gross", "Thickness along the hole that has logs to predict from."),
    "NET": ("Net", "Thickness of the beds that are predicted as a target class."),
    "NET_TO_GROSS": ("Net-to-gross", "Net over gross."),
    "NET_EXPECTED": ("Expected net", "Every depth counted by its chance of being a target."),
    "NET_LOW": ("Low (P90)", "The true net should be at least this 9 times in 10."),
    "NET_HIGH": ("High (P10)", "The true net should be at most this 9 times in 10."),
    "LABELLED_NET": ("Labelled net", "Net by the labels and any corrections, where there are any."),
    "LABELLED_GROSS": ("Labelled gross", "The part of the gross that has labels."),
    "NO_LOGS": ("No logs", "Thickness that could not be predicted, and is not in the gross."),
    "CHANCE": ("Chance", "The mean probability that a depth in it is a target class."),
    "CURVES_SHARE": ("Curves", "The share of the model's curves that were logged over it."),
    "UNFAMILIAR_SHARE": ("Unfamiliar", "The share whose logs are unlike the training wells'."),
}
NAMING = ("RANK", "WELL", "ZONE", "DEPTH_UNIT")
SHARES = ("NET_TO_GROSS", "CHANCE", "CURVES_SHARE", "UNFAMILIAR_SHARE")


def net_table(
    check: NetCheck, predictions: Iterable[Prediction], zones: Collection[str] = ()
) -> pd.DataFrame:
    """For each well, a row for all of it, or all the chosen `zones`, and then a row a zone."""
    rows = [row for prediction in predictions for row in _nets(check, prediction, zones)]
    return _table(rows, without=("RANK", "CHANCE", "CURVES_SHARE"))


def sweet_spots(
    check: NetCheck,
    predictions: Iterable[Prediction],
    zones: Collection[str] = (),
    parting_m: float = USUAL_PARTING_M,
) -> pd.DataFrame:
    """Target beds, joined across partings up to `parting_m` thick, the best first."""
    if not 0 <= parting_m < math.inf:
        raise LithoError("The thickest parting is a number of metres, from 0 up.")
    rows = [row for found in predictions for row in _spots(check, found, zones, parting_m)]
    rows.sort(key=lambda row: -row["NET_EXPECTED"] * row["CHANCE"])
    ranked = [row | {"RANK": rank} for rank, row in enumerate(rows, 1)]
    return _table(ranked, without=("NET_LOW", "NET_HIGH", "NO_LOGS"))


def worth_showing(table: pd.DataFrame) -> pd.DataFrame:
    """Without the optional columns that have nothing to say."""
    empty = [
        name for name in ("ZONE", "LABELLED_NET") if name in table and table[name].isna().all()
    ]
    empty += [n for n in ("NO_LOGS", "UNFAMILIAR_SHARE") if n in table and not table[n].any()]
    if np.allclose(table["LABELLED_GROSS"].fillna(table["GROSS"]), table["GROSS"]):
        empty.append("LABELLED_GROSS")
    if set(table["ZONE"]) == {WHOLE_WELL}:
        empty.append("ZONE")
    return table.drop(columns=empty)


def _table(rows: list[dict], without: tuple[str, ...]) -> pd.DataFrame:
    """From rows in metres."""
    table = pd.DataFrame(rows, columns=[name for name in COLUMNS if name not in without])
    numbers = table.columns.difference(NAMING)
    table[numbers] = table[numbers].astype(float)
    lengths = numbers.difference(SHARES)
    table[lengths] = table[lengths].div(table["DEPTH_UNIT"].map(METRES_PER).astype(float), axis=0)
    return table.round(3)


class _Rock:
    """What each sample of one well adds to a total, in metres."""

    def __init__(self, check: NetCheck, prediction: Prediction) -> None:
        self.well = well = prediction.well
        self.tops, self.bases = sample_edges_m(well)
        chance = check.chance(prediction.probabilities)
        self.chance = np.nan_to_num(chance)
        self.gross = (self.bases - self.tops) * ~np.isnan(chance)
        self.is_net = np.isin(prediction.classes, check.targets)
        wanted = [prediction.legend.labels[k] for k in check.targets]
        self._parts = self.gross * np.array(
            [
                np.ones(len(well)),
                self.is_net,
                self.chance,
                well.taught.notna(),
                well.taught.isin(wanted),
                np.mean([np.isfinite(well.curve(c)) for c in check.result.recipe.curves], axis=0),
                prediction.unfamiliar,
            ]
        )

    def totals(self, rows: np.ndarray) -> dict:
        sums = self._parts[:, rows].sum(axis=1)
        gross, net, expected, labelled, labelled_net, logged, unfamiliar = sums
        place = {
            "WELL": self.well.name,
            "TOP": self.tops[rows[0]],
            "BASE": self.bases[rows[-1]],
            "DEPTH_UNIT": self.well.depth_unit,
            "GROSS": gross,
        }
        if not gross:
            return place
        return place | {
            "NET": net,
            "NET_TO_GROSS": net / gross,
            "NET_EXPECTED": expected,
            "CHANCE": expected / gross,
            "CURVES_SHARE": logged / gross,
            "UNFAMILIAR_SHARE": unfamiliar / gross,
            **({"LABELLED_NET": labelled_net, "LABELLED_GROSS": labelled} if labelled else {}),
        }


def _nets(check: NetCheck, prediction: Prediction, zones: Collection[str]) -> Iterator[dict]:
    well, rock, spread = prediction.well, _Rock(check, prediction), check.spread(prediction)
    chosen = well.in_zones(zones)
    parts = [(CHOSEN_ZONES if zones else WHOLE_WELL, chosen)] * (len(zones) != 1)
    parts += [(zone, well.formations == zone) for zone in well.formations[chosen].dropna().unique()]
    for zone, inside in parts:
        if not len(rows := np.flatnonzero(inside)):
            continue
        row = rock.totals(rows) | {"ZONE": zone}
        # The rock between two neighbouring samples belongs to the zone only if both do.
        unsampled = (rock.tops[1:] - rock.bases[:-1])[inside[1:] & inside[:-1]].sum()
        row["NO_LOGS"] = abs((rock.bases - rock.tops - rock.gross)[rows].sum() + unsampled)
        if row["GROSS"]:
            found = stretches(np.zeros_like(rows), rock.gross[rows], rock.chance[rows], well.step_m)
            [row["NET_LOW"]], [row["NET_HIGH"]] = net_range(found, spread)
        yield row


def _spots(
    check: NetCheck, prediction: Prediction, zones: Collection[str], parting_m: float
) -> Iterator[dict]:
    well, rock = prediction.well, _Rock(check, prediction)
    open_rock = well.in_zones(zones) & (rock.gross > 0)
    # A parting is other rock that was logged: a gap in the logs always ends an interval.
    for start, stop in zip(*runs(well, open_rock), strict=True):
        net = start + np.flatnonzero((rock.is_net & open_rock)[start:stop])
        parted = rock.tops[net[1:]] - rock.bases[net[:-1]] > parting_m + 1e-6
        for beds in np.split(net, np.flatnonzero(parted) + 1) if len(net) else ():
            rows = np.arange(beds[0], beds[-1] + 1)
            code = np.bincount(well.formations.codes[rows].astype(int) + 1).argmax() - 1
            zone = well.formations.categories[code] if code >= 0 else None
            yield rock.totals(rows) | {"ZONE": zone}
