"""Labelled sentences from the templates in corpora/templates.txt. Run it to print some."""

import re
from collections import defaultdict
from hashlib import sha256
from importlib.resources import files
from random import Random

from tomn.document import Document, Timex
from tomn.training.corpus import Corpus

_SLOT = re.compile(r"\{(?:(\d+)\.\.(\d+)|([^{}]+))\}|(?<!\\)\(([^()]*)\)")
_MARK = re.compile(r"\\(.)|([][])|(.)", re.DOTALL)


class Generator:
    def __init__(self, templates: str, domain: str, seed: int) -> None:
        self._domain = domain
        self._random = Random(f"{domain} {seed}")
        self._choices: defaultdict[str, list[str]] = defaultdict(list)
        for line in templates.splitlines():
            if line and not line.startswith("#"):
                name, _, choices = line.partition(": ")
                self._choices[name] += choices.split(" | ")

    def _expand(self, template: str) -> str:
        return _SLOT.sub(self._fill, template)

    def _fill(self, slot: re.Match[str]) -> str:
        low, high, name, optional = slot.groups()
        if low:
            return str(self._random.randint(int(low), int(high))).zfill(len(low))
        if name:
            return self._expand(self._random.choice(self._choices.get(f"{self._domain} {name}") or self._choices[name]))
        return self._expand(optional) if self._random.random() < 0.5 else ""

    def document(self, number: int) -> Document:
        marked = self._expand("{sentence}").replace("~", " ")
        text, start = "", 0
        spans = []
        for escaped, bracket, plain in _MARK.findall(marked):
            text += escaped or plain
            if bracket == "[":
                start = len(text)
            elif bracket:
                spans.append((start, len(text)))
        text = self._recase(text)
        timexes = tuple(Timex(f"t{n}", start, end, text[start:end]) for n, (start, end) in enumerate(spans, 1))
        return Document(text, f"{self._domain}-{number}", domain=self._domain, timexes=timexes)

    def _recase(self, text: str) -> str:
        chance = self._random.random()
        if chance < (0.05 if self._domain in ("news", "narrative") else 0.35):
            return text.lower()
        return text.upper() if chance > 0.96 else text[0].upper() + text[1:]


def generate(counts: dict[str, int], sources: tuple[str, ...] = ("templates",), seed: int = 0) -> Corpus:
    """So many sentences for each domain, from these files. The same seed gives the same corpus."""
    templates = "".join((files("tomn.corpora") / f"{name}.txt").read_text("utf-8") for name in sources)
    documents = []
    for domain, count in counts.items():
        generator = Generator(templates, domain, seed)
        documents += [generator.document(number) for number in range(count)]
    return Corpus("generated", documents, sha256(templates.encode()).hexdigest(), "tomn's own templates, MIT")


if __name__ == "__main__":
    for document in generate({"news": 15, "social": 10, "assistant": 10}).documents:
        print(document.text, [timex.text for timex in document.timexes or ()])
