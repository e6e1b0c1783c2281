"""Make up for corpora that leave many mentions unlabelled.

A CRF trained on such a corpus learns to skip "currently" or "for years" as often as its labels do.
Lowering the score of O wherever the grammar can read a token restores them.
"""

from dataclasses import replace

from tomn.learn.weights import Table
from tomn.recognizer.cover import COVER_VALUES
from tomn.recognizer.model import Model
from tomn.text.lexicon import OTHER, Lexicon, read_entries

TEMPLATE = "cover[0] lemma[0]"
# Where the corpora leave these out, it is mostly because they are no time.
_AMBIGUOUS_KINDS = (
    "year",
    "date short",
    "digits slash",
    "version",
    "letter",
    "zone",
    "era",
    "clock letter",
    "meal",
    "closing time",
    "letter unit",
    "deictic chat",
    "date compact",
)
_AMBIGUOUS_LEMMAS = {entry.form for entry in read_entries("cues", OTHER) if entry.kind == "ambiguous"}
# "Tuesday" and "yesterday" are always times.
_SURENESS = {"weekday": 2.5, "month": 2.5, "deictic day": 2.0, "deictic night": 2.0}


def leaning(model: Model, domain: str, on_time_tokens: float, on_others: float) -> Model:
    design, weights = model.design, model.weights
    if TEMPLATE not in design.templates:
        return model
    base = design.numbered_templates().bases[design.templates.index(TEMPLATE)]
    covers, lemmas = design.columns["cover"], design.columns["lemma"]
    amounts = {
        word.lemma: on_time_tokens * _SURENESS.get(word.kind, 1.0) if word.is_time else on_others
        for word in Lexicon(design.entries, []).words.values()
        if not word.is_other and word.kind not in _AMBIGUOUS_KINDS and word.lemma not in _AMBIGUOUS_LEMMAS
    }
    features, rows = [], []
    for lemma, amount in amounts.items():
        for cover in COVER_VALUES[1:]:
            features.append(base + covers.index(cover) + len(covers) * lemmas.index(lemma))
            rows += [-amount if label == OTHER else 0.0 for label in weights.labels]
    own = weights.groups.get(domain, Table([], [])) + Table(features, rows)
    return replace(model, weights=replace(weights, groups={**weights.groups, domain: own}))
