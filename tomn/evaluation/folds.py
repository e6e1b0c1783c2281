"""Hold documents out of training, to score on them."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from tomn.errors import SettingError
from tomn.evaluation.outcomes import Outcome, outcomes_of
from tomn.recognizer.model import Model
from tomn.training.corpus import Corpus, documents_of

Fit = Callable[[list[Corpus]], Model]


def split(corpora: list[Corpus], folds: int, fold: int) -> tuple[list[Corpus], list[Corpus]]:
    """The corpora less one fold, and that fold. Each corpus is dealt out by document, in one fixed shuffle."""
    kept, held = [], []
    for corpus in corpora:
        order = Random(0).sample(range(len(corpus.documents)), len(corpus.documents))
        out = set(order[fold::folds])
        kept.append(replace(corpus, documents=[one for n, one in enumerate(corpus.documents) if n not in out]))
        held.append(replace(corpus, documents=[one for n, one in enumerate(corpus.documents) if n in out]))
    return kept, held


def cross_validate(corpora: list[Corpus], fit: Fit, folds: int) -> list[list[Outcome]]:
    """For each corpus, what models that did not train on a document found in it. Confidence is uncalibrated."""
    if not 2 <= folds <= max(len(corpus.documents) for corpus in corpora):
        raise SettingError(f"cannot make {folds} folds of {len(documents_of(corpora))} documents.")
    outcomes: list[list[Outcome]] = [[] for _ in corpora]
    for fold in range(folds):
        kept, held = split(corpora, folds, fold)
        model = replace(fit(kept), calibration={})
        for own, corpus in zip(outcomes, held, strict=True):
            own += outcomes_of(model, corpus.documents)
    return outcomes
