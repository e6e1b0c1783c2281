"""A phrase that the caller says is a time expression, made a mention with no recognition."""

from tomn.grammar.parser import LEXICON, parse
from tomn.recognizer.mention import Mention
from tomn.text.tokens import Tokens


def read_phrase(folded: str) -> Mention:
    """Spaces, a closing stop and a leading "on" or "at" are left out of the extent. All the rest must be read."""
    tokens = Tokens(folded, 0, len(folded), LEXICON)
    words = tokens.words
    first, last = 0, len(words)
    if not words:
        return Mention(0, 0, [], 1.0)
    if last > 1 and tokens.between(last - 1, last) in ".!?,;":
        last -= 1
    preposition = words[0].lemma if last > 1 and words[0].kind == "preposition" else ""
    first += bool(preposition)
    meanings = parse(tokens.between(first, last)).meanings or parse(tokens.between(0, last)).meanings
    mention = Mention(tokens.starts[first], tokens.ends[last - 1], meanings, 1.0)
    mention.preposition = preposition
    return mention
