"""Fit a recogniser to labelled corpora."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from tomn.conventions import DEFAULT_DOMAIN
from tomn.document import Document
from tomn.learn.fit import Example, fit_crf, weights_of
from tomn.recognizer.model import Design, Model
from tomn.text.lexicon import OTHER, current_entries
from tomn.training.corpus import Corpus, documents_of
from tomn.training.lean import leaning
from tomn.training.record import digest, record_of
from tomn.training.sequences import domain_of, examples_of
from tomn.training.settings import PROFILES, RANKER_GROUPS, Settings
from tomn.training.values import with_rankers
from tomn.training.words import with_words_of


def prepare(documents: list[Document], settings: Settings) -> tuple[Design, list[Example]]:
    """The design that these documents give, and their windows as examples for the CRF."""
    bare = Design(current_entries(), {}, list(settings.templates), settings.gate, settings.scheme, settings.repairs)
    design = with_words_of(documents, bare, settings)
    examples = list(examples_of(documents, design, settings.gold_only))
    # The corpora disagree on extents, so each of several domains gets weights of its own beside the shared ones.
    if len({example.group for example in examples}) == 1:
        examples = [replace(example, group="") for example in examples]
    # One token of nothing, so that the label O exists even if every token is in a mention.
    return design, [Example([[]], [OTHER]), *examples]


def domains_of(documents: list[Document], default_domain: str | None) -> list[str]:
    """The default comes first: `default_domain`, else news if there is any, else the most common."""
    seen = [domain for domain, _ in Counter(map(domain_of, documents)).most_common()]
    return list(dict.fromkeys([default_domain or (DEFAULT_DOMAIN if DEFAULT_DOMAIN in seen else seen[0]), *seen]))


def train(
    corpora: list[Corpus],
    settings: Settings = PROFILES["default"],
    default_domain: str | None = None,
    on_iteration: Callable[[int], None] = lambda iteration: None,
) -> Model:
    documents = documents_of(corpora)
    design, examples = prepare(documents, settings)
    weights = weights_of(fit_crf(examples, settings.optimizer, on_iteration))
    seen = frozenset(map(digest, documents))
    model = Model(design, weights, domains_of(documents, default_domain), record_of(corpora, settings), seen=seen)
    for domain in sorted(set(map(domain_of, documents_of([corpus for corpus in corpora if corpus.incomplete])))):
        model = leaning(model, domain, *settings.lean)
    model = replace(model, ignored=[group for group in settings.without if group in RANKER_GROUPS])
    return model if settings.ranker_c2 is None else with_rankers(model, documents, settings.ranker_c2)
