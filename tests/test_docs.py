"""The docs' examples give what the docs say."""

import re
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
