import os
from pathlib import Path
from uuid import uuid4

import pytest
from streamlit.testing.v1 import AppTest

import core
from core.__main__ import main
from core.samples import PREMIER_LEAGUE

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test sees or changes the leagues that are saved on this computer."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid4().hex}"
    monkeypatch.setenv("TOUCHLINE_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("TOUCHLINE_SHARED", ROOT.parent / "shared"))
    if not (folder / "data").is_dir():
        pytest.skip("needs the reference data: set TOUCHLINE_SHARED to its folder")
    return folder


@pytest.fixture(scope="session")
def premier_league():
    return core.read(PREMIER_LEAGUE)


@pytest.fixture
def touchline(capsys):
    """Run a command, and return its exit code, standard output and standard error."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def open_page():
    """Open a page in AppTest with the given query parameters, and with anything that the `session` already holds."""

    def run(name, session=None, /, **query):
        app = AppTest.from_file(str(ROOT / "tests/entry.py"), default_timeout=120)
        app.query_params.update(query)
        for key, value in (session or {}).items():
            app.session_state[key] = value
        app.switch_page(str(ROOT / f"pages/{name}.py")).run()
        assert not app.exception
        return app

    return run
