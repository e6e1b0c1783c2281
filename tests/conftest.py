import os
import subprocess
import sys
from pathlib import Path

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
            env=environment,
            check=False,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run
