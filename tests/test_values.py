"""The rules of meaning, through the public functions."""

from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

import tomn

WEDNESDAY = "2024-03-13T10:00"


def values(text, reference_time=WEDNESDAY, **settings):
    return [timex.value for timex in tomn.tag(text, reference_time, **settings) if timex.text]


@pytest.mark.parametrize(
    ("phrase", "reference_time", "value"),
    [
        ("three years ago", "1998-02-13", "1995"),
        ("two months ago", "1998-02-13", "1997-12"),
        ("fifty years ago", "0030", "BC0021"),
        ("next week", "2026-12-30", "2027-W01"),
        ("last month", "2025-03-31", "2025-02"),
        ("last quarter", "2025-02-11", "2024-Q4"),
        ("tomorrow", "2024-02-28T00:30", "2024-02-29"),
        ("Easter 2025", None, "2025-04-20"),
        ("Thanksgiving 2023", None, "2023-11-23"),
        ("the 1800s", None, "18"),
        ("three years ago", None, "XXXX"),
        ("a month ago", None, "XXXX-XX"),
        ("8 March", None, "XXXX-03-08"),
        ("29 February", None, "XXXX-02-29"),
        ("the last day of February", None, "XXXX-02-XX"),
        ("Thanksgiving", None, "XXXX-11-XX"),
        ("last Friday", None, "XXXX-WXX-5"),
        ("next week", None, "XXXX-WXX"),
        ("the summer", None, "XXXX-SU"),
        ("last quarter", None, "XXXX-QX"),
        ("last night", None, "XXXX-XX-XXTNI"),
        ("last month", "1998", "19XX-XX"),
        ("8 March", "1998", "1998-03-08"),
        ("two hours ago", "2024-03-13", "2024-03-XXTXX:XX"),
        ("February 30", WEDNESDAY, None),
        ("29 February 2023", WEDNESDAY, None),
        ("2023-02-30", WEDNESDAY, None),
        ("a million years ago", WEDNESDAY, None),
        ("the blue whale", WEDNESDAY, None),
        ("March 45", WEDNESDAY, None),
        ("", WEDNESDAY, None),
        (" on Thursday. ", WEDNESDAY, "2024-03-14"),
        ("in 30s", WEDNESDAY, "PT30S"),
        ("the 30s", WEDNESDAY, "193"),
    ],
)
def test_a_phrase_has_this_value(phrase, reference_time, value):
    assert tomn.normalize(phrase, reference_time).value == value


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("early March", {"type": "DATE", "mod": "START", "grain": "month"}),
        ("more than two years", {"type": "DURATION", "mod": "MORE_THAN", "interval": None}),
        ("every Monday", {"type": "SET", "quant": "EVERY", "freq": None}),
        ("twice a week", {"type": "SET", "value": "P1W", "freq": "2X"}),
        ("3 pm", {"type": "TIME", "grain": "hour", "uncertain": None}),
        ("now", {"type": "DATE", "value": "PRESENT_REF", "interval": None}),
        ("480 BC", {"grain": "year", "interval": None}),
        ("Monday, 12 March 2021", {"value": "2021-03-12", "uncertain": True}),
    ],
)
def test_a_phrase_has_these_attributes(phrase, expected):
    timex = tomn.normalize(phrase, WEDNESDAY)
    assert {name: getattr(timex, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("phrase", "start", "end"),
    [
        ("last Friday", "2024-03-08", "2024-03-09"),
        ("this weekend", "2024-03-16", "2024-03-18"),
        ("next week", "2024-03-18", "2024-03-25"),
        ("the 1990s", "1990-01-01", "2000-01-01"),
        ("winter 2020", "2019-12-01", "2020-03-01"),
        ("tonight", "2024-03-13T20:00", "2024-03-14T06:00"),
        ("midnight tonight", "2024-03-14T00:00", "2024-03-14T00:01"),
        ("3:30 pm", "2024-03-13T15:30", "2024-03-13T15:31"),
        ("15 July 2024 at 8 pm ET", "2024-07-15T20:00-04:00", "2024-07-15T21:00-04:00"),
        ("2024-02-27T18:05:33+05:30", "2024-02-27T18:05:33+05:30", "2024-02-27T18:05:34+05:30"),
    ],
)
def test_an_interval_is_half_open_at_the_stated_grain(phrase, start, end):
    expected = tomn.Interval(datetime.fromisoformat(start), datetime.fromisoformat(end))
    assert tomn.normalize(phrase, WEDNESDAY).interval == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We left on Friday.", ["2024-03-08"]),
        ("We will leave on Friday.", ["2024-03-15"]),
        ("The essay is due a week from Friday.", ["2024-03-22"]),
        ("It was held September 12-15, 2019.", ["2019-09-12", "2019-09-15"]),
        ("It was held on 12-15 March 2019.", ["2019-03-12", "2019-03-15"]),
        ("The strike lasted from November to January 2022.", ["2021-11", "2022-01"]),
        ("Floods came in July and September 2020.", ["2020-07", "2020-09"]),
        ("He served in the war of 1939-45.", ["1939", "1945"]),
        ("Simmer it for 8 to 12 minutes.", ["PT8M", "PT12M"]),
        ("The bar is open from 10 pm to 2 am.", ["2024-03-13T22:00", "2024-03-14T02:00"]),
        ("It opened in 1874. Two years later it closed.", ["1874", "1876"]),
        ("The hearing was set for February 30.", [None]),
        ("Let's meet on Tuesday.", ["2024-03-19"]),
        ("The deadline is December 31.", ["2024-12-31"]),
        ("He has been in jail since April.", ["2023-04"]),
        ("I was born on 12/25/45.", ["1945-12-25"]),
        ("The call is on 20 March, 2-3pm.", ["2024-03-20", "2024-03-20T14:00", "2024-03-20T15:00"]),
        ("We launched on 5 May 2019. Call me at 3pm.", ["2019-05-05", "2024-03-13T15:00"]),
        ("We meet next Tuesday and Wednesday.", ["2024-03-19", "2024-03-20"]),
        ("I'm off Monday through Friday next week.", ["2024-03-18", "2024-03-22"]),
        ("Next week I can do Tuesday or Thursday.", ["2024-W12", "2024-03-19", "2024-03-21"]),
        ("The job took 2h30m.", ["PT2H30M"]),
        ("It started in Sept '09.", ["2009-09"]),
        ("Posts held: 2011 - Sept '09.", ["2011", "2009-09"]),
        ("It froze in the winter of 1912-13.", ["1913-WI"]),
        ("It will open on Memorial Day weekend.", ["2024-W21-WE"]),
        ("see you 2nite", ["2024-03-13TNI"]),
    ],
)
def test_context_settles_the_value(text, expected):
    assert values(text) == expected


def test_a_story_carries_its_own_year():
    text = "They sailed in September 1831. On 10 January they landed. The next day they left. Six days later, rain."
    timexes = tomn.tag(text, WEDNESDAY, domain="narrative")
    assert [timex.value for timex in timexes] == ["1831-09", "1832-01-10", "1832-01-11", "1832-01-17"]
    assert [timex.anchor_id for timex in timexes] == [None, "t1", "t2", "t3"]


@pytest.mark.parametrize("domain", ["news", "narrative"])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Born 4 March 1961. Seen yesterday.", "XXXX-XX-XX"),
        ("Date of birth: 4 March 1961\nSeen yesterday.", "XXXX-XX-XX"),
        ("Birth date: 4 March 1961\nSeen yesterday.", "XXXX-XX-XX"),
        ("It ends today.", "XXXX-XX-XX"),
        ("Date: 4 March 1961\nSeen yesterday.", "1961-03-03"),
        ("4 March 1961\n\nDear Sir, we met yesterday.", "1961-03-03"),
        ("OSLO, March 4, 1961 (Wire) - Talks ended yesterday.", "1961-03-03"),
    ],
)
def test_yesterday_counts_only_from_the_reference_time_or_a_dateline(text, value, domain):
    assert values(text, None, domain=domain)[-1] == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("move it to Monday", "2024-03-18"),
        ("move it to next Friday", "2024-03-22"),
        ("what did I do last Friday", "2024-03-08"),
        ("what did I do on Monday", "2024-03-11"),
        ("remind me 10 minutes before 3pm", "2024-03-13T14:50"),
        ("what did I spend in October", "2023-10"),
        ("add a party on February 29", "2028-02-29"),
        ("wake me at 7", "2024-03-14T07:00"),
        ("book dinner at 8", "2024-03-13T20:00"),
    ],
)
def test_commands_look_ahead_unless_the_tense_says_otherwise(text, value):
    assert values(text, domain="assistant") == [value]


def test_with_no_reference_time_the_date_is_x_and_a_warning_says_what_to_pass():
    with pytest.warns(tomn.MissingReferenceTimeWarning, match="reference_time='now'"):
        (timex,) = tomn.tag("see you tomorrow at 3")
    assert (timex.text, timex.value, timex.interval) == ("tomorrow at 3", "XXXX-XX-XXT15:00", None)


@pytest.mark.parametrize("settings", [{"reference_time": "now"}, {"domain": "assistant"}])
def test_now_is_the_present(settings):
    before = date.today()
    value = tomn.tag("see you tomorrow at 3", **settings)[-1].value
    assert value in {f"{day + timedelta(1)}T15:00" for day in (before, date.today())}


def test_a_bare_hour_is_a_guess_that_says_so():
    (timex,) = tomn.tag("see you tomorrow at 3", WEDNESDAY)
    assert (timex.value, timex.uncertain) == ("2024-03-14T15:00", True)
    assert [other.value for other in timex.alternatives] == ["2024-03-14T03:00"]


@pytest.mark.parametrize(
    ("text", "date_order", "value", "other"),
    [
        ("Paid on 03/04/2024.", None, "2024-03-04", "2024-04-03"),
        ("Paid on 03/04/2024.", "dmy", "2024-04-03", None),
        ("Paid on 03/04/2024, billed on 25/12/2023.", None, "2024-04-03", None),
        ("Paid on 03/04/2024, billed on 25/12/2023.", "mdy", "2024-03-04", None),
        ("Paid on 25/12/2024.", "mdy", "2024-12-25", None),
        ("Paid on 2024-03-04.", "dmy", "2024-03-04", None),
    ],
)
def test_date_order(text, date_order, value, other):
    timex = tomn.tag(text, date_order=date_order)[0]
    assert (timex.value, timex.alternatives and timex.alternatives[0].value) == (value, other)
    assert timex.uncertain == (True if other else None)


def test_the_zone_is_the_texts_then_the_settings_then_the_reference_times():
    late = datetime(2024, 3, 13, 23, 30, tzinfo=UTC)
    assert tomn.normalize("today", late).interval.start == datetime(2024, 3, 13, tzinfo=UTC)
    in_tokyo = tomn.normalize("today", late, timezone="Asia/Tokyo")
    assert (in_tokyo.value, in_tokyo.interval.start.tzinfo) == ("2024-03-14", ZoneInfo("Asia/Tokyo"))
    stated = tomn.normalize("6 pm EST", late, timezone="Asia/Tokyo")
    assert stated.interval.start.tzinfo == timezone(timedelta(hours=-5))


@pytest.mark.parametrize(
    "stamp", ["Mon, 11 Mar 2024 16:42:07 -0500", "11/Mar/2024:16:42:07 -0500", "11 Mar 2024 16:42:07 -05:00"]
)
def test_a_stamp_keeps_its_offset(stamp):
    (timex,) = tomn.tag(f"Sent: {stamp}\nTo: all")
    assert timex.interval.start.isoformat() == "2024-03-11T16:42:07-05:00"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He was arrested on March 4 and freed the day after.", ["2024-03-04", "2024-03-05"]),
        ("The law dates from nineteen eighty-four.", ["1984"]),
        ("He died on March 20.", ["2023-03-20"]),
        ("The memo of 12/25/23 was leaked.", ["2023-12-25"]),
    ],
)
def test_prose_keeps_the_words_that_change_a_value(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize("domain", ["news", "narrative", "social"])
def test_a_zone_is_never_dropped(domain):
    timex = tomn.tag("It erupted on May 18, 1980, at 8:32 a.m. PDT.", WEDNESDAY, domain=domain)[-1]
    assert timex.interval.start.isoformat() == "1980-05-18T08:32:00-07:00"
