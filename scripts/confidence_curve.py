"""Draw docs/confidence.png: what the bundled model's values gain and lose as the least confidence rises."""

from pathlib import Path

from matplotlib.figure import Figure

from tomn.engine import load_model
from tomn.evaluation.outcomes import outcomes_of, totals
from tomn.evaluation.study import PAPER_TEST
from tomn.training.corpus import load_corpus

THRESHOLDS = [step / 20 for step in range(20)]
MARKED = (0.5, 0.8, 0.9)
PICTURE = Path(__file__).parent.parent / "docs" / "confidence.png"


def main() -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for name in PAPER_TEST:
        documents = load_corpus(name).documents
        curve = {least: totals(outcomes_of(load_model(None), documents, least))["value"] for least in THRESHOLDS}
        curve = {least: tally for least, tally in curve.items() if tally.found >= 20}  # fewer are noise
        points = [(tally.recall, tally.precision) for tally in curve.values()]
        (line,) = axes.plot(*zip(*points, strict=True), marker=".", label=name)
        for least in curve.keys() & MARKED:
            place = curve[least].recall, curve[least].precision
            axes.annotate(str(least), place, xytext=(3, 4), textcoords="offset points", color=line.get_color())
    axes.set(xlabel="value recall", ylabel="value precision", title="Values, by least confidence")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    figure.savefig(PICTURE, dpi=100)


if __name__ == "__main__":
    main()
