"""Choose among a mention's candidates: a prior from the rules of meaning, and learned weights on top."""

import math
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.normalizer.candidates import GUESSES, Candidate, sense_of
from tomn.normalizer.context import Context
from tomn.normalizer.features import ALWAYS, aspects_of, cues_of
from tomn.normalizer.prior import Prior
from tomn.recognizer.mention import Mention
from tomn.text.cues import Verb

# A candidate whose prior is this far behind the best is ruled out. A story leaves more to be learned.
_REACH: Final = 2.1
_STORY_REACH: Final = 4.5
_WORTH_NAMING: Final = 0.2  # the probability from which another value is given as an alternative


@final
@mypyc_attr(acyclic=True)
class Choice:
    """The candidates of one mention that are still in the running, with their priors."""

    def __init__(self, mention: Mention, context: Context, candidates: list[Candidate], link: int) -> None:
        self.mention: Final = mention
        self.context: Final = context
        self._prior: Final = Prior(mention, context, link)
        if len(candidates) > 1:
            best = -math.inf
            for candidate in candidates:
                candidate.prior = self._prior.score(candidate)
                best = max(best, candidate.prior)
            floor = best - (_STORY_REACH if context.follows_story else _REACH)
            candidates = [candidate for candidate in candidates if candidate.prior > floor]
        self.candidates: Final = candidates

    def verb(self) -> Verb:
        return self._prior.verb()

    def features(self) -> list[list[tuple[str, str]]]:
        """Each candidate's, for training."""
        cues = cues_of(self.mention, self._prior.verb())
        return [
            [
                (aspect, cue)
                for place, aspect in enumerate(aspects_of(candidate, self.mention, self.context))
                for cue in _paired(cues, place)
                if aspect
            ]
            for candidate in self.candidates
        ]

    def weigh(self, scale: float, pairs: dict[str, dict[str, float]]) -> None:
        """Give each candidate its score and its probability."""
        candidates = self.candidates
        if len(candidates) < 2:
            return
        cues = cues_of(self.mention, self._prior.verb()) if pairs else []
        best = -math.inf
        for candidate in candidates:
            score = scale * candidate.prior
            if pairs:
                for place, aspect in enumerate(aspects_of(candidate, self.mention, self.context)):
                    weights = pairs.get(aspect)
                    if weights is not None:
                        for cue in _paired(cues, place):
                            score += weights.get(cue, 0.0)
            candidate.score = score
            best = max(best, score)
        total = 0.0
        for candidate in candidates:
            candidate.probability = math.exp(candidate.score - best)
            total += candidate.probability
        for candidate in candidates:
            candidate.probability /= total

    def answers(self) -> list[Candidate]:
        """The best value and its rivals. Candidates that reach one value pool their probability in `support`."""
        if len(self.candidates) < 2:
            return self.candidates
        distinct: list[Candidate] = []
        for candidate in self.candidates:
            candidate.support = candidate.probability
            for place, other in enumerate(distinct):
                if candidate.cell is not None and candidate.cell == other.cell:
                    distinct[place] = candidate if candidate.score > other.score else other
                    distinct[place].support = candidate.support + other.support
                    break
            else:
                distinct.append(candidate)
        best = _likeliest(distinct)
        rival_sense = GUESSES.get(sense_of(best.meaning))
        rivals = [one for one in distinct if sense_of(one.meaning) == rival_sense] if rival_sense else []
        rival = _likeliest(rivals) if rivals else None
        others = [one for one in distinct if one is not best and (one is rival or one.support >= _WORTH_NAMING)]
        return [best, *sorted(others, key=lambda one: -one.support)] if others else [best]


def _paired(cues: list[list[str]], place: int) -> list[str]:
    return cues[place] if place < len(cues) else ALWAYS


def _likeliest(candidates: list[Candidate]) -> Candidate:
    best = candidates[0]
    for candidate in candidates:
        if candidate.support > best.support:
            best = candidate
    return best
