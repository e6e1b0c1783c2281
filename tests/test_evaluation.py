import io
import json
from dataclasses import replace

import pandas as pd
import pytest

import tomn
from tomn import Document, Timex
from tomn.cli.main import main
from tomn.engine import load_model
from tomn.evaluation.calibration import calibrated, calibration_error, judged
from tomn.evaluation.experiments import ablations
from tomn.evaluation.folds import split
from tomn.evaluation.outcomes import mistakes, outcomes_of, totals
from tomn.evaluation.report import render
from tomn.evaluation.significance import figures_with_intervals, paired_test
from tomn.evaluation.statistics import corpus_statistics
from tomn.evaluation.systems import read_system
from tomn.formats.writers import output_format, write_rendered, writer_of
from tomn.formats.writing import WriteOptions
from tomn.training.corpus import Corpus, load_corpus
from tomn.training.settings import PROFILES
from tomn.training.train import train


def write_documents(documents, path, keep_text):
    form = output_format(path, None)
    write_rendered((writer_of(form).render(one, WriteOptions(keep_text)) for one in documents), path, form)


def labelled(text, *mentions, name="a"):
    timexes = (Timex("t", text.index(one), text.index(one) + len(one), one, "DATE", "2020") for one in mentions)
    return Document(text, name, timexes=tuple(timexes))


def outcomes(right, wrong):
    document = labelled("in 2020", "2020")
    return [(document, list(document.timexes))] * right + [(document, [])] * wrong


def test_statistics_count_positions_and_shares():
    documents = [
        labelled("in September or September", "September"),
        labelled("on 1 September 2006", "1 September 2006"),
    ]
    row = corpus_statistics([Corpus("tiny", documents)]).iloc[0]
    assert (row.documents, row.words, row.mentions) == (2, 8, 2)
    assert row.bio_time == 50  # September is B and I, and the year only I
    assert (row.p_timex_time, row.p_timex_numeral, row.p_timex_modifier) == (100, 50, 0)
    assert row.p_text_time == 12.5


def test_an_interval_holds_its_figure_and_narrows_with_more_documents():
    few, many = figures_with_intervals(outcomes(16, 4)), figures_with_intervals(outcomes(400, 100))
    assert few["strict_recall"] == many["strict_recall"] == 80
    assert few["strict_recall_low"] < many["strict_recall_low"] < 80 < many["strict_recall_high"]
    # The normal approximation of a share: 1.96 * sqrt(0.8 * 0.2 / 500).
    assert many["strict_recall_high"] - 80 == pytest.approx(3.5, abs=0.5)


def test_the_paired_test_agrees_with_the_sign_test():
    assert paired_test(outcomes(20, 5), outcomes(20, 5))["strict_p"] == 1
    assert paired_test(outcomes(23, 2), outcomes(20, 5))["strict_p"] == pytest.approx(2 / 2**3, abs=0.03)
    assert paired_test(outcomes(25, 0), outcomes(10, 15))["strict_p"] < 0.01


def test_folds_part_the_documents():
    corpus = load_corpus("sample")
    held = [split([corpus], 3, fold)[1][0].documents for fold in range(3)]
    assert sorted(one.id for fold in held for one in fold) == sorted(one.id for one in corpus.documents)
    assert not {one.id for one in held[0]} & {one.id for one in split([corpus], 3, 0)[0][0].documents}


@pytest.mark.parametrize(
    "settings", ablations(PROFILES["default"]) + ablations(PROFILES["paper"])[:3], ids=lambda one: one.describe()
)
def test_every_variant_trains_and_tags(settings):
    corpus = load_corpus("sample")
    model = train([corpus], settings)
    assert model.training["profile"] == settings.describe()
    # A model that only saw lexicon words inside mentions takes each for one.
    least = 0 if settings.gold_only == "all" else 50
    assert totals(outcomes_of(model, corpus.documents))["relaxed"].f1 > least


def test_bio_parts_mentions_that_touch_and_the_paper_profile_forces_nothing():
    corpus = Corpus("tiny", [labelled("on Monday Tuesday we sold 2021-03-12", "Monday", "Tuesday")] * 20)

    def found(scheme):
        model = train([corpus], replace(PROFILES["paper"], scheme=scheme))
        return [timex.text for timex in tomn.tag(corpus.documents[0].text, model=model)]

    assert found("tomn") == ["Monday Tuesday"]
    assert found("bio") == found("bilou") == ["Monday", "Tuesday"]


def test_calibration_brings_confidence_to_the_share_that_is_right():
    gold = labelled("in 2020", "2020")
    sure = [replace(gold.timexes[0], confidence=0.99)]
    held_out = [(gold, sure)] * 700 + [(labelled("in 2020"), sure)] * 300
    assert calibration_error(judged(held_out)) == pytest.approx(0.29)
    model = calibrated(replace(load_model(None), calibration={}), held_out)
    assert tomn.tag("It ended in 2020.", model=model)[0].confidence == pytest.approx(0.7, abs=0.1)


def test_a_least_confidence_trades_recall_for_precision():
    documents = load_corpus("everyday").documents
    model = train([load_corpus("sample")])
    every, surest = (totals(outcomes_of(model, documents, least))["strict"] for least in (0, 0.6))
    assert surest.precision > every.precision
    assert surest.recall < every.recall


GOLD = [labelled("We met in mid-May,\nnot on 3 June.", "mid-May", "3 June"), labelled("Nothing here.", name="b")]


@pytest.mark.parametrize("name", ["out.tml", "out.jsonl", "out.conll"])
def test_a_system_is_paired_by_id_and_aligned_across_whitespace(tmp_path, name):
    output = [labelled("Nothing  here. ", name="b"), labelled(" We met in mid-May , not on 3  June.", "May", "3  June")]
    write_documents(output, tmp_path / name, keep_text=True)
    found = read_system(tmp_path / name, GOLD)
    assert [[timex.text for timex in timexes] for _, timexes in found] == [["May", "3 June"], []]
    assert [mistake.kind for mistake in mistakes(found)] == ["wrong extent"]


def test_output_without_its_text_takes_the_golds(tmp_path):
    write_documents(GOLD, tmp_path / "out.jsonl", keep_text=False)
    assert totals(read_system(tmp_path / "out.jsonl", GOLD))["strict"].f1 == 100


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (GOLD[:1], "lacks documents.*'b'"),
        ([*GOLD, labelled("More.", name="c")], "adds documents.*'c'"),
        ([*GOLD, GOLD[1]], "two documents with the id 'b'"),
        ([GOLD[0], labelled("Nothing there.", name="b")], "'there.' against 'here.'"),
    ],
)
def test_any_other_mismatch_is_refused(tmp_path, output, message):
    write_documents(output, tmp_path / "out.jsonl", keep_text=True)
    with pytest.raises(tomn.DataError, match=message):
        read_system(tmp_path / "out.jsonl", GOLD)


def test_score_names_each_system_and_calls_out_training_documents(tmp_path, capsys):
    other = [replace(one, timexes=one.timexes[1:]) for one in load_corpus("sample").documents]
    write_documents(other, tmp_path / "other.tml", keep_text=True)
    command = f"eval score sample --train sample --profile paper --system other={tmp_path}/other.tml --errors"
    assert main([*command.split(), "-o", str(tmp_path / "rows.json")]) == 0
    ours, theirs = json.loads((tmp_path / "rows.json").read_text())
    assert (ours["version"], ours["profile"], ours["trained_on"]) == (tomn.__version__, "paper", "sample")
    assert (ours["seen_in_training"], theirs["strict_precision"]) == (len(other), 100)
    assert 0 < theirs["strict_p"] <= 1
    printed = capsys.readouterr()
    assert f"retrained was trained on {len(other)} test documents" in printed.err
    assert "miss, sample-1 at 27: gold 'Tuesday' = 2024-03-12, found nothing | The harbour" in printed.out


@pytest.mark.parametrize(
    ("command", "rows"),
    [
        ("eval cross --train sample everyday --test sample everyday", 4),
        ("eval ablate --train sample --test everyday --profile paper", 8),
        ("eval folds sample everyday -k 2", 2),
        ("eval search sample -k 2 --c1 0 --c2 0.1 100", 2),
    ],
)
def test_an_experiment_gives_a_row_for_each_result_with_intervals(command, rows, capsys):
    assert main([*command.split(), "--format", "csv"]) == 0
    frame = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert len(frame) == rows
    assert ((frame.strict_f1_low <= frame.strict_f1) & (frame.strict_f1 <= frame.strict_f1_high)).all()


def test_the_study_runs_on_other_corpora(tmp_path):
    assert main(["eval", "study", "--train", "sample", "--test", "everyday", "-o", str(tmp_path)]) == 0
    assert (tmp_path / "cross.png").read_bytes().startswith(b"\x89PNG")
    assert "paper, bilou" in (tmp_path / "ablations.md").read_text()
    assert r"\begin{tabular}" in (tmp_path / "statistics.tex").read_text()


def test_a_name_stays_text_in_every_report():
    frame = pd.DataFrame([{"system": "=a_b|%", "strict_f1": 50.0, "strict_f1_low": 40.0, "strict_f1_high": 60.0}])
    assert "\n'=a_b|%," in render(frame, "csv")
    assert r"=a\_b|\% & 50.0 [40.0, 60.0]" in render(frame, "latex")
    assert r"=a_b\|%" in render(frame, "markdown")
