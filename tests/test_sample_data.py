"""The synthetic sample fields: the files match their generator, the papers, and real rock."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path

import lasio
import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold, cross_val_predict

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "sample_data"
CLASTIC_CURVES = ["GR", "CAL", "RD", "RS", "AC", "CNL", "DEN"]
SHALE_CURVES = ["GR", "CAL", "LLD", "LLS", "DT", "CNL", "DEN"]

# Chengbei Table 1, from fine to coarse, and the Gulong facies shares, in percent.
CHENGBEI_SHARES = {
    "Mudstone": 46.26,
    "Siltstone": 16.39,
    "Fine sandstone": 23.75,
    "Coarse sandstone": 3.67,
    "Pebbled sandstone": 9.93,
}
GULONG_SHARES = {"ORS": 12, "ORSS": 5, "OS": 32, "OSS": 29, "GM": 9, "GSM": 13}
# Chengbei Table 2: mean, standard deviation and the three quartiles.
CHENGBEI_CURVES = {
    "GR": (79.00, 15.36, 67.90, 82.64, 90.87),
    "CAL": (10.23, 1.27, 9.28, 9.88, 10.84),
    "RD": (4.00, 2.58, 2.62, 3.54, 4.78),
    "RS": (3.49, 1.81, 2.36, 3.16, 4.22),
    "AC": (82.62, 10.26, 76.66, 80.12, 85.22),
    "DEN": (2.36, 0.12, 2.29, 2.36, 2.44),
    "CNL": (23.32, 6.71, 18.77, 21.76, 25.96),
}


def read_las(path):
    return lasio.read(path.read_text(encoding="ascii"), engine="normal")


def read_clastic(folder):
    wells = []
    for path in sorted((folder / "clastic").glob("*.las")):
        las = read_las(path)
        logs = pd.DataFrame({curve.mnemonic: curve.data for curve in las.curves})
        wells.append(logs.assign(WELL=las.well["WELL"].value))
    logs = pd.concat(wells, ignore_index=True).rename(columns={"DEPT": "DEPTH_M"})
    logs["LITHOLOGY"] = logs["LITHOLOGY"].mask(logs["LITHOLOGY"] == "-999.25")
    return with_zones(logs, folder / "clastic")


def read_shale(folder):
    logs = pd.read_csv(folder / "shale" / "wells.csv")
    return with_zones(logs.rename(columns=lambda header: header.split()[0]), folder / "shale")


def with_zones(logs, folder):
    tops = pd.read_csv(folder / "tops.csv").rename(columns={"TOP_M": "DEPTH_M"})
    zoned = logs.merge(tops, on=["WELL", "DEPTH_M"], how="left")
    return zoned.assign(FORMATION=zoned.groupby("WELL")["FORMATION"].ffill())


def data_files(folder):
    return sorted(
        path.relative_to(folder)
        for name in ("clastic", "shale")
        for path in folder.glob(f"{name}/*")
    )


def run_generator(folder):
    command = [sys.executable, "-W", "error", "-m", "sample_data.generate", str(folder)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def clastic():
    return read_clastic(SAMPLES)


@pytest.fixture(scope="module")
def shale():
    return read_shale(SAMPLES)


@pytest.fixture(params=["clastic", "shale"])
def field(request):
    return request.getfixturevalue(request.param)


def test_committed_files_match_the_generator(tmp_path, clastic, shale):
    run = run_generator(tmp_path)
    assert run.returncode == 0, run.stderr
    assert data_files(tmp_path) == data_files(SAMPLES)
    # Maths libraries differ between platforms, which can move the last written digit.
    last_digit = {"GR": 0.1, "AC": 0.1, "DT": 0.1, "CNL": 0.1, "CLAY": 0.1, "DEN": 0.001}
    for fresh, committed in ((read_clastic(tmp_path), clastic), (read_shale(tmp_path), shale)):
        assert list(fresh) == list(committed)
        for name in committed:
            tolerance = 1.01 * last_digit.get(name, 0.01)
            pd.testing.assert_series_equal(fresh[name], committed[name], rtol=0, atol=tolerance)
    for path in data_files(SAMPLES):
        fresh, committed = ((folder / path).read_text() for folder in (tmp_path, SAMPLES))
        end_of_header = "~ASCII" if path.suffix == ".las" else "\n"
        assert fresh.split(end_of_header)[0] == committed.split(end_of_header)[0]


def test_an_unwritable_folder_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    run = run_generator(tmp_path / "file")
    assert run.returncode == 1
    assert run.stderr.startswith("Cannot write to")


def test_files_are_small():
    assert sum((SAMPLES / path).stat().st_size for path in data_files(SAMPLES)) < 1_500_000


def test_units_are_declared():
    las = read_las(SAMPLES / "clastic" / "SYNTHETIC-C1.las")
    units = [las.curves[name].unit for name in ["DEPT", *CLASTIC_CURVES]]
    assert units == ["m", "API", "in", "ohm.m", "ohm.m", "us/ft", "%", "g/cm3"]
    headers = pd.read_csv(SAMPLES / "shale" / "wells.csv", nrows=0).columns
    assert [name for name in headers if "(" not in name] == ["WELL", "DEPTH_M", "FACIES"]


def test_wells_are_called_synthetic_and_evenly_sampled(field):
    assert field["WELL"].str.startswith("SYNTHETIC-").all()
    assert (field.groupby("WELL")["DEPTH_M"].diff().dropna() == 0.125).all()


def test_every_well_has_the_same_zones_in_the_same_order(field):
    assert field["FORMATION"].notna().all()
    (order,) = {tuple(well["FORMATION"].unique()) for _, well in field.groupby("WELL")}
    assert len(order) >= 3


def test_clastic_proportions_follow_chengbei(clastic):
    shares = 100 * clastic["LITHOLOGY"].value_counts(normalize=True)
    assert shares.to_dict() == pytest.approx(CHENGBEI_SHARES, abs=0.3)


@pytest.mark.parametrize("curve", CLASTIC_CURVES)
def test_clastic_statistics_follow_chengbei(clastic, curve):
    mean, deviation, *quartiles = CHENGBEI_CURVES[curve]
    values = clastic.dropna(subset="LITHOLOGY")[curve]
    assert values.mean() == pytest.approx(mean, abs=0.15 * deviation)
    assert values.std() == pytest.approx(deviation, rel=0.15)
    assert list(values.quantile([0.25, 0.5, 0.75])) == pytest.approx(quartiles, abs=0.3 * deviation)


def test_shale_proportions_and_ranges_follow_gulong(shale):
    shares = 100 * shale["FACIES"].value_counts(normalize=True)
    assert shares.to_dict() == pytest.approx(GULONG_SHARES, abs=0.5)
    assert shale["TOC"].dropna().between(0.5, 5.5).all()
    assert shale["CLAY"].dropna().between(10, 55).all()


def test_facies_follow_the_cutoffs_from_the_written_values(shale):
    toc, clay = shale["TOC"], shale["CLAY"]
    rules = {
        "ORS": (toc >= 2) & (clay >= 35),
        "ORSS": (toc >= 2) & (clay < 35),
        "OS": (toc >= 1) & (toc < 2) & (clay >= 35),
        "OSS": (toc >= 1) & (toc < 2) & (clay < 35),
        "GM": (toc < 1) & (clay >= 35),
        "GSM": (toc < 1) & (clay < 35),
    }
    for name, rule in rules.items():
        assert (rule == (shale["FACIES"] == name)).all(), name


def test_shale_logs_respond_as_gulong_describes(shale):
    gamma, deep = (shale.groupby("FACIES")[curve].median() for curve in ("GR", "LLD"))
    for clayey, siliceous in (("ORS", "ORSS"), ("OS", "OSS"), ("GM", "GSM")):
        assert gamma[clayey] > gamma[siliceous]
    assert deep["ORS"] > deep["OS"] > deep["GM"]
    assert deep["ORSS"] > deep["OSS"] > deep["GSM"]


def test_channels_have_sharp_bases_and_fine_upward(clastic):
    grain = clastic["LITHOLOGY"].map({name: rank for rank, name in enumerate(CHENGBEI_SHARES)})
    rivers = clastic["FORMATION"] != "Egret"
    above, below = grain.groupby(clastic["WELL"]).shift()[rivers], grain[rivers]
    # Sand rests directly on mud, but passes up into it through silt.
    sand_on_mud, mud_on_sand = (above >= 2) & (below == 0), (above == 0) & (below >= 2)
    assert sand_on_mud.sum() > 3 * mud_on_sand.sum()
    assert (above == below - 1).sum() > 1.5 * (above == below + 1).sum()


def test_the_lake_zone_is_muddier_than_the_braided_zone_in_every_well(clastic):
    gamma = clastic.pivot_table("GR", index="WELL", columns="FORMATION")
    assert (gamma["Egret"] > gamma["Plover"] + 8).all()


def test_toc_repeats_with_the_lake_level(shale):
    for _, well in shale.dropna(subset="TOC").groupby("WELL"):
        toc = np.log(well["TOC"]).to_numpy()
        toc = toc - np.polyval(np.polyfit(well["DEPTH_M"], toc, 1), well["DEPTH_M"])
        periods_m = np.arange(2, 30, 0.25)
        waves = np.exp(2j * np.pi * np.outer(1 / periods_m, well["DEPTH_M"]))
        assert 10 < periods_m[np.abs(waves @ toc).argmax()] < 16


def test_lake_cycles_correlate_between_wells(shale):
    def flattened(well):
        zones = [zone["LLD"].to_numpy() for _, zone in well.groupby("FORMATION")]
        grid = np.linspace(0, 1, 200)
        return np.log([np.interp(grid, np.linspace(0, 1, len(z)), z) for z in zones]).ravel()

    curves = [flattened(well) for _, well in shale.groupby("WELL")]
    assert np.median([np.corrcoef(a, b)[0, 1] for a, b in combinations(curves, 2)]) > 0.5


def test_thin_sands_do_not_reach_their_true_gamma_ray(clastic):
    bed = (clastic["LITHOLOGY"] != clastic["LITHOLOGY"].shift()).cumsum()
    sand = clastic["LITHOLOGY"] == "Fine sandstone"
    mud = clastic["LITHOLOGY"] == "Mudstone"
    beside_mud = (mud.shift(1, fill_value=False) | mud.shift(-1, fill_value=False)).groupby(bed)
    thickness_m = 0.125 * bed.map(bed.value_counts())
    thin = clastic["GR"][sand & (thickness_m <= 0.5) & beside_mud.transform("any")]
    assert thin.mean() > clastic["GR"][sand & (thickness_m >= 1.5)].mean() + 5


def test_sand_compacts_with_depth(clastic):
    sand = clastic.query("LITHOLOGY == 'Fine sandstone' and CAL < 10.5")
    # Within each well, so that calibration shifts do not count.
    trends = [well["DEPTH_M"].corr(well["DEN"]) for _, well in sand.groupby("WELL")]
    assert np.median(trends) > 0.25


def test_wells_are_shifted_against_each_other(clastic):
    baseline = clastic.query("LITHOLOGY == 'Mudstone'").groupby("WELL")["GR"].median()
    assert 5 < np.ptp(baseline) < 20


def test_washouts_spoil_density_and_neutron(field):
    caved, sound = field[field["CAL"] > 12], field[field["CAL"] < 10.5]
    assert 0.01 < len(caved) / len(field) < 0.12
    assert caved["DEN"].mean() < sound["DEN"].mean() - 0.2
    assert caved["CNL"].mean() > sound["CNL"].mean() + 8
    assert caved["GR"].mean() > sound["GR"].mean()


def test_there_are_gaps_and_one_well_lacks_a_curve(field):
    curves = CLASTIC_CURVES if "RD" in field else SHALE_CURVES
    coverage = field[curves].notna().groupby(field["WELL"]).mean()
    assert (coverage == 0).sum(axis=None) == 1
    assert ((coverage > 0.9) & (coverage < 1)).any(axis="columns").sum() >= 3


@pytest.mark.parametrize(
    ("name", "label", "wells"), [("clastic", "LITHOLOGY", 7), ("shale", "FACIES", 6)]
)
def test_the_last_well_and_some_stretches_are_unlabelled(request, name, label, wells):
    logs = request.getfixturevalue(name)
    coverage = logs[label].notna().groupby(logs["WELL"]).mean()
    assert len(coverage) == wells
    assert coverage.iloc[-1] == 0
    assert coverage.iloc[:-1].min() > 0.85
    assert (coverage.iloc[:-1] < 1).sum() == 2


def test_toc_and_clay_are_known_only_where_the_facies_is(shale):
    for name in ("TOC", "CLAY"):
        assert (shale[name].isna() == shale["FACIES"].isna()).all()


def test_classes_overlap_on_held_out_wells(field):
    curves, label = (CLASTIC_CURVES, "LITHOLOGY") if "RD" in field else (SHALE_CURVES, "FACIES")
    logs = field.dropna(subset=label).iloc[::3]
    labels = logs[label].to_numpy(dtype=str)
    predicted = cross_val_predict(
        RandomForestClassifier(n_estimators=30, random_state=0),
        logs[curves],
        labels,
        groups=logs["WELL"],
        cv=GroupKFold(logs["WELL"].nunique()),
    )
    assert 0.65 < np.mean(predicted == labels) < 0.78
