"""MATRES: a line for each pair of events, which names them by document and TimeML instance."""

from collections.abc import Iterable
from dataclasses import replace

from tomn.document import RELATIONS, Document, Relation
from tomn.errors import DataError


def read_pairs(name: str, text: str) -> dict[str, list[Relation]]:
    """By document. A line is: document, verb, verb, instance number, instance number, relation."""
    pairs: dict[str, list[Relation]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not (fields := line.split()):
            continue
        if len(fields) < 6 or fields[-1].lower() not in RELATIONS:
            raise DataError(f"{name}, line {number}: not a MATRES line, which has six fields and ends in a relation.")
        pairs.setdefault(fields[0], []).append(Relation(f"e{fields[-3]}", f"e{fields[-2]}", fields[-1].lower()))
    return pairs


def joined(documents: Iterable[Document], pairs: dict[str, list[Relation]]) -> list[Document]:
    """The documents that have pairs. Their events are those in a pair, and their TLINKs to times are kept."""
    stories = []
    for document in documents:
        eids, tids = {event.eid for event in document.events or ()}, {timex.tid for timex in document.timexes or ()}
        # A few published pairs name an instance that their document does not have.
        own = [pair for pair in pairs.get(str(document.id), ()) if {pair.source, pair.target} <= eids]
        paired = {eid for pair in own for eid in (pair.source, pair.target)}
        events = tuple(event for event in document.events or () if event.eid in paired)
        ends = [(link, {link.source, link.target}) for link in document.relations or ()]
        links = [link for link, both in ends if both & paired and both & tids]
        if own:
            stories.append(replace(document, events=events, relations=(*own, *links)))
    return stories
