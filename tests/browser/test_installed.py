"""The installed package, away from the checkout. `.ci/run` installs it and names its folder of programs."""

import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app import PAGES

from .driver import serving, visit

FOLDER = os.environ.get("TOUCHLINE_INSTALLED", "")
pytestmark = pytest.mark.skipif(not FOLDER, reason="set TOUCHLINE_INSTALLED to the folder that holds `touchline`")


def test_the_command_serves_every_page(page, tmp_path):
    with serving([Path(FOLDER, "touchline")], cwd=tmp_path) as (address, _):
        for index, (name, title) in enumerate(PAGES.items()):
            visit(page, f"{address}/{name if index else ''}")
            expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()


def test_the_package_has_its_data_and_takes_no_generic_name(tmp_path):
    script = """
import importlib.util
from touchline import core
from touchline.core.league.value import PREMIER_LEAGUE
taken = [name for name in ("core", "pages", "app", "data") if importlib.util.find_spec(name)]
print(len(core.read(PREMIER_LEAGUE)), taken)
"""
    printed = subprocess.check_output([Path(FOLDER, "python"), "-c", script], cwd=tmp_path, text=True)
    assert printed.strip() == "4560 []"
