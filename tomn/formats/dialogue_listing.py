"""Dialogues for people to read: the decoder's table, and the overview of acts."""

from tomn.dialogue.acts import Act, Dialogue
from tomn.text.layout import aligned, printable

_HEADER = ("turn", "speaker", "domain", "speech act", "semantics")
_INDENT = " " * 6


def _rows(dialogue: Dialogue) -> list[tuple[str, ...]]:
    return [
        tuple(
            map(
                printable,
                (*(("", "") if place else (str(number), turn.speaker)), act.domain, act.speech_act, act.semantics),
            )
        )
        for number, turn in enumerate(dialogue.turns, 1)
        for place, act in enumerate(turn.acts or ())
    ]


def overview(dialogue: Dialogue) -> str:
    """No word and no value is shown: acts that are right tell the story alone."""
    return f"{printable(str(dialogue.id))}\n{aligned([_HEADER, *_rows(dialogue)], right=range(1))}\n"


def _details(act: Act) -> list[str]:
    values = [f"{slot.text} = {slot.value or '?'}" for slot in act.slots or () if slot.value != slot.text]
    return [act.aligned or "", *values]


def render(dialogue: Dialogue, keep_text: bool) -> str:
    """Under each act stand its words and its times, and under a turn the inquiry, if it changed."""
    header, *rows = aligned([_HEADER, *_rows(dialogue)], right=range(1)).splitlines()
    lines, remaining = [printable(f"{dialogue.id} ({dialogue.reference_time})"), header], iter(rows)
    before: dict[str, str | None] = {}
    for turn in dialogue.turns:
        for act in turn.acts or ():
            lines += [next(remaining), *(_INDENT + printable(detail) for detail in _details(act))]
        known = {key: value for key, value in (turn.state or {}).items() if value}
        if known != before:
            lines.append(_INDENT + printable(f"state: {', '.join(f'{key}={value}' for key, value in known.items())}"))
        before = dict(known)
    return "\n".join(lines) + "\n\n"
