"""The gold mentions that no weights can get right: beyond the gate, or beyond the grammar."""

from collections import Counter
from dataclasses import dataclass

from tomn.document import Document
from tomn.grammar.parser import PARSER
from tomn.recognizer.model import Design
from tomn.text.fold import fold
from tomn.text.lexicon import Lexicon
from tomn.training.sequences import gold_mentions, gold_windows


@dataclass(frozen=True, slots=True)
class Gaps:
    """Each counts mentions by their text."""

    unreachable: Counter[str]
    unreadable: Counter[str]


def find_gaps(documents: list[Document], design: Design) -> Gaps:
    windows = gold_windows(documents, design, Lexicon(design.entries, []))
    reached = {(id(document), number) for document, _, numbers in windows for number in numbers}
    gaps = Gaps(Counter(), Counter())
    for document in documents:
        for number, mention in enumerate(gold_mentions(document)):
            phrase = fold(mention.text)
            if (id(document), number) not in reached:
                gaps.unreachable[mention.text] += 1
            # A bare number is read with its neighbours, and a long extent by its core.
            if not PARSER.parse(phrase).parts and not PARSER.parse(f"at {phrase}").parts and not phrase.isdigit():
                gaps.unreadable[mention.text] += 1
    return gaps
