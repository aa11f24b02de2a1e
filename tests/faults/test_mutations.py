"""A project or model file that is altered anywhere gives a result or the product's own error.

Altering the bytes of a zip mostly trips its checksums, so values are altered inside it too.
"""

import io
import json
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from dashboard import project_with
from handover import members, zipped
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from toy_wells import field_of, quick, toy_field, toy_well

import lithoapp
from lithoapp import LithoError
from lithoapp.files.choices import ColumnChoice, ImportChoices
from lithoapp.files.reading import read_sources
from lithoapp.files.sources import Source
from lithoapp.learning.decision import Decision
from lithoapp.learning.models import MODELS
from lithoapp.learning.study import train
from lithoapp.projects import library
from lithoapp.projects.archive import open_archive, project_bytes
from lithoapp.projects.model_file import model_bytes
from lithoapp.projects.project import all_projects
from lithoapp.wells.corrections import Correction, corrected
from lithoapp.wells.legend import ClassEdit

ODD = [None, True, -1, 0, 7, 10**12, -0.5, 1e300, "", "other", "../up", [], {}]
# Shrinking would take minutes, and the example that is printed is small already.
MANY = settings(max_examples=100, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
WELLS = field_of(toy_well("W0", 0, 40), toy_well("New", 9, 40, labelled=False))


def other_bytes(random, data):
    for _ in range(random.randint(1, 3)):
        at, new = random.randint(0, len(data)), random.randbytes(random.randint(0, 4))
        data = data[:at] + new + data[at + random.choice([len(new), len(new), 0, 9]) :]
    return data


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def other_json(random, data):
    whole = json.loads(data)
    holder, key = random.choice(list(places(whole)))
    if random.randint(0, 3):
        holder[key] = random.choice(ODD)
    else:
        del holder[key]
    return json.dumps(whole)


def other_array(random, data):
    values = np.load(io.BytesIO(data))
    change = random.choice(["shorter", "flat", "type", "one value", "one value"])
    if change == "shorter":
        values = np.atleast_1d(values)[:-1]
    elif change == "flat":
        values = values.ravel()
    elif change == "type":
        values = np.ones(values.shape, random.choice([bool, np.int8, float, "U1"]))
    elif values.size and values.dtype.kind in "iuf":
        odd = np.array(random.choice([-1, 0, 99, 30_000]))
        values.flat[random.randint(0, values.size - 1)] = odd.astype(values.dtype)
    packed = io.BytesIO()
    np.save(packed, values)
    return packed.getvalue()


def altered(random, data, names):
    """One member's values or bytes, or the bytes of the whole."""
    files, name = members(data), random.choice(names)
    way = random.choice(["values", "values", "values", "member", "whole"])
    if way == "whole":
        return other_bytes(random, data)
    by_kind = other_json if name.endswith(".json") else other_array
    return zipped(
        files | {name: (by_kind if way == "values" else other_bytes)(random, files[name])}
    )


@pytest.fixture(scope="module", params=MODELS)
def model_name(request):
    return request.param


@cache
def model_file(name):
    return model_bytes(train(toy_field(3, rows=40), quick(name, reference_well="W1")))


@settings(MANY, max_examples=120)
@given(st.randoms(use_true_random=True))
def test_an_altered_model_predicts_or_is_refused(model_name, tmp_path, random):
    saved = model_file(model_name)
    names = [*members(saved), *["manifest.json"] * 10]
    (tmp_path / "model").write_bytes(altered(random, saved, names))
    with suppress(LithoError):
        model = lithoapp.load_model(tmp_path / "model")
        assert len(lithoapp.predict(model, WELLS)) == 80
        model.result.by_well()
        model.result.by_class()
        lithoapp.net_thickness(model, WELLS, "Sand")


@pytest.fixture
def project():
    made = project_with(toy_field(2, rows=20))
    choices = ImportChoices(
        "LITHOLOGY", "m", None, (ColumnChoice("GR", "GR", "API"),), (-1.0,), (("W1", "B"),),
        (("W0", 0.5),), (ClassEdit("Sand", "Clean sand"),), encoding="cp1252",
    )  # fmt: skip
    made.update(
        choices=choices, decision=Decision(0.5), corrections=(Correction("W0", 1001, 1002, "Sand"),)
    )
    return made


@settings(MANY, max_examples=300)
@given(st.randoms(use_true_random=True))
def test_an_altered_project_opens_or_is_refused_and_harms_no_other(project, random):
    before = project_bytes(project)
    saved = altered(random, before, ["index.json", "project.json", "project.json"])
    with suppress(LithoError):
        copy = open_archive(Source("saved", saved))
        try:
            contents = copy.contents()
            sources = copy.sources(contents.files)
            assert {s.data for s in sources} <= {*members(before).values()}
            corrected(read_sources(sources, contents.choices).field, contents.corrections)
        finally:
            library.delete(copy)
    assert all_projects() == [project]
    assert members(project_bytes(project)) == members(before)
