"""Lengths of time."""

from tomn.grammar.meanings import Duration
from tomn.grammar.rules.numbers import Fraction
from tomn.grammar.rules.symbols import Amount, Bound, Number, Ordinal, Unit, unit_meant
from tomn.grammar.table import reads, rule
from tomn.time.cell import DAY, HOUR, MINUTE, YEAR


def length_of(amount: float | None, unit: Unit, mod: str = "", sense: str = "") -> Duration:
    return Duration(((None if amount is None else amount * unit.count, unit.grain),), mod, sense)


@reads("unit long")
def unit_long(meaning: str, text: str) -> list[Duration]:
    return [length_of(1.0, unit_meant(meaning))]


@rule(
    "{amount} -? <prefix_plain>|<prefix_business>? {unit}",
    examples={"18-month": "P18M", "two decades": "P20Y", "2.5 hours": "PT2H30M", "three more days": "P3D"},
)
def counted_units(amount: Amount, unit: Unit) -> Duration:
    return length_of(amount.value, unit, amount.mod)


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


@rule("{hours} h {minutes} m", examples={"2h30m": "PT2H30M"})
def hours_h_minutes_m(hours: Number, minutes: Number) -> Duration:
    return Duration(((float(hours.value), HOUR), (float(minutes.value), MINUTE)))


@rule("{unit}", examples={"a week": "P1W", "years": "PXY", "a fortnight": "P2W"})
def unit_alone(unit: Unit) -> Duration:
    return length_of(None if unit.plural else 1.0, unit, sense="bare")


@rule(
    "{larger} ,|and? {smaller}",
    examples={"a minute and 15 seconds": "PT1M15S", "2 hours 30 minutes": "PT2H30M"},
    rejects=["weeks and days", "two days and three weeks"],
)
def summed(larger: Duration, smaller: Duration) -> Duration | None:
    (first, big), (second, small) = larger.parts[-1], smaller.parts[0]
    if first is None or second is None or smaller.mod or "bare" in (larger.sense, smaller.sense):
        return None
    fits = big.is_coarser_than(small) and second * small.seconds <= big.seconds * 1.01
    return Duration(larger.parts + smaller.parts, larger.mod) if fits else None


@rule("{whole} -? and -? a? -? {part}", examples={"an hour and a half": "PT1H30M", "a year and a half": "P1Y6M"})
def and_a_fraction(whole: Duration, part: Fraction) -> Duration | None:
    amount, grain = whole.parts[0]
    return Duration(((amount + part.value, grain),), whole.mod) if amount and len(whole.parts) == 1 else None


@rule("{bound} {duration}", examples={"more than four hours": "PT4H", "nearly a year": "P1Y"})
def bounded(bound: Bound, duration: Duration) -> Duration:
    return Duration(duration.parts, bound.mod)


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
    return Duration(duration.parts, duration.mod)


@rule(
    "the|these|those|that|this {duration}",
    "last|past|next|coming|following|previous|recent|latest|final|same|first|future|early|later {duration}",
    examples={"the six months": "P6M", "the past two years": "P2Y", "recent weeks": "PXW"},
)
def placed_duration(duration: Duration) -> Duration | None:
    return None if duration.sense == "seconds" else duration


@rule("the next|coming|following {unit}", examples={"over the next year": "P1Y"})
def unit_ahead(unit: Unit) -> Duration | None:
    return None if unit.plural or unit.grain is DAY else length_of(1.0, unit, sense="ahead")


@rule("{count} next|previous|following|last|past {unit}", examples={"the four previous weeks": "P4W"})
def counted_then_placed(count: Amount, unit: Unit) -> Duration | None:
    return length_of(count.value, unit) if unit.plural else None


@rule("{place} -? {unit}", "{unit} {number}", examples={"the third day": "P1D", "day 3": "P1D"})
def counted_unit(place: Ordinal | None, unit: Unit, number: Number | None) -> Duration | None:
    """Which one it is depends on an event that the grammar does not know, so only its length is stated."""
    return (
        None
        if unit.plural or (number and (number.value > 99 or DAY.is_coarser_than(unit.grain)))
        else length_of(1.0, unit, sense="bare")
    )
