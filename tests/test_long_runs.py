"""`tomn-tag` on many records: bad ones, interruptions, and what it writes."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import pytest

import tomn
from tomn.training.corpus import load_corpus

LINE = json.dumps({"text": "We met last Friday.", "reference_time": "2024-03-13"}) + "\n"
PROGRAM = Path(sys.executable).with_name("tomn-tag")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_record_or_file_is_named_and_the_rest_is_tagged(run, tmp_path, jobs):
    (tmp_path / "a.jsonl").write_text(LINE + "{oops\n" + '{"text": "x", "timezone": "Mars"}\n' + '{"text": "today"}')
    (tmp_path / "b.txt").write_bytes("today".encode("utf-16-le"))
    done = run("tomn-tag", "gone.txt", "a.jsonl", "b.txt", "-o", "out.jsonl", "--jobs", jobs)
    assert done.returncode == 1
    assert [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()] == [1, 4]
    causes = ["gone.txt", "line 2: not valid", "line 3: unknown time zone", "b.txt is not text", "1 of 2", "skipped 4"]
    assert all(cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True))


def started(tmp_path, *flags):
    """A run that has begun its output, and waits for more input."""
    (tmp_path / "out.jsonl").write_text("earlier")
    command = [PROGRAM, "--input-format", "jsonl", "-o", "out.jsonl", *flags]
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, cwd=tmp_path, preexec_fn=listen)
    process.stdin.write(LINE.encode() * 6000)
    process.stdin.flush()
    while not any(path.stat().st_size for path in tmp_path.glob(".out*")):
        assert process.poll() is None
        time.sleep(0.05)
    return process


def has_only_the_earlier_output(tmp_path):
    return {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.jsonl": "earlier"}


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_interruption_ends_quietly_and_keeps_the_earlier_output(tmp_path, how, status, jobs):
    with started(tmp_path, "--jobs", jobs) as process:
        process.send_signal(how)
        assert (process.wait(30), process.stderr.read()) == (status, b"")
    assert has_only_the_earlier_output(tmp_path)


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="finds the worker through /proc")
def test_a_killed_worker_ends_the_run_with_a_message(tmp_path):
    with started(tmp_path, "--jobs", "2") as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(children[-1]), signal.SIGKILL)
        errors = process.communicate(LINE.encode() * 2000, 30)[1]
    assert (process.returncode, errors.count(b"\n"), b"a worker was killed" in errors) == (1, 1, True)
    assert has_only_the_earlier_output(tmp_path)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("redirection", "message"),
    [
        ("| head -c 1", ""),
        ("> /dev/full", "No space left"),
        ("-o /dev/full", "No space left"),
        (">> in.jsonl", "also an input"),
    ],
)
def test_an_output_that_cannot_be_written(tmp_path, redirection, message):
    (tmp_path / "in.jsonl").write_text(LINE * 2000)
    done = subprocess.run(
        f"'{PROGRAM}' in.jsonl {redirection}", shell=True, cwd=tmp_path, capture_output=True, text=True
    )
    assert message in done.stderr
    assert done.stderr.count("\n") == bool(message)


def test_a_line_from_a_pipe_is_answered_before_the_next_comes():
    command = [PROGRAM, "--input-format", "jsonl", "--format", "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(LINE.encode())
        process.stdin.flush()
        assert b"2024-03-08" in process.stdout.readline()


@pytest.mark.parametrize(
    ("period", "kept"),
    [
        ("2024-W11", ["12 March 2024", "this week"]),
        ("2024-03", ["12 March 2024", "this week", "March 2024", "20 March 2024"]),
        ("2024-03-13/2024-03-20", ["this week", "20 March 2024"]),
        ("BC04", ["480 BC"]),
    ],
)
def test_during_keeps_what_falls_in_a_period_and_is_no_coarser(run, period, kept):
    text = "It was 12 March 2024. We met this week. It is March 2024. See 20 March 2024. It fell in 480 BC."
    done = run(
        "tomn-tag", "--text", text, "--reference-time", "2024-03-13T09:00Z", "--during", period, "--format", "csv"
    )
    assert [row["text"] for row in csv.DictReader(io.StringIO(done.stdout))] == kept


def test_intervals_compare_by_wall_time_where_one_has_no_zone():
    day, hour = tomn.to_interval("2024-03-13"), tomn.to_interval("2024-03-13T23-05")
    assert day.contains(hour)
    assert not hour.contains(day)
    assert not tomn.to_interval("2024-03-13", "UTC").overlaps(hour)
    assert not day.overlaps(tomn.to_interval("2024-03-14"))
    assert tomn.Interval(day.start, None).contains(datetime(3000, 1, 1, tzinfo=UTC))
    assert not day.contains(day.end)


def test_a_users_text_is_no_formula_in_csv(run):
    lines = "".join(json.dumps({"id": name, "text": "in 1999"}) + "\n" for name in ("=1+1", " @a", "a\x1b;=b", -4))
    done = run("tomn-tag", "--input-format", "jsonl", "--format", "csv", stdin=lines.encode())
    assert [row["id"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["'=1+1", "' @a", "a\ufffd;=b", "-4"]


def test_brat_files_are_written_corrected_and_read(run, tmp_path):
    line = {"id": "../a", "text": "🎉 Due 12\r\nMarch 2024, or soon.", "reference_time": "2024-03-01"}
    (tmp_path / "in.jsonl").write_text(json.dumps(line))
    assert run("tomn-tag", "in.jsonl", "--format", "brat", "-o", "work").returncode == 0
    labels = tmp_path / "work" / "a.ann"
    assert labels.read_text().startswith("T1\tDATE 6 8;10 20\t12 March 2024\n#1\tAnnotatorNotes T1\t2024-03-12\n")
    labels.write_text("".join(labels.read_text().splitlines(keepends=True)[:2]) + "T9\tPerson 2 5\tDue\n")
    (document,) = load_corpus(str(tmp_path / "work")).documents
    assert (document.id, document.text, document.reference_time) == tuple(line.values())
    assert [(timex.text, timex.value) for timex in document.timexes] == [("12\r\nMarch 2024", "2024-03-12")]
    assert "is no empty folder" in run("tomn-tag", "in.jsonl", "--format", "brat", "-o", "work").stderr


def test_label_studio_gives_its_last_annotation_even_with_a_browsers_offsets(tmp_path):
    def version(**region):
        return {"result": [{"id": "x", "type": "labels", "value": {"labels": ["Date"], **region}}]}

    annotations = [version(start=0, end=1), version(start=3, end=8, text="today"), {"was_cancelled": True}]
    (tmp_path / "export.json").write_text(
        json.dumps([{"id": 7, "data": {"text": "🎉 today"}, "annotations": annotations}])
    )
    (document,) = load_corpus(str(tmp_path / "export.json")).documents
    assert (document.id, [timex.text for timex in document.timexes]) == (7, ["today"])


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(tomn.DataError, match="the limit is 50,000,000"):
        tomn.tag(" " * 50_000_001)
