"""How well values are chosen, apart from how well mentions are found."""

from dataclasses import dataclass

from tomn.document import Document
from tomn.engine import Engine
from tomn.normalizer.ranking import Choice
from tomn.recognizer.model import Model
from tomn.training.sequences import gold_mentions
from tomn.training.values import resolve_gold


@dataclass(frozen=True, slots=True)
class OnGoldMentions:
    """Of the gold mentions that have a value: those given that very string, and those with a candidate for it.

    The oracle follows the gold story, and takes 199X and 199 for one value. What it lacks is a gap in
    the grammar or the anchors; the rest of the way to `accuracy` is the ranker's.
    """

    right: int
    reachable: int
    total: int

    @property
    def accuracy(self) -> float:
        return 100 * self.right / self.total if self.total else float("nan")

    @property
    def oracle(self) -> float:
        return 100 * self.reachable / self.total if self.total else float("nan")


def on_gold_mentions(model: Model, documents: list[Document]) -> OnGoldMentions:
    engine = Engine(model)
    matches: list[bool] = []
    reachable: list[bool] = []

    def note(choice: Choice, is_right: list[bool]) -> None:
        reachable.append(any(is_right))

    for document in documents:
        if document.partly_labelled:  # its values need not be TIMEX3's whole ones
            continue
        pairs = zip(gold_mentions(document), resolve_gold(engine, document), strict=True)
        matches += [gold.value == found.value for gold, found in pairs if gold.value is not None]
        resolve_gold(engine, document, note)
    return OnGoldMentions(sum(matches), sum(reachable), len(matches))
