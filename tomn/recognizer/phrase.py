"""Stretches that the caller says are time expressions, made mentions with no recognition."""

from tomn.grammar.parser import Parser
from tomn.recognizer.links import as_mention, complete
from tomn.recognizer.mention import Mention
from tomn.recognizer.runs import Piece, core_meanings
from tomn.text.tokens import Tokens


def read_phrase(folded: str, parser: Parser) -> Mention:
    """Spaces, a closing stop and a leading "on" or "at" are left out of the extent. All the rest must be read."""
    tokens = Tokens(folded, 0, len(folded), parser.lexicon)
    words = tokens.words
    if not words:
        return Mention(0, 0, [], 0.0)
    last = len(words) - (len(words) > 1 and tokens.between(len(words) - 1, len(words)) in ".!?,;")
    first = int(last > 1 and words[0].kind == "preposition")
    meanings = parser.parse(tokens.between(first, last)).meanings or parser.parse(tokens.between(0, last)).meanings
    return as_mention(tokens, Piece(first, last, meanings), None, 1.0 if meanings else 0.0)


def read_spans(folded: str, spans: list[tuple[int, int]], parser: Parser, commands: bool) -> list[Mention]:
    """A mention for each span, in order. One that holds more than its time is read by its core."""
    tokens = Tokens(folded, 0, len(folded), parser.lexicon)
    pieces, index = [], 0
    for start, end in spans:
        while index + 1 < len(tokens.words) and tokens.ends[index] <= start:
            index += 1
        last = index + 1
        while last < len(tokens.words) and tokens.starts[last] < end:
            last += 1
        pieces.append(Piece(index, last, parser.parse(folded[start:end]).meanings))
    complete(tokens, pieces, parser, commands)
    mentions: list[Mention] = []
    for number, (piece, (start, end)) in enumerate(zip(pieces, spans, strict=True)):
        piece.meanings = piece.meanings or core_meanings(tokens, piece, parser)
        mention = as_mention(tokens, piece, pieces[number - 1] if number else None, 1.0)
        mention.start, mention.end = start, end
        mentions.append(mention)
    return mentions
