"""A dialogue model as data, and its file."""

import json
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, Final, TypeAlias

from tomn.data import data_file
from tomn.dialogue.features import Vocabulary
from tomn.dialogue.labeller import Labeller
from tomn.dialogue.semantics import Path as ConceptPath
from tomn.dialogue.tagset import Tagset, tagset_of
from tomn.errors import ModelError
from tomn.learn.archive import REMEDY, pack_weights, read_archive, unpack_weights, write_archive

TASK: Final = "dialogue"
_STAGES: Final = ("slots", "boundaries", "acts", "wordless")


@dataclass(frozen=True, eq=False)
class Model:
    """Four CRFs, in the order of their use.

    `slots` labels words with the paths that they fill, and `boundaries` marks where segments start. `acts` gives
    each segment its domain, speech act and head, and `wordless` the paths that it names but does not fill.
    `seen` has a digest of each training dialogue.
    """

    tagset: Tagset
    vocabulary: Vocabulary
    slots: Labeller
    boundaries: Labeller
    acts: Labeller
    wordless: Labeller
    training: dict[str, Any]
    seen: frozenset[str]


ModelSource: TypeAlias = str | os.PathLike[str] | Model | None


def act_label(domain: str, speech_act: str, head: str) -> str:
    return f"{domain},{speech_act},{head}"


def paths_label(paths: list[ConceptPath]) -> str:
    return "(" + ",".join(" ".join(path) for path in paths) + ")"


def paths_in(label: str) -> list[ConceptPath]:
    return [tuple(path.split()) for path in label[1:-1].split(",") if path]


def write_model(model: Model, file: BinaryIO) -> None:
    words = model.vocabulary
    vocabulary = {
        "classes": words.classes,
        "plain": sorted(words.plain),
        "names": words.names,
        "ordinary": sorted(words.ordinary),
    }
    parts = {"vocabulary.json": json.dumps(vocabulary).encode(), "seen.txt": " ".join(sorted(model.seen)).encode()}
    for stage in _STAGES:
        labeller = getattr(model, stage)
        parts[f"{stage}/features.json"] = json.dumps(labeller.features).encode()
        parts |= pack_weights(labeller.weights, stage)
    write_archive(file, {"task": TASK, "tagset": model.tagset.table, "training": model.training}, parts)


@lru_cache(maxsize=4)
def _read_model(path: Path, version: tuple[int, int, int]) -> Model:
    """`version` keys the cache, so that a file that was trained again is read again."""
    manifest, parts = read_archive(path)
    if manifest.get("task") != TASK:
        own = manifest.get("task", "tag")
        raise ModelError(f"{path} is a model for 'tomn {own}'. Train one for dialogues with tomn-train --task {TASK}.")
    try:
        words, labellers = json.loads(parts["vocabulary.json"]), []
        for stage in _STAGES:
            features = [str(name) for name in json.loads(parts[f"{stage}/features.json"])]
            labellers.append(Labeller(features, unpack_weights(parts, stage, len(features))))
        slots, boundaries, acts, wordless = labellers
        vocabulary = Vocabulary(
            dict(words["classes"]), frozenset(words["plain"]), dict(words["names"]), frozenset(words["ordinary"])
        )
        seen = frozenset(parts["seen.txt"].decode().split())
        tagset = tagset_of(manifest["tagset"])
        return Model(tagset, vocabulary, slots, boundaries, acts, wordless, manifest["training"], seen)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise ModelError(f"{path} is damaged: its parts do not fit each other. {REMEDY}") from None


def load_model(model: ModelSource = None) -> Model:
    """None is the bundled model."""
    if isinstance(model, Model):
        return model
    path = data_file("models", "dialogue.tomn") if model is None else Path(model)
    try:
        status = path.stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}.") from None
    return _read_model(path, (status.st_ino, status.st_mtime_ns, status.st_size))
