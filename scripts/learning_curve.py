"""Strict F1 on tweets/test, as a base that knows only news and history is given more and more tweets."""

from dataclasses import replace
from random import Random
from statistics import mean

from tomn.evaluation.outcomes import outcomes_of, totals
from tomn.recognizer.model import Model
from tomn.training.adapt import adapt
from tomn.training.corpus import load_corpus
from tomn.training.train import train

SIZES = (10, 30, 100, 300, 742)
DRAWS = 3


def main() -> None:
    base = train([load_corpus(name) for name in ("timebank", "aquaint", "wikiwars/train")])
    tweets, test = load_corpus("tweets/train"), load_corpus("tweets/test").documents

    def f1(model: Model) -> float:
        return totals(outcomes_of(model, test))["strict"].f1

    print("| Tweets | The base | From nothing | With `--base` |\n| --- | --- | --- | --- |")
    for size in SIZES:
        draws = [[replace(tweets, documents=Random(seed).sample(tweets.documents, size))] for seed in range(DRAWS)]
        alone, adapted = mean(f1(train(draw)) for draw in draws), mean(f1(adapt(base, draw)) for draw in draws)
        print(f"| {size} | {f1(base):.1f} | {alone:.1f} | {adapted:.1f} |")


if __name__ == "__main__":
    main()
