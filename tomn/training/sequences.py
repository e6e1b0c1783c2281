"""Labelled documents as the CRF sees them: the same windows as in tagging, with T/M/N/O labels."""

from bisect import bisect_right
from collections.abc import Iterator

from tomn.document import Document, Timex
from tomn.recognizer.gate import Gate, sentence_windows, words_after, words_before
from tomn.text.lexicon import MODIFIER, NUMERAL, OTHER, TIME
from tomn.text.tokens import Tokens


def gold_mentions(document: Document) -> list[Timex]:
    return [timex for timex in document.timexes or () if timex.text]


def is_reached(mention: Timex, windows: list[tuple[int, int]]) -> bool:
    after = bisect_right(windows, (mention.end - 1, float("inf")))
    return after > 0 and windows[after - 1][1] > mention.start


def training_windows(document: Document, folded: str, gate: Gate | None) -> list[tuple[int, int]]:
    """The gate's windows, grown over the mentions that touch their edges, as tagging would grow them."""
    if gate is None:
        return sentence_windows(document.text)
    windows = gate.windows(folded)
    margins = [
        (words_before(folded, mention.start, 1, 0), words_after(folded, mention.end - 1, 2))
        for mention in gold_mentions(document)
        if is_reached(mention, windows)
    ]
    merged: list[tuple[int, int]] = []
    for start, end in sorted(windows + margins):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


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
