"""Rebuild the two event models in tomn/models. It needs the extra `neural`, the public corpora, and two core hours.

The neural model learns from MATRES. The small one learns from MATRES too, and from what the neural one finds in
twenty times as much text. Both leave out the same tenth of MATRES, and print their scores on it.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tomn.cli.main import main as tomn

MODELS = Path(__file__).parent.parent / "tomn" / "models"
ENCODER = "FacebookAI/roberta-base"
UNLABELLED = ("wikiwars/train", "te3-silver")


def run(*arguments: object) -> None:
    if status := tomn(list(map(str, arguments))):
        raise SystemExit(status)


def main() -> None:
    neural = MODELS / "timeline-neural.tomn"
    run("train", "--task", "timeline", "matres", "--encoder", ENCODER, "--epochs", 4, "-o", neural)
    with TemporaryDirectory() as folder:
        texts, labelled = Path(folder, "texts.jsonl"), Path(folder, "model-labelled.jsonl")
        run("corpus", "convert", *UNLABELLED, "-o", texts)
        run("timeline", texts, "--model", neural, "--keep-text", "-o", labelled)
        run("train", "--task", "timeline", "matres", labelled, "-o", MODELS / "timeline.tomn")


if __name__ == "__main__":
    main()
