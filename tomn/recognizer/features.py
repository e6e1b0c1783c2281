"""What the CRF knows of each token, as a row of codes."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from tomn.learn.templates import PAD
from tomn.recognizer.model import Design
from tomn.text.lexicon import Lexicon, Word
from tomn.text.tokens import BLANK_LINE, Tokens

# Every column starts with these two: the code beyond a window's edge, and that of an unlisted value.
RESERVED: Final = ["<edge>", "<unlisted>"]

# Columns that follow from the word alone. "word" comes first, as the decoder expects.
WORD_COLUMNS: Final[dict[str, Callable[[Word], str]]] = {
    "word": lambda word: word.form,
    "lemma": lambda word: word.lemma,
    "kind": lambda word: word.kind,
    "role": lambda word: word.role,
}
# Columns that depend on the token's place in the text.
TOKEN_COLUMNS: Final = {
    "case": ["lower", "Title", "UPPER"],
    "gap": ["touching", "space", "line break", "blank line"],
    "attached": ["loose", "to the left", "to the right", "to both"],
}


def make_columns(lexicon: Lexicon) -> dict[str, list[str]]:
    words = lexicon.words.values()
    listed = {name: sorted({value_of(word) for word in words}) for name, value_of in WORD_COLUMNS.items()}
    return {name: RESERVED + values for name, values in (listed | TOKEN_COLUMNS).items()}


@final
class Features:
    """Turns windows of text into the sequences that a design's templates read."""

    def __init__(self, design: Design) -> None:
        if list(design.columns) != [*WORD_COLUMNS, *TOKEN_COLUMNS]:
            raise ValueError("the columns are not those of this release")
        vocabulary = [form for form in design.columns["word"] if form not in RESERVED]
        self.lexicon: Final = Lexicon(design.entries, vocabulary)
        self.templates: Final = design.numbered_templates()
        words = list(self.lexicon.words.values())
        by_column: dict[str, list[int]] = {}
        for name, value_of in WORD_COLUMNS.items():
            codes = {value: code for code, value in enumerate(design.columns[name])}
            by_column[name] = [codes.get(value_of(word), 1) for word in words]
        self._word_codes: Final = vec[i32](
            [i32(column[word.index]) for word in words for column in by_column.values()]
        )
        self.implied: Final[dict[str, list[int]]] = {}
        for name in list(WORD_COLUMNS)[1:]:
            implied = [0, 1] + [1] * (len(design.columns["word"]) - len(RESERVED))
            for word_code, code in zip(by_column["word"], by_column[name], strict=True):
                implied[word_code] = code if word_code > 1 else 1
            self.implied[name] = implied

    def encode(self, tokens: Tokens, text: str) -> vec[i32]:
        """`text` is the text as given, which still has its capitals."""
        words, width = tokens.words, self.templates.width
        count = i64(len(words))
        codes = self.templates.blank(count)
        attached = False
        for token in range(count):
            word, row = words[token], (PAD + token) * width
            for column in range(4):
                codes[row + column] = self._word_codes[word.index * 4 + column]
            gap = tokens.gap_before(token)
            attached = attached and not word.is_other and gap != BLANK_LINE
            codes[row + 4] = 2 + _case(text, tokens.starts[token], tokens.ends[token])
            codes[row + 5] = i32(2 + gap)
            codes[row + 6] = 3 if attached else 2
            attached = attached or word.is_time
        # A token is attached to a time token if only modifiers and numerals lie between them.
        attached = False
        for token in range(count - 1, -1, -1):
            word, row = words[token], (PAD + token) * width
            attached = attached and not word.is_other
            if attached:
                codes[row + 6] += 2
            attached = (attached or word.is_time) and codes[row + 5] != 2 + BLANK_LINE
        return codes


def _case(text: str, start: i64, end: i64) -> i32:
    if not 65 <= ord(text[start]) <= 90:
        return 0
    return 2 if end > start + 1 and 65 <= ord(text[start + 1]) <= 90 else 1
