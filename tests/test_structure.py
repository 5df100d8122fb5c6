"""The package keeps its shape, and the docs' examples work. import-linter holds its layers."""

import ast
import re
import shlex
import subprocess
import sys
import tomllib
from collections import Counter

import pytest

from .conftest import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_core_imports_itself_by_relative_names():
    """It is `touchline.core` once installed."""
    for path in (ROOT / "core").rglob("*.py"):
        assert not re.search(r"^\s*(from|import) core\b", path.read_text("utf-8"), re.M), path


def test_no_two_classes_share_a_name():
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "core").rglob("*.py")]
    names = Counter(node.name for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_only_the_analysis_uses_the_cache():
    for path in (*(ROOT / "pages").rglob("*.py"), *(ROOT / "core/commands").glob("*.py")):
        assert not re.search(r"(?i)cache\.get\(|st\.cache_", path.read_text("utf-8")), path


def test_starting_up_imports_nothing_slow():
    script = "import sys, app, core.commands; print(*sorted({name.split('.')[0] for name in sys.modules}))"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "core" in loaded and not {"jax", "scipy", "holidays", "pydantic"} & set(loaded)


def test_requirements_hold_all_that_the_package_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {*project["dependencies"], *project["optional-dependencies"]["neural"]}
    assert needed < set((ROOT / "requirements.txt").read_text().splitlines())


def examples(pattern):
    found = [(path.name, re.findall(pattern, path.read_text("utf-8"), re.M | re.S)) for path in DOCS]
    return [pytest.param(blocks, id=name) for name, blocks in found if blocks]


@pytest.mark.parametrize("blocks", examples(r"^```python\n(.*?)^```"))
def test_python_examples_run(blocks, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec("\n".join(blocks).replace("from touchline import", "import").replace("touchline.core", "core"), {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("lines", examples(r"^(?:touchline|python -m core) (\w+ data/[^\n]*)"))
def test_command_examples_run(lines, touchline, monkeypatch):
    monkeypatch.chdir(ROOT)
    for line in lines:
        code, out, err = touchline(*shlex.split(line, comments=True))
        assert code == 0 and out, f"{line}: {err}"
