"""The gold mentions that no weights can get right: beyond the gate, or beyond the grammar."""

from collections import Counter
from dataclasses import dataclass

from tomn.document import Document
from tomn.grammar.parser import parse
from tomn.recognizer.model import Design
from tomn.recognizer.recognizer import gate_for
from tomn.text.fold import fold
from tomn.training.sequences import gold_mentions, is_reached
from tomn.training.train import domain_of


@dataclass(frozen=True, slots=True)
class Gaps:
    """Each counts mentions by their text."""

    unreachable: Counter[str]
    unreadable: Counter[str]


def find_gaps(documents: list[Document], design: Design) -> Gaps:
    gates = {domain: gate_for(design, domain) for domain in set(map(domain_of, documents))}
    gaps = Gaps(Counter(), Counter())
    for document in documents:
        gate, folded = gates[domain_of(document)], fold(document.text)
        windows = gate.windows(folded) if gate else [(0, len(folded))]
        for mention in gold_mentions(document):
            phrase = folded[mention.start : mention.end]
            if not is_reached(mention, windows):
                gaps.unreachable[mention.text] += 1
            # A bare number is read with its neighbours, and a long extent by its core.
            if not parse(phrase).parts and not parse(f"at {phrase}").parts and not phrase.isdigit():
                gaps.unreadable[mention.text] += 1
    return gaps
