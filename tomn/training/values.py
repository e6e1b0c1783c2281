"""Fit the ranker to gold values. Which anchor and reading gave a value is not labelled, and stays latent."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from tomn.document import Document, Timex
from tomn.engine import Engine
from tomn.errors import DataError, SettingError
from tomn.learn.fit_ranker import Option, fit_ranker
from tomn.learn.ranker import RankerWeights
from tomn.normalizer.candidates import Candidate
from tomn.normalizer.ranking import Choice
from tomn.normalizer.timexes import value_of
from tomn.recognizer.model import Model
from tomn.recognizer.phrase import read_spans
from tomn.time.reading import canonical
from tomn.training.sequences import domain_of, gold_mentions

LEAST_CHOICES = 50  # a domain with fewer keeps the ranker that it had


def resolve_gold(
    engine: Engine, document: Document, on_choice: Callable[[Choice, list[bool]], None] | None = None
) -> list[Timex]:
    """Give values to a document's gold mentions.

    With `on_choice`, the story follows the gold values where it can, and the function sees each choice
    that has one, with which of its candidates are right.
    """
    gold = gold_mentions(document)

    def follow(number: int, choice: Choice) -> Candidate | None:
        wanted = gold[number].value
        if wanted is None or on_choice is None:
            return None
        values = [value_of(candidate, choice.context) for candidate in choice.candidates]
        is_right = [value is not None and canonical(value) == canonical(wanted) for value in values]
        on_choice(choice, is_right)
        right = [candidate for candidate, fits in zip(choice.candidates, is_right, strict=True) if fits]
        return max(right, key=lambda candidate: candidate.score, default=None)

    try:
        job = engine.job(
            document.text, document.reference_time, domain_of(document), document.timezone, document.date_order
        )
    except SettingError as error:
        raise DataError(f"{document.source}: {error}") from None
    spans = [(timex.start, timex.end) for timex in gold]
    answers = engine.resolve(job, read_spans(job.context.folded, spans, engine.parser, job.domain.commands), follow)
    return [answer.timex for answer in answers]


def with_rankers(model: Model, documents: list[Document], c2: float) -> Model:
    """Each domain with enough gold values gets a ranker, which starts from the one that it has."""
    engine = Engine(model)
    choices: defaultdict[str, list[list[Option]]] = defaultdict(list)
    for document in documents:
        own = choices[domain_of(document)]

        def collect(choice: Choice, is_right: list[bool], own: list[list[Option]] = own) -> None:
            if any(is_right) and not all(is_right):
                priors = [candidate.prior for candidate in choice.candidates]
                own.append(list(map(Option, priors, choice.features(), is_right)))

        # The rules of meaning fix what a command means, and leave a ranker nothing to learn.
        if not engine.domain(domain_of(document)).commands and any(timex.value for timex in gold_mentions(document)):
            resolve_gold(engine, document, collect)
    rankers = {
        domain: fit_ranker(own, model.rankers.get(domain, RankerWeights()), c2)
        for domain, own in choices.items()
        if len(own) >= LEAST_CHOICES
    }
    return replace(model, rankers=model.rankers | rankers)
