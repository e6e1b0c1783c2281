"""What the rules of meaning say of a candidate, before anything is learned. Only differences count.

Commands, and a domain with few gold values, are ranked by this alone.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.grammar.meanings import HERE, THEN, Duration, Open, Time, Vague
from tomn.grammar.operators import clock_second, may_be_any, open_grain, weekday_of
from tomn.normalizer.candidates import HOST, MISSING, NEEDS_NONE, NEIGHBOUR, REFERENCE, Candidate
from tomn.normalizer.context import Context, Told
from tomn.recognizer.mention import CHANGE, RANGE, Mention
from tomn.text.cues import FUTURE, NO_TENSE, NO_VERB, PAST, Verb, half_of_day_near, verb_near
from tomn.text.requests import verb_of_command
from tomn.time.cell import CENTURY, DAY, DECADE, MONTH, QUARTER, WEEK, YEAR, Cell, Grain

_UNKNOWN: Final = -14.0  # any fitting anchor is better than X
_NEVER: Final = -100.0
_LAST_RESORT: Final = -22.0  # "the third quarter" is a length only if it is no date
_SENSES: Final = {"fallback": -2.0, "rare": -1.0, "month": -0.4, "report": 0.5}
_BEFORE_DURATION: Final = ("for", "over", "during", "within", "in", "throughout")
_STARTS_WITH_DAY: Final = ("weekday", "month", "tomorrow", "next")
_BEFORE_SECONDS: Final = (*_BEFORE_DURATION, "after", "every", "<word>", "<-ed>", "<-s>")


@final
@mypyc_attr(acyclic=True)
class Prior:
    """Scores the candidates of one mention. `link` is how it is joined to its neighbour."""

    def __init__(self, mention: Mention, context: Context, link: int) -> None:
        self._mention: Final = mention
        self._context: Final = context
        self._link: Final = link
        self._can_be_placed: Final = any(isinstance(one, Time) and one.sense != "rare" for one in mention.meanings)
        self._verb: Verb | None = None

    def verb(self) -> Verb:
        if self._verb is None:
            context, mention = self._context, self._mention
            if not context.reads_tense:
                self._verb = NO_VERB
            elif context.commands:
                self._verb = verb_of_command(context.text, context.folded, mention.start, mention.end)
            else:
                self._verb = verb_near(context.text, context.folded, mention.start, mention.end)
        return self._verb

    def is_past(self) -> bool:
        verb = self.verb()
        return (self._context.prefer or verb.tense) == PAST

    def score(self, candidate: Candidate) -> float:
        meaning = candidate.meaning
        if isinstance(meaning, Time):
            return self._sense(meaning, candidate) + self._place(meaning, candidate)
        if isinstance(meaning, Duration):
            return self._length(meaning)
        if isinstance(meaning, Vague):
            return self._vague(meaning)
        pattern = meaning.every
        return self._half_of_day(pattern, None) + _SENSES.get(pattern.sense, 0.0) if isinstance(pattern, Time) else 0.0

    def _length(self, duration: Duration) -> float:
        preposition = self._mention.preposition
        if duration.sense == "ahead":  # "over the next year"
            is_cell = self._context.commands and duration.parts[0][1] in (QUARTER, DECADE)
            return 1.0 if preposition in _BEFORE_DURATION and not is_cell else -3.0
        if duration.sense == "or clock":  # "for 1h30", not "at 1h30"
            return 5.0 if preposition in _BEFORE_DURATION else _NEVER
        if duration.sense == "seconds" and (
            preposition in _BEFORE_SECONDS or self._context.commands
        ):  # "retry in 30s", not "the 30s"
            return 5.0
        return _LAST_RESORT if self._can_be_placed else 0.0

    def _vague(self, vague: Vague) -> float:
        if vague.sense == "fallback" and not self._context.follows_story:
            return 1.0
        if vague.sense == "rare" and self._can_be_placed and self._context.reference is None:
            return _NEVER  # "today" with no date is X, and the caller is told so
        return _SENSES.get(vague.sense, 0.0)

    def _sense(self, time: Time, candidate: Candidate) -> float:
        sense, context = time.sense, self._context
        if not sense:
            return 0.0
        if sense == "mdy" or sense == "dmy":
            if context.date_order:
                return 0.0 if sense == context.date_order else -20.0
            # With no year, the other order must not win just by lying nearer.
            return 0.0 if sense == "mdy" else -1.2 if open_grain(time) is YEAR else -0.4
        if sense == "am" or sense == "pm":
            return self._half_of_day(time, candidate)
        if sense == "military":
            return 0.0 if self._mention.preposition in ("at", "by", "until", "around", "from") else -40.0
        if sense == "next week":
            if context.almanac.next_weekday:
                return 20.0 if context.almanac.next_weekday == sense else -20.0
            return 1.0 if context.commands else -1.0
        return _SENSES.get(sense, 0.0)

    def _half_of_day(self, time: Time, candidate: Candidate | None) -> float:
        """An hour from 1 to 6 with no cue is p.m., as is 12."""
        if time.sense != "am" and time.sense != "pm":
            return 0.0
        mention, context = self._mention, self._context
        if mention.half:
            return 0.0 if mention.half == time.sense else -3.0
        hour = clock_second(time) // 3600 % 12
        score = 0.0
        cell, reference = None if candidate is None else candidate.cell, context.reference
        if context.commands and cell is not None and reference is not None and not isinstance(time.origin, Open):
            # "Today at 8" is not an hour that has gone.
            score = -2.0 if (cell.end() <= reference.start()) != self.is_past() else 0.0
        cue = (
            half_of_day_near(context.folded, mention.start, mention.end, hour, 80 if context.commands else 35)
            if hour
            else ""
        )
        if cue:
            return score + (0.0 if cue == time.sense else -1.5)
        if (time.sense == "pm") == (hour <= 6):
            return score
        is_next = candidate is not None and context.commands and isinstance(time.origin, Open)
        return score + (-0.3 if is_next and hour > 6 else -0.8)

    def _place(self, time: Time, candidate: Candidate) -> float:
        cell, told, source = candidate.cell, candidate.told, candidate.source
        if source in (NEEDS_NONE, HOST):
            return 0.0
        anchor = self._context.reference if told is None else told.cell
        if source == MISSING or cell is None or anchor is None:
            return -3.0 if may_be_any(time) and not self._context.commands else _UNKNOWN
        hole = time.origin.grain if isinstance(time.origin, Open) else None
        score = 0.0
        if time.weekday and cell.weekday() != time.weekday:
            score -= 1.5
        if told is None:
            assert source == REFERENCE
            if self._context.follows_story and self._context.story and (hole or time.origin is HERE):
                return _NEVER
            score -= 2.0 if time.origin is THEN else 0.0
            return score + (self._from_reference(time, hole, candidate, anchor) if hole else 0.0)
        if source == NEIGHBOUR and time.sense == "this" and hole is YEAR:
            return _NEVER
        if source == NEIGHBOUR:
            return score + (1.0 if hole is None else self._from_neighbour(hole, cell, candidate.turn, told))
        reference = self._context.reference
        is_gone = reference is not None and cell.end() <= reference.start()
        if self._context.commands and hole is not None and is_gone and not self.is_past():
            return _NEVER
        score += self._story_anchor(time, hole, told)
        if hole is not None:
            distance = candidate.distance
            if hole is DAY or anchor.grain is hole:
                score -= 2.0 * abs(candidate.turn)
            else:  # a story mostly moves on
                score -= distance if distance > 0 else -1.2 * distance
        return score

    def _from_reference(self, time: Time, hole: Grain, candidate: Candidate, reference: Cell) -> float:
        context, distance, turn = self._context, candidate.distance, candidate.turn
        if context.prefer and time.sense != "this":
            return _NEVER if context.prefer * distance < 0 else -abs(distance) - self._said_on_the_day(time, distance)
        if hole is CENTURY:
            return (
                distance
                if distance <= 0
                else -3.0 * distance - (1.0 if time.grain is DECADE or (distance > 0.1 and self.is_past()) else 0.0)
            )
        if (hole is DAY and not context.commands) or reference.grain is hole:
            return -2.0 * abs(turn)
        if time.sense == "this" and hole is not WEEK and turn == 0:
            return -0.5 * abs(distance)
        if time.grain is QUARTER and not context.looks_ahead and self._mention.preposition != "in":
            return -abs(distance + 0.3)  # reports speak of the quarter that has just ended
        if distance == 0 and context.commands and self._mention.preposition == "until" and may_be_any(time):
            return -2.0  # "until morning" waits for the next one
        if distance == 0:
            return -self._said_on_the_day(time, distance)
        direction, weight = self._direction(time, hole)
        return -abs(distance) - (weight if direction * distance < 0 else 0.0)

    def _said_on_the_day(self, time: Time, distance: float) -> float:
        """Whoever says "Friday" to an assistant on a Friday would have said "today" for today."""
        return 1.3 if distance == 0 and self._context.commands and weekday_of(time) and time.sense != "this" else 0.0

    def _direction(self, time: Time, hole: Grain) -> tuple[int, float]:
        """Which way the words point, and how many open cells farther a date that way may lie and still win."""
        context, verb = self._context, self.verb()
        if self._mention.preposition == "since":
            return PAST, 2.0
        if context.commands:
            if verb.tense == PAST and verb.place == "near":
                return PAST, 8.0
            is_told = verb.tense == PAST and self._mention.preposition != "for"
            return (PAST, 1.2 if hole is WEEK else 0.8) if is_told else (FUTURE, 8.0)
        if verb.tense != NO_TENSE:
            # A verb some way off may be no guide: "said the deadline of 20 March stands".
            if verb.tense == PAST and verb.place == "near" and self._mention.preposition in ("on", "in"):
                return PAST, 1.8  # "he died on 20 March" is not next week
            return verb.tense, (1.2 if hole is WEEK else 0.9) * (0.6 if verb.place in ("far", "after") else 1.0)
        # What is past has a verb that says so. The present speaks of plans: "the vote is on Monday".
        is_plan = verb.kind == "present" or context.looks_ahead or time.sense == "this"
        return FUTURE, (1.0 if hole is WEEK else 0.7) if is_plan else (0.8 if hole is WEEK else 0.1)

    def _from_neighbour(self, hole: Grain, cell: Cell, turn: int, neighbour: Told) -> float:
        """A range runs forward, and a list mostly does."""
        other = neighbour.cell
        is_follower = neighbour.mention.start < self._mention.start
        comparable = DAY.is_coarser_than(other.grain) if hole is DAY else hole.is_coarser_than(other.grain)
        is_plan = self._link == RANGE and self._context.looks_ahead  # "from tomorrow to Friday"
        if not comparable or (hole is WEEK and not is_plan and "weekday" not in neighbour.mention.outline):
            return _NEVER
        if hole is DAY and not is_follower and neighbour.mention.outline.startswith(_STARTS_WITH_DAY):
            return _NEVER  # the day of "from 2pm until tomorrow 4pm" is the end's alone
        ahead = (cell.start() - other.start()) / hole.cycle_seconds * (1 if is_follower else -1)
        if hole is CENTURY and abs(ahead) > 0.5:  # a range of short years spans no century
            return _NEVER
        if self._link == CHANGE or (self._link != RANGE and hole is DAY and self._context.commands):
            reference = self._context.reference
            is_gone = reference is not None and cell.end() <= reference.start() < other.end()
            return 5.0 - 2.0 * abs(ahead) - (2.5 * abs(turn) if hole is DAY or hole is WEEK else 0.0) - 6.0 * is_gone
        if ahead > 0:
            return 5.0 - 2.0 * ahead
        return _NEVER if self._link == RANGE or not is_follower or ahead == 0 else 5.0 + 8.0 * ahead

    def _story_anchor(self, time: Time, hole: Grain | None, told: Told) -> float:
        context, mention = self._context, self._mention
        age = float(context.story.index(told))
        gap = mention.start - told.mention.end
        is_close = context.is_close(told, mention)
        if context.follows_story:
            is_bare_year = told.cell.grain is YEAR and hole is not None
            return -0.6 * age - (
                0.0 if not is_bare_year else 2.5 if context.is_aside(told) else 0.2 if is_close else 0.7
            )
        if time.origin is THEN:
            return -age - (0.0 if gap < 400 else 3.0)
        if hole is None:  # "the quarter", after one was named
            return (0.5 if time.grain is QUARTER else -0.5) - age if told.cell.grain is time.grain else _NEVER
        if hole is DAY or hole is MONTH:
            return 0.5 - age - gap / 400 if is_close or self._may_go_on_from(told.cell) else _NEVER
        if hole is WEEK:  # "next week I can do Tuesday"
            return 1.5 - age if self._may_go_on_from(told.cell) and not self.is_past() else _NEVER
        return -1.0 - age if hole is YEAR else _NEVER

    def _may_go_on_from(self, anchor: Cell) -> bool:
        """ "Call me at 3" does not go on from a day in the past, nor "it closed at 3" from one to come."""
        reference = self._context.reference
        return reference is None or (anchor.end() <= reference.start()) == (self.is_past())
