"""A model as data: all that gives its weights their meaning, so that it outlives changes to ours."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, Final

from tomn.conventions import Conventions
from tomn.errors import ModelError
from tomn.learn.archive import REMEDY, pack_weights, read_archive, unpack_weights, write_archive
from tomn.learn.ranker import RankerWeights
from tomn.learn.templates import Templates, cells_of
from tomn.learn.weights import Weights
from tomn.text.lexicon import OTHER, Entry

_FOLDER: Final = "recognizer"


@dataclass(frozen=True)
class GateSettings:
    """The lexicon classes that open a window, those that also do in some domains, and the window's radius.

    Any number opens one too but, in the `sparing_domains`, only one that is shaped like a time.
    """

    kinds: list[str]
    kinds_by_domain: dict[str, list[str]]
    radius: int
    sparing_domains: list[str]


@dataclass(frozen=True)
class Design:
    """How text becomes features. `columns` lists what each code in a column stands for.

    With no `gate`, whole sentences are read. With no `repairs`, the grammar has no say in extents:
    no label is forced, and runs are only cut at linkers.
    """

    entries: list[Entry]
    columns: dict[str, list[str]]
    templates: list[str]
    gate: GateSettings | None
    scheme: str
    repairs: bool

    def reads(self, column: str) -> bool:
        return any(name == column for template in self.templates for name, _ in cells_of(template))

    def numbered_templates(self) -> Templates:
        return Templates(self.templates, {name: len(values) for name, values in self.columns.items()})


@dataclass(frozen=True)
class Model:
    """`domains` are those that it was trained on, the default first, and `training` records how.

    `calibration` has, for a domain, the slope and the intercept that turn the log-odds of a mention
    into its confidence. `seen` has a short digest of each training text. A domain with none of the
    `rankers` is ranked by the prior alone, and no ranker reads what `ignored` names: "tense" or "story".
    """

    design: Design
    weights: Weights
    domains: list[str]
    training: dict[str, Any]
    calibration: dict[str, tuple[float, float]] = field(default_factory=dict)
    seen: frozenset[str] = frozenset()
    rankers: dict[str, RankerWeights] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    conventions: Conventions = field(default_factory=Conventions)  # the defaults of a tagger that uses it

    def group_of(self, domain: str) -> str:
        """Whose weights a domain is read with: its own, or the default domain's if it was not trained on."""
        return domain if domain in self.domains else self.domains[0]


def write_model(model: Model, file: BinaryIO) -> None:
    design = model.design
    settings = {
        "domains": model.domains,
        "templates": design.templates,
        "gate": design.gate and asdict(design.gate),
        "scheme": design.scheme,
        "repairs": design.repairs,
        "calibration": model.calibration,
        "ignored": model.ignored,
        "conventions": model.conventions.table(),
    }
    parts = {
        f"{_FOLDER}/lexicon.json": json.dumps([entry[:5] for entry in design.entries]).encode(),
        f"{_FOLDER}/columns.json": json.dumps(design.columns).encode(),
        "normalizer/rankers.json": json.dumps({name: asdict(one) for name, one in model.rankers.items()}).encode(),
        "seen.txt": " ".join(sorted(model.seen)).encode(),
        **pack_weights(model.weights, _FOLDER),
    }
    write_archive(file, {"settings": settings, "training": model.training}, parts)


def read_model(path: Path) -> Model:
    manifest, parts = read_archive(path)
    if "task" in manifest:
        raise ModelError(f"{path} is a model for 'tomn {manifest['task']}', and does not find time expressions.")
    try:
        settings = manifest["settings"]
        design = Design(
            [
                Entry(str(form), str(role), str(kind), str(lemma), str(meaning))
                for form, role, kind, lemma, meaning in json.loads(parts[f"{_FOLDER}/lexicon.json"])
            ],
            json.loads(parts[f"{_FOLDER}/columns.json"]),
            settings["templates"],
            settings["gate"] and GateSettings(**settings["gate"]),
            settings["scheme"],
            settings["repairs"],
        )
        weights = unpack_weights(parts, _FOLDER, design.numbered_templates().feature_count)
        domains = [str(domain) for domain in settings["domains"]]
        if not domains or OTHER not in weights.labels or (design.gate and not 0 < design.gate.radius < 1000):
            raise ValueError("the settings are incomplete")
        calibration = {
            domain: (float(slope), float(level)) for domain, (slope, level) in settings["calibration"].items()
        }
        seen = frozenset(parts["seen.txt"].decode().split())
        rankers = {name: _ranker(**one) for name, one in json.loads(parts["normalizer/rankers.json"]).items()}
        ignored = [str(name) for name in settings["ignored"]]
        conventions = Conventions.from_table(settings.get("conventions", {}))
        return Model(design, weights, domains, manifest["training"], calibration, seen, rankers, ignored, conventions)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise ModelError(f"{path} is damaged: its parts do not fit each other. {REMEDY}") from None


def _ranker(scale: float, pairs: dict[str, dict[str, float]]) -> RankerWeights:
    return RankerWeights(
        float(scale), {aspect: {cue: float(cues[cue]) for cue in cues} for aspect, cues in pairs.items()}
    )
