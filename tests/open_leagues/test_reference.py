"""Every published season of every offered league, as a user gets it."""

from datetime import date

import pytest

from core import Analysis, League
from core.sources.downloads import download
from core.sources.menu import leagues

from .openfootball import openfootball

# How many clubs took part: the usual number, and the years in which a season began with another.
TEAMS = {
    "en.1": (20, {}),
    "en.2": (24, {}),
    "en.3": (24, {2019: 23}),
    "en.4": (24, {}),
    "at.1": (12, {}),
    "at.2": (16, {}),
    "be.1": (16, {2020: 18}),
    "fr.1": (20, {2023: 18, 2024: 18, 2025: 18}),
    "fr.2": (20, {2024: 18, 2025: 18}),
    "de.1": (18, {}),
    "de.2": (18, {}),
    "gr.1": (14, {2018: 16}),
    "it.1": (20, {}),
    "it.2": (20, {2018: 19}),
    "nl.1": (18, {}),
    "pt.1": (18, {}),
    "sco.1": (12, {}),
    "es.1": (20, {}),
    "es.2": (22, {}),
    "tr.1": (18, {2020: 21, 2024: 19}),
    "br.1": (20, {}),
    "br.2": (20, {}),
    "cn.1": (16, {}),
    "jp.1": (18, {2025: 20}),
}
MOST_NEWCOMERS = 8  # Serie B took three from above and five from below in 2019


@pytest.fixture(scope="module")
def analyse(shared, tmp_path_factory):
    files = {f"/{path.parent.name}/{path.name}": path.read_bytes() for path in shared.glob("data/openfootball/*/*")}

    def analysis(code, year):
        fetched = download(code, leagues()[code].label(year))
        return Analysis(League(code, fetched.files, code=code, history=fetched.history))

    with openfootball(files) as (address, _), pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_OPENFOOTBALL", address)
        patch.setenv("TOUCHLINE_CACHE", str(tmp_path_factory.mktemp("saved")))
        yield analysis


@pytest.mark.parametrize("code", [code for code, league in leagues().items() if "football.json" in league.path])
def test_every_season_has_its_teams_under_one_name_and_opens_without_a_question(analyse, code):
    usual, others = TEAMS[code]
    for year in (year for year in leagues()[code].years if 2018 <= year <= 2025):
        analysis = analyse(code, year)
        current, matches = analysis.snapshot.current, analysis.matches
        assert len(current.present) == others.get(year, usual), year
        assert not analysis.reading.doubts and not analysis.reading.near_names, year
        assert current.date.min().item() >= date(year, 2 if leagues()[code].summer else 7, 14), year
        if len(analysis.data.seasons) > 1:
            last_teams = matches[matches.season == matches.seasons.index(analysis.data.seasons[-2])].present
            assert len(set(current.present) - set(last_teams)) <= MOST_NEWCOMERS, year


def test_the_renamed_clubs_keep_their_past(analyse):
    for code, promoted in {"nl.1": 3, "fr.1": 2, "pt.1": 3}.items():
        analysis = analyse(code, 2023)
        teams = analysis.matches.to_frame().groupby("season")["home"].agg(set)
        assert len(teams["2023/24"] - teams["2022/23"]) == promoted, code


@pytest.mark.parametrize(
    ("code", "year", "stop", "missing"),
    [
        ("en.3", 2025, date(2026, 2, 7), 196),  # whose second half the source dates a year early
        ("es.1", 2024, date(2025, 5, 18), 10),  # without its last round
        ("sco.1", 2018, date(2019, 4, 7), 0),  # without the split
    ],
)
def test_a_season_that_the_source_left_unfinished_says_so(analyse, code, year, stop, missing):
    stale = analyse(code, year).tables.stale
    assert stale.newest == stop and stale.missing >= missing


@pytest.mark.parametrize("code", [code for code, league in leagues().items() if league.below and code != "br.1"])
def test_the_promoted_clubs_are_found_in_the_division_below(analyse, code):
    known = analyse(code, 2025).snapshot.known
    teams = known.to_frame().groupby(["season", "in_history"])["home"].agg(set)
    promoted = teams["2025/26", False] & teams["2024/25", True]
    assert 1 <= len(promoted) <= 4 and promoted.isdisjoint(teams["2024/25", False])
    if code.endswith(".1"):
        assert promoted == teams["2025/26", False] - teams["2024/25", False]
