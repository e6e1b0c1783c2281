"""The docs' examples give what the docs say."""

import re
import shlex
import sys
from pathlib import Path

import pytest

import tomn

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_prints_its_comments(code, capsys, request, monkeypatch):
    if "pyspark" in code:
        pytest.importorskip("pyspark")
        monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
        monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    if "http://127.0.0.1:8000" in code:
        code = code.replace("http://127.0.0.1:8000", request.getfixturevalue("server").address)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)


def test_the_table_of_values_is_true():
    table = (ROOT / "docs" / "values.md").read_text("utf-8").partition("##")[0]
    rows = re.findall(r"`([^`]+)` \| `([^`]+)`", table)
    assert len(rows) > 20
    assert [(phrase, tomn.normalize(phrase, "2024-03-13").value) for phrase, _ in rows] == rows


def test_the_dialogue_commands_print_what_the_manual_says(run, tmp_path):
    """A block that follows a file's name is that file, and one that follows a command is its output."""
    manual = (ROOT / "docs" / "dialogue.md").read_text("utf-8")
    for name, content in re.findall(r"`(\w+\.\w+)`[^`\n]*:\n\n```\w*\n(.*?)```", manual, re.DOTALL):
        (tmp_path / name).write_text(content, "utf-8")
    examples = re.findall(r"```sh\n([^`]*)```\n\n```text\n([^`]*)```", manual)
    assert len(examples) == 3
    for command, output in examples:
        assert run(*shlex.split(command)).stdout.strip() == output.strip()
