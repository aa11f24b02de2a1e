"""The catalogue, and how columns become its curves."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reading_helpers import las, only_well, read, said

from lithoapp.files.choices import LEFT_OUT, OWN_NAME, ColumnChoice
from lithoapp.wells.catalogue import CATALOGUE, describe, identify


def curves(heading, *values, **choices):
    rows = "".join(f"{depth},{value}\n" for depth, value in enumerate(values))
    return only_well(f"DEPTH_M,{heading}\n{rows}", **choices).curves


def test_every_alias_leads_to_its_own_curve():
    for curve in CATALOGUE.values():
        for alias in (curve.name, *curve.aliases.split()):
            assert identify(alias).curve is curve, alias


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("measurement", "GR CALI TOC RelPos Marine PHIND DeltaPHI GR_2 ILD VSH P_WAVE"),
        ("borehole", "BS DRHO DCAL ROP ROPA MUDWEIGHT TENS"),
        ("position", "x_loc Y_LOC z_loc DEPTH_MD TVD TVDSS Latitude index DEPTH_M_2"),
        ("label", "FORCE_2020_LITHOFACIES_CONFIDENCE Facies LITH_PRED PREDICTED P_Shale LABEL_2"),
    ],
)
def test_kinds(kind, names):
    assert {name: describe(name).kind for name in names.split()} == dict.fromkeys(
        names.split(), kind
    )


@pytest.mark.parametrize(
    ("heading", "value", "name", "expected"),
    [
        ("TNPH (pu)", 25, "NPHI", 0.25),
        ("NPHI", 25, "NPHI", 0.25),
        ("NPHI (v/v)", 25, "NPHI", 0.25),
        ("NPHI (%)", 0.25, "NPHI", 0.25),
        ("NPHI", "25%", "NPHI", 0.25),
        ("ZDEN", 2450, "RHOB", 2.45),
        ("RHOB_kg/m3", 2450, "RHOB", 2.45),
        ("Bulk density (g/cm³)", 2.45, "RHOB", 2.45),
        ("AC", 328.084, "DTC", 100),
        ("AC", 140, "DTC", 140),
        ("DT (us/ft)", 205, "DTC", 205),
        ("DT (m/s)", 3048, "DTC", 100),
        ("HCAL", 215.9, "CALI", 8.5),
        ("井径", 21.59, "CALI", 8.5),
        ("ILD_log10", 2, "RDEP", 100),
        ("log10(RT)", -1, "RDEP", 0.1),
        ("ILD (mmho/m)", 250, "RDEP", 4),
        ("GR_EDTC", 80, "GR", 80),
        ("VCL", 0.35, "CLAY", 35),
        ("TOC (wt%)", 0.08, "TOC", 0.08),
        ("GR (cps)", 900, "GR_CPS", 900),
        ("NEUT", 1500, "NEUT_UNSCALED", 1500),
        ("DCAL", 7.9, "CALI", 7.9),
        ("DCAL", 0.4, "DCAL", 0.4),
        ("C1 (ppm)", 12, "C1", 12),
        ("Porosity (core)", 12, "Porosity (core)", 12),
    ],
)
def test_a_column_becomes_a_curve(heading, value, name, expected):
    found = curves(heading, value)
    assert list(found) == [name]
    assert_allclose(found[name], expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("XQ.OHMM : 7 Deep induction resistivity", "RDEP"),
        ("XQ.G/C3 : Bulk density correction", "DRHO"),
        ("XQ.CPS : Far neutron", "XQ"),
        ("XQ.OHMM : Mud resistivity", "XQ"),
    ],
)
def test_a_description_helps_only_with_a_fitting_unit(line, name):
    assert list(only_well(las("1 0.2", "DEPT.M XQ.").replace("XQ. :", line)).curves) == [name]


def test_the_best_claim_takes_the_name_and_the_other_stays():
    found = curves("ILD,RDEP,SGR", "1,2,3")
    assert {name: values[0] for name, values in found.items()} == {"ILD": 1, "RDEP": 2, "GR": 3}


def test_each_well_of_a_table_has_its_own_unit_and_mnemonic():
    table = "WELL,DEPTH_M,NPHI,ILD,LLD\nA,1,25,4,\nB,1,0.3,,5\n"
    a, b = read(table).field.wells
    assert [w.curves[c][0] for w in (a, b) for c in ("NPHI", "RDEP")] == [0.25, 4, 0.3, 5]


def test_no_curve_takes_a_name_of_the_export():
    well = only_well(las("1 1 2 3", "DEPT.M DEPTH_M. WELL. LABEL."), label="")
    assert list(well.curves) == ["DEPTH_M_2", "WELL_2", "LABEL_2"]


def test_impossible_values_count_as_missing_and_are_reported():
    assert_array_equal(curves("PEF", 3, 298, 4)["PEF"], [3, np.nan, 4])
    assert "impossible" in said("DEPTH_M,PEF\n1,3\n2,298")


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (ColumnChoice("nphi", LEFT_OUT), {}),
        (ColumnChoice("NPHI", unit="%"), {"NPHI": 0.005}),
        (ColumnChoice("NPHI", "DPHI"), {"DPHI": 0.5}),
        (ColumnChoice("NPHI", OWN_NAME), {"NPHI_2": 0.5}),
    ],
)
def test_the_user_has_the_last_word(choice, expected):
    found = curves("NPHI", 0.5, columns=(choice,))
    assert {name: values[0] for name, values in found.items()} == expected
