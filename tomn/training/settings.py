"""The choices that shape a recogniser. Each was made by cross-validation on the training corpora."""

from dataclasses import dataclass, field, replace

from tomn.errors import SettingError
from tomn.learn.fit import Optimizer
from tomn.learn.templates import cells_of
from tomn.recognizer.model import GateSettings

AROUND = ("-2", "-1", "0", "+1", "+2")

TEMPLATES = (
    *(f"{column}[{offset}]" for column in ("word", "lemma", "kind", "role") for offset in AROUND),
    "attached[0] kind[0]",
    "case[0] lemma[0]",
    "case[-1] case[0] case[+1] role[0]",
    "gap[0] gap[+1] kind[0]",
    "lemma[-1] lemma[0]",
    "lemma[0] lemma[+1]",
    "kind[-1] kind[0] kind[+1]",
    "cover[0] role[0]",
    "cover[0] lemma[0]",
    "cover[-1] cover[0] cover[+1]",
    "cover[0] lemma[-1]",
    "cover[0] lemma[+1]",
)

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
        *("unit", "unit plural", "unit long", "period", "period adverb", "period end", "period code"),
        *("deictic", "deictic day", "deictic night", "part_of_day", "part_of_day plural"),
        *("clock", "clock suffix", "era", "century", "holiday", "holiday undated", LEARNED),
    ],
    # In a command, "at eight" and "the twelfth" hold no time token.
    kinds_by_domain={
        "assistant": ["cardinal", "ordinal", "meal", "deictic chat", "closing time"],
        "social": ["cardinal", "ordinal", "closing time"],
    },
    radius=3,
    sparing_domains=["news"],
)


GOLD_ONLY = ("all", "time")

# A group of features is the templates that read any of its columns.
FEATURE_GROUPS = {
    "lexicon": {"role", "kind", "lemma", "attached", "cover"},
    "lemmas": {"word", "lemma", "stem"},
    "attachment": {"attached"},
    "shape": {"case", "gap"},
    "grammar": {"cover"},
}
# What the ranker can do without.
RANKER_GROUPS = ("tense", "story")


@dataclass(frozen=True)
class Settings:
    profile: str = "default"
    scheme: str = "tomn"
    templates: tuple[str, ...] = TEMPLATES
    gate: GateSettings | None = GATE
    repairs: bool = True
    optimizer: Optimizer = field(default_factory=Optimizer)
    learns_time_words: bool = True
    # A word in fewer documents than this is not stored, so that names do not travel with a model.
    least_documents: int = 3
    # How far O is lowered on time tokens and on other tokens, after training on an incomplete corpus.
    lean: tuple[float, float] = (1.0, 0.5)
    # In training, "all" lexicon words, or the "time" tokens, get their lexicon features only in gold mentions.
    gold_only: str = ""
    ranker_c2: float | None = 0.7  # the L2 penalty of the ranker; with None, no ranker is fitted
    without: tuple[str, ...] = ()

    def less(self, *groups: str) -> "Settings":
        """The same, with some feature groups switched off."""
        columns = {column for group in groups for column in FEATURE_GROUPS.get(group, ())}
        kept = tuple(one for one in self.templates if not any(name in columns for name, _ in cells_of(one)))
        if not kept:
            raise SettingError(f"without {' and '.join(groups)}, no feature is left.")
        return replace(self, templates=kept, without=(*self.without, *groups))

    def describe(self) -> str:
        """ "paper", or "default, bio, no grammar"."""
        changes = [self.scheme] * (self.scheme != "tomn") + [f"no {group}" for group in self.without]
        return ", ".join([self.profile, *changes, *[f"gold-only {self.gold_only}"] * bool(self.gold_only)])


PROFILES = {
    "default": Settings(),
    # The model of Zhong and Cambria (2018), and nothing more. The optimiser is CRFsuite's default.
    "paper": Settings(
        profile="paper",
        templates=(*(f"{column}[{offset}]" for column in ("role", "stem") for offset in AROUND), "attached[0]"),
        gate=None,
        repairs=False,
        optimizer=Optimizer(c1=0.0, c2=1.0, iterations=None, all_transitions=False),
        learns_time_words=False,
        least_documents=1,
        ranker_c2=None,
    ),
}
