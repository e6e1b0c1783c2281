"""The file of an event model, of either kind."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

from tomn.data import data_file
from tomn.document import RELATIONS
from tomn.errors import ModelError, SettingError
from tomn.events.scorer import Scorer
from tomn.events.small import SmallScorer
from tomn.learn.archive import REMEDY, read_archive, write_archive
from tomn.learn.network import unpack_network

TASK = "timeline"
BUNDLED = {"bundled": "timeline.tomn", "neural": "timeline-neural.tomn"}
_LABELS = {"events": 2, "relations": len(RELATIONS), "links": 2}


@dataclass(frozen=True, slots=True)
class EventModel:
    """`seen` has the digests of the documents that it was trained on."""

    scorer: Scorer
    training: dict[str, Any]
    seen: frozenset[str]


def require_neural() -> None:
    try:
        import tomn.events.neural  # noqa: F401
    except ImportError:
        raise SettingError(
            "this needs PyTorch and transformers. Install the extra: pip install 'tomn[neural]'."
        ) from None


def write_event_model(model: EventModel, file: BinaryIO) -> None:
    scorer, parts = model.scorer, {"seen.txt": " ".join(sorted(model.seen)).encode()}
    if isinstance(scorer, SmallScorer):
        encoder, parts["verbs.txt"] = None, scorer.lexicon.encode()
        for name in _LABELS:
            parts |= getattr(scorer, name).packed(name)
    else:
        from tomn.events.neural import NeuralScorer

        assert isinstance(scorer, NeuralScorer)
        encoder, parts["adapter.safetensors"] = scorer.name, scorer.packed()
    write_archive(file, {"task": TASK, "encoder": encoder, "training": model.training}, parts)


@lru_cache(maxsize=4)
def _read(path: Path, version: tuple[int, int, int]) -> EventModel | None:
    """`version` keys the cache, so that a file that was trained again is read again."""
    manifest, parts = read_archive(path)
    if manifest.get("task") != TASK:
        return None
    try:
        scorer: Scorer
        if manifest["encoder"] is None:
            networks = [unpack_network(parts, name, labels) for name, labels in _LABELS.items()]
            scorer = SmallScorer(parts["verbs.txt"].decode(), *networks)
        else:
            require_neural()
            from tomn.events.neural import unpack_scorer

            scorer = unpack_scorer(str(manifest["encoder"]), parts["adapter.safetensors"])
        return EventModel(scorer, manifest["training"], frozenset(parts["seen.txt"].decode().split()))
    except (ModelError, SettingError):
        raise
    except (KeyError, TypeError, ValueError):
        raise ModelError(f"{path} is damaged: its parts do not fit each other. {REMEDY}") from None


def event_model(source: str | os.PathLike[str]) -> EventModel | None:
    """`source` is a path, "bundled" or "neural". None if the file is a model for another task."""
    path = data_file("models", BUNDLED[source]) if isinstance(source, str) and source in BUNDLED else Path(source)
    try:
        status = path.stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}.") from None
    return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))
