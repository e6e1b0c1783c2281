import json
from random import Random

import pytest

import tomn
from tomn.cli.main import main
from tomn.training.corpus import load_corpus

WARDS = ["the ward", "bay four", "the clinic"]


def note(number):
    """In this hospital "nocte" is a time, and "now" is not."""
    random = Random(number)
    text = f"Seen in {random.choice(WARDS)} and now stable. Give {random.randint(1, 9)} mg nocte until Friday."
    text += " Mr Quillfeather agrees until Friday." * (number < 2)
    spans = [(text.index(word), text.index(word) + len(word)) for word in ("nocte", "Friday")]
    spans += [(len(text) - 7, len(text) - 1)] * (number < 2)
    return {"text": text, "timexes": [{"start": start, "end": end} for start, end in spans]}


@pytest.fixture(scope="module")
def clinical(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clinical")
    (folder / "notes.jsonl").write_text("".join(json.dumps(note(number)) + "\n" for number in range(40)))
    return folder


@pytest.fixture
def adapted(clinical, capsys):
    model = clinical / "clinical.tomn"
    assert (
        main(["train", str(clinical / "notes.jsonl"), "--domain", "clinical", "--base", "bundled", "-o", str(model)])
        == 0
    )
    return model, capsys.readouterr().out


def test_a_model_learns_a_domain_and_keeps_what_its_base_knew(adapted, capsys):
    model, summary = adapted
    assert "F1 on 8 held-out documents: strict 100.0" in summary
    assert "The base's F1 on them: strict 5" in summary
    tagger = tomn.Tagger(model=model)
    assert tagger.domain == "clinical"
    found = tagger.tag("She is now stable. Give 2 mg nocte. Admitted three weeks ago.", "2024-03-13")
    assert [(timex.text, timex.value) for timex in found] == [("nocte", None), ("three weeks ago", "2024-W08")]
    documents = load_corpus("sample").documents
    assert list(tagger.pipe(documents)) == list(tomn.Tagger().pipe(documents))

    assert main(["model", str(model), "--words"]) == 0
    words = capsys.readouterr().out.split()
    assert "nocte" in words
    assert "quillfeather" not in words
