"""Rebuild tomn/models/bundled.tomn. The same corpora give the same bytes.

It needs the public corpora: run `tomn corpus fetch`, or set TOMN_CORPORA.
"""

import argparse
from pathlib import Path

from generate import generate

from tomn.formats.files import replacing
from tomn.recognizer.model import write_model
from tomn.training.corpus import load_corpus
from tomn.training.train import train

CORPORA = ("timebank", "aquaint", "wikiwars/train", "tweets/train", "sample", "everyday")
GENERATED = {"news": 2000, "narrative": 800, "social": 1200, "assistant": 1500}
BUNDLED = Path(__file__).parent.parent / "tomn" / "models" / "bundled.tomn"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    output = parser.parse_args().output
    model = train([*map(load_corpus, CORPORA), generate(GENERATED)], default_domain="news")
    with replacing(output) as file:
        write_model(model, file)
    print(f"Wrote {output}: {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
