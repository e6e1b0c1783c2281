"""A turn as words. Marks are no words here, so that a typed turn and its transcript are the same sequence."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from typing import Final
from unicodedata import combining

from tomn.conventions import COMMAND_DOMAIN
from tomn.dialogue.lexicon import CLASSES
from tomn.dialogue.phrases import moves_on, whole_meanings
from tomn.engine import Engine
from tomn.grammar.meanings import Duration, Time
from tomn.grammar.parser import Parser
from tomn.recognizer.mention import Mention
from tomn.text.tokens import Tokens

DASH: Final = "--"  # the mark of "Leeds - York", where that of "Winston-Salem" is "-"
_MARKS: Final = {"?": "?", "!": ".", ".": ".", ";": ".", ",": ",", ":": ":", "-": "-", "$": "$"}
_BY_KIND: Final = ("month", "weekday", "cardinal", "ordinal")  # which one it is says nothing of its role
_UNMISTAKABLE: Final = ("clock digits", "date")
_OPEN_ENDS: Final = ("before", "after")
_ANY_DAY: Final = "2000-01-01"  # finding a time needs no reference time, and must not read the clock


@dataclass(slots=True)
class Word:
    """`text` is folded. `form` has no apostrophe, and of a number only the shape. `kind` is its class of time, or "".

    `case` is "" where the writer used no capitals to mark names. `before` and `after` are the marks beside it.
    `time` is its place in a mention that the tagger finds: "B" or "I", in lower case if that is a length or a set.
    Where it can be nothing but a time, as in "18:30" and "an hour later", `sure` has the places that it may take.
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
    sure: str = ""


def words_of(text: str, engine: Engine) -> list[Word]:
    job = engine.job(text, _ANY_DAY, COMMAND_DOMAIN, None, None)
    folded = job.context.folded
    tokens = Tokens(folded, 0, len(folded), engine.parser.lexicon)
    words: list[Word] = []
    for known, start, end in zip(tokens.words, tokens.starts, tokens.ends, strict=True):
        form, last = folded[start:end], words[-1] if words else None
        if last is not None and _continues(last, folded, start, form):
            last.end, last.text, last.form = end, folded[last.start : end], last.form + form.lstrip("'")
        elif not (form[0].isalnum() or form[-1].isalnum()):
            if last is not None and last.after in ("", ",", "-"):
                last.after = DASH if form[0] in "->→" and start > last.end else _MARKS.get(form[0], last.after)
        else:
            is_stopped = form.find(".") == len(form) - 1  # the "ca." of "Fresno, CA." is no abbreviation
            written = " ".join(form[: len(form) - is_stopped].split())
            kind = known.kind if known.is_time or known.is_numeral or form[0].isdigit() else ""
            shape = known.form if form[0].isdigit() else f"<{kind}>" if kind in _BY_KIND and form != "one" else written
            word = Word(start, end - is_stopped, written, shape, kind)
            word.before, word.after = last.after if last else "", "." * is_stopped
            words.append(word)
    _mark_case(words, text)
    _mark_times(words, engine.mentions(job), folded, engine.parser)
    return words


def _continues(last: Word, folded: str, start: int, form: str) -> bool:
    """The tokenizer cuts a word at an apostrophe, and at an accent that is a character of its own."""
    if start == last.end and (combining(form[0]) or (combining(folded[start - 1]) and form[0].isalpha())):
        return True
    return form[-1].isalnum() and folded[last.end : start + (form[0] == "'")] == "'" and not last.kind


def _mark_times(words: list[Word], mentions: list[Mention], folded: str, parser: Parser) -> None:
    starts, ends = [word.start for word in words], [word.end for word in words]
    extents = [(bisect_right(ends, mention.start), bisect_left(starts, mention.end)) for mention in mentions]
    done = 0
    for number, (mention, (first, last)) in enumerate(zip(mentions, extents, strict=True)):
        if first < done or first == last:
            continue
        is_time, is_offset = any(isinstance(one, Time) for one in mention.meanings), moves_on(mention)
        if not is_time and any(isinstance(one, Duration) for one in mention.meanings):
            stops = [stop for start, stop in extents[number + 1 : number + 2] if start <= last + 1]
            for stop in [*stops, last + 2, last + 1]:
                if stop <= len(words) and _is_offset(words, first, stop, folded, parser):
                    last, is_time, is_offset = stop, True, True
                    break
        for position in range(first, last):
            word = words[position]
            word.time = ("BI" if is_time else "bi")[position > first]
            if is_offset or (is_time and word.kind in _UNMISTAKABLE):
                word.sure = word.time if is_offset or position == first else "BI"
        done = last


def _is_offset(words: list[Word], first: int, stop: int, folded: str, parser: Parser) -> bool:
    """Whether a length and the words after it are one time, as "a week on Friday" is and "an hour before it" is not."""
    is_cut_short = words[stop - 1].form in _OPEN_ENDS and stop < len(words) and not words[stop - 1].after
    if is_cut_short or any(word.after in (".", "?", ",") for word in words[first : stop - 1]):
        return False
    meanings = whole_meanings(" ".join(folded[words[first].start : words[stop - 1].end].split()), "", parser)
    return bool(meanings) and isinstance(meanings[0], Time)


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


def in_lower_case(words: list[Word], has_marks: bool) -> list[Word]:
    """As they are typed in a chat or, with no marks, as a speech recogniser writes them."""
    return [replace(word, case="") if has_marks else replace(word, case="", before="", after="") for word in words]
