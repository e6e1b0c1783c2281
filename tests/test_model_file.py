import io
import json
import zipfile
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest

import tomn
from tomn.evaluation.outcomes import outcomes_of, totals
from tomn.learn.weights import Table
from tomn.recognizer.model import read_model, write_model
from tomn.training.corpus import load_corpus
from tomn.training.train import train


def as_bytes(model):
    file = io.BytesIO()
    write_model(model, file)
    return file.getvalue()


def rewritten(data, name, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return file.getvalue()


@pytest.fixture(scope="module")
def model():
    return train([load_corpus("sample")])


def test_a_model_survives_its_file(model, tmp_path):
    (tmp_path / "m.tomn").write_bytes(as_bytes(model))
    assert read_model(tmp_path / "m.tomn") == model


def test_training_twice_gives_the_same_bytes(model):
    assert as_bytes(train([load_corpus("sample")])) == as_bytes(model)


def test_a_file_that_was_replaced_is_read_again(model, tmp_path):
    path = tmp_path / "m.tomn"
    path.write_bytes(as_bytes(model))
    assert tomn.Tagger(model=path).domain == "news"
    path.write_bytes(as_bytes(replace(model, domains=["social"])))
    assert tomn.Tagger(model=path).domain == "social"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a tomn model"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:5000] + b"\0" * 50 + data[5050:], "damaged"),
        (lambda data: rewritten(data, "recognizer/weights0.f64", lambda part: part[::-1]), "checksum"),
        (
            lambda data: rewritten(data, "manifest.json", lambda part: part.replace(b'"radius": 3', b'"radius": 1')),
            "checksum",
        ),
        (lambda data: rewritten(data, "manifest.json", lambda part: b"[]"), "not a tomn model"),
        (
            lambda data: rewritten(data, "manifest.json", lambda part: part.replace(b"word[0]", b"word[9]")),
            "damaged",
        ),
        (
            lambda data: rewritten(data, "manifest.json", lambda part: json.dumps({**json.loads(part), "format": 99})),
            "Upgrade tomn",
        ),
    ],
)
def test_a_damaged_model_is_refused_by_name(model, tmp_path, damage, message):
    (tmp_path / "bad.tomn").write_bytes(damage(as_bytes(model)))
    with pytest.raises(tomn.ModelError, match=f"bad.tomn.*{message}"):
        tomn.Tagger(model=tmp_path / "bad.tomn")


def test_weights_that_fit_no_feature_are_refused(model, tmp_path):
    weights = replace(model.weights, shared=Table([2**30], [0.0] * len(model.weights.labels)))
    (tmp_path / "bad.tomn").write_bytes(as_bytes(replace(model, weights=weights)))
    with pytest.raises(tomn.ModelError, match="do not fit"):
        tomn.Tagger(model=tmp_path / "bad.tomn")


def test_the_bundled_model_is_small():
    assert len((files("tomn.models") / "bundled.tomn").read_bytes()) < 5_000_000


def test_a_model_of_release_0_1_opens_and_scores_no_worse():
    """The fixture was trained on these two corpora, and scored 99.4 and 98.5 on the second."""
    model = read_model(Path(__file__).parent / "fixtures" / "format1.tomn")
    assert [one["name"] for one in model.training["corpora"]] == ["sample", "everyday"]
    scores = totals(outcomes_of(model, load_corpus("everyday").documents))
    assert round(scores["strict"].f1, 1) >= 99.4
    assert round(scores["value"].f1, 1) >= 98.5
