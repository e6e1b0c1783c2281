"""What a model remembers of its training."""

from dataclasses import asdict
from hashlib import sha256
from typing import Any

import tomn
from tomn.document import Document
from tomn.training.corpus import Corpus
from tomn.training.settings import Settings


def digest(document: Document) -> str:
    """Enough to tell that a test document was trained on, however it is spaced."""
    return digest_of_text(document.text)


def digest_of_text(text: str) -> str:
    return sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def record_of(corpora: list[Corpus], settings: Settings) -> dict[str, Any]:
    return {
        "version": tomn.__version__,
        "profile": settings.describe(),
        "optimizer": asdict(settings.optimizer),
        "corpora": corpus_records(corpora),
    }


def corpus_records(corpora: list[Corpus]) -> list[dict[str, Any]]:
    return [
        {
            "name": corpus.name,
            "documents": len(corpus.documents),
            "mentions": corpus.mention_count,
            "sha256": corpus.sha256,
            "credit": corpus.credit,
        }
        for corpus in corpora
    ]
