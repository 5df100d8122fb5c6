"""The nightly workflow's own commands, run against the stand-in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from core import League, save_league
from core.league.links import without_links
from core.reading import File
from core.sources.addresses import direct
from core.sources.menu import leagues

from ..conftest import ROOT
from ..open_leagues.openfootball import published
from ..reading.files import csv
from ..stand_in import SHEET
from .common import contents, follow_every_link, running

WORKFLOW = ROOT / ".github/workflows/site.yml"
(JOB,) = yaml.safe_load(WORKFLOW.read_text())["jobs"].values()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_it_passes_actionlint():
    subprocess.run(["actionlint", WORKFLOW], check=True)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_its_commands_install_this_repository_and_build_the_site(web, tmp_path):
    checkout, installed = tmp_path / "checkout", tmp_path / "installed"
    shutil.copytree(
        ROOT, checkout, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache", "__pycache__", "tests", "docs")
    )
    year, other = leagues()["de.1"].possible_years()[0], "https://club.test/other.csv?token=SecretId&x=*"
    web.publish("de.1", year, published(year, 12))
    web.share_sheet(csv(running()))
    web.files[other.removeprefix("https:/")] = csv(running("ABCD"))
    league = League("Sunday League", (File("ours.csv", b"", address=direct(SHEET)),))
    save_league(without_links(league), checkout / "leagues/Sunday League.touchline.json")
    settings = {
        "${{ vars.TOUCHLINE_LEAGUES }}": "de.1",
        "${{ secrets.TOUCHLINE_ADDRESSES }}": f"{SHEET}\r\n{other}\n",
        "${{ secrets.TOUCHLINE_FOOTBALL_DATA_KEY }}": "SecretKey",
        "${{ steps.pages.outputs.base_url }}": "https://club.test/site",
    }
    # pip takes nothing from an index: the libraries are this environment's.
    runner = {"PIP_TARGET": str(installed), "PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    runner["PATH"] = os.pathsep.join([str(installed / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    runner["PYTHONPATH"] = str(installed)
    for step in (step for step in JOB["steps"] if "run" in step):
        own = {name: settings.get(value, value) for name, value in step.get("env", {}).items()}
        command = ["bash", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(command, cwd=checkout, env=os.environ | runner | own, capture_output=True, text=True)
        assert done.returncode == 0 and "Secret" not in done.stdout + done.stderr, done.stderr
    kept, deployed = (checkout / step["with"]["path"] for step in JOB["steps"] if "path" in step.get("with", {}))
    folders = {Path(path).parts[0] for path in follow_every_link(deployed)}
    assert folders == {"index.html", "sunday-league", "bundesliga", "other"} and list(kept.rglob("de.1.json"))
    assert not any(b"Secret" in content for content in (contents(deployed) | contents(kept)).values() if content)
    assert "SecretKey" in [sent.get("X-Auth-Token") for sent in web.headers]
