import pytest

import tomn
from tomn.grammar.parser import PARSER
from tomn.grammar.table import RULES, rule
from tomn.text.fold import fold

WEDNESDAY = "2024-03-13T10:00"


@pytest.mark.parametrize("entry", RULES, ids=lambda entry: entry.function.__name__)
def test_rule_reads_its_examples(entry):
    assert entry.examples
    assert {text: tomn.normalize(text, WEDNESDAY).value for text in entry.examples} == entry.examples
    for text in entry.rejects:
        assert not PARSER.parse(fold(text)).meanings, text


def test_a_slot_without_a_parameter_is_refused_at_registration():
    with pytest.raises(TypeError, match="no annotated parameter for its slot"):

        @rule("{count} ago", examples={})
        def ago() -> None: ...


@pytest.mark.parametrize(
    ("phrase", "parts"),
    [
        ("march 3, 2020, april 4, 2020", ["march 3, 2020", "april 4, 2020"]),
        ("monday, tuesday, friday", ["monday", "tuesday", "friday"]),
        ("12 march\n13 march", ["12 march", "13 march"]),
        ("two months of bitter fighting", ["two months"]),
    ],
)
def test_an_unreadable_phrase_falls_into_its_longest_readable_parts(phrase, parts):
    assert [phrase[part.start : part.end] for part in PARSER.parse(phrase).parts] == parts
