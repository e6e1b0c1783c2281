"""What each of the decoder's CRFs knows: of a word, of where a segment starts, and of a whole segment."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from tomn.dialogue.spans import Span
from tomn.dialogue.state import State
from tomn.dialogue.words import DASH, Word
from tomn.text.fold import fold

UNKNOWN: Final = "<unknown>"
_CUES: Final = ("from", "to", "through", "direction", "leaving", "arriving")
_IN_NAMES: Final = (UNKNOWN, "place", "train type")
_EDGE: Final = ["<edge>"] * 2
_LETTERS: Final = re.compile(r"[^\W\d_]+")
_DENIAL_REACH: Final = 5  # words
_LONGEST_NAME: Final = 200  # characters


@dataclass(frozen=True)
class Vocabulary:
    """`plain` words stand outside values. `names` has the words of values, each with its usual concept.

    `ordinary` words are those that English writes in lower case, whether or not a dialogue had them.
    """

    classes: Mapping[str, str]
    plain: frozenset[str]
    names: Mapping[str, str]
    ordinary: frozenset[str]

    def form_of(self, word: Word) -> str:
        """A name is not known by its form, so that a new one is read as a familiar one is."""
        return word.form if word.kind or word.form in self.plain or word.form in self.classes else UNKNOWN

    def class_of(self, word: Word) -> str:
        listed = self.classes.get(word.form) or word.kind
        return listed or ("plain" if word.form in self.plain or word.form in self.ordinary else UNKNOWN)


def _padded(values: list[str]) -> list[str]:
    """So that `values[i - 2]` and `values[i + 2]` are edges, and not errors or the other end."""
    return values + _EDGE


def _last_seen(values: Sequence[str]) -> list[str]:
    """For each place, the nearest value before it that is not empty."""
    seen, latest = [], ""
    for value in values:
        seen.append(latest)
        latest = value or latest
    return seen


def _next_seen(values: Sequence[str]) -> list[str]:
    return _last_seen(values[::-1])[::-1]


def _heard(state: State) -> dict[str, str]:
    """The words of the inquiry's values, each with the key that holds it."""
    return {
        word: key
        for key, value in state.inquiry.items()
        for word in _LETTERS.findall(fold((value or "")[:_LONGEST_NAME]).replace("'", ""))
    }


def slot_features(
    words: list[Word], speaker: str, state: State, vocabulary: Vocabulary, recalls: Callable[[], bool] = lambda: True
) -> list[list[str]]:
    """In training, `recalls` hides at random that a word is a known name, or was heard earlier."""
    form = _padded([vocabulary.form_of(word) for word in words])
    kind = _padded([vocabulary.class_of(word) for word in words])
    case, time = _padded([word.case for word in words]), _padded([word.time for word in words])
    kinds = kind[: len(words)]
    cues = [one if one in _CUES else "" for one in kinds]
    cue, next_cue = _last_seen(cues), _next_seen(cues)
    # A cue is spent once a name has followed it, or its sentence has ended.
    spent = [
        "spent" if one == UNKNOWN or word.after in (".", "?") else "" for one, word in zip(kinds, words, strict=True)
    ]
    live = _last_seen([one or other for one, other in zip(cues, spent, strict=True)])
    verbs = [one if one in ("leaving", "arriving", "going") else "" for one in kinds]
    verb, next_verb = _last_seen(verbs), _next_seen(verbs)
    # The words on each side of a run that may be a name, so that its middle sees them too.
    outside = ["" if one in _IN_NAMES else own for one, own in zip(kinds, form, strict=False)]
    left, right = _last_seen(outside), _next_seen(outside)
    in_inquiry, knows_names = _heard(state) if recalls() else {}, recalls()
    heard = [in_inquiry.get(word.form, "") if one == UNKNOWN else "" for word, one in zip(words, form, strict=False)]
    last_heard = _last_seen(heard)
    # After "not", a comma parts the wrong value from the right one: "not Newark, Norwalk".
    denies = [any(one.form == "not" for one in words[max(0, i - _DENIAL_REACH) : i]) for i in range(len(words))]
    asked, given = state.asked, state.given
    missing = " ".join(key for key in list(state.inquiry)[:2] if state.inquiry[key] is None)
    rows = []
    for i, word in enumerate(words):
        w, k = form[i], kind[i]
        row = [
            "bias",
            f"w={w}",
            f"w-1={form[i - 1]}",
            f"w-2={form[i - 2]}",
            f"w+1={form[i + 1]}",
            f"w+2={form[i + 2]}",
            f"w-2,-1={form[i - 2]} {form[i - 1]}",
            f"w-1,0={form[i - 1]} {w}",
            f"w0,+1={w} {form[i + 1]}",
            f"k={k}",
            f"k-1,0={kind[i - 1]} {k}",
            f"k0,+1={k} {kind[i + 1]}",
            f"k-2,w-1={kind[i - 2]} {form[i - 1]}",
            f"case={case[i]} {k in _IN_NAMES}",
            f"cases={case[i - 1]} {word.before} {case[i]}",
            f"marks={word.before} {word.after} {k}",
            f"time={time[i - 1]} {time[i]} {time[i + 1]}",
            f"cue={cue[i]}",
            f"asked={asked} {k}",
        ]
        if word.before in (",", "-", DASH):
            row += [f"comma={word.before} {denies[i]}", f"comma,time={denies[i]} {time[i - 1]} {word.time}"]
        if word.kind or word.time:
            row += [
                f"time={word.time}",
                f"time,k={word.time} {k}",
                f"time,w-1={word.time} {form[i - 1]}",
                f"time,k+1={word.time} {k} {kind[i + 1]}",
                f"w+1,+2={form[i + 1]} {form[i + 2]}",
                f"k-1,0,+1={kind[i - 1]} {k} {kind[i + 1]}",
                f"after,time={state.last_act} {asked} {word.time}",
            ]
        if k in _IN_NAMES or k == "plain" or word.case in ("Title", "UPPER"):
            row += [
                f"left={left[i]}",
                f"live={live[i]}",
                f"live,k={live[i]} {k}",
                f"live,asked={live[i]} {asked}",
                f"verb={verb[i]} {live[i]}",
                f"left,right={left[i]} {right[i]}",
                f"right={right[i]}",
                f"next verb={next_verb[i]} {live[i] in _CUES}",
                f"ahead={right[i]} {next_verb[i]}",
                f"verb,left={verb[i]} {left[i]}",
                f"verb,cue={verb[i]} {cue[i]}",
                f"cues={cue[i]} {next_cue[i]}",
                f"cue,right={cue[i]} {right[i]}",
                f"cue,asked={cue[i]} {asked}",
                f"cue,given={cue[i]} {'' if asked else given}",
                f"cue,missing={cue[i]} {missing}",
                f"after={speaker} {state.last_act} {bool(asked)}",
                f"heard={heard[i]} {live[i] in _CUES}",
                f"last heard={last_heard[i]} {live[i]} {kind[i - 1] in _CUES}",
                f"heard-1,0={bool(i and heard[i - 1])} {bool(heard[i])}",
                f"denied={denies[i]} {last_heard[i]} {bool(i and heard[i - 1])} {bool(heard[i])}",
            ]
        if w == UNKNOWN:
            row += [f"ending={word.form[-3:]}", f"length={min(len(word.form), 4)} {kind[i - 1] == UNKNOWN}"]
        if knows_names and word.form in vocabulary.names:
            row.append(f"name={vocabulary.names[word.form]} {w == UNKNOWN}")
        rows.append(row)
    return rows


def outline_of(words: list[Word], spans: Sequence[Span], vocabulary: Vocabulary) -> tuple[list[str], list[str]]:
    """Each word's form and class, with its slot's path in place of both where it is in one."""
    form, kind = [vocabulary.form_of(word) for word in words], [vocabulary.class_of(word) for word in words]
    for span in spans:
        for i in range(span.first, span.last):
            form[i] = kind[i] = f"<{' '.join(span.path)}>" if i == span.first else "<more>"
    return form, kind


def _is_slot(kind: str) -> bool:
    return kind[0] == "<" and kind != UNKNOWN


def boundary_features(
    words: list[Word], outline: tuple[list[str], list[str]], speaker: str, state: State
) -> list[list[str]]:
    form, kind = _padded(outline[0]), _padded(outline[1])
    return [
        [
            speaker,
            f"w={form[i]}",
            f"w-1={form[i - 1]}",
            f"w+1={form[i + 1]}",
            f"w+2={form[i + 2]}",
            f"w-2,-1={form[i - 2]} {form[i - 1]}",
            f"w-1,0={form[i - 1]} {form[i]}",
            f"w0,+1={form[i]} {form[i + 1]}",
            f"k-1,0={kind[i - 1]} {kind[i]}",
            f"k0,+1={kind[i]} {kind[i + 1]}",
            f"mark={word.before} {speaker}",
            f"mark,k={word.before} {kind[i]}",
            f"k-1,mark={kind[i - 1]} {word.before}",
            f"after={state.last_act} {speaker} {i == 0}",
        ]
        for i, word in enumerate(words)
    ]


def segment_features(
    words: list[Word], outline: tuple[list[str], list[str]], bounds: tuple[int, int], speaker: str, state: State
) -> list[str]:
    first, last = bounds
    form, kind = ([one for one in column[first:last] if one != "<more>"] for column in outline)
    slots = " ".join(sorted(set(filter(_is_slot, kind))))
    values = [word.text for word, one in zip(words[first:last], outline[1][first:last], strict=True) if _is_slot(one)]
    earlier = {*_heard(state), *(word for phrase in state.times for word in phrase.split())} if values else ()
    repeats = " ".join(sorted({str(value in earlier) for value in values}))
    place = f"{first == 0} {last == len(words)}"
    features = [
        speaker,
        f"place={speaker} {place}",
        f"first={speaker} {form[0]}",
        f"first two={' '.join(form[:2])}",
        f"last={form[-1]}",
        f"size={speaker} {len(form).bit_length()} {bool(slots)}",
        f"mark={speaker} {words[last - 1].after}",
        f"slots={speaker} {slots}",
        f"repeats={speaker} {repeats}",
        f"after,repeats={state.last_act} {repeats}",
        f"after={speaker} {state.last_act}",
        f"after,place={state.last_act} {place}",
        f"after,first={state.last_act} {kind[0]}",
        f"after,slots={state.last_act} {speaker} {slots}",
        f"asked={speaker} {state.asked} {bool(slots)}",
        f"topic={state.topic} {speaker} {bool(state.asked)} {bool(slots)}",
        *(f"w={one}" for one in form),
        *(f"{speaker},w={one}" for one in form),
        *(f"k={one}" for one in kind),
        *(f"k,slots={one} {slots}" for one in kind if one in _CUES),
        *(f"ww={one} {other}" for one, other in pairwise(form)),
        *(f"kw={one} {other}" for one, other in zip(kind, form[1:], strict=False) if one in _CUES),
    ]
    return list(dict.fromkeys(features))
