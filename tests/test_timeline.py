import json
import pickle
import shutil
import subprocess
import sys
from datetime import datetime
from graphlib import TopologicalSorter
from itertools import combinations, permutations

import httpx
import numpy as np
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

import tomn
from tomn.events.graph import Graph
from tomn.events.order import Order
from tomn.events.passage import MOST_EVENTS, Passage
from tomn.formats.files import read_all
from tomn.formats.source import ReadOptions

STORY = (ROOT / "docs" / "endurance.txt").read_text("utf-8")
CRASH = "The police said on Monday that a car had exploded on Friday. The driver fled."


def assert_no_cycle(events, labels):
    """Equal events are one node, and nothing may then come before itself."""
    node = {event: event for event in events}
    for (a, b), label in labels.items():
        if label == "equal":
            node = {event: node[a] if own == node[b] else own for event, own in node.items()}
    sorter = TopologicalSorter()
    for pair, label in labels.items():
        if label in ("before", "after"):
            earlier, later = pair if label == "before" else pair[::-1]
            sorter.add(node[later], node[earlier])
    sorter.prepare()


def assert_consistent(found):
    places = {one.eid: place for place, one in enumerate(found)}
    labels = {(one.source, one.target): one.relation for one in found.relations if one.target in places}
    assert sorted(places) == sorted(event.eid for event in found.events)
    assert all(found.text[event.start : event.end] == event.text for event in found.events)
    assert_no_cycle(places, labels)
    assert all(
        (places[a] < places[b]) == (own == "before") for (a, b), own in labels.items() if own in ("before", "after")
    )
    for earlier, later in combinations(found, 2):
        assert not (earlier.earliest and later.latest and later.latest <= earlier.earliest)


def test_events_come_in_the_order_in_which_they_happened():
    found = tomn.timeline(CRASH, reference_time="2024-03-13")
    assert [one.text for one in found] == ["exploded", "fled", "said"]
    exploded, fled, said = found
    assert (exploded.value, fled.value, said.value) == ("2024-03-08", None, "2024-03-11")
    assert (fled.earliest, fled.latest) == (datetime(2024, 3, 8), datetime(2024, 3, 12))
    assert ("t2", "t1", "before") in [(one.source, one.target, one.relation) for one in found.relations]
    assert pickle.loads(pickle.dumps(found)) == found


def test_dates_win_over_the_order_of_the_text():
    text = "She retired in 2011. She joined the firm in 1984. It rained. It snowed. She graduated in 1979."
    found = tomn.timeline(text, domain="narrative")
    assert [(one.text, one.value) for one in found if one.value] == [
        ("graduated", "1979"),
        ("joined", "1984"),
        ("retired", "2011"),
    ]


@pytest.mark.parametrize(
    "text", [STORY, STORY.upper(), STORY.replace(". ", " "), "said " * 300, "", " \n", "\0\ud800"], ids=range(7)
)
def test_no_output_has_a_cycle(text):
    assert_consistent(tomn.timeline(text, "2020-01-01", domain="narrative"))


@pytest.mark.parametrize(
    "change", [lambda text: text.replace("\n", "\r\n"), lambda text: text.replace(" the ", "\nthe\xa0")]
)
def test_line_ends_and_wrapping_change_nothing(change):
    plain, changed = (tomn.timeline(text, domain="narrative") for text in (STORY, change(STORY)))
    assert (changed.timeline, changed.relations) == (plain.timeline, plain.relations)


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_any_scores_give_a_graph_that_agrees_with_itself_and_the_dates(seed):
    random = np.random.default_rng(seed)
    groups = sorted(random.integers(0, 14, random.integers(1, 36)).tolist())
    events = range(len(groups))
    pairs = {
        (a, b): random.dirichlet([0.6, 0.6, 0.3, 0.3]) for a, b in combinations(events, 2) if groups[b] - groups[a] < 2
    }
    spans = [(float(start), float(start + random.integers(1, 4))) for start in random.integers(0, 9, 6)]
    graph = Graph(groups, pairs, {(event, int(random.integers(6))): random.random() for event in events}, spans)
    assert graph.labels.keys() == pairs.keys()
    assert_no_cycle(events, graph.labels)
    order = Order({event: graph.own_span(event) for event in events}, graph.labels)
    assert all(start < end for start, end in map(order.bounds, events))
    for earlier, later in combinations(order.sequence(), 2):
        assert order.bounds(later)[1] > order.bounds(earlier)[0]
        assert graph.labels.get((earlier, later)) != "after" and graph.labels.get((later, earlier)) != "before"


def test_the_weakest_label_of_a_cycle_gives_way():
    pairs = {(0, 1): [0.9, 0.05, 0, 0.05], (1, 2): [0.8, 0.1, 0, 0.1], (0, 2): [0.35, 0.6, 0, 0.05]}
    graph = Graph([0, 0, 0], {pair: np.array(own) for pair, own in pairs.items()}, {}, [])
    assert set(graph.labels.values()) == {"before"}


def test_where_all_is_vague_the_text_order_stands():
    vague = {pair: np.array([0.2, 0.2, 0.1, 0.5]) for pair in combinations(range(4), 2)}
    graph = Graph([0] * 4, vague, {}, [])
    assert set(graph.labels.values()) == {"vague"}
    assert Order({event: graph.own_span(event) for event in range(4)}, graph.labels).sequence() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ("He flew to Iraq. She stayed.", ["he", "she"]),
        ("Mr. Lee met Gen. J. K. Park of Acme Inc. Monday.", ["mr"]),
        ("They left the U.S. \"It is over,\" he said. ``Go.'' Then quiet", ["they", '"', '"', "then"]),
        ("A title\n\nthe text", ["a", "the"]),
    ],
)
def test_sentences(text, firsts):
    passage = Passage(text)
    assert [passage.words[sentence.start] for sentence in passage.sentences] == firsts


def test_pairs_grow_with_the_number_of_events_alone():
    assert len(Passage("word").pairs([0] * 1000)) < 1000 * 2 * MOST_EVENTS


def test_given_events_are_used_as_they_are():
    text = "The crash came after the storm had hit."
    for events in permutations([(4, 9), {"start": 21, "end": 30, "eid": "storm"}]):
        found = tomn.timeline(text, events=events)
        assert {event.text for event in found.events} == {"crash", "the storm"}
        assert "storm" in [one.eid for one in found]
        assert len(found.relations) == 1
    assert tomn.timeline(text, events=[]).events == ()


@pytest.mark.parametrize(
    "event",
    [
        (3, 99),
        (2, 2),
        {"start": "0", "end": 2},
        {"start": 0, "end": 2, "text": "No"},
        {"start": 0, "end": 2, "eid": "t1"},
        7,
    ],
)
def test_a_wrong_event_is_refused(event):
    with pytest.raises(tomn.DataError, match="event 1"):
        tomn.timeline("We met.", events=[event])


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(tomn.DataError, match="5,000,000"):
        tomn.timeline("a" * 5_000_001)


def test_plain_tagging_imports_none_of_this():
    code = "import sys, tomn.cli.tag; tomn.tag('today', 'now'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not [name for name in modules if name.startswith(("tomn.events", "tomn.page", "numpy", "scipy", "torch"))]


def test_json_lines_go_on_past_a_bad_line(run):
    lines = [
        {"id": "a", "text": CRASH, "reference_time": "2024-03-13"},
        {"id": "b", "text": "We met.", "events": [{"start": 3, "end": 60}]},
        {"id": "c", "text": "We met and ate.", "events": [{"start": 11, "end": 14}, {"start": 3, "end": 6}]},
    ]
    arguments = ["timeline", "--input-format", "jsonl", "--format", "jsonl", "--jobs", "2"]
    done = run("tomn", *arguments, stdin="\n".join(map(json.dumps, lines)).encode())
    first, last = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and "stdin, line 2: event 1" in done.stderr
    assert first["events"][0] == {"eid": "e1", "start": 11, "end": 15, "text": "said"}
    assert list(first["relations"][0]) == ["source", "target", "relation", "confidence"]
    assert first["timeline"][0]["earliest"] == "2024-03-08T00:00:00"
    assert [one["eid"] for one in last["timeline"]] == ["e2", "e1"]


def test_timeml_reads_back_with_its_events_and_links(run):
    text = f"<&> {CRASH}"
    done = run("tomn", "timeline", "--text", text, "--reference-time", "2024-03-13", "--format", "timeml")
    (back,) = read_all("a.tml", done.stdout.encode(), ReadOptions(labelled=True, events=True))
    found = tomn.timeline(text, "2024-03-13")
    assert (back.text, back.events) == (text, found.events)
    assert [(one.source, one.target, one.relation) for one in back.relations] == [
        (one.source, one.target, one.relation) for one in found.relations if one.relation != "vague"
    ]


def test_timeml_stays_whole_where_given_events_overlap(run):
    line = {
        "text": "We met on 3 May 2020.",
        "events": [{"start": 3, "end": 15}, {"start": 3, "end": 6}, {"start": 12, "end": 15}],
    }
    done = run("tomn", "timeline", "--input-format", "jsonl", "--format", "timeml", stdin=json.dumps(line).encode())
    (back,) = read_all("a.tml", done.stdout.encode(), ReadOptions(labelled=True, events=True))
    assert (back.text, back.timexes[0].text, done.stdout.count("<EVENT")) == (line["text"], "3 May 2020", 3)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_reads_the_graph_and_keeps_text_as_text(run, tmp_path):
    line = {
        "id": 'a"\\',
        "text": 'We "];x\\N &amp; and ate.',
        "events": [{"start": 3, "end": 15}, {"start": 20, "end": 23}],
    }
    run("tomn", "timeline", "--input-format", "jsonl", "-o", "graph.gv", stdin=json.dumps(line).encode())
    drawn = json.loads(subprocess.check_output(["dot", "-Tjson", tmp_path / "graph.gv"]))
    assert [node["_ldraw_"][-1]["text"] for node in drawn["objects"]] == ['"];x\\N &amp;', "ate"]


def test_the_server_answers_with_a_timeline(server):
    answer = httpx.post(f"{server.address}/timeline", json={"text": CRASH, "reference_time": "2024-03-13"}, timeout=60)
    assert [one["text"] for one in answer.json()["timeline"]] == ["exploded", "fled", "said"]
    refused = httpx.post(f"{server.address}/timeline", json=[{"text": "a", "events": [{"start": 0, "end": 9}]}])
    assert refused.status_code == 422 and "event 1" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("He landed at 5pm EST. He called home at 3pm PST. He had packed on Monday.", ["packed", "landed", "called"]),
        ("He died in 30 AD. They marched in 480 BC. They landed in 490 BC.", ["landed", "marched", "died"]),
    ],
)
def test_zones_and_years_bc_order_events(text, values):
    found = tomn.timeline(text, "2024-03-13")
    assert [one.text for one in found] == values
    assert "landed" in found.to_html()


def test_offsets_may_be_whole_floats():
    assert tomn.timeline("We met.", events=[(3.0, 6.0)]).events == (tomn.Event("e1", 3, 6, "met"),)
