"""The words that a model takes from its corpora: new time words, and plain words worth a weight."""

from collections import Counter, defaultdict
from dataclasses import replace

from tomn.document import Document
from tomn.recognizer.features import RESERVED, make_columns
from tomn.recognizer.model import Design
from tomn.text.fold import fold
from tomn.text.lexicon import TIME, Entry, Lexicon
from tomn.text.tokens import Tokens
from tomn.training.sequences import gold_mentions, gold_windows, mention_numbers
from tomn.training.settings import LEARNED, Settings


def with_words_of(documents: list[Document], design: Design, settings: Settings) -> Design:
    """A design that also knows the words of these documents."""
    if settings.learns_time_words:
        learned = _new_time_words(documents, Lexicon(design.entries, []), settings.least_documents)
        design = replace(design, entries=design.entries + learned)
    seen: defaultdict[str, set[int]] = defaultdict(set)
    for document, tokens, _ in gold_windows(documents, design, Lexicon(design.entries, [])):
        for index, word in enumerate(tokens.words):
            if word.kind.startswith(("word", "symbol")):
                seen[tokens.between(index, index + 1)].add(id(document))
    vocabulary = [form for form, where in seen.items() if len(where) >= settings.least_documents]
    return replace(design, columns=make_columns(Lexicon(design.entries, vocabulary), design))


def stored_words(design: Design) -> list[str]:
    """The words that came from training text, and not from the lexicon files."""
    listed = Lexicon([entry for entry in design.entries if entry.kind != LEARNED], []).words
    return sorted(form for form in design.columns["word"] if form not in listed and form not in RESERVED)


def _new_time_words(documents: list[Document], lexicon: Lexicon, least_documents: int) -> list[Entry]:
    """The unlisted words of gold mentions that have no time token, if they are mostly used in mentions."""
    everywhere: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    in_documents: Counter[str] = Counter()
    wanting: list[set[str]] = []
    for document in documents:
        tokens = Tokens(fold(document.text), 0, len(document.text), lexicon)
        unlisted: defaultdict[int, set[str]] = defaultdict(set)
        explained: set[int] = set()
        for index, number in enumerate(mention_numbers(tokens, gold_mentions(document))):
            word, form = tokens.words[index], tokens.between(index, index + 1)
            if word.is_time:
                explained.add(number)
            elif word.is_other and form.isalpha():
                everywhere[form] += 1
                if number >= 0:
                    inside[form] += 1
                    unlisted[number].add(form)
        in_documents.update(set().union(*unlisted.values()))
        wanting += [forms for number, forms in unlisted.items() if number not in explained]
    fit = {form for form in inside if 2 * inside[form] >= everywhere[form] and in_documents[form] >= least_documents}
    # One word is enough to open the gate: the most telling, so that a name beside it stays out.
    chosen = {
        max(forms & fit, key=lambda form: (inside[form] / everywhere[form], inside[form], form))
        for forms in wanting
        if forms & fit
    }
    return [Entry(form, TIME, LEARNED, form, form) for form in sorted(chosen)]
