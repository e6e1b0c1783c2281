import pytest
from hypothesis import given
from hypothesis import strategies as st

from tomn.grammar.parser import PARSER
from tomn.text.cues import FUTURE, NO_TENSE, PAST, verb_near
from tomn.text.fold import fold
from tomn.text.lexicon import current_entries
from tomn.text.tokens import Tokens


def tokens_of(text):
    tokens = Tokens(fold(text), 0, len(text), PARSER.lexicon)
    return [
        (text[start:end], word.kind) for start, end, word in zip(tokens.starts, tokens.ends, tokens.words, strict=True)
    ]


def test_folding_keeps_the_length_of_every_character():
    everything = "".join(map(chr, range(0x110000)))
    assert len(fold(everything)) == len(everything)


@given(st.text())
def test_tokens_are_in_order_and_hold_all_but_the_spaces(text):
    visible = "".join(letter for letter, folded in zip(text, fold(text), strict=True) if folded > " ")
    joined = "".join(token for token, _ in tokens_of(text))
    assert "".join(letter for letter in joined if fold(letter) > " ") == visible


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2009-2010", [("2009", "year"), ("-", "linker"), ("2010", "year")]),
        ("2024-02-27T18:05:33Z", [("2024-02-27T18:05:33Z", "date")]),
        ("27/04/2023", [("27/04/2023", "date")]),
        ("3.10.12.4", [("3.10.12.4", "code")]),
        ("912-11-2019", [("912-11-2019", "code")]),
        ("7:45p.m.", [("7:45", "clock digits"), ("p.m.", "clock suffix")]),
        ("21st", [("21st", "ordinal")]),
        ("New  Year’s\nEve", [("New  Year’s\nEve", "holiday")]),
        ("https://example.org/2023/04/09", [("https://example.org/2023/04/09", "address")]),
    ],
)
def test_tokens_have_their_class(text, expected):
    assert tokens_of(text) == expected


def test_every_form_in_the_lexicons_is_folded_and_is_one_token():
    for entry in current_entries():
        assert entry.form == fold(entry.form)
        assert [token for token, _ in tokens_of(entry.form)] == [entry.form]


@pytest.mark.parametrize(
    ("text", "tense"),
    [
        ("We left on Friday.", PAST),
        ("We will leave on Friday.", FUTURE),
        ("We won't leave on Friday.", FUTURE),
        ("The dividend will be paid Friday.", FUTURE),
        ("On Friday, the ferry sank.", PAST),
        ("It rained. Friday is different.", NO_TENSE),
    ],
)
def test_the_nearest_verb_gives_the_tense(text, tense):
    start = text.index("Friday")
    assert verb_near(text, fold(text), start, start + 6).tense == tense
