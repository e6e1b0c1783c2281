"""What neighbouring pieces say of each other: the "15" of "September 12-15", the "3" of "Friday at 3"."""

from typing import Final

from tomn.grammar.meanings import Meaning, Time
from tomn.grammar.parser import Parser
from tomn.recognizer.mention import LIST, RANGE, UNLINKED, Mention
from tomn.recognizer.runs import Piece, is_day
from tomn.text.tokens import BLANK_LINE, Tokens
from tomn.time.cell import DAY, YEAR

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
    if not (gap == 1 or (gap == 2 and tokens.words[left.last].kind == "comma")):
        return UNLINKED
    if tokens.gap_before(right.first - 1) == BLANK_LINE or tokens.gap_before(right.first) == BLANK_LINE:
        return UNLINKED
    link = _LINKS.get(lemma_before(tokens, right), UNLINKED)
    if link == LIST and is_day(left.meanings) and _is_clock(right.meanings):  # "20 March, 2-3pm" is no list
        return UNLINKED
    return RANGE if link == LIST and lemma_before(tokens, left) == "between" else link


def as_mention(tokens: Tokens, piece: Piece, previous: Piece | None, confidence: float) -> Mention:
    words = tokens.words
    mention = Mention(tokens.starts[piece.first], tokens.ends[piece.last - 1], piece.meanings, confidence)
    mention.preposition = "<heading>" if tokens.gap_before(piece.first) == BLANK_LINE else lemma_before(tokens, piece)
    mention.following = words[piece.last].lemma if piece.last < len(words) else ""
    mention.outline = f"{words[piece.first].outline} {words[piece.last - 1].outline}"
    if previous is not None:
        mention.link = link_between(tokens, previous, piece)
    return mention


def complete(tokens: Tokens, pieces: list[Piece], parser: Parser) -> None:
    """Give each piece the meanings that it has only with the words around it."""
    for index in range(len(pieces) - 1):
        _share_day(tokens, pieces[index], pieces[index + 1], parser)
    # The text that a piece is read as, with what it borrowed, so that "1, 2 and 3 May" borrows twice.
    texts = [tokens.between(piece.first, piece.last) for piece in pieces]
    for index in range(len(pieces) - 2, -1, -1):
        left, right = pieces[index], pieces[index + 1]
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
            pieces[index] = piece.core
        elif not piece.meanings and tokens.words[piece.first].is_numeral:
            before, text = lemma_before(tokens, piece), tokens.between(piece.first, piece.last)
            piece.meanings = parser.parse(f"at {text}").meanings if before in _BEFORE_HOUR else []
            piece.meanings = piece.meanings if len(text) != 3 else parser.parse(f"year {text}").meanings


def _is_clock(meanings: list[Meaning]) -> bool:
    return any(
        isinstance(meaning, Time) and meaning.grain is not None and DAY.is_coarser_than(meaning.grain)
        for meaning in meanings
    )


def _share_day(tokens: Tokens, left: Piece, right: Piece, parser: Parser) -> None:
    """The time in "Friday at 3" or "3 pm on Friday" holds the date, though the two are separate mentions."""
    if right.first - left.last > 2 or is_day(left.meanings) == is_day(right.meanings):
        return
    clock = right if is_day(left.meanings) else left
    if tokens.gap_before(right.first) != BLANK_LINE and (not clock.meanings or _is_clock(clock.meanings)):
        both = parser.parse(tokens.between(left.first, right.last)).meanings
        if _is_clock(both):
            clock.meanings = both


def _with_tail(tokens: Tokens, text: str, right: Piece, right_text: str) -> str:
    """ "8" before "12 minutes" is "8 minutes"."""
    if _is_clock(right.meanings):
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
    if _is_clock(left.meanings):
        return f"at {text}"
    if any(isinstance(meaning, Time) and meaning.grain is YEAR for meaning in left.meanings):
        return f"'{text}"
    if not tokens.words[left.last - 1].is_numeral:
        return text
    own = len(tokens.between(left.last - 1, left.last))
    return f"{left_text[:-own]} {text}"


def _is_number(tokens: Tokens, index: int) -> bool:
    return tokens.words[index].is_numeral or tokens.words[index].kind == "year"
