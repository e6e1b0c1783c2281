import pickle
from pathlib import Path

import pytest

import tomn

NOW = "2024-03-13T10:00"
FILE = Path(__file__).parent / "fixtures" / "conventions.toml"


@pytest.mark.parametrize(
    ("phrase", "value", "start", "end"),
    [
        ("03/04/2024", "2024-04-03", "2024-04-03 00", "2024-04-04 00"),
        ("Mother's Day", "2025-03-30", "2025-03-30 00", "2025-03-31 00"),
        ("May Day", "2024-05-06", "2024-05-06 00", "2024-05-07 00"),
        ("the late summer bank holiday", "2024-08-26", "2024-08-26 00", "2024-08-27 00"),
        ("Christmas 1914", "1914-12-25", "1914-12-25 00", "1914-12-26 00"),
        ("next week", "2024-W12", "2024-03-17 00", "2024-03-24 00"),
        ("Sunday next week", "2024-03-17", "2024-03-17 00", "2024-03-18 00"),
        ("next Friday", "2024-03-15", "2024-03-15 00", "2024-03-16 00"),
        ("FY25", "2025", "2024-10-01 00", "2025-10-01 00"),
        ("next fiscal year", "2025", "2024-10-01 00", "2025-10-01 00"),
        ("next year", "2025", "2025-01-01 00", "2026-01-01 00"),
        ("this quarter", "2024-Q2", "2024-01-01 00", "2024-04-01 00"),
        ("the last day of Q1 2025", "2024-12-31", "2024-12-31 00", "2025-01-01 00"),
        ("tomorrow evening", "2024-03-14TEV", "2024-03-14 17", "2024-03-14 21"),
        ("tomorrow lunchtime", "2024-03-14TMI", "2024-03-14 13", "2024-03-14 14"),
        ("tomorrow siesta", "2024-03-14TAF", "2024-03-14 14", "2024-03-14 16"),
        ("Founders' Day", "2024-03-14", "2024-03-14 00", "2024-03-15 00"),
        ("the next business day", "2024-03-15", "2024-03-15 00", "2024-03-16 00"),
        ("a sprint from today", "2024-03-27", "2024-03-27 00", "2024-03-28 00"),
    ],
)
def test_a_stored_conventions_file_keeps_its_meaning(phrase, value, start, end):
    timex = tomn.normalize(phrase, NOW, domain="assistant", config=FILE)
    assert (timex.value, str(timex.interval.start)[:13], str(timex.interval.end)[:13]) == (value, start, end)


def test_python_takes_the_same_settings_and_a_keyword_wins():
    for config in ({"region": "CA", "date_order": "dmy"}, tomn.Conventions(region="ca", date_order="dmy")):
        tagger = pickle.loads(pickle.dumps(tomn.Tagger(config=config)))
        assert [when.timexes[0].value for when in tagger.parse("home for Thanksgiving", NOW)] == ["2024-10-14"]
        assert tomn.normalize("03/04/2024", config=config, date_order="mdy").value == "2024-03-04"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('regoin = "GB"', "unknown key 'regoin'"),
        ('region = "Narnia"', "unknown region 'Narnia'"),
        ('week_start = "friday"', "week_start must be"),
        ("fiscal_year_start = 13", "fiscal_year_start must be"),
        ('[parts_of_day]\nevening = "late"', "cannot read the hours 'late'"),
        ('[phrases]\nregion = "GB"', r"'region' is inside \[phrases\]"),
        ('[holidays]\nlaunch = "two weeks"', "'launch' must be one day"),
        ("region = GB", "not valid TOML"),
    ],
)
def test_a_wrong_file_is_refused_by_its_cause(tmp_path, content, cause):
    (tmp_path / "ours.toml").write_text(content)
    with pytest.raises(tomn.SettingError, match=cause):
        tomn.Tagger(config=tmp_path / "ours.toml")


def test_a_model_stores_its_conventions_as_defaults(run, tmp_path):
    assert run("tomn-train", "sample", "--config", FILE, "-o", "ours.tomn").returncode == 0
    assert "2024-04-03" in run("tomn-tag", "--model", "ours.tomn", "--text", "Due 03/04/2024.").stdout
    tagger = tomn.Tagger(model=tmp_path / "ours.tomn", config={"date_order": "mdy"})
    assert [tagger.normalize(one).value for one in ("03/04/2024", "two sprints")] == ["2024-03-04", "P4W"]
