import numpy as np
import pandas as pd
import pytest
from reading_helpers import only_well

from lithoapp.wells.quality import flags

ROWS = 400
WAVE = np.sin(np.arange(ROWS) / 7)


def flagged(**curves):
    table = pd.DataFrame({"DEPTH_M": 1000 + np.arange(ROWS) / 10, **curves})
    found = flags(only_well(table.to_csv(index=False)))
    return [(f.curve, f.kind, round(f.top_m, 2), round(f.base_m, 2), f.samples) for f in found]


def changed(values, start, stop, value):
    return np.r_[values[:start], np.full(stop - start, value), values[stop:]]


def test_sound_logs_constant_bit_size_and_indicators_raise_nothing():
    assert flagged(GR=80 + 40 * WAVE, CALI=8.7 + WAVE / 9, BS=8.5, Marine=1 + (WAVE > 0)) == []


@pytest.mark.parametrize("bit", [{"BS": 8.5}, {}])
def test_washout_with_or_without_a_bit_size(bit):
    caliper = changed(8.7 + WAVE / 9, 100, 120, 12)
    assert flagged(CALI=caliper, **bit) == [("CALI", "washout", 1009.95, 1011.95, 20)]


@pytest.mark.parametrize(
    ("stop", "value", "expected"),
    [
        (150, 77, [("GR", "flat run", 1009.95, 1014.95, 50)]),
        (101, 400, [("GR", "spike", 1009.95, 1010.05, 1)]),
        (104, 400, []),
        (102, -20, [("GR", "impossible value", 1009.95, 1010.15, 2)]),
    ],
)
def test_faults_of_one_curve(stop, value, expected):
    assert flagged(GR=changed(80 + 40 * WAVE, 100, stop, value)) == expected


def test_copies_and_wrong_scales():
    found = flagged(RDEP=5 + WAVE, RMED=5 + WAVE, DRHO=2.4 + WAVE / 9, GR=0.5 + WAVE / 3)
    assert [flag[:2] for flag in found] == [
        ("DRHO", "wrong scale"),
        ("GR", "wrong scale"),
        ("RMED", "copy of RDEP"),
    ]
