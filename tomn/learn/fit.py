"""Fit a CRF with CRFsuite, and take its weights out as plain data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tomn.learn.weights import Table, Weights


@dataclass(frozen=True, slots=True)
class Example:
    """One labelled sequence. Outside the group "", each feature counts twice: shared, and as the group's own."""

    features: list[list[int]]
    labels: list[str]
    group: str = ""

    def attributes(self) -> list[list[str]]:
        """CRFsuite sees only digits, so no word of a text can upset its parser."""
        prefixes = ["/", f"{self.group.encode().hex()}/"] if self.group else ["/"]
        return [[f"{prefix}{feature}" for prefix in prefixes for feature in token] for token in self.features]


@dataclass(frozen=True, slots=True)
class Optimizer:
    """L-BFGS with L1 and L2 penalties. With no limit on `iterations`, it runs until it converges."""

    c1: float = 0.3
    c2: float = 0.4
    iterations: int | None = 100
    all_transitions: bool = True


def fit_crf(examples: list[Example], optimizer: Optimizer, on_iteration: Callable[[int], None]) -> Any:
    """A fitted `sklearn_crfsuite.CRF`."""
    from pycrfsuite import Trainer
    from sklearn_crfsuite import CRF

    class ReportingTrainer(Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if self.logparser.feed(message) == "iteration":
                on_iteration(self.logparser.last_iteration["num"])

    crf = CRF(
        c1=optimizer.c1,
        c2=optimizer.c2,
        max_iterations=optimizer.iterations,
        all_possible_transitions=optimizer.all_transitions,
        trainer_cls=ReportingTrainer,
    )
    return crf.fit((example.attributes() for example in examples), [example.labels for example in examples])


def weights_of(crf: Any) -> Weights:
    labels = sorted(crf.classes_)
    groups: dict[str, dict[int, list[float]]] = {"": {}}
    for (attribute, label), weight in crf.state_features_.items():
        group, _, feature = attribute.partition("/")
        rows = groups.setdefault(bytes.fromhex(group).decode(), {})
        rows.setdefault(int(feature), [0.0] * len(labels))[labels.index(label)] = weight
    tables = {
        group: Table(sorted(rows), [weight for feature in sorted(rows) for weight in rows[feature]])
        for group, rows in sorted(groups.items())
    }
    transitions = [crf.transition_features_.get((before, after), 0.0) for before in labels for after in labels]
    return Weights(labels, transitions, tables.pop(""), tables)
