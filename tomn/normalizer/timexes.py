"""From a mention's chosen candidate to its public `Timex`."""

from datetime import tzinfo
from typing import Final

from tomn.document import Alternative
from tomn.grammar.meanings import NOW, Duration, Recurrence, Time, Vague
from tomn.grammar.operators import may_be_any
from tomn.normalizer.answer import Answer
from tomn.normalizer.candidates import MISSING, NEIGHBOUR, Candidate
from tomn.normalizer.context import Context
from tomn.normalizer.unknown import partial_value
from tomn.recognizer.mention import NONE, Mention
from tomn.time.cell import DAY, MIDNIGHT, WEEK, Cell, variant
from tomn.time.interval import Interval
from tomn.time.moments import interval_of
from tomn.time.values import type_of, write_cell, write_duration

# The grammar tells more edges apart than TimeML does.
_MODS: Final = {"EARLIER": "START", "LATER": "END", "REST": "", "WORKING": ""}


def value_of(candidate: Candidate, context: Context) -> str | None:
    meaning = candidate.meaning
    if candidate.cell is not None:
        return write_cell(candidate.cell)
    if isinstance(meaning, Vague):
        return meaning.value or None
    if isinstance(meaning, Recurrence):
        every = meaning.every
        return write_duration(every.parts) if isinstance(every, Duration) else partial_value(every, None)
    if isinstance(meaning, Duration):
        return write_duration(meaning.parts)
    if candidate.source != MISSING:
        return None
    if may_be_any(meaning):
        rough = None
    elif meaning.origin is NOW or not context.follows_story:
        rough = context.reference
    else:
        rough = context.story[0].cell if context.story else None
    return partial_value(meaning, rough)


def make_answer(
    number: int,
    mention: Mention,
    ranked: list[Candidate],
    confidence: float,
    context: Context,
    zone: tzinfo | None,
) -> Answer:
    """`ranked` starts with the chosen candidate, and goes on with its rivals if it is a guess."""
    fields: dict[str, object] = {
        "tid": f"t{number + 1}",
        "start": mention.start,
        "end": mention.end,
        "text": context.text[mention.start : mention.end],
        "type": "DATE",
        "confidence": int(confidence * 1000 + 0.5) / 1000,
    }
    if ranked:
        _describe(ranked[0], context, zone, fields)
    if len(ranked) > 1 and (alternatives := _alternatives(ranked[1:], fields["value"], context)):
        fields["uncertain"] = True
        fields["alternatives"] = alternatives
    if not ranked:
        return Answer(mention, None, None, zone, fields)
    answer = Answer(mention, ranked[0].meaning, ranked[0].cell, zone, fields)
    answer.fold = ranked[0].fold
    return answer


def stretch_of(cell: Cell, zone: tzinfo | None, fold: int, context: Context) -> Interval | None:
    lead = context.almanac.week_lead
    if lead and cell.grain is WEEK:
        cell = Cell(variant(WEEK, -lead, 0), cell.index)
    return interval_of(cell, zone, fold)


def _describe(best: Candidate, context: Context, zone: tzinfo | None, fields: dict[str, object]) -> None:
    meaning, cell = best.meaning, best.cell
    value = fields["value"] = value_of(best, context)
    if isinstance(meaning, Time):
        grain = meaning.grain if cell is None else cell.grain
        fields["type"] = "TIME" if grain is not None and DAY.is_coarser_than(grain) else "DATE"
        fields["grain"] = grain.name if grain is not None and value is not None else None
        if meaning.mod:
            fields["mod"] = _MODS.get(meaning.mod, meaning.mod) or None
        if context.commands and grain is not None and grain.is_part_of_day() and grain is not MIDNIGHT:
            fields["uncertain"] = True  # when the evening starts is only a convention
        if cell is not None:
            fields["interval"] = stretch_of(cell, zone, best.fold, context)
            if meaning.weekday and meaning.weekday != cell.weekday():  # the text contradicts itself
                fields["uncertain"] = True
        if best.told is not None:
            # The end of a range of hours is anchored to the day that its start falls on.
            host = best.told.mention.host if best.source == NEIGHBOUR else NONE
            fields["anchor_id"] = f"t{(best.told.number if host == NONE else host) + 1}"
    elif isinstance(meaning, Duration):
        fields["type"], fields["mod"] = "DURATION", meaning.mod or None
    elif isinstance(meaning, Recurrence):
        fields.update(type="SET", quant=meaning.quant or None, freq=meaning.freq or None)
    else:
        fields["type"] = type_of(meaning.value)


def _alternatives(rivals: list[Candidate], chosen: object, context: Context) -> tuple[Alternative, ...]:
    values = [(value_of(rival, context), round(rival.support, 3)) for rival in rivals]
    return tuple(Alternative(value, chance) for value, chance in values if value is not None and value != chosen)
