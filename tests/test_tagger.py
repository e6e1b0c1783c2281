import copy
import dataclasses
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from itertools import count, islice, pairwise

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import tomn
from tomn.formats.jsonl import timex_record
from tomn.text.lexicon import current_entries
from tomn.time.values import is_value
from tomn.training.corpus import load_corpus

NUMBERS = [
    "0",
    "1",
    "12",
    "24",
    "31",
    "99",
    "480",
    "0600",
    "1999",
    "9999",
    "2.5",
    "7.45",
    "24:00",
    "9:30",
    "3/4",
    "0th",
]
STAMPS = [
    "2024-02-30",
    "31/12/99",
    "2007-08",
    "1990s",
    "00s",
    "2024-03-13T24:00Z",
    "9" * 30,
    "'",
    ".",
    ":",
    "+",
]
WORDS = st.one_of(st.sampled_from([entry.form for entry in current_entries()]), st.sampled_from(NUMBERS + STAMPS))
TEXTS = st.one_of(st.text(st.characters()), st.lists(WORDS, max_size=12).map(" ".join))


@given(
    TEXTS,
    st.sampled_from([None, "0001-01-01", "1998", "2024-03-13T10:00Z", "2024-11-03T01:30", "9999-12-31"]),
    st.sampled_from(["news", "narrative", "social", "assistant"]),
    st.sampled_from([None, "America/New_York"]),
)
def test_any_text_gives_ordered_mentions_with_true_offsets_and_valid_values(text, reference_time, domain, zone):
    timexes = tomn.tag(text, reference_time, domain=domain, timezone=zone)
    assert all(earlier.end <= later.start for earlier, later in pairwise(timexes))
    for timex in [*timexes, tomn.normalize(text, reference_time, domain=domain)]:
        assert text[timex.start : timex.end] == timex.text
        assert timex.value is None or is_value(timex.value)
        assert 0 <= timex.confidence <= 1
    for when in tomn.parse(text, reference_time, domain=domain, timezone=zone):
        assert text[when.start : when.end] == when.text
        assert when.interval is None or when.interval.overlaps(when.interval)  # so it ends after it starts


@settings(max_examples=3, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
@given(st.lists(TEXTS, min_size=150, max_size=150))
def test_every_way_of_calling_gives_the_same_on_any_host(run, texts):
    tagger, now = tomn.Tagger(domain="assistant"), "2024-03-13T10:00"
    single = [tagger.tag(text, now) for text in texts]
    with ThreadPoolExecutor(4) as threads:
        assert list(tagger.pipe(texts, now)) == list(threads.map(tagger.tag, texts, [now] * len(texts))) == single
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts * 4).encode()
    flags = ["--input-format", "jsonl", "--format", "jsonl", "--domain", "assistant", "--reference-time", now]
    far = {"TZ": "Pacific/Kiritimati", "LC_ALL": "tr_TR.ISO-8859-9", "LANGUAGE": "he", "PYTHONIOENCODING": "ascii"}
    output = run("tomn-tag", *flags, "--jobs", "2", stdin=lines, **far).stdout
    records = [[timex_record(timex) for timex in timexes] for timexes in single]
    assert [json.loads(line)["timexes"] for line in output.splitlines()] == records * 4


@pytest.mark.parametrize(
    "reference_time",
    [
        "2024-03-13",
        "2024-03-13 09:00",
        "13/03/2024",
        "3/13/24 9:00",
        "13-Mar-24",
        "45364",
        "1710320400",
        "Wed Mar 13 09:00:00 +0000 2024",
        "Wed, 13 Mar 2024 09:00:00 +0100",
        date(2024, 3, 13),
        datetime(2024, 3, 13, 9),
    ],
)
def test_a_reference_time_is_a_string_a_date_or_a_datetime(reference_time):
    (timex,) = tomn.tag("We met last Friday.", reference_time=reference_time)
    assert (timex.tid, timex.start, timex.end, timex.type, timex.value) == ("t1", 7, 18, "DATE", "2024-03-08")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"reference_time": "last week"}, "cannot read the reference time 'last week'"),
        ({"reference_time": "03/04/2024"}, "could be 2024-03-04 or 2024-04-03"),
        ({"reference_time": "2024-02-30"}, "cannot read the reference time"),
        ({"reference_time": [2024]}, "cannot read the reference time"),
        ({"domain": "poetry"}, "unknown domain 'poetry'. This model knows news"),
        ({"timezone": "Mars/Olympus"}, "unknown time zone"),
        ({"timezone": "+25:00"}, "unknown time zone"),
        ({"date_order": "ymd"}, "unknown date order"),
    ],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(tomn.SettingError, match=message):
        tomn.tag("no time here", **settings)


def test_bytes_are_refused():
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        tomn.tag(b"today")


def test_pipe_streams_in_order_and_a_document_wins_over_the_tagger():
    tagger = tomn.Tagger(date_order="dmy")
    endless = (f"It closed in {year}." for year in count(1950))
    assert [found[0].value for found in islice(tagger.pipe(endless), 3)] == ["1950", "1951", "1952"]
    documents = ["Paid on 03/04/2024.", tomn.Document("Paid on 03/04/2024.", date_order="mdy")]
    assert [found[0].value for found in tagger.pipe(documents)] == ["2024-04-03", "2024-03-04"]


def test_a_tagger_is_immutable_and_pickles_as_its_settings():
    tagger = tomn.Tagger(domain="social", timezone="Europe/London")
    with pytest.raises(dataclasses.FrozenInstanceError):
        tagger.domain = "news"
    assert len(pickle.dumps(tagger)) < 500
    assert pickle.loads(pickle.dumps(tagger)).tag("see you tomorrow", "2024-03-13") == tagger.tag(
        "see you tomorrow", "2024-03-13"
    )


def test_a_timex_is_a_plain_frozen_value():
    (timex,) = tomn.tag("see you tomorrow at 3", "2024-03-13", timezone="Europe/London")
    assert pickle.loads(pickle.dumps(timex)) == copy.deepcopy(timex) == dataclasses.replace(timex) == timex
    assert hash(timex) == hash(dataclasses.replace(timex))
    assert dataclasses.asdict(timex)["rrule"] is None
    with pytest.raises(dataclasses.FrozenInstanceError):
        timex.value = "2025"


def test_threads_share_a_tagger():
    tagger, documents = tomn.Tagger(), load_corpus("sample").documents * 10
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda document: next(tagger.pipe([document])), documents))
    assert threaded == list(tagger.pipe(documents))


def test_tagging_imports_no_heavy_library(run):
    code = (
        "import sys, tomn; tomn.tag('today', 'now'); print({'numpy', 'pandas', 'spacy', 'sklearn'} & set(sys.modules))"
    )
    assert run("python", "-c", code).stdout == "set()\n"


@pytest.mark.parametrize(
    ("text", "reference_time"),
    [("on weekends", "9999-12-31T23:59"), ("starting Saturday before 21", "2024-03-13T10:00")],
)
def test_what_fuzzing_found(text, reference_time):
    whens = tomn.parse(text, reference_time)
    assert whens
    assert all(when.interval is None or when.interval.overlaps(when.interval) for when in whens)
