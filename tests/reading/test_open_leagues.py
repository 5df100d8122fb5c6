"""Downloads, against a local server."""

import os
import threading
import time

import pytest

from core import TouchlineError
from core.reading import open_league, openfootball
from core.reading.openfootball import download, leagues

from .files import noticed
from .openfootball import openfootball as serving
from .openfootball import published

THIS_YEAR = int(leagues()["en.1"].seasons()[0][:4])


def path(year):
    return f"/{year}-{(year + 1) % 100}/en.1.json"


@pytest.fixture
def site(monkeypatch, tmp_path):
    files = {path(year): published(year) for year in range(2015, 2021)}
    with serving(files) as (address, asked):
        monkeypatch.setenv("TOUCHLINE_OPENFOOTBALL", address)
        monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path))
        yield files, asked


def test_a_season_comes_with_three_before_it_and_then_from_the_disk(site):
    _, asked = site
    shares = []
    download("en.1", "2019-20", progress=shares.append)
    matches = open_league("en.1", "2019/20")
    assert matches.seasons == ("2016/17", "2017/18", "2018/19", "2019/20") and matches.competitions == ("",)
    assert asked == [path(year) for year in (2019, 2018, 2017, 2016)] and shares == [0, 0.25, 0.5, 0.75]


def test_the_latest_season_is_the_newest_that_is_published(site):
    files, _ = site
    files[path(THIS_YEAR - 1)] = published(THIS_YEAR - 1)
    matches = open_league("en.1")
    assert matches.seasons[-1].startswith(str(THIS_YEAR - 1)) and noticed(matches, "not available")


def test_a_running_season_is_fetched_again_on_a_refresh_or_when_old(site, tmp_path):
    files, _ = site
    for played, refresh, age, expected in [(6, False, 0, 6), (9, False, 0, 6), (9, True, 0, 9), (12, False, 7, 12)]:
        files[path(THIS_YEAR)] = published(THIS_YEAR, played)
        for saved in tmp_path.rglob("*.json"):
            os.utime(saved, (time.time() - age * 3600,) * 2)
        assert open_league("en.1", refresh=refresh).played.sum() == expected


def test_a_saved_copy_stands_in_when_the_site_fails(site):
    files, asked = site
    open_league("en.1", "2019/20")
    files[path(2019)] = 503
    matches = open_league("en.1", "2019/20", refresh=True)
    assert len(matches) == 120 and noticed(matches, "2019/20", "copy saved") and len(asked) == 5


@pytest.mark.parametrize(
    ("content", "message"),
    [(404, "has no 2019/20"), (500, "error 500"), (b"<html>Log in</html>", "not a list of matches")],
)
def test_a_failure_is_a_plain_message_and_is_not_saved(site, tmp_path, content, message):
    site[0][path(2019)] = content
    with pytest.raises(TouchlineError, match=message):
        open_league("en.1", "2019/20")
    assert not list(tmp_path.rglob("*.json"))


def test_a_server_that_does_not_answer_times_out(site, monkeypatch):
    monkeypatch.setattr(openfootball, "TIME_OUT", 0.05)
    site[0][path(2019)] = never = threading.Event()
    with pytest.raises(TouchlineError, match="too long"):
        open_league("en.1", "2019/20")
    never.set()


def test_only_listed_leagues_and_seasons_are_asked_for(site):
    for code, season in (("../en.1", "2019/20"), ("en.1", "../2019")):
        with pytest.raises(TouchlineError, match="There is no"):
            open_league(code, season)
    assert site[1] == []
