"""An open league by its code, with the user's files and football-data.org's results on top."""

import io
import json
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
import time_machine

from core import Analysis, League, TouchlineError, load_league, read
from core.league.edits import Edit
from core.league.file import to_bytes
from core.league.history import History
from core.reading import File, open_league
from core.reading.on_top import laid_over
from core.report.provenance import credit
from core.sources.downloads import FOOTBALL_DATA_CREDIT, KEY, download
from core.sources.fetching import Request, fetch
from core.sources.menu import leagues
from core.sources.replies import Expected

from ..reading.files import NAMES, csv, lines, season, unplayed
from .openfootball import published

YEAR = leagues()["en.1"].possible_years()[0]
OURS = season(f"{YEAR}-08-17", seed=YEAR)
API = f"/api.football-data.org/v4/competitions/PL/matches?season={YEAR}"
SPANISH = ["Real Madrid", "Barcelona", "Sevilla", "Valencia", "Villarreal", "Getafe"]


def football_data(frame):
    """As its API writes a season."""
    records = [
        {
            "utcDate": f"{day:%Y-%m-%d}T14:00:00Z",
            "status": "TIMED" if pd.isna(scored) else "FINISHED",
            "stage": "REGULAR_SEASON",
            "homeTeam": {"id": 1, "name": f"{home} FC"},
            "awayTeam": {"id": 2, "name": f"{away} FC"},
            "score": {"fullTime": {} if pd.isna(scored) else {"home": scored, "away": conceded}},
        }
        for day, home, away, scored, conceded in frame.to_numpy()
    ]
    return json.dumps({"competition": {"name": "Premier League"}, "matches": records}).encode()


@pytest.fixture
def matches(web, touchline, tmp_path, monkeypatch):
    """Print the matches of en.1, which has 12 results, with a frame on top."""
    web.publish("en.1", YEAR, published(YEAR, 12))
    monkeypatch.chdir(tmp_path)

    def run(frame=None, *options):
        files = [] if frame is None else ["mine.csv"]
        if files:
            frame.to_csv("mine.csv", index=False)
        code, out, err = touchline("matches", "en.1", *files, "--csv", *options)
        assert code == 0, err
        return pd.read_csv(io.StringIO(out)), err

    return run


def test_a_code_is_its_league_unless_a_file_has_that_name(matches, tmp_path):
    listed, notes = matches()
    assert (len(listed), listed.home_goals.count()) == (30, 12) and "73%" in notes
    (tmp_path / "en.1").write_text("home,away,score\nA,B,1-0")
    assert len(matches()[0]) == 1


def test_the_cut_off_chooses_the_season_to_fetch(matches, web):
    web.publish("en.1", 2015, published(2015))
    for option in (("--season", "2015/16"), ("--until", "2016-02-01")):
        assert set(matches(None, *option)[0].season) == {"2015/16"}


def test_figures_join_the_same_matches_whatever_the_names_and_dates(matches):
    mine = unplayed(OURS, 15).assign(home_xg=np.arange(30) / 10, away_xg=1.0, odds_home=2, odds_draw=3.5, odds_away=4)
    mine = mine.replace({"Rovers": "ROVERS FC", "Town": "The Blues"})
    mine.loc[0, "date"] += timedelta(1)
    mine.loc[[1, 14], "date"] += timedelta(17)
    listed, notes = matches(mine)
    assert (len(listed), listed.home_goals.count(), listed.home_xg.count(), listed.odds_home.count()) == (
        30,
        15,
        15,
        30,
    )
    joined = OURS[:15].assign(xg=mine.home_xg).merge(listed, on=["home", "away", "home_goals", "away_goals"])
    assert len(joined) == 15 and (joined.xg == joined.home_xg).all() and "73%" not in notes
    assert joined.date_y[14] == f"{mine.date[14]:%Y-%m-%d}"


def test_the_users_score_prevails_and_a_cup_tie_fills_no_league_fixture(matches):
    mine = OURS[:12].assign(competition="E0")
    mine.loc[3, "home_goals"] = 9
    tie = OURS[20:21].assign(competition="FA Cup", date=OURS.date[11] + timedelta(3))
    listed, notes = matches(pd.concat([mine, tie]))
    assert (len(listed), listed.home_goals.count(), listed.home_goals.max()) == (30, 12, 9)
    assert "another score" in notes and "1 result of history" in notes
    assert matches(tie)[0].home_goals.count() == 12


def test_a_file_of_an_earlier_season_is_history(matches):
    listed, notes = matches(season(f"{YEAR - 1}-08-17"))
    assert (len(listed), listed.home_goals.count()) == (30, 12) and "30 results of history" in notes


def test_undated_results_fill_the_latest_seasons_fixtures(matches):
    listed, _ = matches(OURS[:15].drop(columns="date"))
    assert (len(listed), listed.home_goals.count(), listed.date.count()) == (30, 15, 30)


def test_an_unknown_name_is_asked_about_and_adds_no_copy(matches, touchline):
    mine = OURS[12:15].replace({"Dockers": "Dokkers"})
    assert len(matches(mine)[0]) == 30 and "--merge Dokkers=Dockers" in touchline("table", "en.1", "mine.csv")[2]
    assert matches(mine, "--merge", "Dokkers=Dockers")[0].home_goals.count() == 15


def test_a_match_on_neutral_ground_may_be_listed_the_other_way_round():
    ours = read("date,home,away,score\n2026-06-11,A,B,\n2026-06-12,C,A,")
    theirs = read("date,home,away,score,home_xg,away_xg\n2026-06-12,B,A,0-2,0.5,1.5")
    joined = laid_over(ours, theirs, "Theirs", prevails=True).matches
    assert lines(joined.to_frame()) == ["2026-06-11 A 2-0 B", "2026-06-12 C v A"] and joined.xg[0, 0] == 1.5


def test_real_shots_and_odds_join_every_match_of_two_seasons(web, shared):
    for year in (2018, 2019):
        web.publish("de.1", year, (shared / f"data/openfootball/{year}-{year - 1999}/de.1.json").read_bytes())
    league = League("Bundesliga", (), code="de.1").with_download(download("de.1", "2019/20"))
    mine = File("germany.csv", (shared / "data/leagues/germany.csv").read_bytes())
    reading = Analysis(league.with_file(mine)).reading
    assert len(reading.matches) == np.isfinite(reading.matches.shots[0]).sum() == 2 * 306 and not reading.doubts
    assert len(reading.with_history) == 10 * 306


def test_files_on_top_are_saved_and_can_be_undone(web):
    web.publish("en.1", YEAR, published(YEAR, 12))
    bare = League("Premier League", (), code="en.1")
    league = bare.with_file(File("mine.csv", csv(OURS)))
    assert Analysis(load_league(to_bytes(league))).matches.played.all()
    edit = Edit.between(bare, league)
    assert History.from_lines(History((edit,)).lines()).edits[0].changes == edit.changes != {}


@pytest.mark.parametrize(
    "reply",
    [
        b"2027-01-04 12:00:01 Error 502 - Bad gateway",
        published(YEAR, title="Spain Primera División"),
        published(YEAR, title="Deutsche 2. Bundesliga"),
        published(YEAR, teams=SPANISH),
        published(YEAR - 1),
    ],
    ids=range(5),
)
def test_a_reply_that_is_not_that_season_of_that_league_is_never_saved(web, tmp_path, reply):
    label = leagues()["de.1"].label(YEAR)
    web.publish("de.1", YEAR, reply)
    with pytest.raises(TouchlineError, match="what came back"):
        download("de.1", label)
    assert not list(tmp_path.rglob("*.json"))
    web.publish("de.1", YEAR, good := published(YEAR, 12))
    download("de.1", label, refresh=True)
    web.publish("de.1", YEAR, reply)
    again = download("de.1", label, refresh=True)
    assert again.files[-1].content == good and again.outdated


def test_every_published_file_passes_as_its_own_league_alone(shared):
    for file in sorted(shared.glob("data/openfootball/20[12][459]*/*.json")):
        if file.stem in leagues():
            year, contents = int(file.parent.name[:4]), Expected().read(file.read_bytes())
            passes = [code for code, one in leagues().items() if not Expected(one, year).objection(contents)]
            assert passes == [file.stem], file


@pytest.fixture
def keyed(web, monkeypatch):
    monkeypatch.setenv(KEY, "my-secret-key")
    web.publish("en.1", YEAR, published(YEAR, 12))
    return web


def test_a_key_fills_in_only_the_results_that_are_lacking(keyed):
    theirs = unplayed(OURS, 21)
    theirs.loc[0, "home_goals"] = 9
    keyed.files[API] = football_data(theirs)
    league = League("Premier League", (), code="en.1").with_download(download("en.1"))
    assert lines(Analysis(league).matches.to_frame()) == lines(unplayed(OURS, 21))
    assert set(Analysis(league).matches.teams) == set(NAMES[:6]) and FOOTBALL_DATA_CREDIT in credit(Analysis(league))
    assert [path for path, sent in zip(keyed.asked, keyed.headers, strict=True) if "X-Auth-Token" in sent] == [API]
    assert b"my-secret-key" not in to_bytes(league) and "my-secret-key" not in repr(league)


@pytest.mark.parametrize(
    "reply",
    [403, (302, {"Location": "https://club.test/"}, b""), football_data(season(f"{YEAR}-08-17", [*"PQRSTU"]))],
    ids=range(3),
)
def test_the_league_opens_without_them_and_the_key_follows_no_redirect(keyed, reply):
    keyed.files[API] = reply
    fetched = download("en.1")
    assert "football-data.org" in fetched.warning and "my-secret-key" not in fetched.warning
    assert fetched.matches().played.sum() == 12 and "/club.test/" not in keyed.asked


def test_visitors_share_one_copy_however_often_they_refresh(keyed):
    keyed.files[API] = football_data(OURS)
    for _ in range(3):
        assert open_league("en.1", refresh=True).played.all()
    assert keyed.asked.count(API) == 1


def test_the_key_is_sent_ten_times_a_minute_at_most(web):
    request = Request(f"https:/{API}", "football-data.org", 1000, key="my-secret-key")
    with time_machine.travel(1_800_000_000.0, tick=False) as clock:
        for seconds, expected in ((59, 10), (2, 10), (0, 20)):
            for _ in range(12):
                fetch(request, 5)
            assert len(web.asked) == expected
            clock.shift(seconds)
