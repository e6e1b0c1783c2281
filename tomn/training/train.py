"""Fit a recogniser to labelled corpora."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace

from tomn.document import Document
from tomn.learn.fit import Example, fit_crf, weights_of
from tomn.recognizer.features import Features, make_columns
from tomn.recognizer.model import Design, Model
from tomn.recognizer.recognizer import gate_for
from tomn.text.lexicon import OTHER, Lexicon, current_entries
from tomn.training.corpus import Corpus
from tomn.training.lean import leaning
from tomn.training.sequences import labelled_windows
from tomn.training.settings import Settings
from tomn.training.words import frequent_words, new_time_words

DEFAULT_DOMAIN = "news"


def domain_of(document: Document) -> str:
    return document.domain or DEFAULT_DOMAIN


def prepare(documents: list[Document], settings: Settings) -> tuple[Design, list[Example]]:
    """The design that these documents give, and their windows as examples for the CRF."""
    design = Design(current_entries() + new_time_words(documents), {}, settings.templates, settings.gate)
    gates = {domain: gate_for(design, domain) for domain in set(map(domain_of, documents))}
    listed = Lexicon(design.entries, [])
    windows = (tokens for one in documents for tokens, _ in labelled_windows(one, gates[domain_of(one)], listed))
    vocabulary = frequent_words(windows, settings.least_count)
    design = replace(design, columns=make_columns(Lexicon(design.entries, vocabulary)))
    features = Features(design)
    # One token of nothing, so that the label O exists even if every token is in a mention.
    examples = [Example([[]], [OTHER])]
    for document in documents:
        # The corpora disagree on extents, so each domain gets weights of its own beside the shared ones.
        group = domain_of(document) if len(gates) > 1 else ""
        for tokens, labels in labelled_windows(document, gates[domain_of(document)], features.lexicon):
            examples.append(Example(features.templates.features(features.encode(tokens, document.text)), labels, group))
    return design, examples


def train(
    corpora: list[Corpus],
    settings: Settings | None = None,
    default_domain: str | None = None,
    on_iteration: Callable[[int], None] = lambda iteration: None,
) -> Model:
    """The model's default domain is `default_domain`, else news if it saw any, else the one that it saw most."""
    settings = settings or Settings()
    documents = [document for corpus in corpora for document in corpus.documents]
    design, examples = prepare(documents, settings)
    weights = weights_of(fit_crf(examples, settings.optimizer, on_iteration))
    seen = [domain for domain, _ in Counter(map(domain_of, documents)).most_common()]
    first = default_domain or (DEFAULT_DOMAIN if DEFAULT_DOMAIN in seen else seen[0])
    record = {
        "corpora": [
            {
                "name": corpus.name,
                "documents": len(corpus.documents),
                "mentions": corpus.mention_count,
                "sha256": corpus.sha256,
                "credit": corpus.credit,
            }
            for corpus in corpora
        ],
        "optimizer": asdict(settings.optimizer),
    }
    model = Model(design, weights, list(dict.fromkeys([first, *seen])), record)
    for domain in sorted({domain_of(one) for corpus in corpora if corpus.incomplete for one in corpus.documents}):
        model = leaning(model, domain, *settings.lean)
    return model
