"""A `When` in the shape of Duckling's time and duration entities."""

from datetime import datetime, timedelta
from itertools import islice
from typing import Any, Final

from tomn.document import Timex, When
from tomn.errors import SettingError
from tomn.time.moments import after
from tomn.time.reading import to_length

DEFAULT_ZONE: Final = "America/Los_Angeles"  # as in Duckling's own server
# Duckling's English regions, and the order of each one's numeric dates.
_REGIONS: Final = {
    **dict.fromkeys(("AU", "BZ", "GB", "IE", "IN", "JM", "NZ", "TT"), "dmy"),
    **dict.fromkeys(("CA", "PH", "US", "ZA"), "mdy"),
}
_SECONDS: Final = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_LONG_SECONDS: Final = {"month": 30 * 86_400, "year": 365 * 86_400}
_GRAINS: Final = (*_SECONDS, "month", "quarter", "year")
# Duckling gives what it has no grain for as an interval, in this grain.
_AS_INTERVAL: Final = {"part_of_day": "hour", "weekend": "day", "season": "month", "half": "month"}


def conventions_for(locale: str | None, lang: str | None) -> dict[str, str]:
    """Rasa's en_EN, like any region that Duckling lacks, leaves the defaults."""
    language, _, region = (locale or lang or "en").upper().replace("-", "_").partition("_")
    if language != "EN":
        raise SettingError(f"tomn reads only English, not {locale or lang!r}. Send the locale en_US or en_GB.")
    return {"region": region, "date_order": _REGIONS[region]} if region in _REGIONS else {}


def entities(whens: list[When], dims: list[str]) -> list[dict[str, Any]]:
    """No `dims` are all of them. Asked only for durations, "in an hour" gives its hour, as Duckling does."""
    found = []
    for when in whens:
        time = _time(when) if not dims or "time" in dims else None
        if time is not None:
            found.append(_entity(when, "time", time))
        elif not dims or "duration" in dims:
            lengths = [one for one in when.timexes if one.type == "DURATION" and one.text]
            found += [_entity(one, "duration", value) for one in lengths if (value := _duration(one))]
    return found


def _entity(span: When | Timex, dim: str, value: dict[str, Any]) -> dict[str, Any]:
    return {"body": span.text, "start": span.start, "end": span.end, "dim": dim, "latent": False, "value": value}


def _instant(moment: datetime, grain: str) -> dict[str, str]:
    return {"value": moment.isoformat(timespec="milliseconds"), "grain": grain}


def _time(when: When) -> dict[str, Any] | None:
    if when.rrule is not None:
        values = [{"type": "value", **one} for one in _occurrences(when.rrule)]
    else:
        values = [value] if (value := _single(when)) else []
    return {**values[0], "values": values} if values else None


def _occurrences(rule: str) -> list[dict[str, str]]:
    from dateutil.rrule import rrulestr

    moments = list(islice(rrulestr(rule), 3))
    is_timed = any(part in rule for part in ("BYHOUR", "HOURLY", "MINUTELY", "SECONDLY"))
    grain = "day" if not is_timed else "minute" if any(one.minute for one in moments) else "hour"
    return [_instant(moment, grain) for moment in moments]


def _single(when: When) -> dict[str, Any] | None:
    if when.interval is None:
        return None
    start, end, grain = when.interval.start, when.interval.end, when.grain or "second"
    is_whole = any(timex.interval == when.interval for timex in when.timexes) or grain in ("hour", "minute", "second")
    if start is not None and not when.is_range and grain in _GRAINS and is_whole:
        return {"type": "value", **_instant(start, grain)}
    ends = [moment for moment in (start, end) if moment is not None]
    grain = _fitting(_AS_INTERVAL.get(grain, grain if grain in _GRAINS else "year"), ends)
    # Duckling ends "from 2 to 4pm" one grain after its last time, at 17:00, and bots allow for that.
    is_closed = any(one.begin_id not in (None, "t0") and one.interval for one in when.timexes)
    if end is not None and is_closed and when.grain in ("hour", "minute", "second"):
        end = after(end, _SECONDS[grain])
    sides = {name: _instant(moment, grain) for name, moment in (("from", start), ("to", end)) if moment is not None}
    return {"type": "interval", **sides}


def _fitting(grain: str, moments: list[datetime]) -> str:
    """A grain that is fine enough for each end: "by Friday" starts at this very minute."""
    for finer in ("second", "minute", "hour"):
        if any(getattr(moment, finer) for moment in moments):
            return min(finer, grain, key=_GRAINS.index)
    return "day" if grain not in _SECONDS and any(moment.day > 1 for moment in moments) else grain


def _duration(timex: Timex) -> dict[str, Any] | None:
    """A whole number of the finest unit that the value names, or of a finer one if it takes that."""
    length, value = to_length(timex.value), timex.value or ""
    if length is None:
        return None
    if isinstance(length, timedelta):
        seconds, units = round(length.total_seconds()), dict(_SECONDS)
    else:
        rest = ((length.days * 24 + length.hours) * 60 + length.minutes) * 60 + length.seconds
        months = 12 * length.years + length.months
        is_years = value.endswith("Y") and not length.months
        seconds = int(rest + (length.years * _LONG_SECONDS["year"] if is_years else months * _LONG_SECONDS["month"]))
        units = _SECONDS | _LONG_SECONDS
    named = {"S": "second", "H": "hour", "D": "day", "W": "week", "Y": "year"}.get(value[-1])
    coarsest = units.get(named or ("minute" if "T" in value else "month"), 1)
    unit = next(name for name, size in reversed(units.items()) if size <= coarsest and seconds % size == 0)
    count = seconds // units[unit]
    return {
        "type": "value",
        "value": count,
        "unit": unit,
        unit: count,
        "normalized": {"unit": "second", "value": seconds},
    }
