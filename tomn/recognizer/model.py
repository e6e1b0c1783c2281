"""A recogniser as data: all that gives its weights their meaning, so that it outlives changes to ours."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO, Final

from tomn.errors import ModelError
from tomn.learn.archive import REMEDY, pack_weights, read_archive, unpack_weights, write_archive
from tomn.learn.templates import Templates
from tomn.learn.weights import Weights
from tomn.text.lexicon import OTHER, Entry

_FOLDER: Final = "recognizer"


@dataclass(frozen=True)
class GateSettings:
    """The lexicon classes that open a window, those that also do in some domains, and the window's radius."""

    kinds: list[str]
    kinds_by_domain: dict[str, list[str]]
    radius: int


@dataclass(frozen=True)
class Design:
    """How text becomes features. `columns` lists what each code in a column stands for.

    With no `gate`, whole sentences are read.
    """

    entries: list[Entry]
    columns: dict[str, list[str]]
    templates: list[str]
    gate: GateSettings | None

    def numbered_templates(self) -> Templates:
        return Templates(self.templates, {name: len(values) for name, values in self.columns.items()})


@dataclass(frozen=True)
class Model:
    """`domains` are those that it was trained on, the default first. `training` records how."""

    design: Design
    weights: Weights
    domains: list[str]
    training: dict[str, Any]


def write_model(model: Model, file: BinaryIO) -> None:
    design = model.design
    settings = {
        "domains": model.domains,
        "templates": design.templates,
        "gate": design.gate and asdict(design.gate),
    }
    parts = {
        f"{_FOLDER}/lexicon.json": json.dumps(design.entries).encode(),
        f"{_FOLDER}/columns.json": json.dumps(design.columns).encode(),
        **pack_weights(model.weights, _FOLDER),
    }
    write_archive(file, {"settings": settings, "training": model.training}, parts)


def read_model(path: Path) -> Model:
    manifest, parts = read_archive(path)
    try:
        settings = manifest["settings"]
        design = Design(
            [Entry(*map(str, entry)) for entry in json.loads(parts[f"{_FOLDER}/lexicon.json"])],
            json.loads(parts[f"{_FOLDER}/columns.json"]),
            settings["templates"],
            settings["gate"] and GateSettings(**settings["gate"]),
        )
        weights = unpack_weights(parts, _FOLDER, design.numbered_templates().feature_count)
        domains = [str(domain) for domain in settings["domains"]]
        if not domains or OTHER not in weights.labels or (design.gate and not 0 < design.gate.radius < 1000):
            raise ValueError("the settings are incomplete")
        return Model(design, weights, domains, manifest["training"])
    except (KeyError, TypeError, ValueError, AttributeError):
        raise ModelError(f"{path} is damaged: its parts do not fit each other. {REMEDY}") from None
