"""A season whose results have stopped is not shown as a live race."""

from datetime import date, timedelta

import pytest

from core import Analysis, CutOff, League
from core.reading import File, opened

from .open_leagues.openfootball import openfootball, published
from .reading.files import csv, season, unplayed


def analysis(weeks_ago, played, listed=True, **cut_off):
    """Ten weekly rounds of three matches, which began so many weeks ago."""
    frame = season(date.today() - timedelta(weeks=weeks_ago))
    frame = unplayed(frame, played) if listed else frame[:played]
    return Analysis(League("Test", (File("results.csv", csv(frame)),)), CutOff(**cut_off))


def test_long_overdue_fixtures_say_when_the_results_stop():
    stale = analysis(weeks_ago=8, played=12).tables.stale
    assert (stale.newest, stale.missing) == (date.today() - timedelta(weeks=5), 18)
    assert analysis(weeks_ago=8, played=0).tables.stale.newest is None
    assert analysis(weeks_ago=40, played=21, listed=False).tables.stale.missing == 9


@pytest.mark.parametrize(
    "case",
    [
        {"weeks_ago": 5, "played": 12},  # a week or two behind
        {"weeks_ago": -3, "played": 0},  # about to begin
        {"weeks_ago": 60, "played": 30},  # finished
        {"weeks_ago": 16, "played": 21, "listed": False},  # a winter break, perhaps
        {"weeks_ago": 60, "played": 21, "first": 12},  # stopped on purpose
        {"weeks_ago": 60, "played": 21, "until": date.today() - timedelta(weeks=57)},
    ],
    ids=range(6),
)
def test_other_seasons_are_not_called_stale(case):
    assert analysis(**case).tables.stale is None


def test_a_final_whose_shoot_out_is_not_given_is_no_sign_of_missing_results(shared):
    league = League("Internationals", (opened(shared / "data/internationals.csv"),))
    assert Analysis(league, CutOff("FIFA World Cup", "2022")).tables.stale is None


def test_the_commands_say_so(touchline, tmp_path):
    (path := tmp_path / "results.csv").write_bytes(csv(unplayed(season("2024-08-17"), 21)))
    for command in ("table", "project", "predict"):
        assert "The results stop on 28 September 2024" in touchline(command, path)[2]


def test_the_headline_says_so(open_page, monkeypatch, tmp_path):
    with openfootball({"/2025-26/de.2.json": published(2025, 21)}) as (address, _):
        monkeypatch.setenv("TOUCHLINE_OPENFOOTBALL", address)
        monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path))
        table, match = (open_page(name, league="Germany: 2. Bundesliga") for name in ("projection", "match"))
    assert any(text.value.startswith("##### The results stop on 28 September 2025.") for text in table.markdown)
    assert any("Out of date" in text.value and "9 matches" in text.value for text in match.caption)
