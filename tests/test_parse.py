"""`tomn.parse`. The present is Wednesday 13 March 2024, 10:00."""

import pickle
from datetime import datetime, timedelta
from itertools import islice

import pytest
from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

import tomn

NOW = "2024-03-13T10:00"


def moment(written):
    return written and datetime.fromisoformat(f"2024-{written}")


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("April 27th from 10:30 to 11:30", "04-27T10:30", "04-27T11:30"),
        ("in an hour", "03-13T11:00", "03-13T11:01"),
        ("two weeks from now", "03-27", "03-28"),
        ("Friday at 5pm", "03-15T17:00", "03-15T18:00"),
        ("Friday at 5pm for two hours", "03-15T17:00", "03-15T19:00"),
        ("from 9am on Monday to 5pm on Wednesday", "03-18T09:00", "03-20T17:00"),
        ("from 2pm until tomorrow 4:30pm", "03-13T14:00", "03-14T16:30"),
        ("July 13-15", "07-13", "07-16"),
        ("after 5pm", "03-13T17:00", None),
        ("before Friday", None, "03-15"),
        ("by Friday", "03-13T10:00", "03-16"),
        ("by 5pm on Friday", "03-13T10:00", "03-15T17:00"),
        ("Friday after 5pm", "03-15T17:00", "03-16"),
        ("after 2 but before 4", "03-13T14:00", "03-13T16:00"),
        ("within two weeks", "03-13T10:00", "03-27T10:00"),
        ("the next three days", "03-14", "03-17"),
        ("the last 2 hours", "03-13T08:00", "03-13T10:00"),
        ("by EOD", "03-13T10:00", "03-14"),
        ("early next month", "04-01", "04-11"),
        ("the rest of the week", "03-13T10:00", "03-18"),
    ],
)
def test_a_phrase_is_one_interval(text, start, end):
    (when,) = tomn.parse(f"book it {text} please", NOW)
    assert (when.text, when.interval) == (text, tomn.Interval(moment(start), moment(end)))
    assert f"book it {text}"[when.start : when.end] == text


@pytest.mark.parametrize(
    ("text", "occurrences"),
    [
        ("every other Friday", ["03-15", "03-29", "04-12"]),
        ("weekdays at 6:30 am", ["03-14T06:30", "03-15T06:30", "03-18T06:30"]),
        ("the first Thursday of every month", ["04-04", "05-02", "06-06"]),
        ("the last day of every month", ["03-31", "04-30", "05-31"]),
        ("every Monday and Wednesday at 5pm", ["03-13T17:00", "03-18T17:00", "03-20T17:00"]),
        ("every day at 8am and 8pm", ["03-13T20:00", "03-14T08:00", "03-14T20:00"]),
        ("every two weeks on Monday", ["03-18", "04-01", "04-15"]),
        ("every Friday at midnight", ["03-16", "03-23", "03-30"]),
        ("every Tuesday starting April 1", ["04-02", "04-09", "04-16"]),
        ("every 90 minutes", ["03-13T10:00", "03-13T11:30", "03-13T13:00"]),
        ("every day at 9am until Friday", ["03-14T09:00", "03-15T09:00"]),
    ],
)
def test_a_set_is_a_rule_that_dateutil_reads(text, occurrences):
    (when,) = tomn.parse(f"remind me {text}", NOW)
    assert list(islice(rrulestr(when.rrule), 3)) == [moment(one) for one in occurrences]


@pytest.mark.parametrize("zone", ["Europe/London", "+05:30", "UTC"])
def test_a_rule_keeps_its_wall_time_and_its_end_in_any_zone(zone):
    (when,) = tomn.parse("yoga every Monday through Saturday at 6 a.m. until June", NOW, timezone=zone)
    occurrences = list(rrulestr(when.rrule))
    assert {(one.hour, one.isoweekday() < 7, one.tzinfo is not None) for one in occurrences} == {(6, True, True)}
    assert [one.strftime("%m-%d") for one in (occurrences[0], occurrences[-1])] == ["03-14", "05-31"]


@pytest.mark.parametrize("text", ["twice a week", "every February 30", "every Easter", "February 30"])
def test_what_no_rule_or_date_can_state_gets_none(text):
    (when,) = tomn.parse(text, NOW)
    assert (when.rrule, when.interval) == (None, None)


@pytest.mark.parametrize(
    ("text", "duration"),
    [
        ("set a timer for an hour and a half", timedelta(minutes=90)),
        ("pause it for two months", relativedelta(months=2)),
        ("every Monday from 9 to 5", timedelta(hours=8)),
        ("from 2 to 4pm", timedelta(hours=2)),
    ],
)
def test_a_length(text, duration):
    assert [when.duration for when in tomn.parse(text, NOW)] == [duration]


def test_a_change_and_a_choice_are_several_answers():
    assert [when.text for when in tomn.parse("move it from Friday to Monday", NOW)] == ["Friday", "Monday"]
    starts = [(when.interval.start, when.grain) for when in tomn.parse("Monday or Tuesday at 5pm", NOW)]
    assert starts == [(moment("03-18T17:00"), "hour"), (moment("03-19T17:00"), "hour")]


def test_parse_reads_commands_unless_told_otherwise():
    tagger = pickle.loads(pickle.dumps(tomn.Tagger()))
    assert tagger.parse("next Friday", NOW)[0].interval.start == moment("03-22")
    assert tomn.parse("The shop shut on Friday.", NOW, domain="news")[0].grain == "day"
    assert tomn.parse("tomorrow")[0].interval.start > datetime.now() - timedelta(minutes=1)


def test_a_when_pickles():
    whens = tomn.parse("from 2 to 4pm", NOW)
    assert pickle.loads(pickle.dumps(whens)) == whens


@pytest.mark.parametrize(
    ("text", "occurrences"),
    [
        ("every day except Thursday and Friday at 7am", ["03-16T07:00", "03-17T07:00", "03-18T07:00"]),
        ("on the 1st and 15th of each month", ["03-15", "04-01", "04-15"]),
        ("every second and fourth Friday", ["03-22", "04-12", "04-26"]),
        ("on the first business day of each month", ["04-01", "05-01", "06-03"]),
        ("every 30 minutes from 2pm to 2:30pm", ["03-13T14:00", "03-13T14:30"]),
        ("every Monday next month", ["04-01", "04-08", "04-15"]),
        ("every week until Friday", ["03-13"]),
    ],
)
def test_a_rule_keeps_its_qualifiers(text, occurrences):
    (when,) = tomn.parse(f"remind me {text}", NOW)
    assert list(islice(rrulestr(when.rrule), 3)) == [moment(one) for one in occurrences]


def test_an_exception_that_no_rule_states_leaves_none():
    assert tomn.parse("wake me every weekday except holidays", NOW)[0].rrule is None


def test_until_a_part_of_the_day_stops_where_it_starts():
    assert tomn.parse("mute it until morning", NOW)[0].interval.end == moment("03-14T06:00")


def test_days_share_a_rule_only_if_they_share_their_time():
    (when,) = tomn.parse("every Monday and Thursday at midnight", NOW)
    assert list(islice(rrulestr(when.rrule), 2)) == [moment("03-15"), moment("03-19")]
    (when,) = tomn.parse("every Monday morning and Friday evening", NOW)
    assert when.rrule is None
    assert [timex.rrule.partition("BYDAY=")[2][:12] for timex in when.timexes] == ["MO;BYHOUR=6;", "FR;BYHOUR=18"]


@pytest.mark.parametrize("domain", ["news", "assistant"])
@pytest.mark.parametrize(
    ("hours", "clocks"),
    [
        ("at 9:00 and 17:00", "09:00 17:00"),
        ("at 8:15 and 20:30", "08:15 20:30"),
        ("at 17:00 or 9:30", "17:00 09:30"),
        ("at 12:30 and 18:00", "12:30 18:00"),
        ("from 8:15 to 20:30", "08:15 20:30"),
        ("8:15-20:30", "08:15 20:30"),
        ("from 22:00 to 6:00", "22:00 06:00"),
        ("at 9 and 5pm", "09:00 17:00"),
        ("at 7 or 8pm", "19:00 20:00"),
        ("at 8 or 7pm", "20:00 19:00"),
    ],
)
def test_a_bare_hour_takes_its_half_from_its_neighbour(hours, clocks, domain):
    timexes = tomn.tag(f"Trains leave tomorrow {hours}.", NOW, domain=domain)
    assert [one.value[-5:] for one in timexes if one.type == "TIME"] == clocks.split()
