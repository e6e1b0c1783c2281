"""What the bundled model finds, and where it cuts."""

import pytest

import tomn
from tomn.document import Document, Timex
from tomn.training.corpus import Corpus, load_corpus
from tomn.training.settings import Settings
from tomn.training.train import train


def texts(text, **settings):
    return [timex.text for timex in tomn.tag(text, "2024-03-13T10:00", **settings) if timex.text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The budget for 2009-2010 was cut.", ["2009", "2010"]),
        ("It went on for days and weeks.", ["days", "weeks"]),
        ("We waited for an hour and a half.", ["an hour and a half"]),
        ("The train left at quarter to five.", ["quarter to five"]),
        ("It opened in mid-May 2020.", ["mid-May 2020"]),
        ("Bake it for 8 to 12 minutes.", ["8", "12 minutes"]),
        ("They met on Monday, Tuesday and Friday.", ["Monday", "Tuesday", "Friday"]),
        ("It was signed on 17\r\nOctober  1813 in Saxony.", ["17\r\nOctober  1813"]),
        ("SIGNED ON 12 MARCH 2021 IN OSLO", ["12 MARCH 2021"]),
        ("Signed on １２\u00a0March ２０２１.", ["１２\u00a0March ２０２１"]),
        ("İİİ 🎉 \x00 \ud800 12 March 2021", ["12 March 2021"]),
        ("2021-03-12\n2021-03-13\n2021-03-14", ["2021-03-12", "2021-03-13", "2021-03-14"]),
        ("12 March 2021 13 March 2021", ["12 March 2021", "13 March 2021"]),
        ("It was in March\n\n2020 was worse.", ["March", "2020"]),
    ],
)
def test_mentions_have_these_extents(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The jury may decide that they may not march.",
        "Install 4.11.2 rather than 4.9.13.",
        "The sofa costs $1999 with delivery.",
        "Upgrade to 2024.3.1 or quote 2024-1187.",
        "About 2000 people came.",
        "Prices rose by 2020% to €2021.",
        "United won 3-1 in front of their fans.",
        "Phone 555-0142 or 020 7946 0011 for help.",
        "See https://example.org/2023/04/09/report for more.",
    ],
)
def test_numbers_and_words_that_only_look_like_times_are_left_alone(text):
    assert texts(text) == []


def test_a_command_parts_its_date_from_its_time_but_the_time_holds_the_date():
    timexes = tomn.tag("book it for Friday at 5pm", "2024-03-13T10:00", domain="assistant")
    assert [(timex.text, timex.value) for timex in timexes] == [
        ("Friday", "2024-03-15"),
        ("5pm", "2024-03-15T17:00"),
    ]
    assert texts("remind me at 6 pm tonight", domain="assistant") == ["6 pm tonight"]


def test_a_long_column_of_dates_is_found_whole():
    dates = [f"{day} May {year}" for year in range(1900, 2000) for day in range(1, 31)]
    assert texts("\n".join(dates)) == dates


def test_an_unmistakable_date_is_found_by_a_model_that_never_saw_one():
    text = "today we sold 12 March 2021 and 2021-03-12 and 9:30 pm"
    corpus = Corpus("tiny", [Document(text, timexes=(Timex("t1", 0, 5, "today"),))] * 20)
    assert texts(text, model=train([corpus])) == ["today", "12 March 2021", "2021-03-12", "9:30 pm"]


def test_a_window_grows_while_a_mention_touches_its_edge():
    mention = "no more than about two hundred and twenty five more years"
    text = f"The lease runs on and on for {mention} if nobody objects."
    start = text.index(mention)
    corpus = Corpus("long", [Document(text, timexes=(Timex("t1", start, start + len(mention), mention),))] * 20)
    short = "It ran for five more years in all."
    corpus.documents.extend([Document(short, timexes=(Timex("t1", 11, 26, "five more years"),))] * 5)
    assert texts(text, model=train([corpus])) == [mention]


def test_a_model_with_no_gate_reads_whole_sentences():
    model = train([load_corpus("sample")], Settings(gate=None))
    assert texts("It rained. Repairs began in October after a storm.", model=model) == ["October"]
