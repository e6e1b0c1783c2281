"""Print the figures of docs/dialogue.md. It needs SGD under TOMN_CORPORA, and trains two models."""

import codecs
import re
import time
from dataclasses import replace

from tomn.dialogue import Decoder, Dialogue, Turn, load_tagset
from tomn.dialogue.lexicon import CLASSES
from tomn.evaluation.dialogue_scores import score
from tomn.training.dialogue_corpus import DialogueCorpus, load_dialogues
from tomn.training.dialogue_train import train_dialogue

COLUMNS = {
    "Speech act": "speech act",
    "Tree": "tree",
    "FROM": "slot FROM",
    "TO": "slot TO",
    "TIME": "slot TIME",
    "Date and time": "date and time",
}
PASSES = 3


def disguised(turn: Turn) -> Turn:
    """With names that no model has seen, no capitals and no stops. Every offset still holds."""

    def scrambled(word: re.Match[str]) -> str:
        return word[0] if word[0] in CLASSES else codecs.encode(word[0], "rot13")

    text = turn.text.lower()
    for slot in (slot for act in turn.acts or () for slot in act.slots or () if slot.concept != "TIME"):
        text = text[: slot.start] + re.sub("[a-z]+", scrambled, text[slot.start : slot.end]) + text[slot.end :]
    return replace(turn, text=re.sub(r"[.,?!](?!\w)", " ", text))


def row(model: str, test: str, decoder: Decoder, gold: list[Dialogue]) -> str:
    scores = score(gold, list(map(decoder.annotate, gold)))
    figures = [f"{scores[name].recall if name == 'tree' else scores[name].f1:.1f}" for name in COLUMNS.values()]
    return f"| {model} | {test} | {sum(len(one.turns) for one in gold):,} | {' | '.join(figures)} |"


def milliseconds(decoder: Decoder, dialogues: list[Dialogue]) -> float:
    started = time.process_time()
    for dialogue in dialogues:
        decoder.annotate(dialogue)
    return (time.process_time() - started) * 1000 / sum(len(one.turns) for one in dialogues)


def main() -> None:
    tagset, bundled = load_tagset(), Decoder()
    train, test, calls = (
        load_dialogues(name, tagset).dialogues for name in ("sgd/train", "sgd/test", "inquiries-test")
    )
    print("CPU ms a turn, pass by pass:", *(f"{milliseconds(bundled, test):.2f}" for _ in range(PASSES)))
    print(f"| Model | Test | Turns | {' | '.join(COLUMNS)} |\n|{' --- |' * (len(COLUMNS) + 3)}")
    for name, gold in {
        "`sgd/test`": test,
        "`sgd/test`, rail only": [one for one in test if "Trains" in str(one.source)],
        "`sgd/test`, disguised": [replace(one, turns=tuple(map(disguised, one.turns))) for one in test],
        "`inquiries-test`": calls,
    }.items():
        print(row("Bundled", name, bundled, gold), flush=True)
    for name, dialogues in {"aligned": train, "abstract": [one.abstract() for one in train]}.items():
        decoder = Decoder(train_dialogue([DialogueCorpus(name, dialogues)], tagset))
        print(row(f"`sgd/train` alone, {name}", "`sgd/test`", decoder, test), flush=True)


if __name__ == "__main__":
    main()
