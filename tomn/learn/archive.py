"""The model file: one zip of a JSON manifest and checksummed parts. Nothing in it is code."""

import json
import struct
import sys
import zlib
from array import array
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, Final
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from tomn.errors import ModelError
from tomn.learn.decoder import are_within
from tomn.learn.weights import Table, Weights

FORMAT: Final = 1
REMEDY: Final = "Copy the file again, or train a new model with tomn-train."

_MANIFEST: Final = "manifest.json"
_LARGEST_UNPACKED: Final = 512 * 2**20
_LARGEST_WEIGHT: Final = 300.0  # far above any that training gives, and low enough for exp()


def _seal(manifest: dict[str, Any]) -> str:
    return sha256(json.dumps(manifest).encode()).hexdigest()


def write_archive(file: BinaryIO, manifest: dict[str, Any], parts: dict[str, bytes]) -> None:
    """The same model always gives the same bytes: entries carry no date."""
    checksums = {name: sha256(payload).hexdigest() for name, payload in parts.items()}
    content = {"format": FORMAT, **manifest, "checksums": checksums}
    head = json.dumps({**content, "seal": _seal(content)}, indent=1).encode()
    with ZipFile(file, "w") as archive:
        for name, payload in {_MANIFEST: head, **parts}.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, payload, ZIP_DEFLATED)


def read_archive(path: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    try:
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED:
                raise ModelError(f"{path} is not a tomn model: it unpacks to more than 512 MB.")
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > FORMAT:
                raise ModelError(
                    f"{path} has model format {manifest['format']}, and this tomn reads up to {FORMAT}. Upgrade tomn."
                )
            # The files of release 0.1.0 have no seal.
            if "seal" in manifest and manifest.pop("seal") != _seal(manifest):
                raise ModelError(f"{path} is damaged: its manifest does not match its checksum. {REMEDY}")
            checksums = dict(manifest["checksums"])
            parts = {name: archive.read(name) for name in checksums}
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}.") from None
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, KeyError, TypeError, ValueError):
        raise ModelError(f"{path} is damaged, or is not a tomn model. {REMEDY}") from None
    for name, payload in parts.items():
        if sha256(payload).hexdigest() != checksums[name]:
            raise ModelError(f"{path} is damaged: its part {name!r} does not match its checksum. {REMEDY}")
    return manifest, parts


def pack_weights(weights: Weights, folder: str) -> dict[str, bytes]:
    """Arrays are little-endian: features as 32-bit integers, weights as doubles."""
    head = {"labels": weights.labels, "transitions": weights.transitions, "groups": list(weights.groups)}
    parts = {f"{folder}/crf.json": json.dumps(head).encode()}
    for number, table in enumerate([weights.shared, *weights.groups.values()]):
        parts[f"{folder}/features{number}.i32"] = struct.pack(f"<{len(table.features)}i", *table.features)
        parts[f"{folder}/weights{number}.f64"] = struct.pack(f"<{len(table.rows)}d", *table.rows)
    return parts


def unpack_weights(parts: dict[str, bytes], folder: str, feature_count: int) -> Weights:
    """Raises KeyError, TypeError or ValueError if the parts do not fit each other."""
    head = json.loads(parts[f"{folder}/crf.json"])
    labels = [str(label) for label in head["labels"]]
    transitions = [float(weight) for weight in head["transitions"]]
    _check(array("d", transitions), len(labels) ** 2)
    tables = []
    for number in range(len(head["groups"]) + 1):
        features = _array("i", parts[f"{folder}/features{number}.i32"])
        if features and not 0 <= min(features) <= max(features) < feature_count:
            raise ValueError("a weight belongs to no feature")
        rows = _array("d", parts[f"{folder}/weights{number}.f64"])
        _check(rows, len(features) * len(labels))
        tables.append(Table(features, rows))
    return Weights(labels, transitions, tables[0], dict(zip(head["groups"], tables[1:], strict=True)))


def _array(code: str, payload: bytes) -> "array[Any]":
    values = array(code, payload)
    if sys.byteorder == "big":
        values.byteswap()
    return values


def _check(weights: "array[float]", count: int) -> None:
    if len(weights) != count or not are_within(weights, -_LARGEST_WEIGHT, _LARGEST_WEIGHT):
        raise ValueError("the weights do not fit the features")
