"""From a run of labelled tokens to the stretches in it that are one expression each."""

from itertools import pairwise
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.conventions import Domain
from tomn.grammar.meanings import Meaning, Recurrence, Time
from tomn.grammar.parser import Parser, Part
from tomn.text.lexicon import Word
from tomn.text.tokens import Tokens
from tomn.time.cell import DAY

_NEEDING_OBJECT: Final = ("before", "after", "following")


@final
@mypyc_attr(acyclic=True)
class Piece:
    """The tokens from `first` up to `last`, and their meanings if the grammar has any."""

    def __init__(self, first: int, last: int, meanings: list[Meaning]) -> None:
        self.first = first
        self.last = last
        self.meanings = meanings
        self.core: Piece | None = None  # what to keep of it, if nothing explains the rest


def is_day(meanings: list[Meaning]) -> bool:
    return any(isinstance(meaning, Time) and meaning.grain is DAY for meaning in meanings)


def is_clock(meanings: list[Meaning]) -> bool:
    """A part of the day counts too."""
    return any(
        isinstance(meaning, Time) and meaning.grain is not None and DAY.is_coarser_than(meaning.grain)
        for meaning in meanings
    )


def cut_run(tokens: Tokens, first: int, last: int, parser: Parser, domain: Domain) -> list[Piece]:
    """A run that the grammar reads whole is one piece: "an hour and a half". Any other is cut at its linkers."""
    whole = trimmed(tokens, first, last, parser)
    if whole is None:
        return []
    time = whole.meanings[0] if whole.meanings else None
    # In prose, "six months from 14 October" says how long and from when.
    if isinstance(time, Time) and time.sense == "from a date" and not domain.commands:
        cuts = [index for index in range(whole.first, whole.last) if tokens.words[index].lemma == "from"]
    elif whole.meanings:
        return [whole]
    else:
        cuts = _linkers(tokens, whole, parser)
    pieces: list[Piece] = []
    for before, after in zip([whole.first - 1, *cuts], [*cuts, whole.last], strict=True):
        piece = trimmed(tokens, before + 1, after, parser)
        if piece is not None:
            pieces += [piece] if piece.meanings else _readable_parts(tokens, piece, parser, domain)
    return pieces


def cut_at_linkers(tokens: Tokens, first: int, last: int, parser: Parser) -> list[Piece]:
    """The TOMN paper's way, with no grammar: cut at each linker that stands between two time tokens."""
    words = tokens.words
    times = [index for index in range(first, last) if words[index].is_time]
    cuts: list[int] = []
    for earlier, later in pairwise(times):
        cuts += [index for index in range(earlier + 1, later) if words[index].kind == "linker"][:1]
    pieces = []
    for before, after in zip([first - 1, *cuts], [*cuts, last], strict=True):
        reading = parser.parse(tokens.between(before + 1, after))
        pieces.append(Piece(before + 1, after, reading.parts[0].meanings if reading.parts else []))
    return pieces


def trimmed(tokens: Tokens, first: int, last: int, parser: Parser) -> Piece | None:
    words = tokens.words
    while first < last and (words[first].is_joint or _is_stray_mark(words[first], "'(~")):
        first += 1
    while first < last and (
        words[last - 1].is_joint or words[last - 1].form == "'s" or _is_stray_mark(words[last - 1], "')")
    ):
        last -= 1
    # "Three days before the vote" counts from the vote, which no value can know. Only the length is a time.
    if first < last < len(words) and words[last - 1].lemma in _NEEDING_OBJECT and may_start_object(words[last]):
        return trimmed(tokens, first, last - 1, parser)
    return Piece(first, last, parser.parse(tokens.between(first, last)).meanings) if first < last else None


def may_start_object(word: Word) -> bool:
    return not word.is_joint and word.kind != "symbol"


def _is_stray_mark(word: Word, allowed: str) -> bool:
    return word.kind == "symbol" and word.form not in allowed


def _states_time(tokens: Tokens, first: int, last: int) -> bool:
    return any(word.is_time or word.is_numeral for word in tokens.words[first:last])


def _linkers(tokens: Tokens, run: Piece, parser: Parser) -> list[int]:
    """The linkers that join two expressions, and not the words of one, as in "mid-May to 24-Oct-21"."""
    words, base = tokens.words, tokens.starts[run.first]
    parts = parser.parse(tokens.between(run.first, run.last)).parts
    cuts: list[int] = []
    part, previous = 0, run.first
    for index in range(run.first + 1, run.last - 1):
        if words[index].kind != "linker":
            continue
        offset = tokens.starts[index] - base
        while part < len(parts) and parts[part].end <= offset:
            part += 1
        is_inside_part = part < len(parts) and parts[part].start <= offset
        ahead = min(index + 5, run.last)
        if not is_inside_part and _states_time(tokens, previous, index) and _states_time(tokens, index + 1, ahead):
            cuts.append(index)
            previous = index + 1
    return cuts


def _readable_parts(tokens: Tokens, piece: Piece, parser: Parser, domain: Domain) -> list[Piece]:
    """Part mentions that touch, or find the core of a mention that holds more than its time."""
    parts = _as_pieces(tokens, piece, parser.parse(tokens.between(piece.first, piece.last)).parts)
    if not parts:
        return [piece]
    core = parts[0]
    if domain.looks_ahead and (hours := _day_and_hour(tokens, piece, core, parser)):
        return hours
    if domain.looks_ahead and len(parts) > 1:
        last = parts[-1]
        parts[-1:] = _day_and_hour(tokens, Piece(last.first, piece.last, []), last, parser) or [last]
    has_prose = any(word.is_other and word.kind != "symbol" for word in tokens.words[core.last : piece.last])
    if len(parts) > 1 and not (domain.long_extents and has_prose):
        return [part for part in (trimmed(tokens, part.first, part.last, parser) for part in parts) if part is not None]
    piece.meanings = core_meanings(tokens, piece, parser) if domain.long_extents else []
    # Else the rest may belong with a neighbour ("5-9, 1918"), or be no part of the time.
    piece.core = None if piece.meanings else trimmed(tokens, core.first, core.last, parser)
    return [piece]


def _day_and_hour(tokens: Tokens, piece: Piece, day: Piece, parser: Parser) -> list[Piece]:
    """ "Friday 8" and "8 tomorrow": the number is an hour only because the day stands beside it."""
    is_first = day.first == piece.first
    hour = (
        trimmed(tokens, day.last, piece.last, parser) if is_first else trimmed(tokens, piece.first, day.first, parser)
    )
    holds_hours = is_day(day.meanings) or any(isinstance(one, Recurrence) for one in day.meanings)
    if hour is None or not holds_hours or not (is_first or day.last == piece.last):
        return []
    if not is_clock(parser.parse(f"at {tokens.between(hour.first, hour.last)}").meanings):
        return []
    return [day, hour] if is_first else [hour, day]


def core_meanings(tokens: Tokens, piece: Piece, parser: Parser) -> list[Meaning]:
    """Those of the time that a longer phrase opens with: "two months" in "two months of bitter fighting"."""
    parts = _as_pieces(tokens, piece, parser.parse(tokens.between(piece.first, piece.last)).parts)
    core = trimmed(tokens, parts[0].first, parts[0].last, parser) if parts else None
    if core is None or core.first - piece.first > 3:
        return []
    # A number at either edge of the core may count something else: "the sixth anniversary", "March 45".
    beside = tokens.words[piece.first : core.first] + tokens.words[core.last - 1 : core.last + 1] * (
        core.last < piece.last
    )
    return [] if any(word.is_numeral for word in beside) else core.meanings


def _as_pieces(tokens: Tokens, piece: Piece, parts: list[Part]) -> list[Piece]:
    """The grammar's parts in the model's tokens, which may differ: each has its own lexicon."""
    base, index = tokens.starts[piece.first], piece.first
    pieces = []
    for part in parts:
        while index < piece.last and tokens.ends[index] <= base + part.start:
            index += 1
        first = index
        while index < piece.last and tokens.starts[index] < base + part.end:
            index += 1
        if first < index:
            pieces.append(Piece(first, index, part.meanings))
    return pieces
