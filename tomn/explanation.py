"""Why a text got its timexes: each stage's view of it."""

from dataclasses import dataclass

from tomn.document import Timex
from tomn.engine import Engine, Job
from tomn.grammar.describe import describe
from tomn.normalizer.candidates import MISSING, NEEDS_NONE, NEIGHBOUR, Candidate
from tomn.normalizer.context import Context
from tomn.normalizer.ranking import Choice
from tomn.normalizer.timexes import value_of
from tomn.text.layout import aligned, printable
from tomn.time.values import write_cell

_WIDTH = 100
_MOST_SHOWN = 6  # candidates of one mention


@dataclass(frozen=True, slots=True)
class ExplainedToken:
    text: str
    start: int
    end: int
    lexicon_class: str | None
    label: str


@dataclass(frozen=True, slots=True)
class ExplainedCandidate:
    value: str | None
    parse: str
    anchor: str
    score: float
    probability: float


@dataclass(frozen=True, slots=True)
class ExplainedMention:
    """`candidates` are those that the rules of meaning leave in the running, the likeliest first."""

    timex: Timex
    tense: str
    candidates: tuple[ExplainedCandidate, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """`windows` are the stretches that the gate opened. The rest of the text was not read."""

    windows: tuple[tuple[ExplainedToken, ...], ...]
    mentions: tuple[ExplainedMention, ...]

    def __str__(self) -> str:
        if not self.windows:
            return "The text has no time token and no number, so the gate opened no window."
        blocks = [(window[0].start, _token_lines(window)) for window in self.windows]
        blocks += [(one.timex.start, _mention_lines(one)) for one in self.mentions]
        return "\n".join(block for _, block in sorted(blocks, key=lambda block: block[0])).rstrip()


def explanation_of(engine: Engine, job: Job) -> Explanation:
    text, recognizer = job.context.text, engine.recognizer(job.domain)
    windows, explained = recognizer.windows(text, job.context.folded), []
    while (window := recognizer.label_next(windows, text)) is not None:
        tokens = window.tokens
        explained.append(
            tuple(
                ExplainedToken(
                    text[start:end],
                    start,
                    end,
                    None if word.is_other else word.kind,
                    engine.model.weights.labels[label],
                )
                for start, end, word, label in zip(tokens.starts, tokens.ends, tokens.words, window.labels, strict=True)
            )
        )
    choices: dict[int, tuple[str, tuple[ExplainedCandidate, ...]]] = {}

    def observe(number: int, choice: Choice) -> None:
        verb, ranked = choice.verb(), sorted(choice.candidates, key=lambda one: -one.probability)
        tense = f"{verb.kind} ({verb.word})" if verb.word else "none"
        choices[number] = tense, tuple(_candidate(one, job.context) for one in ranked)

    answers = engine.resolve(job, engine.mentions(job), observe)
    mentions = (ExplainedMention(answer.timex, *choices[number]) for number, answer in enumerate(answers))
    return Explanation(tuple(filter(None, explained)), tuple(mentions))


def _candidate(candidate: Candidate, context: Context) -> ExplainedCandidate:
    told, reference = candidate.told, context.reference
    if told is not None:
        anchor = f"{'neighbour ' if candidate.source == NEIGHBOUR else ''}t{told.number + 1} {write_cell(told.cell)}"
    elif candidate.source in (NEEDS_NONE, MISSING) or reference is None:
        anchor = "none needed" if candidate.source == NEEDS_NONE else "unknown"
    else:
        anchor = f"reference {write_cell(reference)}"
    value, parse = value_of(candidate, context), describe(candidate.meaning)
    return ExplainedCandidate(value, parse, anchor, candidate.score, candidate.probability)


def _token_lines(window: tuple[ExplainedToken, ...]) -> str:
    """Three rows, folded at the width of a screen."""
    folds: list[list[tuple[str, str, str]]] = []
    width = _WIDTH
    for token in window:
        column = (printable(token.text), token.lexicon_class or "-", token.label)
        width += max(map(len, column)) + 2
        if width > _WIDTH:
            folds.append([("token", "class", "label")])
            width = max(map(len, column)) + 9
        folds[-1].append(column)
    return "\n".join(aligned(list(zip(*columns, strict=True)), right=range(0)) for columns in folds)


def _mention_lines(mention: ExplainedMention) -> str:
    timex = mention.timex
    title = (
        f"{timex.tid} {printable(timex.text)!r} = {timex.value}, confidence {timex.confidence}, tense {mention.tense}"
    )
    if not mention.candidates:
        return f"{title}\n  The grammar cannot read it.\n"
    rows: list[tuple[str, ...]] = [("", "chance", "score", "value", "anchor", "parse")]
    for one in mention.candidates[:_MOST_SHOWN]:
        rows.append(
            ("", f"{one.probability:.2f}", f"{one.score:.1f}", one.value or "no such date", one.anchor, one.parse)
        )
    more = len(mention.candidates) - _MOST_SHOWN
    return f"{title}\n{aligned(rows, right=range(1, 3))}" + (f"  and {more} less likely\n" if more > 0 else "")
