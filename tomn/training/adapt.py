"""Build on a trained model, without its corpora."""

from collections.abc import Callable
from dataclasses import replace

from tomn.conventions import DEFAULT_DOMAIN, DOMAINS
from tomn.errors import DataError
from tomn.learn.fit import Optimizer
from tomn.learn.tune import fit_correction
from tomn.learn.weights import Table
from tomn.recognizer.model import Model
from tomn.training.corpus import Corpus, documents_of
from tomn.training.record import digest, record_of
from tomn.training.sequences import domain_of, examples_of
from tomn.training.settings import Settings
from tomn.training.train import domains_of
from tomn.training.values import with_rankers
from tomn.training.words import with_words_of

ADAPTING = Settings(optimizer=Optimizer(c1=0.0, c2=0.5, iterations=60))


def adapt(
    base: Model,
    corpora: list[Corpus],
    settings: Settings = ADAPTING,
    default_domain: str | None = None,
    on_iteration: Callable[[int], None] = lambda iteration: None,
) -> Model:
    """Each domain of the corpora starts from the base's weights for it, or for the base's default domain.

    The base's other domains keep their weights.
    """
    documents = documents_of(corpora)
    design = with_words_of(documents, base.design, settings)
    old, new = base.design.numbered_templates(), design.numbered_templates()

    def renumbered(table: Table) -> Table:
        return Table([old.renumbered(feature, new) for feature in table.features], table.rows)

    groups = {name: renumbered(table) for name, table in base.weights.groups.items()}
    weights = replace(base.weights, shared=renumbered(base.weights.shared), groups=dict(groups))
    domains = domains_of(documents, default_domain)
    for domain in domains:
        examples = list(examples_of([one for one in documents if domain_of(one) == domain], design))
        if unknown := {label for example in examples for label in example.labels} - set(weights.labels):
            raise DataError(f"the base model has no label {', '.join(sorted(unknown))}. Train without --base.")
        source = base.group_of(domain)
        groups[domain] = weights.groups.get(source, Table([], []))
        if examples:
            groups[domain] += fit_correction(examples, new, weights, source, settings.optimizer, on_iteration)
    record = record_of(corpora, settings)
    record |= {"profile": base.training["profile"], "corpora": base.training["corpora"] + record["corpora"]}
    calibration = {domain: base.calibration.get(base.group_of(domain), (1.0, 0.0)) for domain in domains}
    # A new domain is read as news is, so it starts from the ranker of news.
    rankers = {
        domain: base.rankers[DEFAULT_DOMAIN]
        for domain in domains
        if domain not in DOMAINS and DEFAULT_DOMAIN in base.rankers
    }
    model = replace(
        base,
        rankers=rankers | base.rankers,
        design=design,
        weights=replace(weights, groups=groups),
        domains=list(dict.fromkeys(domains + base.domains)),
        training=record,
        calibration=base.calibration | calibration,
        seen=base.seen | set(map(digest, documents)),
    )
    return model if settings.ranker_c2 is None else with_rankers(model, documents, settings.ranker_c2)
