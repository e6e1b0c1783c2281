"""The ranker's features. Each pairs an aspect of a candidate with a cue from the words around its mention."""

from typing import Final

from tomn.grammar.meanings import Anchor, Duration, Open, Recurrence, Time
from tomn.normalizer.candidates import GUESSES, STORY, Candidate
from tomn.normalizer.context import Context, Told
from tomn.recognizer.mention import Mention
from tomn.text.cues import Verb
from tomn.time.cell import CENTURY, DAY, DAY_SECONDS, Cell, Grain

ALWAYS: Final = ["always"]
_SOURCES: Final = ("stated", "reference", "story", "neighbour", "missing", "host")
_SPANS: Final = (
    (2, "day"),
    (10, "week"),
    (45, "month"),
    (130, "season"),
    (250, "half"),
    (400, "year"),
    (1200, "years"),
)


def cues_of(mention: Mention, verb: Verb) -> list[list[str]]:
    """The cues that pair with a candidate's first aspects. Its others count by themselves."""
    before, after = "before " + mention.preposition, "after " + mention.following
    tense = "tense " + verb.kind
    return [
        ["always", before, after, "words " + mention.outline],
        # Newswire is mostly about the past. Tied to the tense, that habit does not spread to "let's meet Tuesday".
        [tense, f"{tense} {verb.place}", f"{tense} {before}", f"{tense} {after}", "verb " + verb.word],
        [tense],
    ]


def aspects_of(candidate: Candidate, mention: Mention, context: Context) -> list[str]:
    """What kind of reading it is; which way it lies from its anchor; how far; and what the anchor is like."""
    time, cell, told = candidate.meaning, candidate.cell, candidate.told
    source = _SOURCES[candidate.source]
    if not isinstance(time, Time):
        if isinstance(time, Recurrence):
            return ["set of times" if isinstance(time.every, Time) else "set"]
        return ["duration" if isinstance(time, Duration) else time.value]
    origin = time.origin
    start = origin.grain.name if isinstance(origin, Open) else origin.name if isinstance(origin, Anchor) else "fixed"
    sense = "" if time.sense in GUESSES else time.sense
    grain = "any" if time.grain is None else time.grain.name
    aspects = [f"{grain} of {start} {sense} from {source}"]
    if cell is None:
        return aspects
    if isinstance(origin, Open) and origin.grain is not CENTURY:
        # am or pm is settled by rule, so a clock time counts by its day alone.
        distance = float(candidate.turn) if origin.grain is DAY else candidate.distance
        side = "before" if distance < 0 else "after" if distance > 0 else "at"
        aspects.append(f"{start} {side} {source}")
        aspects.append(f"{grain} of {start} {side} {source} by {int(min(abs(distance), 1.0) * 6)}")
        if time.weekday:
            aspects.append("weekday agrees" if cell.weekday() == time.weekday else "weekday differs")
    else:
        aspects += ["", ""]
    if told is not None and candidate.source == STORY:
        aspects += _anchor_aspects(told, start, mention, context)
    if context.follows_story:
        aspects.append(f"{start}: thread {_relation(cell, context.thread())}")
        aspects.append(f"{start}: upcoming {_relation(cell, context.upcoming)}")
    elif any(other.cell == cell for other in context.story):
        aspects.append(f"{start}: told before")
    return aspects


def _anchor_aspects(told: Told, start: str, mention: Mention, context: Context) -> list[str]:
    if context.is_close(told, mention):
        reach = "sentence"
    else:
        reach = "paragraph" if context.shares_paragraph(told, mention) else "far"
    grain, age = _size(told.cell.grain), context.story.index(told)
    return [
        f"{start}: anchor {age}",
        f"{start}: anchor {grain} in {reach}",
        f"{start}: anchor {grain} {min(age, 1)} {'stated' if told.is_stated else 'inferred'}",
        f"anchor {grain} after {told.mention.preposition}",
        f"anchor {grain} before {told.mention.following}",
    ]


def _size(grain: Grain) -> str:
    return "day" if not grain.is_coarser_than(DAY) else grain.name


def _relation(cell: Cell, other: Cell | None) -> str:
    """ "a month later", roughly."""
    if other is None:
        return "none"
    later, earlier = cell.start() - other.end(), other.start() - cell.end()
    if later < 0 and earlier < 0:
        return "overlaps"
    days = max(later, earlier) // DAY_SECONDS
    side = " later" if later >= 0 else " earlier"
    for limit, name in _SPANS:
        if days < limit:
            return name + side
    return "far" + side
