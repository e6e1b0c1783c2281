"""Labelled documents as the CRF sees them: the same windows as in tagging, with their gold labels."""

from bisect import bisect_right
from collections.abc import Iterator

from librt.vecs import vec
from mypy_extensions import i32

from tomn.conventions import DEFAULT_DOMAIN
from tomn.document import Document, Timex
from tomn.learn.fit import Example
from tomn.learn.templates import PAD
from tomn.recognizer.features import Features
from tomn.recognizer.model import Design
from tomn.recognizer.recognizer import gate_for
from tomn.recognizer.schemes import labels_for
from tomn.recognizer.windows import MARGIN, Windows
from tomn.text.fold import fold
from tomn.text.lexicon import OTHER, Lexicon
from tomn.text.tokens import Tokens

_RARELY_TIMES = ("period", "clock suffix", "zone", "letter", "meal")  # "what time", "I am"
_PLAIN_WORD = {"role": OTHER, "kind": "word", "attached": "loose", "cover": "unread"}


def domain_of(document: Document) -> str:
    return document.domain or DEFAULT_DOMAIN


def gold_mentions(document: Document) -> list[Timex]:
    return [timex for timex in document.timexes or () if timex.text]


def mention_numbers(tokens: Tokens, mentions: list[Timex]) -> list[int]:
    """For each token, the index of the gold mention that it overlaps, or -1."""
    numbers = []
    for start, end in zip(tokens.starts, tokens.ends, strict=True):
        index = bisect_right(mentions, start, key=lambda mention: mention.end)
        numbers.append(index if index < len(mentions) and mentions[index].start < end else -1)
    return numbers


def gold_windows(
    documents: list[Document], design: Design, lexicon: Lexicon
) -> Iterator[tuple[Document, Tokens, list[int]]]:
    """The windows that tagging would read if its labels were the gold ones, with their `mention_numbers`."""
    gates = {domain: gate_for(design, domain, []) for domain in set(map(domain_of, documents))}
    for document in documents:
        mentions = gold_mentions(document)
        windows = Windows(document.text, fold(document.text), gates[domain_of(document)], lexicon)
        tokens = windows.next()
        while tokens is not None:
            numbers = mention_numbers(tokens, mentions)
            grown = windows.grown(*(max(edge, default=-1) >= 0 for edge in (numbers[:MARGIN], numbers[-MARGIN:])))
            if grown is None and numbers and not (document.partly_labelled and _hides_time(tokens, numbers)):
                yield document, tokens, numbers
            tokens = grown or windows.next()


def _hides_time(tokens: Tokens, numbers: list[int]) -> bool:
    """Whether a time token has no label. In a partly labelled document, that does not make it O."""
    return any(
        word.is_time and number < 0 and word.kind not in _RARELY_TIMES
        for word, number in zip(tokens.words, numbers, strict=True)
    )


def examples_of(documents: list[Document], design: Design, gold_only: str = "") -> Iterator[Example]:
    """Each example's group is its document's domain."""
    features = Features(design)
    for document, tokens, numbers in gold_windows(documents, design, features.lexicon):
        codes = features.encode(tokens, document.text)
        if gold_only:
            outside = [token for token, number in enumerate(numbers) if number < 0]
            _make_plain(codes, [at for at in outside if gold_only == "all" or tokens.words[at].is_time], design)
        labels = labels_for(design.scheme, [word.role for word in tokens.words], numbers)
        yield Example(features.templates.features(codes), labels, domain_of(document))


def _make_plain(codes: vec[i32], tokens: list[int], design: Design) -> None:
    """Give some tokens the codes of a word that no lexicon lists."""
    for place, (name, values) in enumerate(design.columns.items()):
        if name in _PLAIN_WORD:
            code = values.index(_PLAIN_WORD[name])
            for token in tokens:
                codes[(PAD + token) * len(design.columns) + place] = code
