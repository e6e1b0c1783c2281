"""Build on a trained model, without its corpora."""

from collections.abc import Callable
from dataclasses import replace

from tomn.conventions import DEFAULT_DOMAIN, DOMAINS
from tomn.errors import DataError
from tomn.learn.fit import Optimizer
from tomn.learn.templates import cells_of
from tomn.learn.tune import fit_correction
from tomn.learn.weights import Table
from tomn.recognizer.model import Design, Model
from tomn.text.lexicon import Lexicon
from tomn.training.corpus import Corpus, documents_of
from tomn.training.record import digest, record_of
from tomn.training.sequences import domain_of, examples_of
from tomn.training.settings import Settings
from tomn.training.train import domains_of
from tomn.training.values import with_rankers
from tomn.training.words import with_words_of

ADAPTING = Settings(optimizer=Optimizer(c1=0.0, c2=0.5, iterations=60))


def _inherited(base: Design, design: Design) -> dict[int, int]:
    """The features of the words that the base lacked, each with that of the unknown word that it was read as."""
    lexicon, bases = Lexicon(base.entries, []), design.numbered_templates().bases
    codes = {form: code for code, form in enumerate(design.columns["word"])}
    sources = {
        codes[form]: codes[(lexicon.unknown(form) if form[0].isalpha() else lexicon.symbol).form]
        for form in design.columns["word"][len(base.columns["word"]) :]
    }
    return {
        bases[number] + code: bases[number] + source
        for number, template in enumerate(design.templates)
        if [name for name, _ in cells_of(template)] == ["word"]
        for code, source in sources.items()
    }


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
    inherited = _inherited(base.design, design)

    def renumbered(table: Table) -> Table:
        table = Table([old.renumbered(feature, new) for feature in table.features], table.rows)
        size, places = len(base.weights.labels), {feature: place for place, feature in enumerate(table.features)}
        found = [(feature, places[source]) for feature, source in inherited.items() if source in places]
        rows = [weight for _, place in found for weight in table.rows[place * size : (place + 1) * size]]
        return table + Table([feature for feature, _ in found], rows)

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
