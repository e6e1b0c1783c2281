"""Web pages and mail, which carry their own date."""

import pytest

import tomn
from tomn.formats.files import read_all
from tomn.formats.source import ReadOptions

HEAD = "From: a@example.org\nDate: Wed, 13 Mar 2024 09:00:00 +0100\n"


def read(name, content):
    return [(one.text, one.reference_time) for one in read_all(name, content.encode(), ReadOptions())]


def test_a_page_gives_what_a_reader_sees():
    page = """<html><head><title>Of 1999</title><style>p {}</style></head><body><script>x = "May 5"</script>
    <h1>News</h1><p>We met <b>last</b>\n Fri<!-- 2001 -->day&nbsp;&amp; left.<p hidden>June 1</p>
    <table><td>12<td>March</table><div style="display: none">July 4</div>Bye"""
    assert read("p.html", page) == [("News\n\nWe met last Friday\xa0& left.\n\n12\n\nMarch\n\nBye", None)]


@pytest.mark.parametrize(
    "markup",
    [
        '<meta property="article:published_time" content="2024-03-13"><meta name="date" content="2020-01-01">',
        '<script type="application/ld+json">{"@graph": [{"datePublished": "2024-03-13"}]}</script>',
        '<META NAME="DC.Date" CONTENT="13 March 2024">',
        '<p><time datetime="2001-01-01">then</time><article><header><time datetime="2024-03-13">',
        '<header><time datetime="2025-01-01"></header><time class=updated datetime=2024-05-05></time>'
        '<time class="published" datetime="2024-03-13">',
    ],
)
def test_a_page_gives_its_published_date(markup):
    assert read("p.html", markup)[0][1] == "2024-03-13"


@pytest.mark.parametrize(
    ("quote", "date"),
    [
        ("On Mon, Mar 4, 2024 at 9:05 PM Bo <b@example.org>\nwrote:\n\n> Is 12\n> April free?", "2024-03-04T21:05:00"),
        ("On 4 Mar 2024, at 21:05, Bo wrote:\n> Is 12\n> April free?", "2024-03-04T21:05:00"),
        ("> On Mar 4, 2024, at 9:05 PM, Bo wrote:\n> \n> Is 12\n> April free?", "2024-03-04T21:05:00"),
        ("On Monday, March 4, 2024, 09:05:00 PM, Bo wrote:\n\nIs 12\nApril free?", "2024-03-04T21:05:00"),
        ("Von: Bo\nGesendet: Montag\nAn: Al\nBetreff: AW: x\n\nIs 12\nApril free?", None),
        ("Bo wrote:\n> Is 12\n> April free?", None),
        ("On 03/04/2024 Bo wrote:\n> Is 12\n> April free?", None),
        (
            "-----Original Message-----\nFrom: Bo\nSent: Monday, March 4, 2024 9:05 PM\nTo: Al\n"
            "Subject: RE: x\n\nIs 12\nApril free?",
            "2024-03-04T21:05:00",
        ),
    ],
)
def test_a_quote_takes_the_date_of_its_attribution_or_none(quote, date):
    message = f"{HEAD}Subject: Re: tomorrow\n\nYes.\n\n{quote}\n".replace("\n", "\r\n")
    assert read("m.eml", message) == [("Yes.", "2024-03-13T09:00:00+01:00"), ("Is 12\nApril free?", date)]


def test_html_mail_and_quotes_within_quotes():
    body = "<p>Yes</p>On 4 March 2024, Bo wrote:<blockquote>No<p>On 1 March 2024, Al wrote:<blockquote>Today?"
    texts = read("m.eml", f"{HEAD}Content-Type: text/html\n\n{body}")
    assert texts[1:] == [("No", "2024-03-04"), ("Today?", "2024-03-01")]


def test_a_mailbox_has_its_messages_decoded():
    first = (
        f"{HEAD}Subject: =?utf-8?q?Caf=C3=A9?=\nContent-Transfer-Encoding: quoted-printable\n\nto=\nday\n\n>From me\n"
    )
    box = "".join(f"From a Wed Mar 13 09:00:00 2024\n{one}\n" for one in (first, "To: b\n\nUndated\n"))
    assert read("m.mbox", box) == [("Café\n\ntoday\n\nFrom me", "2024-03-13T09:00:00+01:00"), ("Undated", None)]


def test_text_that_is_no_mail_is_refused():
    with pytest.raises(tomn.DataError, match="no mail headers"):
        read("m.eml", "Just some words.")


def test_a_ticket_is_no_quote():
    body = "From: London\nTo: Paris\nDate: 20 April 2024\n\nPay by tomorrow."
    assert read("m.eml", f"{HEAD}\n{body}") == [(body, "2024-03-13T09:00:00+01:00")]
