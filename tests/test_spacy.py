import os
import pickle
import shutil
from datetime import datetime
from itertools import product
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import spacy
from spacy.tokens import DocBin, Span
from spacy.tokens.underscore import Underscore

import tomn
from tomn.training.corpus import load_corpus

TEXT = "Ann  left Oslo last Friday, and is back on 2024-04-01/2024-04-03 at 3:30."
NOW = datetime(2024, 3, 13, 9, tzinfo=ZoneInfo("Europe/Oslo"))
EXPECTED = [timex for timex in tomn.tag(TEXT, NOW) if timex.text]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("tomn", config=config)
    return nlp


def dated(nlp):
    doc = nlp.make_doc(TEXT)
    doc._.reference_time = NOW
    return doc


def timexes(doc):
    return [span._.timex for span in doc.spans["timex"]]


def test_the_entry_point_needs_no_import(run):
    code = "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('tomn'); print(nlp('In 1999.')._.timexes[0].text)"
    assert run("python", "-c", code).stdout == "1999\n"


@pytest.mark.parametrize("processes", [1, 2])
def test_spans_hold_the_timexes_with_their_exact_offsets(processes):
    nlp = pipeline()
    docs = list(nlp.pipe([dated(nlp), "", dated(nlp)], n_process=processes, batch_size=1))
    assert [timexes(doc) for doc in docs] == [EXPECTED, [], EXPECTED]
    assert any(span.text != span._.timex.text for span in docs[0].spans["timex"])


def test_a_docbin_keeps_them_and_is_a_corpus(tmp_path):
    nlp = pipeline()
    for keeps_all in (False, True):
        DocBin(docs=[nlp(dated(nlp))], store_user_data=keeps_all).to_disk(tmp_path / "a.spacy")
        (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(spacy.blank("en").vocab)
        assert [timex.value for timex in timexes(doc)] == [timex.value for timex in EXPECTED]
    (document,) = load_corpus(str(tmp_path / "a.spacy")).documents
    assert timexes(doc) == list(document.timexes) == EXPECTED


def test_entities_are_a_corpus_too(tmp_path):
    doc = spacy.blank("en")("Ann left last Friday")
    doc.ents = [Span(doc, 0, 1, "PERSON"), Span(doc, 2, 4, "DATE")]
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    assert [timex.text for timex in load_corpus(str(tmp_path / "a.spacy")).documents[0].timexes] == ["last Friday"]


def test_a_saved_pipeline_carries_its_files(tmp_path):
    shutil.copy(Path(__file__).parent / "fixtures" / "format1.tomn", tmp_path / "own.tomn")
    (tmp_path / "own.toml").write_text('date_order = "dmy"')
    pipeline(model=str(tmp_path / "own.tomn"), config=str(tmp_path / "own.toml")).to_disk(tmp_path / "saved")
    for path in tmp_path.glob("own.*"):
        path.unlink()
    assert timexes(spacy.load(tmp_path / "saved")("Due 03/04/2024."))[0].value == "2024-04-03"


def test_entities_on_request_beside_those_of_a_trained_pipeline():
    if not os.environ.get("TOMN_SPACY_PIPELINE"):
        pytest.skip("needs TOMN_SPACY_PIPELINE, the name or folder of en_core_web_sm")
    nlp = spacy.load(os.environ["TOMN_SPACY_PIPELINE"])
    nlp.add_pipe("tomn", config={"ents": True, "reference_time": "2024-03-13"})
    doc = nlp("Angela Merkel left Berlin last Friday.")
    assert [(one.label_, one._.timex and one._.timex.value) for one in doc.ents] == [
        ("PERSON", None),
        ("GPE", None),
        ("DATE", "2024-03-08"),
    ]


def test_entities_are_set_only_on_request():
    assert [len(pipeline(ents=ents)("It was built in 1999.").ents) for ents in (False, True)] == [0, 1]


def test_a_long_text_keeps_its_offsets_whatever_its_words():
    nlp = spacy.blank("en")
    nlp.add_pipe("tomn")
    words = " ".join("q" + "".join(letters) for letters in product("bcdfghjklvwxz", repeat=3))
    for text in (f"{words}\n\n  Due 3 May 2024.", f"{'é' * 30} \0 {words} on  3 May 2024"):
        (timex,) = nlp(text)._.timexes
        assert text[timex.start : timex.end] == "3 May 2024"


def test_a_worker_that_is_not_forked_can_be_given_the_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("tomn")
    nlp("today")
    component, _ = pickle.loads(pickle.dumps((nlp.get_pipe("tomn"), Underscore.get_state())))
    assert component(nlp.make_doc("in 1950"))._.timexes[0].value == "1950"
