"""All that a dialogue carries from one turn to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class State:
    """`inquiry` is what has been agreed so far: its from, to, date, time and so on, each None until it is known.

    The other fields are the decoder's memory. All hold plain values, so a state pickles, and
    `State(**json.loads(json.dumps(asdict(state))))` serves as well as the state itself.
    """

    reference_time: str
    inquiry: Mapping[str, str | None] = field(default_factory=dict, hash=False)
    timezone: str | None = None
    last_act: str = ""  # of the turn before: its speaker, domain, speech act and head
    asked: str = ""  # the roles that it named and gave no value: the TO of "Where to?"
    given: str = ""  # the roles that it gave a value
    last_clock: str = ""  # the latest time of day that anyone named, with its day
    topic: str = ""  # what the latest time was the time of: "departure" or "arrival"
    # What the latest "day after" or "hour later" counted from, so that its correction counts from there too.
    counted_from: str = ""
    # The words of each time in the turn before, with its value and what it was the time of.
    times: Mapping[str, list[str]] = field(default_factory=dict, hash=False)
