"""The command-line contract."""

import io
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import lasio
import pandas as pd
import pytest
from toy_wells import as_source, field_of, quick, relabelled, toy_field, toy_well

import lithoapp
from lithoapp.cli import main, parser
from lithoapp.files.exports import csv_bytes
from lithoapp.learning.models import MODELS
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.study import train


@pytest.fixture
def wells(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    codes = {"Shale": "65000", "Sand": "30000", "Lime": "70000"}
    coded = [relabelled(well, well.labels.map(codes)) for well in toy_field(3, rows=80).wells]
    (tmp_path / "wells.csv").write_bytes(as_source(field_of(*coded)).data)
    return "wells.csv"


def test_train_then_predict_gives_a_row_for_every_depth_in_the_source_unit(wells, capsys):
    new = field_of(toy_well("007", 9, rows=40)).table()
    truth = new.pop("LABEL").map({"Shale": "65000", "Sand": "30000", "Lime": "70000"})
    new["DEPTH_M"] = 5000 + 0.5 * new.index
    new.loc[3, ["GR", "RHOB", "NPHI"]] = None
    new.rename(columns={"DEPTH_M": "DEPTH (ft)"}).to_csv("new.csv", index=False)

    assert main(["train", wells, "-o", "m.litho", "--model", "rf", "--seed", "1"]) == 0
    assert "held-out wells" in capsys.readouterr().out
    assert main(["predict", "m.litho", "new.csv", wells, "-o", "out.csv"]) == 0
    out = pd.read_csv("out.csv", dtype={"WELL": str, "PREDICTED": str})
    assert list(out.columns[:5]) == ["WELL", "DEPTH", "DEPTH_UNIT", "PREDICTED", "CONFIDENCE"]
    assert set(out.columns[5:8]) == {"P_30000", "P_65000", "P_70000"}
    ours = out[out["WELL"] == "007"].reset_index()
    assert ours["DEPTH"].tolist() == new["DEPTH_M"].tolist()
    assert set(ours["DEPTH_UNIT"]) == {"ft"}
    assert ours.loc[3, ["PREDICTED", "CONFIDENCE", "BASIS"]].isna().all()
    assert (ours["PREDICTED"] == truth.astype(str)).mean() > 0.8
    assert out.groupby("WELL")["BASIS"].first().tolist() == ["new", *["held-out"] * 3]

    table = lithoapp.predict(
        lithoapp.load_model("m.litho"), lithoapp.read_wells(["new.csv", wells])
    )
    assert csv_bytes(table) == Path("out.csv").read_bytes()


@pytest.fixture
def model(wells):
    lithoapp.save_model(train(lithoapp.read_wells(wells), quick()), "m.litho")
    return "m.litho"


def test_beds_las_and_zip_tell_the_same_story_as_the_rows(model, wells):
    for form in ("csv", "beds", "las", "zip"):
        line = ["predict", model, wells, "-o", f"out_{form}", "--format", form, "--min-bed", "1"]
        assert main(line) == 0
    rows, beds = pd.read_csv("out_csv"), pd.read_csv("out_beds")
    by_class = ["WELL", "PREDICTED"]
    assert beds.groupby(by_class)["THICKNESS"].sum().equals(0.25 * rows.groupby(by_class).size())
    assert beds["THICKNESS"].min() >= 1
    for name, own in rows.groupby("WELL"):
        path = Path("out_las", f"{name}_lithology.las")
        las = lasio.read(io.StringIO(path.read_text(encoding="ascii")))
        assert las["LITH_PRED"].tolist() == own["PREDICTED"].tolist()
        assert las["P_30000"].tolist() == own["P_30000"].tolist()
        assert zipfile.Path("out_zip", path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("given", ["logs", "logs/W0_lithology.las"])
def test_las_files_never_overwrite_an_input(model, wells, given, capsys):
    assert main(["predict", model, wells, "-o", "logs", "--format", "las"]) == 0
    before = {path: path.read_bytes() for path in Path("logs").iterdir()}
    assert main(["predict", model, given, "-o", "logs", "--format", "las"]) == 1
    assert "would be overwritten" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path("logs").iterdir()} == before


def test_the_report_holds_the_scores_and_the_net_that_the_api_gives(model, wells):
    options = ["--targets", "sandstone", "--zones", "Upper", "--title", "A & B", "--no-tracks"]
    assert main(["report", model, wells, "-o", "r.html", *options]) == 0
    page = Path("r.html").read_text(encoding="utf-8").split("<script>")[0]
    opened, field = lithoapp.load_model(model), lithoapp.read_wells(wells)
    nets = lithoapp.net_thickness(opened, field, 30000, "Upper")
    assert "<h1>A &amp; B</h1>" in page
    assert nets.attrs["coverage"] in page
    assert f"{opened.result.scores()['macro_f1']:.3f}" in page
    text = " ".join(re.sub("<[^>]+>", " ", page).split())
    assert len(nets) == 3
    for row in nets.itertuples():
        assert f"{row.WELL} Upper 999.9 1009.9 m 10.0 {row.NET:.1f} {row.NET / 10:.2f}" in text
    assert 'class="well"' not in page


def test_a_well_that_shares_no_curve_with_the_model_still_gets_a_report(model):
    Path("odd.csv").write_text("WELL,DEPTH_M,SP\nX,1,5\nX,2,6\n", encoding="utf-8")
    for options in ([], ["--targets", "30000"]):
        assert main(["report", model, "odd.csv", "-o", "r.html", *options]) == 0
        assert "X has none of the model" in Path("r.html").read_text(encoding="utf-8")


def test_compare_writes_a_score_for_each_fold(wells, capsys):
    options = "--preset chengbei --samplers none,smote --models svm --folds 3 --repeats 2"
    assert main(["compare", wells, "-o", "study", *options.split(), "--split", "shuffled"]) == 0
    scores = pd.read_csv("study/scores.csv")
    assert list(scores.columns[:8]) == [
        "sampler", "model", "split", "repeat", "fold", "accuracy", "macro_f1", "macro_jaccard"
    ]  # fmt: skip
    assert len(scores.drop_duplicates(["sampler", "repeat", "fold"])) == len(scores) == 12
    assert set(scores["split"]) == {"shuffled"}
    assert "No real difference from no sampler" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("convert absent.las -o out.csv", "absent.las"),
        ("convert wells.csv -o wells.csv", "would be overwritten"),
        ("convert wells.csv -o .", "is a folder"),
        ("convert wells.csv -o out.csv --label NOPE", "NOPE"),
        ("train wells.csv -o m --preset other", "no preset named other"),
        ("train wells.csv -o m --model forest", "no model named forest"),
        ("predict wells.csv wells.csv -o out.csv", "not a lithoapp model"),
        ("predict m wells.csv -o wells.csv --format las", "is a file"),
        ("report m wells.csv -o wells.csv", "would be overwritten"),
    ],
)
def test_a_refusal_is_a_plain_message(wells, capsys, line, message):
    assert main(line.split()) == 1
    assert message in capsys.readouterr().err


def test_a_pattern_is_expanded_and_a_name_outside_the_consoles_encoding_is_printed(
    tmp_path, monkeypatch
):
    """Both as on Windows."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    for well in toy_field(3, rows=40).wells:
        renamed = relabelled(well, well.labels.rename_categories({"Sand": "砂岩"}))
        Path(f"{well.name}.csv").write_bytes(as_source(field_of(renamed)).data)
    assert main(["convert", "W*.csv", "-o", "W1.csv"]) == 1
    assert main(["train", "W*.csv", "-o", "m", "--model", "svm"]) == 0
    assert lithoapp.load_model("m").result.summary.well_names == ("W0", "W1", "W2")
    out.seek(0)
    assert r"\u7802" in out.read()


def test_help_names_every_sampler_and_model():
    assert parser._SAMPLERS.split(", ") == list(SAMPLERS)
    assert parser._MODELS.split(", ") == list(MODELS)


def test_help_loads_no_heavy_library():
    code = "import sys, lithoapp.cli; print({'numpy', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_text_that_a_spreadsheet_would_run_stays_text():
    well = relabelled(toy_well("=HYPERLINK(1)", rows=20), ["@SUM(A1)", "-1"] * 10)
    lines = csv_bytes(field_of(replace(well, curves={})).table()).decode().splitlines()
    assert lines[1] == "'=HYPERLINK(1),1000,'@SUM(A1),Upper"
    assert lines[2] == "'=HYPERLINK(1),1000.25,-1,Upper"
