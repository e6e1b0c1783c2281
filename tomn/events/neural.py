"""The event model of the extra `neural`: a pretrained encoder, low-rank changes to its layers, and three heads."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from tomn.document import RELATIONS
from tomn.errors import ModelError
from tomn.events.passage import Pair, Passage
from tomn.events.scorer import Floats, Times

_RANK = 8
_WIDTH = 192  # of a word's vector, as the heads of pairs see it
_WINDOW = 190  # words, unless two sentences have more
_MOST_PIECES = 500  # the encoders have 512 positions
_LAYER = re.compile(r"\blayers?\.(\d+)\.")


@dataclass(frozen=True, slots=True)
class Window:
    """Sentences that are encoded together. It answers for the words that it `owns`: all but its last sentence."""

    words: range
    owns: range


def windows_of(passage: Passage) -> list[Window]:
    """Each overlaps the next by a sentence, so that any two adjacent sentences lie in one."""
    sentences, windows, first = passage.sentences, [], 0
    while first < len(sentences):
        start, last = sentences[first].start, min(first + 1, len(sentences) - 1)
        while last + 1 < len(sentences) and sentences[last + 1].stop - start <= _WINDOW:
            last += 1
        first = last + (last + 1 == len(sentences))
        windows.append(Window(range(start, sentences[last].stop), range(start, sentences[first - 1].stop)))
    return windows


class _Change(nn.Module):
    """What training adds to one matrix of the encoder (Hu et al. 2021, LoRA)."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.down = nn.Linear(linear.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, linear.out_features, bias=False)
        nn.init.zeros_(self.up.weight)
        linear.register_forward_hook(lambda _, given, result: result + self.up(2 * self.down(given[0])))


class _PairHead(nn.Module):
    def __init__(self, labels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(3 * _WIDTH, _WIDTH), nn.GELU(), nn.Dropout(0.1), nn.Linear(_WIDTH, labels)
        )

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        scores: Tensor = self.layers(torch.cat([first, second, first * second], -1))
        return scores


class Adapter(nn.Module):
    """All that is trained, and so all that a model file holds."""

    def __init__(self, linears: list[nn.Linear], width: int) -> None:
        super().__init__()
        self.changes = nn.ModuleList(map(_Change, linears))
        self.event = nn.Linear(width, 1)
        self.narrow = nn.Linear(width, _WIDTH)
        self.relation = _PairHead(len(RELATIONS))
        self.link = _PairHead(1)


class NeuralScorer:
    """The top sixth of the encoder serves only its pretraining, and is dropped. The bottom quarter is not changed."""

    def __init__(self, encoder: str) -> None:
        logging.set_verbosity_error()  # it would list the layers that are dropped
        logging.disable_progress_bar()
        try:
            config = AutoConfig.from_pretrained(encoder, trust_remote_code=False)
            depth = config.num_hidden_layers
            config.num_hidden_layers, config.attention_probs_dropout_prob = depth - depth // 6, 0.0
            self._encoder = AutoModel.from_pretrained(
                encoder, config=config, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
            )
            tokenizer = AutoTokenizer.from_pretrained(encoder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise ModelError(f"cannot load the encoder {encoder}: {str(error).splitlines()[0]}") from None
        self.name = encoder
        self._pieces = lru_cache(2**16)(partial(tokenizer.encode, add_special_tokens=False))
        self._first, self._last, self._unknown = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id
        linears = [
            module
            for name, module in self._encoder.requires_grad_(False).named_modules()
            if isinstance(module, nn.Linear) and (layer := _LAYER.search(name)) and int(layer[1]) >= depth // 4
        ]
        self.adapter = Adapter(linears, config.hidden_size)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._encoder.to(self.device)
        self.adapter.to(self.device)
        self.set_training(False)

    def set_training(self, is_training: bool) -> None:
        self._encoder.train(is_training)
        self.adapter.train(is_training)

    def encode(self, passage: Passage, words: range) -> tuple[Tensor, Tensor]:
        """Each word's score as an event, and its vector. A word stands for its first piece."""
        pieces = [self._pieces(_spelling(passage, word)) or [self._unknown] for word in words]
        if sum(map(len, pieces)) > _MOST_PIECES:
            pieces = [own[: _MOST_PIECES // len(words)] for own in pieces]
        ids = [self._first, *(piece for own in pieces for piece in own), self._last]
        places = np.cumsum([1, *map(len, pieces[:-1])]).tolist()
        states = self._encoder(torch.tensor([ids], device=self.device)).last_hidden_state[0, places]
        return self.adapter.event(states)[:, 0], self.adapter.narrow(states)

    def packed(self) -> bytes:
        return save({name: weights.half().cpu() for name, weights in self.adapter.state_dict().items()})

    def read(self, passage: Passage, times: Times) -> "NeuralReading":
        return NeuralReading(self, passage, times)


def unpack_scorer(encoder: str, adapter: bytes) -> NeuralScorer:
    scorer = NeuralScorer(encoder)
    try:
        scorer.adapter.load_state_dict(load(adapter))
    except (RuntimeError, SafetensorError):
        raise ValueError("the adapter does not fit the encoder") from None
    return scorer


def _spelling(passage: Passage, word: int) -> str:
    folded = passage.words[word]
    form = passage.text[passage.starts[word] : passage.ends[word]] if folded[0].isalpha() else folded
    return " " * (not passage.touches_previous(word)) + form.replace("’", "'")[:40]


class NeuralReading:
    @torch.inference_mode()
    def __init__(self, scorer: NeuralScorer, passage: Passage, times: Times) -> None:
        self._adapter, self._times, self._windows = scorer.adapter, times, windows_of(passage)
        self._encoded = [scorer.encode(passage, window.words) for window in self._windows]
        self._starts = [window.words.start for window in self._windows]

    def events(self) -> Floats:
        owned = [scores[: len(window.owns)] for window, (scores, _) in zip(self._windows, self._encoded, strict=True)]
        return _floats(torch.cat(owned).sigmoid())

    def relations(self, heads: Sequence[int], pairs: Sequence[Pair]) -> Floats:
        ends = [(heads[first], range(heads[second], heads[second] + 1)) for first, second in pairs]
        return _floats(self._scores(self._adapter.relation, ends).softmax(-1))

    def links(self, heads: Sequence[int], links: Sequence[Pair]) -> Floats:
        ends = [(heads[event], self._times.words[time]) for event, time in links]
        return _floats(self._scores(self._adapter.link, ends)[:, 0].sigmoid())

    @torch.inference_mode()
    def _scores(self, head: nn.Module, ends: list[tuple[int, range]]) -> Tensor:
        by_window: dict[int, list[tuple[int, range]]] = {}
        for word, other in ends:
            by_window.setdefault(bisect_right(self._starts, word) - 1, []).append((word, other))
        return torch.cat(
            [pair_scores(head, self._encoded[at][1], self._starts[at], own) for at, own in by_window.items()]
        )


def pair_scores(head: nn.Module, vectors: Tensor, offset: int, ends: list[tuple[int, range]]) -> Tensor:
    """`ends` are a word and some others, which stand for their mean. `vectors` begin at the word `offset`."""
    others = [vectors[other.start - offset : other.stop - offset].mean(0) for _, other in ends]
    scores: Tensor = head(vectors[[word - offset for word, _ in ends]], torch.stack(others))
    return scores


def _floats(tensor: Tensor) -> Floats:
    return np.asarray(tensor.cpu(), dtype=np.float64)
