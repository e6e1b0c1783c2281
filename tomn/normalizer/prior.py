"""What the rules of meaning say of a candidate, before anything is learned. Only differences count.

A domain with no gold values, such as assistant, is ranked by this alone.
"""

from typing import Final, final

from tomn.grammar.meanings import HERE, THEN, At, Duration, Open, Time, Vague
from tomn.grammar.operators import may_be_any
from tomn.normalizer.candidates import MISSING, NEEDS_NONE, NEIGHBOUR, REFERENCE, Candidate
from tomn.normalizer.context import Context, Told
from tomn.recognizer.mention import RANGE, Mention
from tomn.text.cues import FUTURE, NO_TENSE, NO_VERB, PAST, Verb, half_of_day_near, verb_near
from tomn.time.cell import CENTURY, DAY, DAY_SECONDS, DECADE, MONTH, QUARTER, WEEK, YEAR, Cell, Grain

_UNKNOWN: Final = -14.0  # any fitting anchor is better than X
_NEVER: Final = -100.0
_LAST_RESORT: Final = -22.0  # "the third quarter" is a length only if it is no date
_SENSES: Final = {"fallback": -2.0, "rare": -1.0, "month": -0.4, "report": 0.5}
_BEFORE_DURATION: Final = ("for", "over", "during", "within", "in", "throughout")
_BEFORE_SECONDS: Final = (*_BEFORE_DURATION, "after", "every", "<word>", "<-ed>", "<-s>")


@final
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
            self._verb = (
                verb_near(context.text, context.folded, mention.start, mention.end) if context.reads_tense else NO_VERB
            )
        return self._verb

    def _is_past(self) -> bool:
        verb = self.verb()
        return verb.tense == PAST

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
            return 1.0 if preposition in _BEFORE_DURATION else -3.0
        if duration.sense == "seconds" and preposition in _BEFORE_SECONDS:  # "retry in 30s", not "the 30s"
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
            return 0.0 if sense == "mdy" else -0.4
        if sense == "am" or sense == "pm":
            return self._half_of_day(time, candidate)
        if sense == "military":
            return 0.0 if self._mention.preposition in ("at", "by", "until", "around", "from") else -40.0
        if sense == "next week":
            return 1.0 if context.commands else -1.0
        return _SENSES.get(sense, 0.0)

    def _half_of_day(self, time: Time, candidate: Candidate | None) -> float:
        """An hour from 1 to 6 with no cue is p.m., as is 12."""
        if time.sense != "am" and time.sense != "pm":
            return 0.0
        cue = half_of_day_near(self._context.folded, self._mention.start, self._mention.end)
        hour = _clock_hour(time) % 12
        if cue and hour:
            return 0.0 if cue == time.sense else -1.5
        if (time.sense == "pm") == (hour <= 6):
            return 0.0
        is_next = candidate is not None and self._context.commands and isinstance(time.origin, Open)
        return -0.3 if is_next and hour > 6 else -0.8

    def _place(self, time: Time, candidate: Candidate) -> float:
        cell, told, source = candidate.cell, candidate.told, candidate.source
        if source == NEEDS_NONE:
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
        if source == NEIGHBOUR:
            return score + (1.0 if hole is None else self._from_neighbour(hole, cell, told))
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
        if hole is CENTURY:
            return (
                distance
                if distance <= 0
                else -3.0 * distance - (1.0 if time.grain is DECADE or (distance > 0.1 and self._is_past()) else 0.0)
            )
        if (hole is DAY and not context.commands) or reference.grain is hole:
            return -2.0 * abs(turn)
        if time.sense == "this" and hole is not WEEK and turn == 0:
            return -0.5 * abs(distance)
        if time.grain is QUARTER and not context.looks_ahead and self._mention.preposition != "in":
            return -abs(distance + 0.3)  # reports speak of the quarter that has just ended
        if distance == 0:
            return 0.0
        direction, weight = self._direction(time, hole)
        return -abs(distance) - (weight if direction * distance < 0 else 0.0)

    def _direction(self, time: Time, hole: Grain) -> tuple[int, float]:
        """Which way the words point, and how many open cells farther a date that way may lie and still win."""
        context, verb = self._context, self.verb()
        if self._mention.preposition == "since":
            return PAST, 2.0
        if context.commands:
            return verb.tense or FUTURE, 8.0
        if verb.tense != NO_TENSE:
            # A verb some way off may be no guide: "said the deadline of 20 March stands".
            return verb.tense, (1.2 if hole is WEEK else 0.9) * (0.6 if verb.place in ("far", "after") else 1.0)
        # What is past has a verb that says so. The present speaks of plans: "the vote is on Monday".
        is_plan = verb.kind == "present" or context.looks_ahead or time.sense == "this"
        return FUTURE, (1.0 if hole is WEEK else 0.7) if is_plan else (0.8 if hole is WEEK else 0.1)

    def _from_neighbour(self, hole: Grain, cell: Cell, neighbour: Told) -> float:
        """A range runs forward, and a list mostly does."""
        other = neighbour.cell
        is_follower = neighbour.mention.start < self._mention.start
        comparable = DAY.is_coarser_than(other.grain) if hole is DAY else hole.is_coarser_than(other.grain)
        if not comparable or (hole is WEEK and "weekday" not in neighbour.mention.outline):
            return _NEVER
        ahead = (cell.start() - other.start()) / hole.cycle_seconds * (1 if is_follower else -1)
        if hole is CENTURY and abs(ahead) > 0.5:  # a range of short years spans no century
            return _NEVER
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
            return 1.5 - age if self._may_go_on_from(told.cell) and not self._is_past() else _NEVER
        return -1.0 - age if hole is YEAR else _NEVER

    def _may_go_on_from(self, anchor: Cell) -> bool:
        """ "Call me at 3" does not go on from a day in the past, nor "it closed at 3" from one to come."""
        reference = self._context.reference
        return reference is None or (anchor.end() <= reference.start()) == (self._is_past())


def _clock_hour(time: Time) -> int:
    step = time.steps[-1]
    return step.second % DAY_SECONDS // 3600 if isinstance(step, At) else 0
