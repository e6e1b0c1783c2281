"""Download a public corpus at its pinned commit."""

import tarfile
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tomn.errors import DataError
from tomn.training.manifest import Files, PublicCorpus, checksum

GITHUB = "https://github.com"


def fetch(corpora: list[PublicCorpus], root: Path, mirror: str = GITHUB) -> None:
    """Fetch corpora of one repository and commit into `root`. A folder appears only whole and checked."""
    url = f"{mirror.rstrip('/')}/{corpora[0].repository}/archive/{corpora[0].commit}.tar.gz"
    for corpus, contents in zip(corpora, _download(url, corpora), strict=True):
        if checksum(contents) != corpus.sha256:
            raise DataError(f"{corpus.name} from {url} does not match its checksum, and was not kept.")
        folder = root / corpus.name
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder.parent, prefix=".") as temporary:
                draft = Path(temporary, "corpus")
                draft.mkdir()
                for name, data in contents:
                    (draft / name).write_bytes(data)
                draft.rename(folder)
        except OSError as error:
            raise DataError(f"cannot write {folder}: {error.strerror}.") from None


def _download(url: str, corpora: list[PublicCorpus]) -> list[Files]:
    found: list[Files] = [[] for _ in corpora]
    try:
        with urlopen(url, timeout=60) as response, tarfile.open(fileobj=response, mode="r|gz") as archive:
            for member in archive:
                # The archive's one top folder is named after the commit. Only a file's own name is kept.
                path = PurePosixPath(member.name)
                for corpus, contents in zip(corpora, found, strict=True):
                    is_wanted = path.parts[1:-1] == PurePosixPath(corpus.path).parts and path.suffix == corpus.suffix
                    if is_wanted and member.isfile() and (file := archive.extractfile(member)):
                        contents.append((path.name, file.read()))
    except (OSError, EOFError, ValueError, HTTPException, tarfile.TarError) as error:
        raise DataError(f"cannot download {url}: {getattr(error, 'reason', error)}.") from None
    return found
