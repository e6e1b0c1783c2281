"""Fine-tuning the neural event model."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from tomn.document import RELATIONS
from tomn.events.neural import NeuralScorer, Window, pair_scores, windows_of
from tomn.training.stories import Story

_BATCH = 2  # windows
_RATE = 8e-4
_WARM_UP = 0.06  # of all steps
_LINK_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class _Example:
    story: Story
    window: Window

    def loss(self, scorer: NeuralScorer) -> Tensor:
        story, words = self.story, self.window.words
        scores, vectors = scorer.encode(story.passage, words)
        heads, adapter = story.heads, scorer.adapter
        is_event = scores.new_tensor([word in heads for word in words])
        loss = binary_cross_entropy_with_logits(scores, is_event, reduction="sum")
        pairs = {(a, b): label for (a, b), (label, _) in story.pairs.items() if heads[a] in words and heads[b] in words}
        if pairs:
            ends = [(heads[a], range(heads[b], heads[b] + 1)) for a, b in pairs]
            labels = torch.tensor([RELATIONS.index(label) for label in pairs.values()], device=scorer.device)
            found = pair_scores(adapter.relation, vectors, words.start, ends)
            loss = loss + cross_entropy(found, labels, reduction="sum", label_smoothing=0.02)
        if links := {(a, b): is_equal for (a, b), is_equal in story.links.items() if heads[a] in words}:
            found = pair_scores(
                adapter.link, vectors, words.start, [(heads[a], story.times.words[b]) for a, b in links]
            )[:, 0]
            are_equal = found.new_tensor(list(links.values()))
            loss = loss + _LINK_WEIGHT * binary_cross_entropy_with_logits(found, are_equal, reduction="sum")
        return loss


def fine_tune(stories: list[Story], encoder: str, epochs: int, report: Callable[[str], None]) -> NeuralScorer:
    torch.manual_seed(0)
    scorer, shuffler = NeuralScorer(encoder), random.Random(0)
    examples = [_Example(story, window) for story in stories for window in windows_of(story.passage)]
    steps = epochs * -(-len(examples) // _BATCH)
    optimizer = torch.optim.AdamW(scorer.adapter.parameters(), _RATE, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    scorer.set_training(True)
    for epoch in range(1, epochs + 1):
        report(f"  epoch {epoch} of {epochs}")
        shuffler.shuffle(examples)
        for first in range(0, len(examples), _BATCH):
            for example in examples[first : first + _BATCH]:
                torch.autograd.backward(example.loss(scorer) / 50)
            torch.nn.utils.clip_grad_norm_(scorer.adapter.parameters(), 2.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    scorer.set_training(False)
    return scorer
