"""Labelled calls to a timetable service, made from corpora/dialogue_templates.txt. A seed gives the same calls."""

import argparse
import re
from collections.abc import Iterator
from random import Random

from tomn.data import data_file
from tomn.dialogue import Dialogue, Tagset, load_tagset
from tomn.dialogue.semantics import write_semantics
from tomn.errors import DataError
from tomn.formats import dialogue_acts
from tomn.training.dialogue_corpus import DialogueCorpus

ACTS = {
    "open": "communication | opening",
    "close": "communication | closing",
    "thank": "communication | thanking",
    "more": "communication | request-info",
    "confirm": "communication | explicit-confirmation",
    "echo": "communication | implicit-confirmation",
    "repair": "communication | speech-repair",
    "ask": "task | request-info",
    "tell": "task | present-info",
    "offer": "task | offer",
    "ack": "task | acknowledgment",
    "status": "frame | status-report",
    "sorry": "frame | apology",
    "instruct": "frame | instruction",
}
QUESTIONS = ("ask", "confirm", "more", "offer")
TRIES = 5  # to draw a line that repeats only what has been said
CHOICE = re.compile(r"\{([^{}]*)\}")
SEGMENT = re.compile(r"(?:@(\w+)\s+)?<([^>]+)>([^<@]*)")


def sections() -> dict[str, list[str]]:
    text = data_file("corpora", "dialogue_templates.txt").read_text("utf-8")
    _, *parts = re.split(r"^\[(\w+)\]$", text, flags=re.MULTILINE)
    return {name: lines.strip().splitlines() for name, lines in zip(parts[::2], parts[1::2], strict=True)}


def expand(name: str, grammar: dict[str, list[str]], said: dict[str, str], random: Random) -> str:
    def filled(reference: re.Match[str]) -> str:
        is_repeated = reference[1] and reference[2] in said
        return said[reference[2]] if is_repeated else expand(reference[2], grammar, said, random)

    for _ in range(TRIES):
        line, count = random.choice(grammar[name]), 1
        while count:
            line, count = CHOICE.subn(lambda choice: random.choice(choice[1].split("|")), line)
        if all(repeated in said for repeated in re.findall(r"\$=([a-z_]+)", line)):
            break
    said[name] = " ".join(re.sub(r"\$(=?)([a-z_]+)", filled, line).split())
    return said[name]


def semantics_of(names: list[str], words: str, tagset: Tagset) -> str:
    filled = re.findall(r"\]\((\w+)\)", words)
    roles = [name for name in names[1:] if name not in filled] + filled
    paths = [(role, needed) if (needed := tagset.concepts[role].needs) else (role,) for role in roles]
    return write_semantics(tagset.put_together("".join(names[:1]), paths))


def rows_of(call: str, tagset: Tagset, random: Random) -> Iterator[str]:
    """Half of the calls are typed, with capitals and stops. In the rest, only names have capitals."""
    is_typed, starts_sentence = random.random() < 0.5, True
    segments = SEGMENT.findall(call)
    for (speaker, label, words), following in zip(segments, [*segments[1:], ("end",)], strict=True):
        act, *names = label.split()
        words = words.strip()
        if is_typed:
            mark = "?" if act in QUESTIONS and random.random() < 0.7 else random.choice("." if following[0] else ",,.")
            mark = "," if words.endswith(",") else mark
            words = re.sub(r"\w", lambda one: one[0].upper(), words, count=1) if starts_sentence else words
            words = words.removesuffix(",") + mark
            starts_sentence = mark != ","
        yield " | ".join([speaker, ACTS[act], semantics_of(names, words, tagset), words])


def generate(count: int, seed: int = 0) -> DialogueCorpus:
    grammar, tagset, random = sections(), load_tagset(), Random(seed)
    dialogues: list[Dialogue] = []
    for number in range(count):
        rows = rows_of(expand("dialogue", grammar, {}, random), tagset, random)
        for record in dialogue_acts.read([f"dialogue | generated-{number} | 2024-03-13T09:00", *rows], "templates"):
            if isinstance(record, DataError):
                raise record
            dialogues.append(record)
    return DialogueCorpus("generated", dialogues)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    for dialogue in generate(parser.parse_args().count).dialogues:
        print(dialogue_acts.render(dialogue, keep_text=True), end="")
