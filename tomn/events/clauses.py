"""What can be told of a word's clause from function words and endings, without a parser."""

from collections.abc import Mapping
from dataclasses import dataclass

from tomn.events.passage import Passage
from tomn.events.scorer import Times
from tomn.text.lexicon import OTHER, numbered_entries

_AUXILIARIES = ("be", "have", "do", "modal", "to")
_FINITE = ("past", "-ed", "any form")
_IRREGULAR = {"past": "past", "participle": "participle", "past or participle": "-ed", "any form": "any form"}
_OPEN = ("plain", "-s", "-ing", "-ed", "past", "participle", "any form")
_ENDINGS = (
    ("ing", "-ing"),
    ("eed", "plain"),
    ("ed", "-ed"),
    ("ly", "adverb"),
    ("ss", "plain"),
    ("us", "plain"),
    ("s", "-s"),
)


@dataclass(frozen=True, slots=True)
class Form:
    """`kind` is a class of the lexicon, or the ending of a word that may be a verb. `tag` may be finer."""

    kind: str
    tag: str
    stem: str
    is_saying: bool = False


def forms_in(lexicon: str) -> dict[str, Form]:
    forms: dict[str, Form] = {}
    for _, entry in numbered_entries(lexicon, OTHER):
        if entry.kind == "say":
            kind = "-ed" if entry.meaning == "past" else entry.meaning
            form = Form(kind, f"say {kind}", _stem(entry.form), is_saying=True)
        elif entry.kind in _IRREGULAR:
            plain = entry.form if entry.meaning in ("same", entry.lemma) else entry.meaning
            form = Form(_IRREGULAR[entry.kind], _IRREGULAR[entry.kind], _stem(plain))
        else:
            form = Form(entry.kind, entry.lemma, entry.lemma)
        forms.setdefault(entry.form, form)
    return forms


def _stem(word: str) -> str:
    """Enough for "stopped", "stops" and "stop" to meet."""
    word = word.rpartition("-")[2] or word
    ending = next(
        (one for one in ("ing", "ied", "ies", "ed", "es", "s") if word.endswith(one) and len(word) > len(one) + 2), ""
    )
    stem = word.removesuffix(ending).rstrip("ey")
    return stem[:-1] if stem[-2:-1] == stem[-1:] else stem


class Clauses:
    """Of each word: its `forms`, and its verb group in `groups`, as "has been -ed" for "has not been told"."""

    def __init__(self, passage: Passage, times: Times, lexicon: Mapping[str, Form]) -> None:
        self.passage = passage
        self.time_at = {word: number for number, words in enumerate(times.words) for word in words}
        self.forms = [self._form(word, lexicon) for word in range(len(passage.words))]
        self.groups: list[str] = []
        self.group_starts: list[int] = []
        self.is_verb: list[bool] = []  # most likely
        self.is_quoted: list[bool] = []
        is_quoted = False
        for sentence in passage.sentences:
            is_quoted &= not passage.opens_paragraph(sentence.start)
            for word in sentence:
                self._add_group(word, sentence.start)
                is_quoted ^= passage.words[word] == '"'
                self.is_quoted.append(is_quoted)

    def may_be_verb(self, word: int) -> bool:
        return self.forms[word].kind in (*_OPEN, "be", "have", "do")

    def _form(self, word: int, lexicon: Mapping[str, Form]) -> Form:
        passage = self.passage
        text = passage.words[word]
        if word in self.time_at:
            return Form("time", "time", text)
        if not text[-1].isalpha():
            mark = "number" if text[0].isdigit() else "name" if text[0].isalpha() else text
            return Form("mark", mark, mark)
        is_first = word - passage.sentences[passage.sentence_of[word]].start <= (passage.words[word - 1] == '"')
        if passage.is_capitalised[word] and not is_first and text != "i" and passage.has_lower_case(word):
            return Form("name", "name", text)
        if text in lexicon:
            return lexicon[text]
        kind = next(
            (kind for ending, kind in _ENDINGS if text.endswith(ending) and len(text) > len(ending) + 1), "plain"
        )
        return Form(kind, kind, _stem(text))

    def _add_group(self, word: int, first: int) -> None:
        form, auxiliaries, start = self.forms[word], [], word
        for other in range(word - 1, max(first, word - 6) - 1, -1):
            before = self.forms[other]
            if before.kind in _AUXILIARIES:
                auxiliaries.append(before.tag)
                start = other
                if before.kind == "to":
                    break
            elif before.kind not in ("adverb", "negation"):
                break
        own = form.kind if form.kind in _OPEN else form.tag
        if auxiliaries and own in ("participle", "past"):
            own = "-ed"
        self.groups.append(" ".join([*reversed(auxiliaries[:3]), own]))
        self.group_starts.append(start)
        before = self.forms[start - 1] if start > first else Form("", "", "")
        has_subject = before.kind == "pronoun" or before.tag in ("who", "which")
        if form.kind in ("be", "have", "do"):
            is_verb = True
        elif form.kind in ("plain", "-s"):
            is_verb = (
                form.is_saying or has_subject or (form.kind == "plain" and auxiliaries[:1] not in ([], ["is"], ["was"]))
            )
        else:
            is_verb = form.kind in _OPEN and (bool(auxiliaries) or before.kind != "determiner")
        self.is_verb.append(is_verb)
        if is_verb:  # its auxiliaries are no verbs of their own
            self.is_verb[start:word] = [False] * (word - start)
