"""The assistant domain's timexes, by PÂTÉ's rules. The present is Wednesday 13 March 2024, 10:00."""

import pytest

import tomn

NOW = "2024-03-13T10:00"


def tagged(text, now=NOW, **settings):
    return [(timex.text, timex.value) for timex in tomn.tag(text, now, domain="assistant", **settings)]


def values(text, now=NOW, **settings):
    return [value for _, value in tagged(text, now, **settings)]


def test_the_example_of_the_paper():
    text = "Add my appointment at Varin Salon on April 27th from 10:30 a.m. to 11:30 a.m. to the calendar."
    day, begin, end, span = tomn.tag(text, NOW, domain="assistant")
    assert (day.type, day.value) == ("DATE", "2024-04-27")
    assert [(one.value, one.anchor_id) for one in (begin, end)] == [
        ("2024-04-27T10:30", "t1"),
        ("2024-04-27T11:30", "t1"),
    ]
    assert (span.type, span.value, span.begin_id, span.end_id) == ("DURATION", "PT1H", "t2", "t3")
    assert span.start == span.end == end.end
    assert span.interval == tomn.Interval(begin.interval.start, end.interval.start)


def test_in_an_hour_is_a_length_and_its_target():
    length, target = tomn.tag("a table in an hour please", NOW, domain="assistant")
    assert (length.text, length.value, length.begin_id, length.end_id) == ("an hour", "PT1H", "t0", target.tid)
    assert (target.text, target.start, target.type, target.value) == ("", length.end, "TIME", "2024-03-13T11:00")


@pytest.mark.parametrize(
    ("text", "domain", "expected"),
    [
        ("see you in 20 minutes", "social", ["PT20M", "2024-03-13T10:20"]),
        ("The plant will reopen in two years.", "news", ["P2Y", "2026"]),
        ("It sold out in two hours.", "news", ["PT2H"]),
        ("It was the first win in ten years.", "news", ["P10Y"]),
        ("The fair will run from 2 to 4pm.", "news", ["2024-03-13T14:00", "2024-03-13T16:00", "PT2H"]),
    ],
)
def test_other_domains_have_implied_times_too(text, domain, expected):
    assert [timex.value for timex in tomn.tag(text, NOW, domain=domain)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("reserve the room from 10 AM to 11 AM", ["2024-03-13T10:00", "2024-03-13T11:00", "PT1H"]),
        ("move it from 10 to 11", ["2024-03-13T10:00", "2024-03-13T11:00"]),
        ("move my call from 3pm to 2pm", ["2024-03-13T15:00", "2024-03-13T14:00"]),
        ("change the dentist from Friday to Tuesday", ["2024-03-15", "2024-03-19"]),
        ("move it to Friday from 2 to 4", ["2024-03-15", "2024-03-15T14:00", "2024-03-15T16:00", "PT2H"]),
        ("find a table between 6 and 9pm", ["2024-03-13T18:00", "2024-03-13T21:00", "PT3H"]),
        ("I'm free 11 to 1pm", ["2024-03-13T11:00", "2024-03-13T13:00", "PT2H"]),
        ("block 10pm to 2am on Friday", ["2024-03-15T22:00", "2024-03-16T02:00", "2024-03-15", "PT4H"]),
        ("my shift is Monday 9-5", ["2024-03-18", "2024-03-18T09:00", "2024-03-18T17:00", "PT8H"]),
        ("book the cabin from Dec 28 to Jan 3", ["2024-12-28", "2025-01-03", "P7D"]),
        ("a hotel March 30 to 2 April", ["2024-03-30", "2024-04-02", "P4D"]),
        ("boil it for 8 to 12 minutes", ["PT8M", "PT12M"]),
    ],
)
def test_a_range_shares_its_parts_and_a_change_is_none(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("book a table at 8", "2024-03-13T20:00"),
        ("book breakfast with Ana tomorrow at 8", "2024-03-14T08:00"),
        ("wake me at 6", "2024-03-14T06:00"),
        ("lunch with Ana on Friday at 11", "2024-03-15T11:00"),
        ("call me today at 9", "2024-03-13T21:00"),
        ("call me at 11", "2024-03-13T11:00"),
        ("remind me in two days at 9am", "2024-03-15T09:00"),
        ("I missed it yesterday so remind me at 5", "2024-03-13T17:00"),
        ("set an alarm for eleven ten", "2024-03-13T11:10"),
        ("wake me at six oh five a m", "2024-03-14T06:05"),
        ("leave at half past seven in the evening", "2024-03-13T19:30"),
        ("the train at fourteen thirty", "2024-03-13T14:30"),
        ("show my trips in twenty twenty four", "2024"),
        ("what did I spend in October", "2023-10"),
        ("what is on in October", "2024-10"),
        ("find the photos from Monday", "2024-03-11"),
        ("schedule the payments for Monday", "2024-03-18"),
        ("is the shop closed on Monday", "2024-03-18"),
        ("cancel the table I booked for Monday", "2024-03-18"),
        ("remind me on Wednesday", "2024-03-20"),
        ("remind me this Wednesday", "2024-03-13"),
        ("pay the rent on the first of the month", "2024-04-01"),
        ("my exam is on May 6, remind me the day before", "2024-05-05"),
        ("fly out April 10 and come back two days later", "2024-04-12"),
        ("pay on the last business day of March", "2024-03-29"),
        ("add an oil change from 2 to 3pm", "PT1H"),
        ("a flight on April 10 and a return a week later", "2024-04-17"),
        ("add a call Friday at 2pm and another an hour later", "2024-03-15T15:00"),
        ("book it for 1/5", "2025-01-05"),
        ("send it in 3 business days", "2024-03-18"),
    ],
)
def test_the_last_time_of_a_command(text, value):
    assert values(text)[-1] == value


def test_a_clock_time_finds_its_day_further_on():
    assert values("a call at 3 with the whole sales team on Friday") == ["2024-03-15T15:00", "2024-03-15"]
    assert values("move my 3pm meeting to Friday") == ["2024-03-13T15:00", "2024-03-15"]


@pytest.mark.parametrize(("prefer", "value"), [("past", "2023-10"), ("future", "2024-10")])
@pytest.mark.parametrize("text", ["what did I spend in October", "book a trip in October"])
def test_prefer_wins_over_tense(text, prefer, value):
    assert values(text, prefer=prefer) == [value]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("book a table for dinner", [("dinner", "2024-03-13TEV")]),
        ("remind me after lunch", [("lunch", "2024-03-13TMI")]),
        ("cancel lunch with Ana on Friday", [("Friday", "2024-03-15")]),
        ("a table for dinner at 8", [("8", "2024-03-13T20:00")]),
        ("remind me an hour before", [("an hour", "PT1H")]),
    ],
)
def test_a_meal_is_a_time_only_where_it_says_when(text, expected):
    assert tagged(text) == expected


def test_a_part_of_the_day_is_uncertain_but_midday_is_noon():
    assert tomn.normalize("this evening", NOW, domain="assistant").uncertain
    assert not tomn.normalize("midday", NOW, domain="assistant").uncertain
    assert tomn.normalize("midday", NOW, domain="assistant").value == "2024-03-13T12:00"


@pytest.mark.parametrize(
    ("text", "now", "start", "end"),
    [
        ("in 24 hours", "2024-03-09T12:00", "2024-03-10T13:00:00-04:00", "2024-03-10T13:01:00-04:00"),
        ("this time tomorrow", "2024-03-09T12:00", "2024-03-10T12:00:00-04:00", "2024-03-10T12:01:00-04:00"),
        ("tomorrow", "2024-03-09T12:00", "2024-03-10T00:00:00-05:00", "2024-03-11T00:00:00-04:00"),
        ("tomorrow at 2:30am", "2024-03-09T12:00", "2024-03-10T03:30:00-04:00", "2024-03-10T03:31:00-04:00"),
        ("at 1am", "2024-11-03T00:30", "2024-11-03T01:00:00-04:00", "2024-11-03T01:00:00-05:00"),
        ("in 2 hours", "2024-11-03T00:30", "2024-11-03T01:30:00-05:00", "2024-11-03T01:31:00-05:00"),
        ("in 10 minutes", "2024-11-03T06:30Z", "2024-11-03T01:40:00-05:00", "2024-11-03T01:41:00-05:00"),
        ("July 1 at 3pm ET", NOW, "2024-07-01T15:00:00-04:00", "2024-07-01T16:00:00-04:00"),
        ("July 1 at 3pm EST", NOW, "2024-07-01T15:00:00-05:00", "2024-07-01T16:00:00-05:00"),
        ("at 9am Asia/Tokyo", "2024-03-13T21:00", "2024-03-15T09:00:00+09:00", "2024-03-15T10:00:00+09:00"),
        ("at 3pm +05:30", "2024-03-13T01:00", "2024-03-13T15:00:00+05:30", "2024-03-13T16:00:00+05:30"),
    ],
)
def test_zones_and_changes_of_the_clocks(text, now, start, end):
    interval = tomn.tag(text, now, domain="assistant", timezone="America/New_York")[-1].interval
    assert (interval.start.isoformat(), interval.end.isoformat()) == (start, end)


@pytest.mark.parametrize(
    ("phrase", "now", "value"),
    [
        ("Yom Kippur", NOW, "2024-10-12"),
        ("Diwali", NOW, "2024-10-31"),
        ("Orthodox Easter", NOW, "2024-05-05"),
        ("Hanukkah 2025", NOW, "2025-12-15"),
        ("Diwali 1066", NOW, None),
        ("Valentine's Day", NOW, "2025-02-14"),
        ("the next business day", "2024-07-03", "2024-07-05"),
        ("3 business days ago", "2024-03-12", "2024-03-07"),
    ],
)
def test_holidays_and_business_days(phrase, now, value):
    assert tomn.normalize(phrase, now, domain="assistant").value == value
