"""Words that change a value are not left to the CRF: where it has left one out, the grammar takes it back in."""

from typing import Final

from tomn.conventions import Domain
from tomn.grammar.meanings import Duration
from tomn.grammar.parser import Parser
from tomn.recognizer.links import lemma_before
from tomn.recognizer.runs import Piece, may_start_object, trimmed
from tomn.text.lexicon import OTHER, Word, read_entries
from tomn.text.tokens import BLANK_LINE, Tokens

_MEASURES: Final = {entry.form for entry in read_entries("cues", OTHER) if entry.kind == "measure"}
_FRAMES: Final = {("from", "to"), ("from", "until"), ("from", "-"), ("between", "and"), ("between", "-")}
_FRAMES_OF_LENGTHS: Final = _FRAMES | {("for", "to"), ("for", "-"), ("in", "to"), ("in", "-")}


def repaired(tokens: Tokens, pieces: list[Piece], parser: Parser, domain: Domain) -> list[Piece]:
    whole: list[Piece] = []
    for index, piece in enumerate(pieces):
        if _is_no_time(tokens, piece):
            continue
        if whole and (joined := _joined_by_of(tokens, whole[-1], piece, parser, domain)) is not None:
            whole.pop()
            piece = joined
        floor = whole[-1].last if whole else 0
        ceiling = pieces[index + 1].first if index + 1 < len(pieces) else len(tokens.words)
        if domain.commands and piece.first > floor and lemma_before(tokens, piece) in ("this", "next", "last", "every"):
            piece = _read(tokens, piece.first - 1, piece.last, parser) or piece
        last = _end_of_suffix(tokens, piece, domain) if piece.last < ceiling else 0
        if 0 < last <= ceiling and tokens.gap_before(piece.last) != BLANK_LINE:
            piece = _read(tokens, piece.first, last, parser) or piece
        whole.append(piece)
    return _with_range_ends(tokens, whole) if domain.looks_ahead else whole


def _read(tokens: Tokens, first: int, last: int, parser: Parser) -> Piece | None:
    piece = trimmed(tokens, first, last, parser)
    return piece if piece is not None and piece.meanings else None


def _is_no_time(tokens: Tokens, piece: Piece) -> bool:
    """A zone by itself ("before my time"), or a number with its measure ("1/2 tsp")."""
    if piece.last - piece.first > 1 + (tokens.words[piece.first].kind == "prefix bound"):
        return False
    kind = tokens.words[piece.last - 1].kind
    if kind == "digits slash" or kind == "year" or kind == "digits" or kind == "cardinal":
        return piece.last < len(tokens.words) and tokens.between(piece.last, piece.last + 1) in _MEASURES
    return kind == "zone" or kind == "zone local"


def _joined_by_of(tokens: Tokens, left: Piece, right: Piece, parser: Parser, domain: Domain) -> Piece | None:
    """Apart, "the last business day" and "March" are two wrong answers."""
    words = tokens.words
    if right.first - left.last > 3 or not any(word.lemma == "of" for word in words[left.last : right.first]):
        return None
    may_join = domain.commands or any(word.lemma == "business" for word in words[left.first : left.last])
    return _read(tokens, left.first, right.last, parser) if may_join else None


def _end_of_suffix(tokens: Tokens, piece: Piece, domain: Domain) -> int:
    """Where a zone, or the "after" of "the day after", ends. 0 if none follows."""
    words, index = tokens.words, piece.last
    word = words[index]
    if word.kind == "zone":  # "pt" and "eastern" are other words too
        return index + 1 if len(word.form) > 2 and word.form not in ("eastern", "pacific") else 0
    if word.kind == "symbol" and index + 2 < len(words) and words[index + 1].kind == "zone":
        return index + 3 if tokens.between(index, index + 1) == "(" else 0
    ends_clause = index + 1 == len(words) or not may_start_object(words[index + 1])
    if word.lemma == "before" or word.lemma == "after":
        return index + 1 if ends_clause and words[piece.first].kind == "article" else 0
    if words[index - 1].kind == "cardinal" and words[index - 1].lemma.endswith("ty"):  # "nineteen eighty-four"
        index += word.lemma == "-" and index + 1 < len(words)
        return index + 1 if words[index].kind == "cardinal" else 0
    is_length = any(isinstance(one, Duration) for one in piece.meanings)
    return index + 1 if word.lemma in ("later", "earlier", "ago") and is_length and domain.commands else 0


def _with_range_ends(tokens: Tokens, pieces: list[Piece]) -> list[Piece]:
    """A number that "from … to" or "between … and" joins to a time is one too."""
    words = tokens.words
    whole: list[Piece] = []
    for index, piece in enumerate(pieces):
        first, last = piece.first - 2, piece.last + 1
        floor = whole[-1].last if whole else 0
        ceiling = pieces[index + 1].first if index + 1 < len(pieces) else len(words)
        frames = _FRAMES_OF_LENGTHS if any(isinstance(one, Duration) for one in piece.meanings) else _FRAMES
        if first > floor and _is_small(words[first]) and (words[first - 1].lemma, words[first + 1].lemma) in frames:
            whole.append(Piece(first, first + 1, []))
        whole.append(piece)
        if last < ceiling and _is_small(words[last]) and not _is_no_time(tokens, Piece(last, last + 1, [])):
            is_dashed = words[last - 1].lemma == "-" and _is_small(words[piece.first]) and not piece.meanings
            if is_dashed or (lemma_before(tokens, piece), words[last - 1].lemma) in _FRAMES:
                whole.append(Piece(last, last + 1, []))
    return whole


def _is_small(word: Word) -> bool:
    return word.kind in ("digits", "cardinal") or word.form == "<0000>"
