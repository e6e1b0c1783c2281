"""Score `tomn.parse` on the English date-time suite of Recognizers-Text (DateTimeModel.json).

A result is right if a `When` that overlaps it has one of its values. The suite ends some ranges
with their last day and some after it, so an end may be one grain later than the suite's.
"""

import argparse
import json
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

from dateutil.relativedelta import relativedelta

import tomn

GROUPS = {"date": "dates and times", "time": "dates and times", "datetime": "dates and times", "duration": "durations"}
GROUPS |= dict.fromkeys(("daterange", "timerange", "datetimerange"), "ranges")


def is_at(moment: datetime | None, written: str) -> bool:
    """The suite writes a date, a time of day, or both."""
    stamp = "" if moment is None else f"{moment.year:04}-{moment:%m-%d %H:%M:%S}"
    return stamp.startswith(written) or stamp.endswith(written)


def has_value(when: tomn.When, value: dict[str, str]) -> bool:
    if value["type"] == "duration":
        return isinstance(when.duration, timedelta) and str(int(when.duration.total_seconds())) == value["value"]
    if when.interval is None:
        return False
    start, end = when.interval.start, when.interval.end
    if "value" in value:
        return is_at(start, value["value"]) and (when.grain == "day" or value["type"] != "date")
    steps = [relativedelta(), relativedelta(seconds=1)]
    if when.grain in ("day", "month", "year", "quarter") and when.is_range:
        steps.append(relativedelta(months=3) if when.grain == "quarter" else relativedelta(**{f"{when.grain}s": 1}))
    ends = "end" not in value or (end is not None and any(is_at(end - step, value["end"]) for step in steps))
    return ends and ("start" not in value or is_at(start, value["start"])) and ("end" in value or end is None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for case in json.loads(options.suite.read_text("utf-8")):
        text, now = case["Input"], case.get("Context", {}).get("ReferenceDateTime", "2016-11-07")
        whens = tomn.parse(text, now[:19])
        outcomes = [] if case["Results"] else [("inputs with no time", "", not whens)]
        for result in case["Results"]:
            values = (result.get("Resolution") or {}).get("values", [])
            values = [one for one in values if one["type"] in GROUPS and one.get("value") != "not resolved"]
            near = [when for when in whens if when.start <= result["End"] and result["Start"] < when.end]
            if values:
                is_right = any(has_value(when, value) for when in near for value in values)
                outcomes.append((GROUPS[values[0]["type"]], result["Text"], is_right))
        for group, phrase, is_right in outcomes:
            total[group] += 1
            right[group] += is_right
            if options.errors and not is_right:
                found = [f"{when.text!r} {' '.join(str(one.value) for one in when.timexes)}" for when in whens]
                print(f"{now[:10]} {phrase or text[:80]!r}: {'; '.join(found)}")
    for group, count in total.items():
        print(f"{group}: {right[group]} of {count}, {100 * right[group] / count:.1f}%")


if __name__ == "__main__":
    main()
