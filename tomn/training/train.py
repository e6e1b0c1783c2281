"""Fit a recogniser to labelled corpora."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace

from tomn.document import Document
from tomn.learn.fit import Example, fit_crf, weights_of
from tomn.recognizer.features import Features, make_columns
from tomn.recognizer.model import Design, Model
from tomn.recognizer.recognizer import gate_for
from tomn.text.fold import fold
from tomn.text.lexicon import OTHER, Lexicon, current_entries
from tomn.text.tokens import Tokens
from tomn.training.corpus import Corpus
from tomn.training.sequences import gold_mentions, tomn_labels, training_windows
from tomn.training.settings import Settings
from tomn.training.words import frequent_words, new_time_words

DEFAULT_DOMAIN = "news"


def domain_of(document: Document) -> str:
    return document.domain or DEFAULT_DOMAIN


def prepare(documents: list[Document], settings: Settings) -> tuple[Design, list[Example]]:
    """The design that these documents give, and their windows as examples for the CRF."""
    design = Design(current_entries() + new_time_words(documents), {}, settings.templates, settings.gate)
    gates = {domain: gate_for(design, domain) for domain in set(map(domain_of, documents))}
    windows = [
        (document, folded, start, end)
        for document in documents
        for folded in [fold(document.text)]
        for start, end in training_windows(document, folded, gates[domain_of(document)])
    ]
    listed = Lexicon(design.entries, [])
    vocabulary = frequent_words([Tokens(*window[1:], listed) for window in windows], settings.least_count)
    design = replace(design, columns=make_columns(Lexicon(design.entries, vocabulary)))
    features = Features(design)
    mentions = {id(document): gold_mentions(document) for document in documents}
    # One token of nothing, so that the label O exists even if every token is in a mention.
    examples = [Example([[]], [OTHER])]
    for document, folded, start, end in windows:
        tokens = Tokens(folded, start, end, features.lexicon)
        if tokens.words:
            rows = features.templates.features(features.encode(tokens, document.text))
            # The corpora disagree on extents, so each domain gets weights of its own beside the shared ones.
            group = domain_of(document) if len(gates) > 1 else ""
            examples.append(Example(rows, tomn_labels(tokens, mentions[id(document)]), group))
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
    return Model(design, weights, list(dict.fromkeys([first, *seen])), record)
