"""The two findings of the TOMN study, measured on any corpus."""

from collections import Counter, defaultdict

import pandas as pd

from tomn.grammar.parser import PARSER
from tomn.recognizer.schemes import labels_for
from tomn.text.fold import fold
from tomn.text.lexicon import MODIFIER, NUMERAL, TIME
from tomn.text.tokens import Tokens
from tomn.training.corpus import Corpus
from tomn.training.sequences import gold_mentions, mention_numbers

_ROLES = {TIME: "time", MODIFIER: "modifier", NUMERAL: "numeral"}


def corpus_statistics(corpora: list[Corpus]) -> pd.DataFrame:
    """A row for each corpus. All but the three counts are percentages.

    `bio_time` is the share of the distinct time tokens in mentions that get more than one BIO label.
    `p_timex_time` is the share of mentions that hold a time token, and `p_text_time` the share of
    all tokens that are time tokens outside any mention.
    """
    return pd.DataFrame([_statistics(corpus) for corpus in corpora])


def _statistics(corpus: Corpus) -> dict[str, object]:
    positions: defaultdict[tuple[str, str], defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    in_mentions: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    token_count = word_count = 0
    for document in corpus.documents:
        tokens = Tokens(fold(document.text), 0, len(document.text), PARSER.lexicon)
        roles = [word.role for word in tokens.words]
        numbers = mention_numbers(tokens, gold_mentions(document))
        token_count += len(roles)
        word_count += len(document.text.split())
        outside.update(role for role, number in zip(roles, numbers, strict=True) if number < 0)
        in_mentions.update(role for role, number in set(zip(roles, numbers, strict=True)) if number >= 0)
        for scheme in ("bio", "bilou"):
            for word, number, label in zip(tokens.words, numbers, labels_for(scheme, roles, numbers), strict=True):
                if number >= 0:  # digits count by their shape, so all years of a century are one token
                    positions[scheme, word.role][word.form].add(label)
    row: dict[str, object] = {
        "corpus": corpus.name,
        "documents": len(corpus.documents),
        "words": word_count,
        "mentions": corpus.mention_count,
    }
    for scheme in ("bio", "bilou"):
        for role in (TIME, MODIFIER):
            labels = positions[scheme, role].values()
            row[f"{scheme}_{_ROLES[role]}"] = 100 * sum(len(own) > 1 for own in labels) / max(len(labels), 1)
    for role, name in _ROLES.items():
        row[f"p_timex_{name}"] = 100 * in_mentions[role] / corpus.mention_count
        row[f"p_text_{name}"] = 100 * outside[role] / max(token_count, 1)
    return row
