"""Clock times, parts of the day and zones."""

from dataclasses import dataclass

from tomn.grammar.meanings import NOW, At, Time
from tomn.grammar.operators import anchored, marked, nth, open_grain, shift, some, then, within
from tomn.grammar.rules.symbols import Amount, Number
from tomn.grammar.table import reads, rule
from tomn.time.cell import DAY, HOUR, MIDNIGHT, MINUTE, NIGHT, PARTS_OF_DAY, SECOND, Grain


@dataclass(frozen=True, slots=True)
class Dial:
    """What a clock shows, before am or pm is known. "09:30" is `settled`, and "9:30" is not."""

    hour: int
    minute: int = 0
    second: int = 0
    grain: Grain = HOUR
    settled: bool = False


@dataclass(frozen=True, slots=True)
class Hint:
    """A number that is a clock time only with a cue: "at 3", "7.45 pm", "0930 GMT"."""

    dial: Dial


@dataclass(frozen=True, slots=True)
class Meridiem:
    hours: int


@dataclass(frozen=True, slots=True)
class Zone:
    name: str


@dataclass(frozen=True, slots=True)
class Minutes:
    """The "ten" of "ten past four". Only one `in_words` can be minutes to the hour: "10 to 4" is a range."""

    value: int
    in_words: bool = True


def on_the_clock(hour: int, minute: int, second: int, grain: Grain) -> Time | None:
    if hour == 24:
        return None if minute or second else nth(MIDNIGHT, 1, some(DAY))
    return then(some(DAY), At(grain, hour * 3600 + minute * 60 + second), grain)


def is_clock(time: Time) -> bool:
    return time.grain is not None and not time.grain.is_coarser_than(HOUR)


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


@reads("clock")
def noon(meaning: str, text: str) -> list[Time | None]:
    return [on_the_clock(int(meaning), 0, 0, MINUTE)]


@reads("clock suffix", "clock letter")
def meridiem(meaning: str, text: str) -> list[Meridiem]:
    return {"am": [Meridiem(0)], "pm": [Meridiem(12)]}.get(meaning, [])


@reads("part_of_day")
def part_of_day(meaning: str, text: str) -> list[Time]:
    return [nth(PARTS_OF_DAY[meaning], 1, some(DAY))]


@reads("deictic night")
def tonight(meaning: str, text: str) -> list[Time]:
    return [nth(NIGHT, 1, shift(anchored(NOW), DAY, 0))]


@reads("zone")
def zone_name(meaning: str, text: str) -> list[Zone]:
    return [Zone(meaning)]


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
    examples={"12 am": "2024-03-13T00:00", "7.45pm": "2024-03-13T19:45", "10:35 a.m.": "2024-03-13T10:35"},
    rejects=["15 am"],
)
def with_meridiem(dial: Dial | Hint, half: Meridiem) -> Time | None:
    dial = dial.dial if isinstance(dial, Hint) else dial
    if dial.hour > (23 if half.hours else 12):
        return None
    return on_the_clock(dial.hour % 12 + half.hours, dial.minute, dial.second, dial.grain)


@rule("{hint} -? o'clock", "at about|around? {hint}", examples={"five o'clock": "2024-03-13T17:00"})
def cued_hint(hint: Hint) -> Dial:
    return hint.dial


@rule("{hint} hours|h", "{hint} hour", examples={"0600 hours": "2024-03-13T06:00"}, rejects=["600 h"])
def military(hint: Hint) -> Time | None:
    dial = hint.dial
    time = on_the_clock(dial.hour, dial.minute, 0, MINUTE) if dial.settled and dial.grain is MINUTE else None
    return time and (time if dial.hour < 10 else marked(time, sense="military"))


@rule("{dial} hours|hour|h|sharp", examples={"03:00hrs": "2024-03-13T03:00"})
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
    return Minutes(number.value, not number.digits) if number.value in (5, 10, 20, 25) else None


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


@rule("{hint} {time}", examples={"9 last night": "2024-03-12T21:00"}, rejects=["one afternoon"])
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


@rule("utc - {size}", examples={"10 pm GMT-4": "2024-03-13T22:00"})
def behind_utc(size: Number | Dial) -> Zone | None:
    return _offset("-", size)


@rule("{day} : {clock}", examples={"10/Oct/2023:13:55:36": "2023-10-10T13:55:36"})
def web_log(day: Time, clock: Time) -> Time | None:
    return within(clock, day) if clock.grain is SECOND else None


@rule("{part} hours", "{part} -? time", examples={"the early morning hours of 1 November 1954": "1954-11-01TMO"})
def hours_of_part(part: Time) -> Time | None:
    return part if open_grain(part) is DAY and not is_clock(part) else None
