"""Labelled documents as the CRF sees them: the same windows as in tagging, with T/M/N/O labels."""

from bisect import bisect_right
from collections.abc import Iterator

from tomn.document import Document, Timex
from tomn.recognizer.gate import Gate
from tomn.recognizer.windows import MARGIN, Windows
from tomn.text.fold import fold
from tomn.text.lexicon import MODIFIER, NUMERAL, OTHER, TIME, Lexicon
from tomn.text.tokens import Tokens


def gold_mentions(document: Document) -> list[Timex]:
    return [timex for timex in document.timexes or () if timex.text]


def is_reached(mention: Timex, windows: list[tuple[int, int]]) -> bool:
    after = bisect_right(windows, (mention.end - 1, float("inf")))
    return after > 0 and windows[after - 1][1] > mention.start


def labelled_windows(document: Document, gate: Gate | None, lexicon: Lexicon) -> Iterator[tuple[Tokens, list[str]]]:
    """The windows that tagging would read, if its labels were the gold ones."""
    mentions = gold_mentions(document)
    windows = Windows(document.text, fold(document.text), gate, lexicon)
    tokens = windows.next()
    while tokens is not None:
        labels = tomn_labels(tokens, mentions)
        grown = windows.grown(*(any(label != OTHER for label in edge) for edge in (labels[:MARGIN], labels[-MARGIN:])))
        if grown is None and labels:
            yield tokens, labels
        tokens = grown or windows.next()


def inside_mentions(tokens: Tokens, mentions: list[Timex]) -> Iterator[Timex | None]:
    """For each token, the gold mention that it overlaps."""
    for start, end in zip(tokens.starts, tokens.ends, strict=True):
        index = bisect_right(mentions, start, key=lambda mention: mention.end)
        yield mentions[index] if index < len(mentions) and mentions[index].start < end else None


def tomn_labels(tokens: Tokens, mentions: list[Timex]) -> list[str]:
    """Inside a mention a token is T if it is a time token, N if a numeral, else M. Outside it is O."""
    return [
        OTHER if mention is None else word.role if word.role in (TIME, NUMERAL) else MODIFIER
        for word, mention in zip(tokens.words, inside_mentions(tokens, mentions), strict=True)
    ]
