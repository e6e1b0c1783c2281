"""Dialogues as JSON Lines, one a line. With its text kept, the decoder's output is also a training corpus."""

from dataclasses import asdict
from typing import Any

from tomn.dialogue.acts import SPEAKERS, Act, Dialogue, Slot, Turn
from tomn.dialogue.tagset import suggestion
from tomn.errors import DataError
from tomn.formats.jsonl import encode, id_of

EXAMPLE = '{"turns": [{"speaker": "user", "text": "A train to Leeds"}]}'


def speaker_of(written: object, place: str) -> str:
    speaker = written.strip().lower() if isinstance(written, str) else None
    if speaker is None:
        raise DataError(f'{place}: no "speaker". It must be "user" or "operator".')
    if speaker not in SPEAKERS:
        raise DataError(f"{place}: unknown speaker {written!r:.60}. {suggestion(speaker, SPEAKERS)}")
    return speaker


def dialogue_of(record: Any, number: int, source: str, labelled: bool) -> Dialogue:
    """Acts and states are read only if `labelled`."""
    if not isinstance(record, dict) or not isinstance(record.get("turns"), list):
        raise DataError(f'{source}: no list of "turns". Each line must be an object such as {EXAMPLE}.')
    name, when = id_of(record, number, source), record.get("reference_time")
    when = str(when) if type(when) in (int, float) else _string(record, "reference_time", source, "")
    turns = (_turn(turn, f"{source}, turn {count}", labelled) for count, turn in enumerate(record["turns"], 1))
    zone = _string(record, "timezone", source, "")
    return Dialogue(tuple(turns), name, when or None, zone or None, source)


def _string(record: dict[str, Any], key: str, place: str, default: str | None = None) -> str:
    value = default if record.get(key) is None else record[key]
    if not isinstance(value, str):
        raise DataError(f'{place}: no "{key}".' if value is None else f'{place}: "{key}" must be a string.')
    return value


def _objects(record: dict[str, Any], key: str, place: str) -> list[dict[str, Any]] | None:
    found = record.get(key)
    if found is not None and not (isinstance(found, list) and all(isinstance(one, dict) for one in found)):
        raise DataError(f'{place}: "{key}" must be a list of objects.')
    return found


def _turn(record: Any, place: str, labelled: bool) -> Turn:
    if not isinstance(record, dict):
        raise DataError(f'{place}: a turn must be an object with a "speaker" and a "text".')
    if "acts" in record and "text" not in record:
        raise DataError(f'{place}: no "text". The output of decode has it only with --keep-text.')
    speaker, text = speaker_of(record.get("speaker"), place), _string(record, "text", place)
    if not labelled:
        return Turn(speaker, text)
    entries, state = _objects(record, "acts", place), record.get("state")
    if state is not None and not (
        isinstance(state, dict) and all(isinstance(one, str | None) for one in state.values())
    ):
        raise DataError(f'{place}: "state" must be an object whose values are strings or null.')
    acts: list[Act] = []
    for number, entry in enumerate(entries or (), 1):
        acts.append(_act(entry, text, acts[-1].end if acts else 0, f"{place}, segment {number}"))
    return Turn(speaker, text, None if entries is None else tuple(acts), state)


def _extent(record: dict[str, Any], text: str, floor: int, ceiling: int, place: str) -> tuple[int, int]:
    start, end = record.get("start"), record.get("end")
    if type(start) is not int or type(end) is not int or not floor <= start < end <= ceiling:
        raise DataError(f'{place}: it needs a "start" and a later "end", from {floor} to {ceiling}.')
    if record.get("text") not in (None, text[start:end]):
        raise DataError(
            f"{place}: it says {record['text']!r}, but its offsets hold {text[start:end]!r}. Offsets count code points."
        )
    return start, end


def _act(record: dict[str, Any], text: str, floor: int, place: str) -> Act:
    start, end = _extent(record, text, floor, len(text), place)
    domain, speech_act, semantics = (_string(record, key, place) for key in ("domain", "speech_act", "semantics"))
    entries = _objects(record, "slots", place)
    slots: list[Slot] = []
    for number, entry in enumerate(entries or (), 1):
        own = f"{place}, slot {number}"
        first, last = _extent(entry, text, slots[-1].end if slots else start, end, own)
        value = _string(entry, "value", own, "") or None
        slots.append(Slot(_string(entry, "concept", own), first, last, text[first:last], value))
    return Act(start, end, domain, speech_act, semantics, None if entries is None else tuple(slots))


def _act_record(act: Act) -> dict[str, Any]:
    record = {key: getattr(act, key) for key in ("start", "end", "domain", "speech_act", "semantics")}
    return record if act.slots is None else record | {"slots": [asdict(slot) for slot in act.slots]}


def render(dialogue: Dialogue, keep_text: bool) -> str:
    record: dict[str, Any] = {"id": dialogue.id}
    if keep_text:
        record |= {key: str(value) for key in ("reference_time", "timezone") if (value := getattr(dialogue, key))}
    record["turns"] = [
        ({"speaker": turn.speaker, "text": turn.text} if keep_text else {})
        | {"acts": [_act_record(act) for act in turn.acts or ()]}
        | ({} if turn.state is None else {"state": dict(turn.state)})
        for turn in dialogue.turns
    ]
    return encode(record) + "\n"
