"""Recurrence rules as RFC 5545 text, which `dateutil.rrule.rrulestr` reads."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from tomn.time.moments import moment_at, wall_second

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


class Rule(NamedTuple):
    """Each of `weekdays` is a day from 1 for Monday, and which one of the month it is, or 0 for all."""

    frequency: str
    interval: int = 1
    months: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    hours: tuple[int, ...] = ()
    minutes: tuple[int, ...] = ()
    second: int = 0
    place: int = 0  # which of the occurrences in each period, if only one counts

    def selection(self) -> str:
        """The BY parts."""
        days = [f"{n or ''}{_WEEKDAYS[day - 1]}" for day, n in self.weekdays]
        parts = {
            "BYMONTH": self.months,
            "BYMONTHDAY": self.month_days,
            "BYDAY": days,
            "BYHOUR": self.hours,
            "BYMINUTE": self.minutes,
            "BYSETPOS": [self.place] if self.place else [],
        }
        return "".join(f";{name}={','.join(map(str, values))}" for name, values in parts.items() if values)


@lru_cache(maxsize=256)
def _first(rule: Rule, since: int) -> int | None:
    """The interval counts from the first occurrence, so "every other Wednesday" starts on the coming one."""
    start = moment_at(since, None)
    if start is None or start.year > 9990:  # dateutil fails where it runs off the calendar
        return None
    if rule == Rule(rule.frequency, rule.interval):
        return since
    from dateutil.rrule import rrulestr

    text = f"FREQ={rule.frequency}{rule.selection()}" + (f";BYSECOND={rule.second}" if rule.hours else "")
    first = next(iter(rrulestr(text, dtstart=start)), None)
    return None if first is None else wall_second(first)


def _stamp(moment: datetime) -> str:
    return moment.isoformat()[:19].replace("-", "").replace(":", "")


def write_rule(rule: Rule, since: datetime, before: datetime | None) -> str | None:
    """DTSTART is the first occurrence from `since` on, in its zone. None if there is none `before` the end."""
    second = _first(rule, wall_second(since))
    first = None if second is None else moment_at(second, None)
    if first is None or (before is not None and first.replace(tzinfo=since.tzinfo) >= before):
        return None
    if since.tzinfo is None:
        start = f":{_stamp(first)}"
    elif key := getattr(since.tzinfo, "key", None):
        start = f";TZID={key}:{_stamp(first)}"
    else:
        start = f";TZID=UTC{since:%z}:{_stamp(first)}" if since.utcoffset() else f":{_stamp(first)}Z"
    text = f"DTSTART{start}\nRRULE:FREQ={rule.frequency}" + (f";INTERVAL={rule.interval}" if rule.interval > 1 else "")
    if before is not None:  # UNTIL is inclusive, and is in UTC where the start has a zone
        last = (before if before.tzinfo is None else before.astimezone(UTC)) - timedelta(seconds=1)
        text += f";UNTIL={_stamp(last)}{'Z' * (last.tzinfo is not None)}"
    return text + rule.selection()
