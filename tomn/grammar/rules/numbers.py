"""Numbers in digits and in words."""

from typing import NamedTuple

from tomn.grammar.rules.symbols import Amount, Number, Ordinal
from tomn.grammar.table import reads, rule

MOST_DIGITS = 12  # a longer numeral gets no value


class Multiplier(NamedTuple):
    value: int


class Fraction(NamedTuple):
    value: float


@reads("<1-12>", "<13-31>", "<32-99>", "<00>", "<100>", "<0000>", "<10000>", "<1,000>")
def digits(meaning: str, text: str) -> list[Number | Amount]:
    if "." in text:
        return [*decimal(meaning, text)]
    return [Number(int(text.replace(",", "")), len(text))] if len(text) <= MOST_DIGITS else []


@reads("<0.5>")
def decimal(meaning: str, text: str) -> list[Amount]:
    return [Amount(float(text.replace(",", "")))] if len(text) <= MOST_DIGITS else []


@reads("cardinal")
def cardinal(meaning: str, text: str) -> list[Number]:
    return [Number(int(meaning))]


@reads("ordinal", "<1st>")
def ordinal(meaning: str, text: str) -> list[Ordinal]:
    value = int(meaning or text[:-2])
    return [Ordinal(value, in_digits=not meaning)] if value else []


@reads("multiplier")
def multiplier(meaning: str, text: str) -> list[Multiplier]:
    return [Multiplier(int(meaning))]


@reads("fraction")
def fraction(meaning: str, text: str) -> list[Fraction]:
    return [Fraction(float(meaning))]


@rule(
    "{tens} -? {ones}",
    examples={"twenty-five years": "P25Y", "March twenty first": "2024-03-21"},
    rejects=["20 5 years"],
)
def tens_and_ones(tens: Number, ones: Number | Ordinal) -> Number | Ordinal | None:
    in_digits = tens.digits or (ones.digits if isinstance(ones, Number) else ones.in_digits)
    if in_digits or tens.value not in range(20, 100, 10) or not 1 <= ones.value <= 9:
        return None
    return type(ones)(tens.value + ones.value)


@rule("{count}|a? {size}", examples={"two hundred years": "P200Y", "a dozen days": "P12D"})
def multiple(count: Number | None, size: Multiplier) -> Number | None:
    if size.value == 2 or (count and count.value >= max(size.value, 20)):
        return None
    return Number((count.value if count else 1) * size.value)


@rule("{large} and? {small}", examples={"two hundred and five days": "P205D"})
def hundreds_and_rest(large: Number, small: Number) -> Number | None:
    size = 1000 if large.value % 1000 == 0 else 100
    if large.digits or small.digits or large.value < size or large.value % size or small.value >= size:
        return None
    return Number(large.value + small.value)


@rule("{number} +?", examples={"4+ hours": "PT4H"})
def number_as_amount(number: Number) -> Amount:
    return Amount(float(number.value))


@rule("{count} {size}", examples={"2.5 million years": "P2500000Y"})
def decimal_multiple(count: Amount, size: Multiplier) -> Amount | None:
    return Amount(count.value * size.value) if count.value and count.value % 1 else None


@rule("a? couple of?", examples={"a couple of years": "P2Y"})
def couple() -> Amount:
    return Amount(2.0, "APPROX")


@rule(
    "a|the? <prefix_vague>",
    "some",
    "<multiplier_plural> of",
    "a number of",
    "a? <prefix_vague> hundred|thousand|million",
    examples={"a few days": "PXD", "thousands of years": "PXY"},
)
def several() -> Amount:
    return Amount(None)


@rule("a|one? quarter", examples={"a quarter of an hour": "PT15M"})
def one_quarter() -> Fraction:
    return Fraction(0.25)


@rule("three -? quarters", examples={"three quarters of an hour": "PT45M"})
def three_quarters() -> Fraction:
    return Fraction(0.75)


@rule(
    "{whole} -? {part}",
    "{whole} -? and -? a? -? {part}",
    examples={"2 1/2 years": "P2Y6M", "two and a half hours": "PT2H30M"},
)
def mixed_number(whole: Number, part: Fraction) -> Amount:
    return Amount(whole.value + part.value)


@rule("{part} of? a?", "a {part}", examples={"half an hour": "PT30M", "a half-hour": "PT30M"})
def fraction_as_amount(part: Fraction) -> Amount:
    return Amount(part.value)


@rule("second|2nd -? to? -? last", "penultimate", examples={"the second last day of May 2020": "2020-05-30"})
def second_last() -> Ordinal:
    return Ordinal(-2)
