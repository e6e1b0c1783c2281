import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def public_corpora():
    folder = Path(os.environ.get("TOMN_CORPORA") or ROOT.parent / "shared" / "corpora")
    if not (folder / "timebank").is_dir():
        pytest.skip("needs the public corpora: run 'tomn corpus fetch --to FOLDER' and set TOMN_CORPORA=FOLDER")
    return folder


@pytest.fixture
def run(tmp_path):
    """Run an installed command in a scratch folder, with no corpora and an empty download cache."""

    def run(command, *arguments, stdin=b"", **variables):
        environment = {
            **os.environ,
            "TOMN_CORPORA": "",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            **variables,
        }
        program = Path(sys.executable).with_name(command)
        done = subprocess.run(
            [program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env={name: value for name, value in environment.items() if value is not None},
            check=False,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `tomn serve` on a free port of loopback, with small limits."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "log"
    flags = ["--port", str(port), "--max-body", "400000", "--max-batch", "3"]
    with log.open("wb") as file:
        process = subprocess.Popen([Path(sys.executable).with_name("tomn"), "serve", *flags], stdout=file, stderr=file)
    try:
        while not _answers(port):
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        yield SimpleNamespace(address=f"http://127.0.0.1:{port}", log=log)
    finally:
        process.terminate()
        process.wait(30)


def _answers(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
