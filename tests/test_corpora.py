import io
import tarfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

import tomn
from tomn.cli.main import main
from tomn.training import manifest
from tomn.training.corpus import load_corpus, own_corpora, read_contents
from tomn.training.fetch import fetch

ARTICLE = b'<TimeML><TEXT>We met <TIMEX3 type="DATE" value="P1C-#19">today</TIMEX3>.</TEXT></TimeML>'
TOY = replace(
    manifest.public_corpora()["tweets/train"],
    name="toy/train",
    sha256=manifest.checksum([("a.tml", ARTICLE)]),
)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local server that holds TOY as GitHub would, among files that are not wanted."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    path = tmp_path / "www" / TOY.repository / "archive" / f"{TOY.commit}.tar.gz"
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:gz") as archive:
        for name in (f"{TOY.path}/a.tml", f"{TOY.path}/notes.doc", "elsewhere/b.tml"):
            member = tarfile.TarInfo(f"repository-{TOY.commit}/{name}")
            member.size = len(ARTICLE)
            archive.addfile(member, io.BytesIO(ARTICLE))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_fetched_corpus_is_listed_and_found_by_name(mirror, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setitem(manifest.public_corpora(), TOY.name, TOY)
    assert main(["corpus", "fetch", "toy", "--mirror", mirror]) == 0
    folder = tmp_path / "cache" / "tomn" / "corpora" / "toy" / "train"
    assert [path.name for path in folder.iterdir()] == ["a.tml"]
    capsys.readouterr()
    assert main(["corpus", "list"]) == 0
    assert str(folder) in capsys.readouterr().out
    corpus = load_corpus("toy")
    assert (corpus.name, corpus.documents[0].domain) == ("toy/train", "social")


@pytest.mark.parametrize(("change", "message"), [({"sha256": "0"}, "checksum"), ({"commit": "0"}, "cannot download")])
def test_a_bad_download_leaves_nothing(mirror, tmp_path, change, message):
    with pytest.raises(tomn.DataError, match=message):
        fetch([replace(TOY, **change)], tmp_path / "corpora", mirror)
    assert not (tmp_path / "corpora").exists()


def test_a_malformed_value_is_reported_and_its_span_kept(tmp_path):
    (tmp_path / "a.tml").write_bytes(ARTICLE)
    corpus = load_corpus(str(tmp_path))
    assert [(timex.text, timex.value) for timex in corpus.documents[0].timexes] == [("today", None)]
    assert "P1C-#19" in corpus.malformed[0]


@pytest.mark.parametrize("name", own_corpora())
def test_our_own_corpora_are_well_formed(name):
    assert load_corpus(name).malformed == ()


@pytest.mark.parametrize("name", manifest.public_corpora())
def test_the_manifest_has_the_checksums_of_the_public_corpora(public_corpora, name):
    corpus = manifest.public_corpora()[name]
    folder = public_corpora / corpus.folder
    contents = (
        [(str(path), path.read_bytes()) for path in folder.iterdir()] if name == "matres" else read_contents(folder)
    )
    assert manifest.checksum(contents) == corpus.sha256
