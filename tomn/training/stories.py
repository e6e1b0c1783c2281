"""Corpora with events and relations, and their labels as the event models take them."""

from dataclasses import dataclass
from pathlib import Path

from tomn.document import REVERSED, Document
from tomn.errors import DataError
from tomn.events.passage import Pair, Passage
from tomn.events.scorer import Times, times_of
from tomn.formats import matres
from tomn.text.decoding import decode, read_bytes
from tomn.training.corpus import Corpus, documents_of, load_corpus, locate
from tomn.training.manifest import checksum, public_corpora

# MATRES's files, and the corpora whose documents they label.
_MATRES = {"train": {"timebank.txt": "timebank", "aquaint.txt": "aquaint"}, "test": {"platinum.txt": "te3-platinum"}}
_TEXTS = _MATRES["train"] | _MATRES["test"]


def load_stories(name: str, use: str = "train") -> Corpus:
    """`name` is "matres", its folder or one of its files, or any corpus that has events of its own."""
    path = locate(name, use)
    paths = [path] if path.name in _TEXTS else [path / file for file in _MATRES[use] if (path / file).is_file()]
    corpus = _load_matres(paths) if paths else load_corpus(name, use, events=True)
    if not any(document.events for document in corpus.documents):
        raise DataError(f'{name} has no event. Use matres, TimeML with EVENT and TLINK, or JSON Lines with "events".')
    return corpus


def _load_matres(paths: list[Path]) -> Corpus:
    contents = [(str(path), read_bytes(path)) for path in paths]
    pairs = {key: own for name, data in contents for key, own in matres.read_pairs(name, decode(data, name)).items()}
    texts = documents_of([load_corpus(_TEXTS[path.name], events=True) for path in paths])
    return Corpus("matres", matres.joined(texts, pairs), checksum(contents), public_corpora()["matres"].credit)


@dataclass(frozen=True)
class Story:
    """A labelled document, by the places of its events and timexes.

    `heads` has the word of each event. `pairs` has the label and its confidence for the labelled pairs that a
    model is asked about, and `links` says for each event and time of one sentence whether they are equal.
    """

    passage: Passage
    times: Times
    heads: list[int]
    pairs: dict[Pair, tuple[str, float]]
    links: dict[Pair, bool]


def story_of(document: Document) -> Story:
    passage = Passage(document.text)
    times, events = times_of(document, passage), sorted(document.events or (), key=lambda event: event.start)
    heads = [passage.words_in(event.start, event.end).start for event in events]
    labels = {(one.source, one.target): (one.relation, one.confidence or 1.0) for one in document.relations or ()}
    labels = {(target, source): (REVERSED[label], sure) for (source, target), (label, sure) in labels.items()} | labels
    pairs = {(a, b): label for a, b in passage.pairs(heads) if (label := labels.get((events[a].eid, events[b].eid)))}
    equal = {ends for ends, (label, _) in labels.items() if label == "equal"}
    links = {(a, b): (events[a].eid, times.timexes[b].tid) in equal for a, b in passage.links(heads, times.words)}
    return Story(passage, times, heads, pairs, links)
