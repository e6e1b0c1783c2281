"""The choices that shape a recogniser. Each was made by cross-validation on the training corpora."""

from dataclasses import dataclass, field

from tomn.learn.fit import Optimizer
from tomn.recognizer.model import GateSettings

AROUND = ("-2", "-1", "0", "+1", "+2")

TEMPLATES = [
    *(f"{column}[{offset}]" for column in ("word", "lemma", "kind", "role") for offset in AROUND),
    "attached[0] role[0]",
    "attached[0] lemma[0]",
    "case[0] lemma[0]",
    "case[-1] case[0] case[+1] role[0]",
    "gap[0] gap[+1] kind[0]",
    "kind[-1] kind[0]",
    "kind[0] kind[+1]",
    "lemma[-1] lemma[0]",
    "lemma[0] lemma[+1]",
    "kind[-1] kind[0] kind[+1]",
    "kind[0] kind[+1] kind[+2]",
    "kind[-2] kind[-1] kind[0]",
    "cover[0] role[0]",
    "cover[0] lemma[0]",
    "cover[-1] cover[0] cover[+1]",
    "cover[0] lemma[-1]",
    "cover[0] lemma[+1]",
]

LEARNED = "learned"  # the class of time words that a training corpus adds

GATE = GateSettings(
    kinds=[
        *(
            "month",
            "weekday",
            "weekday plural",
            "weekend",
            "weekend plural",
            "season",
            "season plural",
            "decade",
        ),
        *("unit", "unit plural", "unit long", "period", "period adverb", "period end"),
        *("deictic", "deictic day", "deictic night", "part_of_day", "part_of_day plural"),
        *("clock", "clock suffix", "holiday", "holiday undated", LEARNED),
    ],
    # In a command, "at eight" and "the twelfth" hold no time token.
    kinds_by_domain={"assistant": ["cardinal", "ordinal"], "social": ["cardinal", "ordinal"]},
    radius=3,
)


@dataclass(frozen=True)
class Settings:
    """A word outside the lexicons gets weights of its own once it is seen `least_count` times."""

    templates: list[str] = field(default_factory=lambda: TEMPLATES)
    gate: GateSettings | None = GATE
    optimizer: Optimizer = field(default_factory=Optimizer)
    least_count: int = 3
    # How far O is lowered on time tokens and on other tokens, after training on an incomplete corpus.
    lean: tuple[float, float] = (1.5, 0.5)
