"""Rebuild tomn/models/dialogue.tomn. The same corpora and tagger give the same bytes.

It needs SGD's dialogues in $TOMN_CORPORA/sgd.
"""

import argparse
from pathlib import Path

from generate_dialogues import generate

from tomn.dialogue import load_tagset
from tomn.dialogue.model import write_model
from tomn.formats.files import replacing
from tomn.training.dialogue_corpus import load_dialogues
from tomn.training.dialogue_train import train_dialogue

CORPORA = ("sgd/train", "inquiries")
GENERATED = 900
BUNDLED = Path(__file__).parent.parent / "tomn" / "models" / "dialogue.tomn"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    output, tagset = parser.parse_args().output, load_tagset()
    corpora = [*(load_dialogues(name, tagset) for name in CORPORA), generate(GENERATED)]
    with replacing(output) as file:
        write_model(train_dialogue(corpora, tagset, say=print), file)
    print(f"Wrote {output}: {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
