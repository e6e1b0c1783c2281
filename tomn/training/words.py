"""The words that a model takes from its corpora: new time words, and plain words worth a weight."""

from collections import Counter
from collections.abc import Iterable

from tomn.document import Document
from tomn.text.fold import fold
from tomn.text.lexicon import TIME, Entry, Lexicon, current_entries
from tomn.text.tokens import Tokens
from tomn.training.sequences import gold_mentions, inside_mentions
from tomn.training.settings import LEARNED


def new_time_words(documents: list[Document]) -> list[Entry]:
    """The unlisted words of gold mentions that have no time token, if they are mostly used in mentions."""
    lexicon = Lexicon(current_entries(), [])
    everywhere: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    wanting: list[set[str]] = []
    for document in documents:
        folded = fold(document.text)
        tokens = Tokens(folded, 0, len(folded), lexicon)
        unlisted: dict[int, set[str]] = {}
        explained: set[int] = set()
        for index, mention in enumerate(inside_mentions(tokens, gold_mentions(document))):
            word, form = tokens.words[index], tokens.between(index, index + 1)
            if mention and word.is_time:
                explained.add(mention.start)
            elif word.is_other and form.isalpha():
                everywhere[form] += 1
                if mention:
                    inside[form] += 1
                    unlisted.setdefault(mention.start, set()).add(form)
        wanting += [forms for start, forms in unlisted.items() if start not in explained]
    # One word is enough to open the gate: the most telling, so that a name beside it stays out.
    chosen = {max(forms, key=lambda form: (inside[form] / everywhere[form], inside[form], form)) for forms in wanting}
    return [Entry(form, TIME, LEARNED, form, form) for form in sorted(chosen) if 2 * inside[form] >= everywhere[form]]


def frequent_words(windows: Iterable[Tokens], least_count: int) -> list[str]:
    counts = Counter(
        tokens.between(index, index + 1)
        for tokens in windows
        for index, word in enumerate(tokens.words)
        if word.kind.startswith(("word", "symbol"))
    )
    return sorted(form for form, count in counts.items() if count >= least_count)
