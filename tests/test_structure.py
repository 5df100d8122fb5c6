"""Imports run one way, and the docs' examples work."""

import ast
import importlib
import inspect
import re
import shlex
import subprocess
import sys
import tomllib

import pytest

from .conftest import ROOT

# A part of `core` may import only from those on earlier lines.
LAYERS = [
    {"errors", "types", "samples", "export", "cache"},
    {"extras", "jobs", "matches", "names", "scores", "odds"},
    {"aliases"},
    {"snapshot", "connections", "reading", "deductions", "team_badges"},
    {"models", "neural", "open_leagues"},
    {"adjustments", "evaluation", "markets", "official_table", "rounds", "teams"},
    {"betting", "pre_match"},
    {"season", "in_play", "attendance"},
    {"league", "week"},
    {"analysis"},
    {"report"},
    {"commands"},
    {"__init__", "__main__"},
]
BACKWARDS = {("reading", "core.open_leagues.download")}  # for `core.reading.open_league`, and only when it is called
KERNEL = {"errors", "types", "matches", "names", "scores", "odds", "snapshot", "connections"}
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(path):
    """The absolute dotted name of everything that a file imports."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level or package[:1] != ("core",) or not node.module.startswith("core"), (
                f"{path} is not relative"
            )
            base = [*(package[: len(package) - node.level + 1] if node.level else ()), *filter(None, [node.module])]
            yield from (".".join([*base, alias.name]) for alias in node.names)


def test_core_imports_run_one_way():
    layer = {part: index for index, parts in enumerate(LAYERS) for part in parts}
    for path in (ROOT / "core").rglob("*.py"):
        own = path.relative_to(ROOT / "core").parts[0].removesuffix(".py")
        for name in imports(path):
            top, part, *_ = [*name.split("."), None]
            assert top not in {"streamlit", "plotly", "pages"}, f"{path} imports {name}"
            if top == "core" and part != own and (own, name) not in BACKWARDS:
                assert layer[part] < layer[own], f"{path} imports {name}"


@pytest.mark.parametrize(("package", "allowed"), [("models", KERNEL), ("neural", {"types", "extras"})])
def test_the_models_and_the_training_loop_stand_alone(package, allowed):
    names = [name for path in (ROOT / "core" / package).rglob("*.py") for name in imports(path)]
    assert {name.split(".")[1] for name in names if name.startswith("core.")} <= {package, *allowed}


def test_pages_use_few_parts_of_core():
    def module(name):
        package, _, last = name.rpartition(".")
        return name if inspect.ismodule(getattr(importlib.import_module(package), last)) else package

    names = [name for path in (ROOT / "app.py", *(ROOT / "pages").rglob("*.py")) for name in imports(path)]
    used = {module(name) for name in names if name.startswith("core.")}
    assert len(used) <= 15, " ".join(sorted(used))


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
