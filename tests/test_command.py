"""The command-line contract."""

import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from toy_wells import as_source, field_of, relabelled, toy_field, toy_well

import lithoapp
from lithoapp.cli import main, parser
from lithoapp.files.exports import csv_bytes
from lithoapp.learning.models import MODELS
from lithoapp.learning.samplers import SAMPLERS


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

    assert main(["train", wells, "-o", "m.litho", "--model", "svm", "--seed", "1"]) == 0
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
    with open("out.csv", "rb") as written:  # noqa: PTH123
        assert csv_bytes(table) == written.read()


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
    ],
)
def test_a_refusal_is_a_plain_message(wells, capsys, line, message):
    assert main(line.split()) == 1
    assert message in capsys.readouterr().err


def test_help_names_every_sampler_and_model():
    assert parser._SAMPLERS.split(", ") == list(SAMPLERS)
    assert parser._MODELS.split(", ") == list(MODELS)


def test_help_loads_no_heavy_library():
    code = "import sys, lithoapp.cli; print({'numpy', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_text_that_a_spreadsheet_would_run_stays_text():
    well = relabelled(toy_well("=HYPERLINK(1)", rows=20), ["@SUM(A1)", "-1"] * 10)
    lines = csv_bytes(field_of(replace(well, curves={})).table()).decode().splitlines()
    assert lines[1] == "'=HYPERLINK(1),1000.0,'@SUM(A1),Upper"
    assert lines[2] == "'=HYPERLINK(1),1000.25,-1,Upper"
