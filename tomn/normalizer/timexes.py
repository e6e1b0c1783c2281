"""From a mention's chosen candidate to its public `Timex`."""

import math
from datetime import tzinfo

from tomn.document import Alternative, Timex
from tomn.grammar.meanings import NOW, Duration, Recurrence, Time, Vague
from tomn.normalizer.candidates import MISSING, Candidate
from tomn.normalizer.context import Context
from tomn.normalizer.unknown import partial_value
from tomn.recognizer.mention import Mention
from tomn.time.cell import DAY
from tomn.time.moments import interval_of, zone_named
from tomn.time.values import type_of, write_cell, write_duration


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
    if meaning.origin is NOW or not context.follows_story:
        rough = context.reference
    else:
        rough = context.story[0].cell if context.story else None
    return partial_value(meaning, rough)


def make_timex(
    number: int,
    mention: Mention,
    ranked: list[Candidate],
    context: Context,
    zone: tzinfo | None,
    stated_zone: str,
) -> Timex:
    """`ranked` starts with the chosen candidate, and goes on with its rivals if it is a guess."""
    tid, text = f"t{number + 1}", context.text[mention.start : mention.end]
    confidence = int(mention.confidence * 1000 + 0.5) / 1000
    if not ranked:
        return Timex(tid, mention.start, mention.end, text, "DATE", None, confidence)
    best = ranked[0]
    meaning, cell, told = best.meaning, best.cell, best.told
    kind, mod, quant, freq = "DATE", "", "", ""
    grain = interval = None
    uncertain = len(ranked) > 1
    value = value_of(best, context)
    if isinstance(meaning, Time):
        mod, size = meaning.mod, meaning.grain if cell is None else cell.grain
        kind = "TIME" if size is not None and DAY.is_coarser_than(size) else "DATE"
        grain = size.name if size is not None and value is not None else None
        if cell is not None:
            interval = interval_of(cell, zone_named(stated_zone) if stated_zone else zone)
            uncertain |= (
                meaning.weekday not in (0, cell.enclosing(DAY).index % 7 + 1) if meaning.weekday else False
            )
    elif isinstance(meaning, Duration):
        kind, mod = "DURATION", meaning.mod
    elif isinstance(meaning, Recurrence):
        kind, quant, freq = "SET", meaning.quant, meaning.freq
    else:
        kind = type_of(meaning.value)
    return Timex(
        tid,
        mention.start,
        mention.end,
        text,
        kind,
        value,
        confidence,
        grain,
        interval,
        mod or None,
        quant or None,
        freq or None,
        None if told is None else f"t{told.number + 1}",
        None,
        None,
        uncertain or None,
        None,
        _alternatives(ranked, context) if len(ranked) > 1 else None,
    )


def _alternatives(ranked: list[Candidate], context: Context) -> tuple[Alternative, ...]:
    odds = [math.exp(candidate.score - ranked[0].score) for candidate in ranked]
    values = [value_of(candidate, context) for candidate in ranked]
    return tuple(
        Alternative(value, round(chance / sum(odds), 3))
        for value, chance in zip(values[1:], odds[1:], strict=True)
        if value is not None
    )
