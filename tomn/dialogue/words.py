"""A turn as words. Marks are no words here, so that a typed turn and its transcript are the same sequence."""

from dataclasses import dataclass, replace
from typing import Final

from tomn.conventions import COMMAND_DOMAIN
from tomn.engine import Engine
from tomn.grammar.meanings import Time
from tomn.text.lexicon import OTHER, read_entries
from tomn.text.tokens import Tokens

_ENTRIES: Final = read_entries("dialogue_words", OTHER)


def listed(section: str) -> dict[str, str]:
    """The forms in a section of the lexicon, with their meanings."""
    return {entry.form: entry.meaning for entry in _ENTRIES if entry.kind == section}


_NO_CLASSES: Final = ("lead", "denial", "end of day", "respelling")
CLASSES: Final = {entry.form: entry.kind for entry in reversed(_ENTRIES) if entry.kind not in _NO_CLASSES}
_MARKS: Final = {"?": "?", "!": ".", ".": ".", ";": ".", ",": ",", ":": ":", "-": "-", "$": "$"}
_BY_KIND: Final = ("month", "weekday", "cardinal", "ordinal")  # which one it is says nothing of its role
_ANY_DAY: Final = "2000-01-01"  # finding a time needs no reference time, and must not read the clock


@dataclass(slots=True)
class Word:
    """`text` is folded. `form` has no apostrophe, and of a number only the shape. `kind` is its class of time, or "".

    `case` is "" where the writer used no capitals to mark names. `before` and `after` are the marks beside it.
    `time` is its place in a mention that the tagger finds: "B" or "I", in lower case if that is a length or a set.
    """

    start: int
    end: int
    text: str
    form: str
    kind: str
    case: str = ""
    before: str = ""
    after: str = ""
    time: str = ""


def words_of(text: str, engine: Engine) -> list[Word]:
    job = engine.job(text, _ANY_DAY, COMMAND_DOMAIN, None, None)
    folded = job.context.folded
    tokens = Tokens(folded, 0, len(folded), engine.parser.lexicon)
    words: list[Word] = []
    for known, start, end in zip(tokens.words, tokens.starts, tokens.ends, strict=True):
        form, last = folded[start:end], words[-1] if words else None
        if not (form[0].isalnum() or form[-1].isalnum()):
            if last is not None and last.after in ("", ",", "-"):
                last.after = _MARKS.get(form[0], last.after)
        elif last is not None and folded[last.end : start + (form[0] == "'")] == "'" and not last.kind:
            last.end, last.text, last.form = end, folded[last.start : end], last.form + form.lstrip("'")
        else:
            is_stopped = form.find(".") == len(form) - 1  # the "ca." of "Fresno, CA." is no abbreviation
            written = " ".join(form[: len(form) - is_stopped].split())
            kind = known.kind if known.is_time or known.is_numeral or form[0].isdigit() else ""
            shape = known.form if form[0].isdigit() else f"<{kind}>" if kind in _BY_KIND and form != "one" else written
            word = Word(start, end - is_stopped, written, shape, kind)
            word.before, word.after = last.after if last else "", "." * is_stopped
            words.append(word)
    _mark_case(words, text)
    position = 0
    for mention in engine.mentions(job):
        tags = "BI" if any(isinstance(meaning, Time) for meaning in mention.meanings) else "bi"
        while position < len(words) and words[position].start < mention.end:
            if words[position].end > mention.start:
                words[position].time = tags[words[position].start > mention.start]
            position += 1
    return words


def _mark_case(words: list[Word], text: str) -> None:
    if text.islower() or text.isupper():
        return
    for position, word in enumerate(words):
        written = text[word.start : word.end]
        if written.isupper() and len(written) > 1:
            word.case = "UPPER"
        elif written[0].isupper():
            word.case = "First" if position == 0 or word.before in ("?", ".") else "Title"
        else:
            word.case = "lower"
    # "Trains to leeds" has no capital that tells a name from the rest.
    if not any(word.case in ("Title", "UPPER") and not word.kind and word.form not in CLASSES for word in words):
        for word in words:
            word.case = "" if word.case == "lower" else word.case


def as_spoken(words: list[Word]) -> list[Word]:
    """As a speech recogniser would have written them."""
    return [replace(word, case="", before="", after="") for word in words]
