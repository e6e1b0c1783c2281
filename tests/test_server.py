import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import tomn
from tomn.formats.jsonl import timex_record

DOCUMENT = {"id": "a", "text": "We met last Friday. ", "reference_time": "2024-03-13", "timezone": "UTC"}
# What Rasa's extractor sends by default. The present is 2024-03-13T10:00 in Berlin.
FORM = {"locale": "en_EN", "tz": "Europe/Berlin", "dims": "null", "reftime": 1710320400000}


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.address, timeout=60, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("copies", [1, 100, 3000])
def test_tag_gives_what_python_gives_at_any_size(client, copies):
    document = DOCUMENT | {"text": DOCUMENT["text"] * copies}
    timexes = [timex_record(timex) for timex in tomn.tag(document["text"], "2024-03-13", timezone="UTC")]
    assert client.post("/tag", json=document).json() == {"id": "a", "timexes": timexes}
    assert client.post("/tag", json=[{"text": ""}, document]).json() == [
        {"id": 1, "timexes": []},
        {"id": "a", "timexes": timexes},
    ]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("/tag", "{oops", 422, "not valid JSON"),
        ("/tag", '{"txt": "a"}', 422, "text: Field required"),
        ("/tag", '[{"text": "a"}, {"text": "a", "timezone": "Mars"}]', 422, "document 2: unknown time zone"),
        ("/tag", json.dumps([DOCUMENT] * 4), 413, "the limit is 3"),
        pytest.param("/tag", " " * 400_001, 413, "400,000 bytes", id="long"),
        ("/parse", "locale=en_US", 422, "text: Field required"),
        ("/parse", "text=morgen&locale=de_DE", 422, "only English"),
        ("/parse", "text=a&dims=time", 422, "dims must be"),
        ("/parse", "text=a&reftime=1e30", 422, "reftime must be"),
    ],
)
def test_bad_input_is_answered_with_its_cause(client, route, body, status, cause):
    answer = client.post(route, content=body)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_body_of_no_stated_length_is_limited_too(client):
    assert client.post("/tag", content=iter([b" " * 100_000] * 5)).status_code == 413


def test_short_requests_are_answered_while_a_long_one_runs(server, client):
    with ThreadPoolExecutor(1) as thread:
        body = {"text": "the day after " * 1500}
        long = thread.submit(httpx.post, f"{server.address}/tag", json=body, timeout=120, trust_env=False)
        statuses = [client.post("/tag", json=DOCUMENT).status_code for _ in range(10)]
        assert (statuses, long.done()) == ([200] * 10, False)
        assert long.result().status_code == 200


def test_the_routes_are_described_and_no_text_is_logged(server, client):
    client.post("/parse?text=private", data={"text": "private", "tz": "private"})
    assert client.get("/health").json()["status"] == "ok"
    assert {"/tag", "/parse", "/timeline", "/health"} == set(client.get("/openapi.json").json()["paths"])
    assert "private" not in server.log.read_text()


def instant(time, grain):
    return {"value": f"2024-{time}:00.000+01:00", "grain": grain}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("tomorrow at 8pm", {"type": "value", **instant("03-14T20:00", "hour")}),
        ("in an hour", {"type": "value", **instant("03-13T11:00", "minute")}),
        ("next week", {"type": "value", **instant("03-18T00:00", "week")}),
        ("after 5pm", {"type": "interval", "from": instant("03-13T17:00", "hour")}),
        ("before Friday", {"type": "interval", "to": instant("03-15T00:00", "day")}),
        (
            "from 2 to 4pm",
            {"type": "interval", "from": instant("03-13T14:00", "hour"), "to": instant("03-13T17:00", "hour")},
        ),
        (
            "March 20-22",
            {"type": "interval", "from": instant("03-20T00:00", "day"), "to": instant("03-23T00:00", "day")},
        ),
        (
            "this evening",
            {"type": "interval", "from": instant("03-13T18:00", "hour"), "to": instant("03-13T22:00", "hour")},
        ),
    ],
)
def test_a_time_has_ducklings_shape(client, text, value):
    entity = {"body": text, "start": 8, "end": 8 + len(text), "dim": "time", "latent": False}
    answer = client.post("/parse", data=FORM | {"text": f"book it {text}"}).json()
    assert answer == [entity | {"value": value | {"values": [value]}}]


@pytest.mark.parametrize(
    ("text", "count", "unit", "seconds"),
    [
        ("an hour and a half", 90, "minute", 5400),
        ("2 weeks", 2, "week", 1_209_600),
        ("18 months", 18, "month", 46_656_000),
        ("a year", 1, "year", 31_536_000),
    ],
)
def test_a_duration_has_ducklings_shape(client, text, count, unit, seconds):
    (entity,) = client.post("/parse", data=FORM | {"text": f"pause it for {text}"}).json()
    value = {
        "type": "value",
        "value": count,
        "unit": unit,
        unit: count,
        "normalized": {"unit": "second", "value": seconds},
    }
    assert (entity["body"], entity["dim"], entity["value"]) == (text, "duration", value)


def test_locale_dims_and_the_default_zone(client):
    def values(text, **fields):
        return [one["value"]["value"] for one in client.post("/parse", data=FORM | {"text": text, **fields}).json()]

    assert values("on 03/04/2024", locale="en_GB", tz="") == ["2024-04-03T00:00:00.000-07:00"]
    assert values("on 03/04/2024") == ["2024-03-04T00:00:00.000+01:00"]
    assert values("in 5 minutes", dims='["duration"]') == [5]
    assert values("in 5 minutes", dims='["number"]') == []
    assert values("every Friday at 9am") == ["2024-03-15T09:00:00.000+01:00"]


def test_a_lone_surrogate_is_text(client):
    answer = client.post("/tag", content='{"id": "\\ud800", "text": "\\ud800 in 1999"}').json()
    assert (answer["id"], answer["timexes"][0]["start"]) == ("\ud800", 5)
