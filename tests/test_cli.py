import json
import re

import pytest

NEWS = "We met last Friday."


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def labelled(text, *mentions):
    return {
        "text": text,
        "timexes": [{"start": text.index(m), "end": text.index(m) + len(m)} for m in mentions],
    }


def test_the_table_is_the_default(run):
    done = run("tomn-tag", "--reference-time", "2024-03-13", stdin=NEWS.encode())
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1].split() == ["7", "18", "last", "Friday", "DATE", "2024-03-08"]


def test_json_lines_keep_their_order_and_their_own_settings(run, tmp_path):
    own = {"id": "a", "text": NEWS, "reference_time": "2024-03-13T09:00", "timezone": "UTC", "extra": 1}
    (tmp_path / "in.jsonl").write_text(lines(own, {"text": NEWS}))
    done = run("tomn", "tag", "in.jsonl", "--format", "jsonl", "--reference-time", "2000-01-01")
    first, second = map(json.loads, done.stdout.splitlines())
    assert 0.5 < first["timexes"][0].pop("confidence") <= 1
    interval = {"start": "2024-03-08T00:00:00+00:00", "end": "2024-03-09T00:00:00+00:00"}
    span = {"tid": "t1", "start": 7, "end": 18, "text": "last Friday"}
    assert first == {
        "id": "a",
        "timexes": [{**span, "type": "DATE", "value": "2024-03-08", "grain": "day", "interval": interval}],
    }
    assert (second["id"], second["timexes"][0]["value"]) == (2, "1999-12-31")


def test_a_folder_is_tagged_and_timeml_is_read_with_its_date(run, tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "a.txt").write_text(NEWS)
    run("tomn-tag", "news", "--reference-time", "2024-03-13", "-o", "out.tml")
    assert 'value="2024-03-08">last Friday</TIMEX3>' in (tmp_path / "out.tml").read_text()
    assert "2024-03-08" in run("tomn-tag", "out.tml").stdout


def test_the_hint_about_a_date_comes_once(run):
    done = run("tomn-tag", "--input-format", "jsonl", stdin=lines({"text": NEWS}, {"text": NEWS}).encode())
    assert done.returncode == 0
    assert done.stderr.count("\n") == done.stderr.count("--reference-time") == 1


def test_the_version_says_whether_the_build_is_compiled(run):
    assert re.fullmatch(r"tomn [\d.]+ \((compiled|interpreted)\)\n", run("tomn", "--version").stdout)


def test_tag_correct_and_retrain(run, tmp_path):
    texts = [{"text": f"The vote was held on {day} May 2021.", "reference_time": "2021-06-01"} for day in range(1, 20)]
    (tmp_path / "in.jsonl").write_text(lines(*texts))
    assert run("tomn-tag", "in.jsonl", "--keep-text", "-o", "gold.jsonl").returncode == 0
    trained = run("tomn-train", "gold.jsonl", "sample", "-o", "m.tomn")
    assert "iteration" in trained.stderr
    scores = json.loads(run("tomn", "eval", "score", "gold.jsonl", "--model", "m.tomn", "--format", "json").stdout)
    assert [scores[0][f"{name}_f1"] for name in ("strict", "relaxed", "type", "value")] == [100] * 4


def test_training_learns_time_words_and_names_its_gaps(run, tmp_path):
    notes = [labelled(f"Give {drug} postprandially and rest.", "postprandially") for drug in ("iron", "zinc", "salt")]
    notes += [labelled("Rest and call us if it hurts."), labelled("Patient aged ninety and well.", "ninety")]
    (tmp_path / "notes.jsonl").write_text(lines(*notes))
    summary = run("tomn-train", "notes.jsonl", "--domain", "clinical", "-o", "m.tomn").stdout
    assert "Domains: clinical" in summary
    assert re.search("lexicon: 'postprandially'", summary)
    assert re.search("gate cannot reach.*'ninety'", summary)
    assert re.search(r"grammar cannot read.*'postprandially' \(3\)", summary)
    done = run("tomn-tag", "--model", "m.tomn", "--text", "Give water postprandially and rest.", "--format", "jsonl")
    assert [(timex["text"], timex["value"]) for timex in json.loads(done.stdout)["timexes"]] == [
        ("postprandially", None)
    ]


FILES = {
    "broken.tml": "<TimeML>\n<TEXT>a <TIMEX3>b</TEXT></TimeML>",
    "empty.jsonl": lines({"text": NEWS, "timexes": []}),
    "undated.jsonl": lines({**labelled(NEWS, "Friday"), "reference_time": "whenever"}),
    "overlap.jsonl": lines(labelled(NEWS, "last Friday", "Friday")),
    "bad.tomn": "not a model",
    "a.txt": NEWS,
}


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("tag missing.txt -o out", 1, "missing.txt: No such file"),
        ("tag broken.tml -o out", 1, "broken.tml, line 2: broken XML"),
        ("tag a.txt --during someday", 2, "cannot read the period"),
        ("tag a.txt --jobs 0", 2, "--jobs must be"),
        ("tag a.txt --format brat", 2, "Name a new folder"),
        ("tag undated.jsonl -o out", 1, "undated.jsonl, line 1: cannot read the reference time 'whenever'"),
        ("tag a.txt --model bad.tomn", 1, "bad.tomn is damaged"),
        ("tag a.txt --model none.tomn", 1, "none.tomn: No such file"),
        ("tag a.txt --reference-time whenever", 2, "cannot read the reference time"),
        ("tag a.txt --domain poetry", 2, "unknown domain"),
        ("tag a.txt --format pdf", 2, "invalid choice"),
        ("tag a.txt -o out.json", 2, "no format that this command writes has the extension of out.json"),
        ("tag a.txt -o a.txt", 2, "a.txt is also an input"),
        ("train missing -o out", 1, "missing: no such file, folder or corpus"),
        ("train timebank -o out", 1, "tomn corpus fetch timebank"),
        ("train broken.tml -o out", 1, "broken.tml, line 2: broken XML"),
        ("train empty.jsonl -o out", 1, "empty.jsonl has no mention"),
        ("train undated.jsonl -o out", 1, "undated.jsonl, line 1: cannot read the reference time"),
        ("train overlap.jsonl -o out", 1, "overlap"),
        ("train a.txt -o out", 1, "a.txt holds no TimeML"),
        ("train sample -o nowhere/out", 1, "cannot write nowhere/out"),
        ("eval score empty.jsonl", 1, "empty.jsonl has no mention"),
        ("corpus fetch nothing", 2, "no public corpus is called 'nothing'"),
        ("sing", 2, "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(run, tmp_path, command, status, message):
    before = {**FILES, "out": "the earlier output"}
    for name, content in before.items():
        (tmp_path / name).write_text(content)
    done = run("tomn", *command.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
