"""What neighbouring pieces say of each other: the "15" of "September 12-15", the "3" of "Friday at 3"."""

from typing import Final

from tomn.grammar.meanings import Meaning, Recurrence, Time
from tomn.grammar.operators import open_grain
from tomn.grammar.parser import Parser
from tomn.recognizer.mention import LIST, RANGE, UNLINKED, Mention
from tomn.recognizer.runs import Piece, is_clock, is_day
from tomn.text.tokens import BLANK_LINE, Tokens
from tomn.time.cell import YEAR

_LINKS: Final = {"to": RANGE, "until": RANGE, "-": RANGE, "and": LIST, "or": LIST, ",": LIST, "/": LIST}
_BEFORE_HOUR: Final = (
    "at",
    "by",
    "until",
    "to",
    "from",
    "around",
    "about",
    "before",
    "after",
    "for",
    "between",
)


def lemma_before(tokens: Tokens, piece: Piece) -> str:
    return tokens.words[piece.first - 1].lemma if piece.first else ""


def link_between(tokens: Tokens, left: Piece, right: Piece) -> int:
    gap = right.first - left.last
    if gap == 2 and lemma_before(tokens, right) == "before" and lemma_before(tokens, left) == "after":
        return RANGE  # "after 9 but before 11"
    if (
        gap == 2
        and lemma_before(tokens, right) in ("about", "around")
        and tokens.words[left.last].lemma in ("to", "until")
    ):
        return RANGE
    if gap == 2 and tokens.words[left.last].kind in ("linker", "comma") and lemma_before(tokens, right) == "at":
        return LIST if is_clock(left.meanings) and lemma_before(tokens, left) == "at" else UNLINKED  # "at 7 and at 9"
    if not (gap == 1 or (gap == 2 and tokens.words[left.last].kind == "comma")):
        return UNLINKED
    if tokens.gap_before(right.first - 1) == BLANK_LINE or tokens.gap_before(right.first) == BLANK_LINE:
        return UNLINKED
    link = _LINKS.get(lemma_before(tokens, right), UNLINKED)
    if link == LIST and is_day(left.meanings) and is_clock(right.meanings):  # "20 March, 2-3pm" is no list
        return UNLINKED
    return RANGE if link == LIST and lemma_before(tokens, left) == "between" else link


def _touch(tokens: Tokens, left: Piece, right: Piece) -> bool:
    if right.first - left.last > 4 or tokens.gap_before(right.first) == BLANK_LINE:
        return False
    for index in range(left.last, right.first):
        word = tokens.words[index]
        if word.lemma in ("and", "or") or (word.is_other and tokens.between(index, index + 1) not in "():"):
            return False
    return True


def as_mention(tokens: Tokens, piece: Piece, previous: Piece | None, confidence: float) -> Mention:
    words = tokens.words
    mention = Mention(tokens.starts[piece.first], tokens.ends[piece.last - 1], piece.meanings, confidence)
    mention.preposition = "<heading>" if tokens.gap_before(piece.first) == BLANK_LINE else lemma_before(tokens, piece)
    mention.following = words[piece.last].lemma if piece.last < len(words) else ""
    mention.outline = f"{words[piece.first].outline} {words[piece.last - 1].outline}"
    if previous is not None:
        mention.link = link_between(tokens, previous, piece)
        mention.touches = _touch(tokens, previous, piece)
    return mention


def complete(tokens: Tokens, pieces: list[Piece], parser: Parser, commands: bool) -> None:
    """Give each piece the meanings that it has only with the words around it."""
    # The text that a piece is read as, with what it borrowed, so that "1, 2 and 3 May" borrows twice.
    texts = [tokens.between(piece.first, piece.last) for piece in pieces]
    for index in range(len(pieces) - 2, -1, -1):
        left, right = pieces[index], pieces[index + 1]
        if tokens.words[left.last - 1].lemma == "second" and _starts_with_ordinal(tokens, right):
            left.meanings = [] if link_between(tokens, left, right) else left.meanings  # "every second and fourth"
        if not left.meanings and right.meanings and link_between(tokens, left, right):
            texts[index] = _with_tail(tokens, texts[index], right, texts[index + 1])
            left.meanings = parser.parse(texts[index]).meanings
    for index in range(1, len(pieces)):
        left, right = pieces[index - 1], pieces[index]
        if not right.meanings and left.meanings and link_between(tokens, left, right):
            texts[index] = _with_head(tokens, texts[index], left, texts[index - 1])
            right.meanings = parser.parse(texts[index]).meanings
    for index, piece in enumerate(pieces):
        if not piece.meanings and piece.core is not None:
            pieces[index] = piece = piece.core
        if tokens.words[piece.first].is_numeral or tokens.words[piece.first].kind == "year":
            piece.meanings = _as_number(tokens, pieces, index, parser, commands) or piece.meanings
        elif not piece.meanings and commands:  # "on the 17"
            piece.meanings = parser.parse(tokens.between(piece.first, piece.last) + "th").meanings
        if index and link_between(tokens, pieces[index - 1], piece) == LIST:
            piece.meanings = _as_set(pieces[index - 1].meanings, piece.meanings) or piece.meanings
    for index in range(len(pieces) - 2, -1, -1):  # "the 1st and 15th of each month"
        left, right = pieces[index], pieces[index + 1]
        if _starts_with_ordinal(tokens, right) and link_between(tokens, left, right) == LIST:
            left.meanings = _as_set(right.meanings, left.meanings) or left.meanings


def _starts_with_ordinal(tokens: Tokens, piece: Piece) -> bool:
    return any(word.kind == "ordinal" for word in tokens.words[piece.first : min(piece.first + 2, piece.last)])


def _as_number(tokens: Tokens, pieces: list[Piece], index: int, parser: Parser, commands: bool) -> list[Meaning]:
    """A bare number is an hour after "at", beside a day or beside another hour. In a command, so is "at 1930"."""
    piece = pieces[index]
    before, text = lemma_before(tokens, piece), tokens.between(piece.first, piece.last)
    if piece.meanings:
        is_year = all(isinstance(one, Time) and one.grain is YEAR for one in piece.meanings)
        is_hour = before == "at" or (before in _BEFORE_HOUR and text < "19")  # no command is about 1600
        return parser.parse(f"at {text}").meanings if commands and is_year and is_hour else []
    if len(text) == 3 and text.isdigit() and not commands:
        return parser.parse(f"year {text}").meanings
    is_hour = (commands and before != "-") or before in _BEFORE_HOUR
    for left in range(max(index - 1, 0), min(index + 1, len(pieces) - 1)):
        other = pieces[left if left < index else left + 1].meanings
        is_hour |= _touch(tokens, pieces[left], pieces[left + 1]) and (is_day(other) or is_clock(other))
    return (parser.parse(f"at {text}").meanings or parser.parse(f"the {text}").meanings) if is_hour else []


def _as_set(earlier: list[Meaning], meanings: list[Meaning]) -> list[Meaning]:
    """The "Friday" of "every Monday and Friday" recurs too."""
    first = earlier[0] if earlier else None
    if not isinstance(first, Recurrence) or not isinstance(first.every, Time):
        return []
    hole = open_grain(first.every)
    return [
        Recurrence(time, first.quant, "", first.interval)
        for time in meanings
        if isinstance(time, Time) and open_grain(time) is hole
    ]


def _with_tail(tokens: Tokens, text: str, right: Piece, right_text: str) -> str:
    """ "8" before "12 minutes" is "8 minutes"."""
    if is_clock(right.meanings):
        return f"at {text}"
    index = right.first
    while index < right.last and not _is_number(tokens, index):
        index += 1
    if index == right.last:
        return text
    while index + 1 < right.last and tokens.words[index + 1].is_numeral:
        index += 1
    return text + " " + right_text[tokens.ends[index] - tokens.starts[right.first] :]


def _with_head(tokens: Tokens, text: str, left: Piece, left_text: str) -> str:
    """ "15, 2019" after "September 12" is "September 15, 2019", and "45" after "1939" is "'45"."""
    if is_clock(left.meanings):
        return f"at {text}"
    if any(isinstance(meaning, Time) and meaning.grain is YEAR for meaning in left.meanings):
        return f"'{text}"
    if not tokens.words[left.last - 1].is_numeral:
        return text
    own = len(tokens.between(left.last - 1, left.last))
    return f"{left_text[:-own]} {text}"


def _is_number(tokens: Tokens, index: int) -> bool:
    return tokens.words[index].is_numeral or tokens.words[index].kind == "year"
