"""Lengths of time."""

from typing import NamedTuple

from tomn.grammar.meanings import Duration
from tomn.grammar.rules.numbers import Fraction
from tomn.grammar.rules.symbols import Amount, Bound, Number, Ordinal, Unit, unit_meant
from tomn.grammar.table import reads, rule
from tomn.grammar.value import replace
from tomn.time.cell import DAY, HOUR, MINUTE, YEAR


class Letter(NamedTuple):
    """The "d" of "10d", which is no unit by itself."""

    unit: Unit


def length_of(amount: float | None, unit: Unit, mod: str = "", sense: str = "") -> Duration:
    return Duration(((None if amount is None else amount * unit.size, unit.grain),), mod, sense)


@reads("unit long")
def unit_long(meaning: str, text: str) -> list[Duration]:
    return [length_of(1.0, unit_meant(meaning))]


@rule(
    "{amount} -? <prefix_plain>? {unit}",
    examples={"18-month": "P18M", "two decades": "P20Y", "2.5 hours": "PT2H30M", "three more days": "P3D"},
)
def counted_units(amount: Amount, unit: Unit) -> Duration:
    return length_of(amount.value, unit, amount.mod)


@rule(
    "{amount} -? <prefix_business> {unit}", "{amount} weekday|weekdays", examples={"3 business days ago": "2024-03-08"}
)
def business_units(amount: Amount, unit: Unit | None) -> Duration:
    unit = unit or Unit(DAY)
    return replace(length_of(amount.value, unit, amount.mod), business=unit.grain is DAY)


@reads("letter unit")
def letter_unit(meaning: str, text: str) -> list[Letter]:
    return [Letter(unit_meant(meaning))]


@rule("{amount} {letter}", "{amount} m", examples={"10d": "P10D", "45m": "PT45M"})
def counted_letter(amount: Amount, letter: Letter | None) -> Duration | None:
    fits = amount.value and amount.value <= 120 and amount.value % 1 == 0
    return length_of(amount.value, letter.unit if letter else Unit(MINUTE)) if fits else None


@rule("{amount} <weekend_plural>", examples={"three weekends": "P6D"})
def counted_weekends(amount: Amount) -> Duration:
    return length_of(amount.value, Unit(DAY, 2))


@rule(
    "{amount} long|<word>|<word_-ly>|<word_-ing>|<word_-ed> {unit}",
    examples={"two bloody weeks": "P2W", "three long years": "P3Y"},
)
def described_units(amount: Amount, unit: Unit) -> Duration | None:
    return length_of(amount.value, unit, amount.mod) if unit.plural else None


@rule("{amount} -? nights|night", examples={"three nights": "P3D"})
def counted_nights(amount: Amount) -> Duration:
    return length_of(amount.value, Unit(DAY))


@rule("{amount} <season_plural>", examples={"three summers ago": "2021"})
def counted_seasons(amount: Amount) -> Duration:
    return length_of(amount.value, Unit(YEAR))


@rule("{amount} h", examples={"48h": "PT48H"})
def counted_h(amount: Amount) -> Duration | None:
    return length_of(amount.value, Unit(HOUR)) if amount.value and amount.value < 200 else None


@rule("{hours} h {minutes}", examples={"for 1h30": "PT1H30M"})
def hours_h_minutes(hours: Number, minutes: Number) -> Duration | None:
    fits = hours.value <= 4 and minutes.digits == 2 and minutes.value < 60
    return Duration(((float(hours.value), HOUR), (float(minutes.value), MINUTE)), sense="or clock") if fits else None


@rule("{unit}", examples={"a week": "P1W", "years": "PXY", "a fortnight": "P2W"})
def unit_alone(unit: Unit) -> Duration:
    return length_of(None if unit.plural else 1.0, unit, sense="bare")


@rule(
    "{larger} ,|and? {smaller}",
    examples={"a minute and 15 seconds": "PT1M15S", "2 hours 30 minutes": "PT2H30M", "2h30m": "PT2H30M"},
    rejects=["weeks and days", "two days and three weeks"],
)
def summed(larger: Duration, smaller: Duration) -> Duration | None:
    (first, big), (second, small) = larger.parts[-1], smaller.parts[0]
    if (
        first is None
        or second is None
        or smaller.mod
        or smaller.side
        or {larger.sense, smaller.sense} & {"bare", "counted"}
    ):
        return None
    fits = big.is_coarser_than(small) and second * small.seconds <= big.seconds * 1.01
    return replace(larger, parts=larger.parts + smaller.parts) if fits and not larger.business else None


@rule("{whole} -? and -? a? -? {part}", examples={"an hour and a half": "PT1H30M", "a year and a half": "P1Y6M"})
def and_a_fraction(whole: Duration, part: Fraction) -> Duration | None:
    amount, grain = whole.parts[0]
    return Duration(((amount + part.value, grain),), whole.mod) if amount and len(whole.parts) == 1 else None


@rule("{bound} {duration}", examples={"more than four hours": "PT4H", "nearly a year": "P1Y"})
def bounded(bound: Bound, duration: Duration) -> Duration:
    return replace(duration, mod=bound.mod, sense="")


@rule("{duration} or_so", "{duration} or two", examples={"a week or so": "P1W", "a year or two": "P1Y"})
def or_so(duration: Duration) -> Duration:
    return Duration(duration.parts, "APPROX")


@rule(
    "a {duration}",
    "<prefix_plain> of? {duration}",
    "{duration} -? long|old|period|term|ahead",
    "{duration} 's|'? time",
    "{duration} of age",
    "period of {duration}",
    examples={
        "a three-year period": "P3Y",
        "18 years old": "P18Y",
        "two weeks' time": "P2W",
        "another day": "P1D",
    },
)
def plain_duration(duration: Duration) -> Duration:
    return replace(duration, sense="")


@rule(
    "the|these|those|that|this {duration}",
    "following|recent|latest|final|same|first|future|early|later {duration}",
    examples={"the six months": "P6M", "recent weeks": "PXW"},
)
def placed_duration(duration: Duration) -> Duration | None:
    return None if duration.sense == "seconds" else duration


@rule("next|coming {duration}", examples={"the next three days": "P3D"})
def duration_ahead(duration: Duration) -> Duration | None:
    return None if duration.sense == "seconds" else replace(duration, side=1)


@rule("last|past|previous {duration}", examples={"the past two years": "P2Y"})
def duration_behind(duration: Duration) -> Duration | None:
    return None if duration.sense == "seconds" else replace(duration, side=-1)


@rule("the next|coming|following {unit}", examples={"over the next year": "P1Y"})
def unit_ahead(unit: Unit) -> Duration | None:
    return None if unit.plural or unit.grain is DAY else replace(length_of(1.0, unit, sense="ahead"), side=1)


@rule("{count} next|coming|following {unit}", examples={"5 upcoming years": "P5Y"})
def counted_then_ahead(count: Amount, unit: Unit) -> Duration | None:
    return duration_ahead(length_of(count.value, unit)) if unit.plural else None


@rule("{count} previous|last|past {unit}", examples={"the four previous weeks": "P4W"})
def counted_then_behind(count: Amount, unit: Unit) -> Duration | None:
    return duration_behind(length_of(count.value, unit)) if unit.plural else None


@rule("{place} -? {unit}", "{unit} {number}", examples={"the third day": "P1D", "day 3": "P1D"})
def counted_unit(place: Ordinal | None, unit: Unit, number: Number | None) -> Duration | None:
    """Which one it is depends on an event that the grammar does not know, so only its length is stated."""
    return (
        None
        if unit.plural or (number and (number.value > 99 or DAY.is_coarser_than(unit.grain)))
        else length_of(1.0, unit, sense="counted")
    )
