"""Rebuild tomn/models/dialogue.tomn. The same corpora and tagger give the same bytes.

It needs the public corpora: run `tomn corpus fetch`, or set TOMN_CORPORA.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from generate_dialogues import generate

from tomn.dialogue import load_tagset
from tomn.dialogue.model import write_model
from tomn.formats.files import replacing
from tomn.training.corpus import load_corpus
from tomn.training.dialogue_corpus import load_dialogues
from tomn.training.dialogue_train import train_dialogue

CORPORA = ("sgd/train", "inquiries")
GENERATED = 1500
PROSE = ("timebank", "aquaint", "wikiwars/train", "tweets/train", "sgd/train", "everyday")
BUNDLED = Path(__file__).parent.parent / "tomn" / "models" / "dialogue.tomn"


def ordinary_words() -> frozenset[str]:
    """Those that three documents or more write in lower case, and that mostly have no capital inside a sentence."""
    lower: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for document in (document for name in PROSE for document in load_corpus(name).documents):
        for word in set(re.findall(r"(?<=[a-z,] )[A-Za-z]+\b", document.text)):
            (lower if word.islower() else capitalised)[word.lower()] += 1
    return frozenset(word for word, count in lower.items() if count >= max(3, capitalised[word]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    output, tagset = parser.parse_args().output, load_tagset()
    corpora = [*(load_dialogues(name, tagset) for name in CORPORA), generate(GENERATED)]
    with replacing(output) as file:
        write_model(train_dialogue(corpora, tagset, say=print, ordinary=ordinary_words()), file)
    print(f"Wrote {output}: {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
