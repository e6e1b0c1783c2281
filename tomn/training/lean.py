"""Make up for corpora that leave many mentions unlabelled.

A CRF trained on such a corpus learns to skip "currently" or "for years" as often as its labels do.
Lowering the score of O wherever the grammar can read a token restores them.
"""

from dataclasses import replace

from tomn.learn.weights import Table
from tomn.recognizer.cover import COVER_VALUES
from tomn.recognizer.model import Model
from tomn.text.lexicon import OTHER, TIME

TEMPLATE = "cover[0] role[0]"


def leaning(model: Model, domain: str, on_time_tokens: float, on_others: float) -> Model:
    design, weights = model.design, model.weights
    if TEMPLATE not in design.templates:
        return model
    base = design.numbered_templates().bases[design.templates.index(TEMPLATE)]
    covers = design.columns["cover"]
    features, rows = [], []
    for cover in COVER_VALUES[1:]:
        for code, role in enumerate(design.columns["role"]):
            features.append(base + covers.index(cover) + len(covers) * code)
            amount = on_time_tokens if role == TIME else on_others
            rows += [-amount if label == OTHER else 0.0 for label in weights.labels]
    own = weights.groups.get(domain, Table([], [])) + Table(features, rows)
    return replace(model, weights=replace(weights, groups={**weights.groups, domain: own}))
