"""Clock times, parts of the day and zones."""

from typing import NamedTuple

from tomn.conventions import read_hours
from tomn.grammar.meanings import NOW, At, Time
from tomn.grammar.operators import (
    anchored,
    clock_second,
    marked,
    nth,
    open_grain,
    shift,
    some,
    then,
    weekday_of,
    within,
)
from tomn.grammar.rules.symbols import Amount, Number
from tomn.grammar.table import reads, rule
from tomn.time.cell import DAY, HOUR, MIDNIGHT, MINUTE, PARTS_OF_DAY, SECOND, Grain, variant
from tomn.time.moments import zone_id


class Dial(NamedTuple):
    """What a clock shows, before am or pm is known. "09:30" is `settled`, and "9:30" is not."""

    hour: int
    minute: int = 0
    second: int = 0
    grain: Grain = HOUR
    settled: bool = False


class Hint(NamedTuple):
    """A number that is a clock time only with a cue: "at 3", "7.45 pm", "0930 GMT"."""

    dial: Dial


class Meridiem(NamedTuple):
    hours: int


class Zone(NamedTuple):
    name: str


class Minutes(NamedTuple):
    """The "ten" of "ten past four". Only one `in_words` can be minutes to the hour: "10 to 4" is a range."""

    value: int
    in_words: bool = True


def on_the_clock(hour: int, minute: int, second: int, grain: Grain) -> Time | None:
    if hour == 24:
        return None if minute or second else nth(MIDNIGHT, 1, some(DAY))
    return then(some(DAY), At(grain, hour * 3600 + minute * 60 + second), grain)


def is_clock(time: Time) -> bool:
    return time.grain is not None and time.grain.is_clock()


def part_meant(meaning: str) -> Grain:
    """ "EV", or "EV 17:00-21:00" where a user has set its hours."""
    code, _, hours = meaning.partition(" ")
    return variant(PARTS_OF_DAY[code], *read_hours(hours)) if hours else PARTS_OF_DAY[code]


@reads("<10:30>")
def clock_digits(meaning: str, text: str) -> list[Dial | Time | None]:
    clock, _, zone = text.partition(" ")
    hour, minute, *rest = clock.split(":")
    second = int(rest[0][:2]) if rest else 0
    if zone:
        time = on_the_clock(int(hour), int(minute), second, SECOND)
        return [time and marked(time, zone=zone)]
    return [Dial(int(hour), int(minute), second, SECOND if rest else MINUTE, hour[0] == "0" or bool(rest))]


@reads("<7.45>")
def dotted_digits(meaning: str, text: str) -> list[Hint | Amount]:
    hour, minute = text.split(".")
    return [Hint(Dial(int(hour), int(minute), 0, MINUTE, hour[0] == "0")), Amount(float(text))]


@reads("clock", "closing time")
def noon(meaning: str, text: str) -> list[Time | None]:
    return [on_the_clock(int(meaning), 0, 0, MINUTE)]


@reads("clock suffix", "clock letter")
def meridiem(meaning: str, text: str) -> list[Meridiem]:
    return {"am": [Meridiem(0)], "pm": [Meridiem(12)]}.get(meaning, [])


@reads("part_of_day", "meal")
def part_of_day(meaning: str, text: str) -> list[Time]:
    return [nth(part_meant(meaning), 1, some(DAY))]


@reads("deictic night")
def tonight(meaning: str, text: str) -> list[Time]:
    return [nth(part_meant(meaning), 1, shift(anchored(NOW), DAY, 0))]


@reads("zone", "zone word", "<zone id>")
def zone_name(meaning: str, text: str) -> list[Zone]:
    return [Zone(meaning or zone_id(text))]


@rule("{dial}", examples={"15:30": "2024-03-13T15:30", "3:30": "2024-03-13T15:30", "9:30": "2024-03-13T09:30"})
def dial_alone(dial: Dial) -> list[Time | None]:
    if dial.settled or not 1 <= dial.hour <= 12:
        return [on_the_clock(dial.hour, dial.minute, dial.second, dial.grain)]
    halves = {"am": with_meridiem(dial, Meridiem(0)), "pm": with_meridiem(dial, Meridiem(12))}
    return [marked(time, sense=half) for half, time in halves.items() if time]


@rule("{number}", examples={"at 3": "2024-03-13T15:00", "0930 GMT": "2024-03-13T09:30"})
def number_as_hint(number: Number) -> Hint | None:
    if number.digits <= 2:
        padded = number.digits == 2 and number.value < 10
        return Hint(Dial(number.value, settled=padded)) if number.value <= 24 else None
    hour, minute = divmod(number.value, 100)
    if number.digits > 4 or hour > 24 or minute > 59:
        return None
    return Hint(Dial(hour, minute, 0, MINUTE, settled=number.digits == 4))


@rule(
    "{dial} -? {half}",
    "{dial} in the {half}",
    examples={
        "3 in the am": "2024-03-13T03:00",
        "9:00a": "2024-03-13T09:00",
        "12 am": "2024-03-13T00:00",
        "7.45pm": "2024-03-13T19:45",
        "10:35 a.m.": "2024-03-13T10:35",
    },
    rejects=["15 am"],
)
def with_meridiem(dial: Dial | Hint, half: Meridiem) -> Time | None:
    dial = dial.dial if isinstance(dial, Hint) else dial
    if dial.hour > (23 if half.hours else 12):
        return None
    return on_the_clock(dial.hour % 12 + half.hours, dial.minute, dial.second, dial.grain)


@rule("{day} {half}", examples={"tomorrow pm": "2024-03-14TAF"})
def half_of_day(day: Time, half: Meridiem) -> Time | None:
    is_named = day.grain is DAY and (day.origin is NOW or weekday_of(day))  # "May 5 pm" is no such thing
    return nth(PARTS_OF_DAY["AF" if half.hours else "MO"], 1, day) if is_named else None


@rule("{day} eve", "this eve", examples={"tomorrow eve": "2024-03-14TEV", "this eve": "2024-03-13TEV"})
def evening_for_short(day: Time | None) -> Time | None:
    day = day or shift(anchored(NOW), DAY, 0)
    return nth(PARTS_OF_DAY["EV"], 1, day) if day.grain is DAY and (day.origin is NOW or weekday_of(day)) else None


@rule("{hint} -? o'clock", "at about|around? {hint}", "around {hint}", examples={"five o'clock": "2024-03-13T17:00"})
def cued_hint(hint: Hint) -> Dial:
    return hint.dial


@rule("{hint} hours|h", "{hint} hour", examples={"0600 hours": "2024-03-13T06:00"}, rejects=["600 h"])
def military(hint: Hint) -> Time | None:
    dial = hint.dial
    time = on_the_clock(dial.hour, dial.minute, 0, MINUTE) if dial.settled and dial.grain is MINUTE else None
    return time and (time if dial.hour < 10 else marked(time, sense="military"))


@rule("{hint} -? ish", examples={"7ish": "2024-03-13T07:00", "3:30-ish pm": "2024-03-13T15:30"})
def hour_or_so(hint: Hint | Dial) -> Dial:
    return hint.dial if isinstance(hint, Hint) else hint


@rule("{clock} -? ish|about", examples={"3pm approximately": "2024-03-13T15:00"})
def clock_or_so(clock: Time) -> Time | None:
    return clock if is_clock(clock) else None


@rule("{hour} h", examples={"at 15h": "2024-03-13T15:00"})
def hour_h(hour: Number) -> Time | None:
    time = on_the_clock(hour.value, 0, 0, HOUR) if hour.digits and 6 <= hour.value < 24 else None
    return time and marked(time, sense="military")


@rule("{dial} hours|hour|h|sharp|o'clock", examples={"03:00hrs": "2024-03-13T03:00"})
def dial_hours(dial: Dial) -> Dial:
    return dial


@rule("{hour} h {minute}", examples={"15h30": "2024-03-13T15:30"})
def hour_h_minute(hour: Number, minute: Number) -> Dial | None:
    fits = hour.value < 24 and minute.digits == 2 and minute.value < 60
    return Dial(hour.value, minute.value, 0, MINUTE, settled=True) if fits else None


@rule("{hour} -? {minute}", examples={"eleven ten": "2024-03-13T11:10"}, rejects=["eleven five"])
def spoken_clock(hour: Number, minute: Number) -> Dial | None:
    fits = not hour.digits and not minute.digits and 1 <= hour.value <= 12 and 10 <= minute.value < 60
    return Dial(hour.value, minute.value, 0, MINUTE) if fits else None


@rule(
    "{hour} -? {minute}",
    "{hour} oh {minute}",
    "{hour} hundred",
    examples={"at fourteen thirty": "2024-03-13T14:30", "eighteen hundred hours": "PT1800H"},
)
def spoken_24_hours(hour: Number, minute: Number | None) -> Hint | None:
    minutes = minute.value if minute else 0
    fits = not hour.digits and not (minute and minute.digits) and 13 <= hour.value <= 23 and minutes < 60
    return (
        Hint(Dial(hour.value, minutes, 0, MINUTE, settled=True)) if fits and (hour.value != 20 or minutes > 9) else None
    )


@rule("oh|zero {hour} {minute}|hundred", examples={"oh six thirty": "2024-03-13T06:30"})
def spoken_padded(hour: Number, minute: Number | None) -> Dial | None:
    minutes = minute.value if minute else 0
    return Dial(hour.value, minutes, 0, MINUTE, settled=True) if hour.value < 10 and minutes < 60 else None


@rule("half {hour}", examples={"half three": "2024-03-13T15:30"})
def half_hour_past(hour: Number) -> Dial | None:
    """As in Britain, where it is half past."""
    return Dial(hour.value, 30, 0, MINUTE) if 1 <= hour.value <= 12 else None


@rule("{hour} oh {minute}", examples={"six oh five am": "2024-03-13T06:05"})
def spoken_oh(hour: Number, minute: Number) -> Dial | None:
    return Dial(hour.value, minute.value, 0, MINUTE) if 1 <= hour.value <= 12 and minute.value < 10 else None


@rule("a? quarter", examples={"quarter to five": "2024-03-13T16:45"})
def quarter_hour() -> Minutes:
    return Minutes(15)


@rule("half", examples={"half past seven in the evening": "2024-03-13T19:30"})
def half_hour() -> Minutes:
    return Minutes(30, in_words=False)


@rule("{number}", examples={"ten past four": "2024-03-13T16:10"}, rejects=["two to three"])
def round_minutes(number: Number) -> Minutes | None:
    is_round = number.value in (5, 10, 15, 20, 25)
    return Minutes(number.value, not number.digits) if is_round else None


@rule("{number} minutes|minute", examples={"12 minutes past 4": "2024-03-13T16:12"})
def counted_minutes(number: Number) -> Minutes | None:
    return Minutes(number.value) if 0 < number.value < 60 else None


@rule("{minutes} -? past|after -? {hour}", examples={"a quarter after nine": "2024-03-13T09:15"})
def minutes_past(minutes: Minutes, hour: Number) -> Dial | None:
    return Dial(hour.value, minutes.value, 0, MINUTE) if 1 <= hour.value <= 12 else None


@rule("{minutes} -? to|until -? {hour}", examples={"twenty to one": "2024-03-13T12:40"}, rejects=["10 to 11"])
def minutes_to(minutes: Minutes, hour: Number) -> Dial | None:
    if not minutes.in_words or not 1 <= hour.value <= 12:
        return None
    return Dial(hour.value - 1 or 12, 60 - minutes.value, 0, MINUTE)


@rule("{minutes} past|after {time}", examples={"half past noon": "2024-03-13T12:30"})
def minutes_past_twelve(minutes: Minutes, time: Time) -> Time | None:
    return on_the_clock(clock_second(time) // 3600 % 24, minutes.value, 0, MINUTE) if _is_twelve(time) else None


@rule("{minutes} to|until {time}", examples={"a quarter to midnight": "2024-03-13T23:45"}, rejects=["10 to noon"])
def minutes_to_twelve(minutes: Minutes, time: Time) -> Time | None:
    if not _is_twelve(time) or not (minutes.in_words or minutes.value == 15):
        return None
    return on_the_clock(clock_second(time) // 3600 - 1, 60 - minutes.value, 0, MINUTE)


def _is_twelve(time: Time) -> bool:
    """Noon or midnight, by name."""
    return open_grain(time) is DAY and (time.grain is MIDNIGHT or time.steps == (At(MINUTE, 12 * 3600),))


@rule("{dial} {time}", examples={"12 noon": "2024-03-13T12:00", "12:00 midnight": "2024-03-13T24:00"})
def twelve(dial: Dial | Hint, time: Time) -> Time | None:
    dial = dial.dial if isinstance(dial, Hint) else dial
    named = time.grain is MIDNIGHT or time.steps == (At(MINUTE, 12 * 3600),)
    return time if named and (dial.hour, dial.minute) == (12, 0) else None


@rule("{hint} in|at {time}", examples={"4 in the morning": "2024-03-13T04:00"}, rejects=["1 in March"])
def hint_in_part_of_day(hint: Hint, time: Time) -> list[Time | None]:
    if time.grain is None or not time.grain.is_part_of_day():
        return []
    return [within(clock, time) for clock in dial_alone(hint.dial) if clock]


@rule("{time} {hint}", examples={"evening 6": "2024-03-13T18:00", "tomorrow morning 9": "2024-03-14T09:00"})
def hint_after_part_of_day(time: Time, hint: Hint) -> list[Time | None]:
    return hint_in_part_of_day(hint, time) if hint.dial.hour <= 12 and not hint.dial.settled else []


@rule("{hint} ,? {time}", examples={"9 last night": "2024-03-12T21:00"}, rejects=["one afternoon"])
def hint_before_part_of_day(hint: Hint, time: Time) -> list[Time | None]:
    return [] if open_grain(time) is DAY else hint_in_part_of_day(hint, time)


@rule(
    "{clock} ,? {zone}",
    "{clock} ( {zone} )",
    examples={"8 p.m. ET": "2024-03-13T20:00", "4 a.m. EDT Monday": "2024-03-11T04:00"},
)
def with_zone(clock: Time | Hint, zone: Zone) -> list[Time]:
    readings = dial_alone(clock.dial) if isinstance(clock, Hint) else [clock]
    return [marked(time, zone=zone.name) for time in readings if time and is_clock(time) and not time.zone]


@rule("{zone} time|timezone", examples={"1pm mountain timezone": "2024-03-13T13:00"})
def zone_time(zone: Zone) -> Zone:
    return zone


@rule("<zone_local>", examples={"6 pm local time": "2024-03-13T18:00"})
def local_time() -> Zone:
    return Zone("")


def _offset(sign: str, size: Number | Dial) -> Zone | None:
    if isinstance(size, Dial):
        hours, minutes = size.hour, size.minute
    else:
        hours, minutes = divmod(size.value, 100) if size.digits == 4 else (size.value, 0)
    return Zone(f"{sign}{hours:02}:{minutes:02}") if hours <= 14 and minutes < 60 else None


@rule("utc + {size}", examples={"09:00 GMT+2": "2024-03-13T09:00"})
def ahead_of_utc(size: Number | Dial) -> Zone | None:
    return _offset("+", size)


@rule("+ {size}", examples={"3pm +05:30": "2024-03-13T15:00"}, rejects=["3pm +2"])
def bare_offset(size: Number | Dial) -> Zone | None:
    return _offset("+", size) if isinstance(size, Dial) or size.digits == 4 else None


@rule("utc - {size}", examples={"10 pm GMT-4": "2024-03-13T22:00"})
def behind_utc(size: Number | Dial) -> Zone | None:
    return _offset("-", size)


@rule("{day} : {clock}", examples={"10/Oct/2023:13:55:36": "2023-10-10T13:55:36"})
def web_log(day: Time, clock: Time) -> Time | None:
    return within(clock, day) if clock.grain is SECOND else None


@rule("{part} hours", "{part} -? time", examples={"the early morning hours of 1 November 1954": "1954-11-01TMO"})
def hours_of_part(part: Time) -> Time | None:
    return part if open_grain(part) is DAY and not is_clock(part) else None
