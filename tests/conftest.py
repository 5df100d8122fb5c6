import os
from pathlib import Path
from uuid import uuid4

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

import core
from core.__main__ import main
from core.league.value import PREMIER_LEAGUE
from core.serving.opened import OpenedLeague
from pages.ui.session import Visit

from .stand_in import stand_in

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test sees or changes the leagues that are saved on this computer."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid4().hex}"
    monkeypatch.setenv("TOUCHLINE_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    """No test sends the developer's own key anywhere."""
    monkeypatch.delenv("TOUCHLINE_FOOTBALL_DATA_KEY", raising=False)


@pytest.fixture
def web(monkeypatch, tmp_path):
    """A stand-in for every host, and an empty folder for downloads."""
    with stand_in() as server:
        monkeypatch.setenv("TOUCHLINE_STAND_IN", server.address)
        monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "cache"))
        yield server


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
    """Open a page in AppTest with the given query parameters, for a visitor who may have a league of their `own`."""

    def run(name, own=None, /, **query):
        app = AppTest.from_file(str(ROOT / "tests/entry.py"), default_timeout=120)
        app.query_params.update(query)
        if own:
            app.session_state["visit"] = visit = Visit()
            visit.show(OpenedLeague(own, None))
        app.switch_page(str(ROOT / f"pages/{name}.py")).run()
        assert not app.exception
        return app

    return run


@pytest.fixture
def downloads(monkeypatch):
    """The name and text of every file that the pages offer."""
    offered, download_button = [], st.download_button

    def record(label, data, file_name, *arguments, **options):
        content = data() if callable(data) else data
        is_text = isinstance(content, bytes) and not file_name.endswith(".zip")
        offered.append((file_name, content.decode("utf-8-sig") if is_text else content))
        return download_button(label, data, file_name, *arguments, **options)

    monkeypatch.setattr(st, "download_button", record)
    return offered
