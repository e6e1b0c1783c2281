"""What the CRF knows of each token, as a row of codes."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tomn.learn.templates import PAD
from tomn.recognizer.cover import COVER_VALUES, Cover
from tomn.recognizer.model import Design
from tomn.text.lexicon import Entry, Lexicon, Word
from tomn.text.tokens import BLANK_LINE, Tokens

# Every column starts with these two: the code beyond a window's edge, and that of an unlisted value.
RESERVED: Final = ["<edge>", "<unlisted>"]

# Columns that follow from the word alone. "word" comes first, as the decoder expects.
WORD_COLUMNS: Final[dict[str, Callable[[Word], str]]] = {
    "word": lambda word: word.form,
    "lemma": lambda word: word.lemma,  # of a lexicon word; any other is known only by its ending
    "stem": lambda word: word.form if word.is_other else word.lemma.removesuffix("s"),
    "kind": lambda word: word.kind,
    "role": lambda word: word.role,
}
# Columns that depend on the token's place in the text.
TOKEN_COLUMNS: Final = {
    "case": ["lower", "Title", "UPPER"],
    "gap": ["touching", "space", "blank line"],
    "attached": ["loose", "to the left", "to the right", "to both"],
    "cover": COVER_VALUES,
}
_CASE: Final = 0  # the places of those columns in a row, after the word's
_GAP: Final = 1
_ATTACHED: Final = 2
_COVER: Final = 3
_FIRST: Final = 2  # the code of a column's first own value


def make_columns(lexicon: Lexicon, design: Design) -> dict[str, list[str]]:
    """The columns that a design's templates need. Values that it has already keep their codes."""
    columns: dict[str, list[str]] = {}
    for name, value_of in WORD_COLUMNS.items():
        if name == "word" or design.reads(name):
            known = design.columns.get(name, RESERVED)
            columns[name] = known + sorted({value_of(word) for word in lexicon.words.values()} - set(known))
    return columns | {name: RESERVED + values for name, values in TOKEN_COLUMNS.items()}


@final
class Features:
    """Turns windows of text into the sequences that a design's templates read."""

    def __init__(self, design: Design, own: list[Entry] | None = None) -> None:
        names = [name for name in WORD_COLUMNS if name in design.columns]
        if list(design.columns) != [*names, *TOKEN_COLUMNS]:
            raise ValueError("the columns are not those of this release")
        vocabulary = [form for form in design.columns["word"] if form not in RESERVED]
        self.own: Final = own or []
        self.lexicon: Final = Lexicon(design.entries, vocabulary, own)
        self.templates: Final = design.numbered_templates()
        self._cover: Final = Cover(self.lexicon) if design.reads("cover") else None
        self._word_width: Final[i64] = len(names)
        words = self.lexicon.indexed
        by_column: dict[str, list[int]] = {}
        for name in names:
            value_of = WORD_COLUMNS[name]
            codes = {value: code for code, value in enumerate(design.columns[name])}
            by_column[name] = [codes.get(value_of(word), 1) for word in words]
        self._word_codes: Final = vec[i32]([i32(column[word.index]) for word in words for column in by_column.values()])
        self.implied: Final[dict[str, list[int]]] = {}
        for name in names[1:]:
            implied = [0, 1] + [1] * (len(design.columns["word"]) - len(RESERVED))
            for word_code, code in zip(by_column["word"], by_column[name], strict=True):
                implied[word_code] = code if word_code > 1 else 1
            self.implied[name] = implied

    def encode(self, tokens: Tokens, text: str) -> vec[i32]:
        """`text` is the text as given, which still has its capitals."""
        return self.encode_part(tokens, text, 0, len(tokens.words))

    def encode_part(self, tokens: Tokens, text: str, first: i64, last: i64) -> vec[i32]:
        """The tokens from `first` up to `last` as a sequence, with those beside them in its padding."""
        words, width, word_width, word_codes = tokens.words, self.templates.width, self._word_width, self._word_codes
        codes = self.templates.blank(last - first)
        origin = (PAD - first) * width  # where the row of the window's first token would be
        run = first  # the first of the lexicon words that stand together
        for token in range(max(first - PAD, 0), min(last + PAD, i64(len(words)))):
            word, row, gap = words[token], origin + token * width, tokens.gap_before(token)
            source = word.index * word_width
            for column in range(word_width):
                codes[row + column] = word_codes[source + column]
            row += word_width
            codes[row + _CASE] = _FIRST + _case(text, tokens.starts[token], tokens.ends[token])
            codes[row + _GAP] = _FIRST + i32(gap)
            codes[row + _ATTACHED] = _FIRST
            codes[row + _COVER] = _FIRST
            if first <= token < last and (word.is_other or gap == BLANK_LINE):
                self._relate(tokens, run, token, codes, origin)
                run = token + 1 if word.is_other else token
        self._relate(tokens, run, last, codes, origin)
        return codes

    def _relate(self, tokens: Tokens, first: i64, last: i64, codes: vec[i32], origin: i64) -> None:
        """Fill in what a stretch of lexicon words tell of each other."""
        words = tokens.words
        earliest, latest, has_numeral = last, first - 1, False
        for token in range(first, last):
            word = words[token]
            has_numeral = has_numeral or word.is_numeral
            if word.is_time:
                earliest, latest = min(earliest, token), token
        if latest < first and not has_numeral:
            return
        width = self.templates.width
        start = origin + self._word_width
        for token in range(first, last):
            # A token is attached to a time token if only modifiers and numerals lie between them.
            codes[start + token * width + _ATTACHED] += i32(token > earliest) + 2 * i32(token < latest)
        if self._cover is None:
            return
        while words[first].is_joint and words[first].lemma != "at":  # "at 3" is read, and "3" is not
            first += 1
        while words[last - 1].is_joint or words[last - 1].kind == "article":
            last -= 1
        cover = self._cover.of(tokens, first, last)
        for token in range(first, last):
            codes[start + token * width + _COVER] += i32(cover[token - first])


def _case(text: str, start: i64, end: i64) -> i32:
    if not 65 <= ord(text[start]) <= 90:
        return 0
    return 2 if end > start + 1 and 65 <= ord(text[start + 1]) <= 90 else 1
