"""Downloads, against a local server."""

import os
import threading
import time

import pytest

from core import TouchlineError
from core.reading import open_league
from core.sources import download_cache
from core.sources.downloads import download, published_seasons
from core.sources.menu import leagues

from ..reading.files import noticed, season
from .openfootball import openfootball as serving
from .openfootball import published

THIS_YEAR = leagues()["en.1"].possible_years()[0]


def path(year, code="en.1"):
    return f"/{year}-{(year + 1) % 100}/{code}.json"


def age(folder, hours):
    for saved in folder.rglob("*.json"):
        os.utime(saved, (time.time() - hours * 3600,) * 2)


@pytest.fixture
def site(monkeypatch, tmp_path):
    monkeypatch.setattr(download_cache, "_PATIENCE", 0)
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
    assert asked == [*map(path, (2019, 2018, 2017, 2016)), path(2018, "en.2")] and shares == [0, 0.25, 0.5, 0.75]


def test_a_league_comes_with_the_published_seasons_of_the_division_below(site):
    files, _ = site
    files |= {path(year, "en.2"): published(year) for year in range(2015, 2021)}
    names = [file.name for file in download("en.1", "2020/21").history]
    assert names == ["Championship 2018/19", "Championship 2019/20", "Championship 2020/21"]
    assert not download("en.1", "2018/19").history  # its promoted clubs' season is not published


def test_the_latest_season_is_the_newest_that_is_published(site):
    files, _ = site
    files[path(THIS_YEAR - 1)] = published(THIS_YEAR - 1)
    matches = open_league("en.1")
    assert matches.seasons[-1].startswith(str(THIS_YEAR - 1)) and noticed(matches, "not available")


def test_a_running_season_is_fetched_again_on_a_refresh_or_when_old(site, tmp_path):
    files, _ = site
    for played, refresh, hours, expected in [(6, False, 0, 6), (9, False, 0, 6), (9, True, 0, 9), (12, False, 7, 12)]:
        files[path(THIS_YEAR)] = published(THIS_YEAR, played)
        age(tmp_path, hours)
        assert open_league("en.1", refresh=refresh).played.sum() == expected


def test_a_saved_copy_stands_in_when_the_site_fails(site):
    files, _ = site
    open_league("en.1", "2019/20")
    files[path(2019)] = 503
    matches = open_league("en.1", "2019/20", refresh=True)
    assert len(matches) == 120 and noticed(matches, "2019/20", "saved copy")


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
    monkeypatch.setattr(download_cache, "TIME_OUT", 0.05)
    site[0][path(2019)] = never = threading.Event()
    with pytest.raises(TouchlineError, match="too long"):
        open_league("en.1", "2019/20")
    never.set()


def test_only_listed_leagues_and_seasons_are_asked_for(site):
    for code, label in (("../en.1", "2019/20"), ("en.1", "../etc")):
        with pytest.raises(TouchlineError, match="There is no"):
            open_league(code, label)
    assert site[1] == []


def test_the_warning_shows_only_while_a_saved_copy_stands_in(site, tmp_path):
    files, _ = site
    files[path(THIS_YEAR)] = published(THIS_YEAR, 6)
    assert not download("en.1").warning
    age(tmp_path, 7)
    files[path(THIS_YEAR)] = 503
    assert "error 503" in download("en.1").warning and "saved copy" in download("en.1").warning
    files[path(THIS_YEAR)] = published(THIS_YEAR, 9)
    assert not download("en.1").warning and open_league("en.1").played.sum() == 9


def test_fresh_results_are_not_called_a_saved_copy_when_their_history_fails(site):
    site[0][path(2018)] = 503
    warning = download("en.1", "2019/20").warning
    assert "2018/19 is not available" in warning and "saved copy" not in warning


@pytest.mark.parametrize(
    "useless",
    [b'{"matches": [1, 2]}', b'{"matches": "none"}', b'{"rounds": [{"name": "1"}]}', b"[]", published(2019, 0)],
    ids=range(5),
)
def test_a_useless_reply_never_replaces_a_good_copy(site, useless):
    good = download("en.1", "2019/20").files
    site[0][path(2019)] = useless
    refreshed = download("en.1", "2019/20", refresh=True)
    assert "saved copy" in refreshed.warning and refreshed.files == good == download("en.1", "2019/20").files


@pytest.mark.parametrize("damage", [b"", bytes(500), published(2019)[:900], b'{"matches": [1]}'], ids=range(4))
def test_a_damaged_copy_is_fetched_again(site, tmp_path, damage):
    good = download("en.1", "2019/20").files
    (tmp_path / "2019-20/en.1.json").write_bytes(damage)
    assert download("en.1", "2019/20").files == good


def test_later_clicks_make_no_request_even_without_a_disk(site, tmp_path, monkeypatch):
    files, asked = site
    (tmp_path / "taken").touch()
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "taken"))
    files[path(THIS_YEAR - 1)] = published(THIS_YEAR - 1)
    first, requests = download("en.1"), len(asked)
    assert download("en.1") == first and len(asked) == requests


def test_a_silent_server_is_not_waited_for_on_every_click(site, tmp_path, monkeypatch):
    files, asked = site
    files[path(THIS_YEAR)] = published(THIS_YEAR, 6)
    download("en.1")
    age(tmp_path, 7)
    monkeypatch.setattr(download_cache, "TIME_OUT", 0.05)
    monkeypatch.setattr(download_cache, "_PATIENCE", 10_000)
    files[path(THIS_YEAR)] = never = threading.Event()
    assert "saved copy" in download("en.1").warning and "saved copy" in download("en.1").warning
    assert asked.count(path(THIS_YEAR)) == 2
    never.set()


def test_a_season_newer_than_the_menus_is_found(site):
    assert "2022/23" not in published_seasons("en.3") and THIS_YEAR not in leagues()["en.3"].years
    site[0][path(THIS_YEAR, "en.3")] = published(THIS_YEAR)
    assert open_league("en.3").seasons[-1] == published_seasons("en.3")[0] == leagues()["en.3"].label(THIS_YEAR)


def test_the_menu_lists_the_seasons_that_exist(shared):
    for code, league in leagues().items():
        if "football.json" in league.path:
            published_years = {int(file.parent.name[:4]) for file in shared.glob(f"data/openfootball/*/{code}.json")}
            assert published_years == {year for year in league.years if 2018 <= year <= 2025}, code


def test_a_first_visit_offers_the_competitions(site, open_page):
    files, _ = site
    files[path(THIS_YEAR)] = published(THIS_YEAR, 12)
    app = open_page("projection").selectbox(key="welcome-pick").select("en.1").run()
    assert "after 12 results" in app.main.caption[0].value and not app.main.selectbox


def test_after_a_refresh_every_visitor_and_reload_sees_the_new_results(site, open_page):
    def visit():
        return open_page("your_data", league="England: Premier League")

    def shown(app):
        (read,) = (caption.value for caption in app.sidebar.caption if "results read" in caption.value)
        return read.split()[0], [warning.value for warning in app.sidebar.warning]

    def refresh(app):
        return next(button for button in app.sidebar.button if button.label == "Refresh").click().run()

    files, _ = site
    files[path(THIS_YEAR)] = published(THIS_YEAR, 12)
    one, another = visit(), visit()
    files[path(THIS_YEAR)] = 503
    assert "saved copy" in shown(refresh(one))[1][0]
    files[path(THIS_YEAR)] = published(THIS_YEAR, 15)
    assert shown(refresh(another)) == shown(one.run()) == shown(visit()) == ("15", [])


def test_a_tournament_comes_with_its_history(monkeypatch, tmp_path):
    results = season("2021-03-06").to_csv(index=False).encode()
    files = {
        "/openfootball/worldcup.json/master/2022/worldcup.json": published(2022),
        "/martj42/international_results/master/results.csv": results,
    }
    with serving(files) as (address, asked):
        monkeypatch.setenv("TOUCHLINE_MIRROR", address)
        monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path))
        matches = open_league("worldcup", "2022")
    assert asked == list(files) and len(matches.own) == matches.in_history.sum() == 30
