"""Where the extents of a command differ from those of prose. These are PÂTÉ's rules (Zarcone et al. 2020)."""

from typing import Final

from tomn.grammar.meanings import Duration, Meaning, Recurrence, Time
from tomn.grammar.operators import open_grain, without_days
from tomn.grammar.parser import Parser
from tomn.recognizer.links import lemma_before
from tomn.recognizer.runs import Piece, is_clock, trimmed
from tomn.text.requests import asks_for_change, has_exception
from tomn.text.tokens import Tokens
from tomn.time.cell import DAY

_BEFORE_MEAL: Final = ("at", "around", "from", "until", "after", "before", "between", "by", "during")
_MOST_SEEN: Final = 50  # pieces; a command has a few


def in_command(tokens: Tokens, pieces: list[Piece], parser: Parser, *, is_first: bool) -> list[Piece]:
    """`is_first` if the command has no mention before these."""
    parts: list[Piece] = []
    for piece in pieces:
        for part in _parted(tokens, piece, parser):
            if not parts or not _took_exception(tokens, parts[-1], part):
                parts.append(part)
    return [_as_length(tokens, parts[0], parser), *parts[1:]] if is_first else parts


def _took_exception(tokens: Tokens, rule: Piece, days: Piece) -> bool:
    """ "Every day except Saturday and Sunday" is one set, which `rule` grows to be."""
    recurrence = rule.meanings[0] if rule.meanings else None
    if not isinstance(recurrence, Recurrence) or not days.meanings or not 0 < days.first - rule.last < 5:
        return False
    gap = tokens.between(rule.last, days.first)
    goes_on = gap in ("and", "or", ",", ", and") and has_exception(tokens.between(rule.first, rule.last))
    fewer = without_days(recurrence, days.meanings[0]) if goes_on or has_exception(gap) else None
    if fewer is not None:
        rule.last, rule.meanings = days.last, [fewer]
    return fewer is not None


def _parted(tokens: Tokens, piece: Piece, parser: Parser) -> list[Piece]:
    for index in range(piece.first + 1, piece.last if piece.meanings else 0):
        word = tokens.words[index]
        is_beside_meal = word.kind == "meal" or tokens.words[index - 1].kind == "meal"
        is_set = isinstance(piece.meanings[0], Recurrence)
        if word.lemma not in ("at", "on", "in", "around", "from") and not is_beside_meal and not is_set:
            continue
        left = trimmed(tokens, piece.first, index, parser)
        right = trimmed(tokens, index + (word.lemma == "around"), piece.last, parser)
        if left is not None and right is not None and _are_two(tokens, left, right, word.lemma, is_beside_meal):
            return _parted(tokens, left, parser) + _parted(tokens, right, parser)
    return [piece]


def _are_two(tokens: Tokens, left: Piece, right: Piece, joint: str, is_beside_meal: bool) -> bool:
    """ "Tomorrow at 3" is a date and a time, and "an hour from now" a length and the present."""
    if joint == "from":  # so is "for a week from Friday"
        starts = tokens.words[right.first].lemma == "now" or lemma_before(tokens, left) == "for"
        return starts and any(isinstance(one, Duration) for one in left.meanings)
    if joint == "in":  # "Friday in the evening", but not "seven in the evening"
        return _holds_clock(left.meanings) and not is_clock(left.meanings) and is_clock(right.meanings)
    if joint in ("at", "around"):
        return _holds_clock(left.meanings) and (not right.meanings or _is_dayless(right.meanings))
    if joint == "on":
        return _holds_clock(right.meanings) and (not left.meanings or _is_dayless(left.meanings))
    if is_beside_meal:  # the "lunch" of "Friday lunch" is what happens, but "Friday lunchtime" is when
        meal = left if tokens.words[left.last - 1].kind == "meal" else right
        return not _says_time(tokens, meal)
    return (_is_set(left) and _is_hour(right)) or (_is_hour(left) and _is_set(right))


def _is_set(piece: Piece) -> bool:
    return any(isinstance(one, Recurrence) for one in piece.meanings)


def _is_hour(piece: Piece) -> bool:
    return any(isinstance(one, Time) and one.grain is not None and one.grain.is_clock() for one in piece.meanings)


def _as_length(tokens: Tokens, piece: Piece, parser: Parser) -> Piece:
    """In "remind me an hour before" and "move it a day later", the time counts from an event that the app knows."""
    last, start = tokens.words[piece.last - 1].lemma, tokens.starts[piece.first]
    is_move = last == "later" and asks_for_change(tokens.text, tokens.text, 0, start)
    length = trimmed(tokens, piece.first, piece.last - 1, parser) if last in ("before", "earlier") or is_move else None
    return length if length is not None and any(isinstance(one, Duration) for one in length.meanings) else piece


def _holds_clock(meanings: list[Meaning]) -> bool:
    """Whether it is a day, a part of one or a set of them."""
    for one in meanings:
        grain = one.grain if isinstance(one, Time) else None
        if isinstance(one, Recurrence) or (
            grain is not None and not grain.is_coarser_than(DAY) and not grain.is_clock()
        ):
            return True
    return False


def _is_dayless(meanings: list[Meaning]) -> bool:
    return any(isinstance(one, Time) and open_grain(one) is DAY for one in meanings)


def _says_time(tokens: Tokens, meal: Piece) -> bool:
    return tokens.words[meal.first].form.endswith("time")


def without_meals(tokens: Tokens, pieces: list[Piece], commands: bool) -> list[Piece]:
    """A meal says when only in a command. In "cancel lunch" and "a table for dinner at 8" it is the occasion."""
    kept: list[Piece] = []
    for piece in pieces:
        if piece.last - piece.first > 1 or tokens.words[piece.first].kind != "meal":
            kept.append(piece)
        elif commands:
            before = lemma_before(tokens, piece)
            is_when = before in _BEFORE_MEAL or _says_time(tokens, piece) or len(tokens.words) <= 2
            if is_when or (before == "for" and not any(_is_hour(other) for other in pieces[:_MOST_SEEN])):
                kept.append(piece)
    return kept
