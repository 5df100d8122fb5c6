"""Version 1 numbered a pairing's odds and what-ifs with its results first. They open on the match that it showed."""

import datetime
import json

import pytest

from core import Analysis, Staking, load_league, save_league

JANUARY, FEBRUARY, MARCH = "2025-01-11", "2025-02-08", "2025-03-08"
LISTED = "date,home,away,score\n2024-12-07,Birch,Cedar,2-1\n2024-12-14,Cedar,Ash,1-1\n" + "".join(
    f"{day},Ash,Birch,\n" for day in (JANUARY, FEBRUARY, MARCH)
)
PAIRING = {"season": "2024/25", "home": "Ash", "away": "Birch"}
AWARD = {"home": "Ash", "away": "Birch", "home_goals": 3, "away_goals": 0, "date": MARCH}


def version_1(meeting, typed=(), awards=()):
    settings = {"version": 2, "meetings": 0, "awards": awards}
    league = {
        "format": "touchline-league",
        "version": 1,
        "name": "Sunday",
        "source": {"kind": "files", "results": [{"name": "results.csv", "text": LISTED}]},
        "rules": [{"season": "2024/25", "settings": settings}],
        "matches": [PAIRING | one for one in typed],
        "odds": [PAIRING | {"meeting": meeting, "odds": [2.1, 3.4, 3.6]}],
        "what_ifs": [PAIRING | {"meeting": meeting, "goals": [4, 4]}],
    }
    return json.dumps(league).encode()


def days_shown(league):
    analysis = Analysis(league)
    what_ifs = analysis.season.remaining.date[list(analysis.keeping.what_if_scores)]
    return set(analysis.coming_bets(Staking())["date"].astype(str)), set(what_ifs.astype(str))


@pytest.mark.parametrize(
    ("meeting", "changes", "shown_on"),
    [
        (2, {}, {FEBRUARY}),
        (2, {"typed": [{"meeting": 2, "goals": [1, 0]}]}, {JANUARY}),
        (1, {"typed": [{"meeting": 2, "goals": [1, 0]}]}, set()),
        (1, {"typed": [{"meeting": 1, "status": "removed"}]}, {FEBRUARY}),
        (3, {"typed": [{"meeting": 1, "status": "removed"}]}, set()),
        (1, {"typed": [{"meeting": 1, "status": "fixture", "date": "2025-04-05"}]}, {FEBRUARY}),
        (3, {"awards": [AWARD]}, {FEBRUARY}),
    ],
)
def test_they_open_on_their_match_and_stay_there(meeting, changes, shown_on, tmp_path):
    league = load_league(version_1(meeting, **changes))
    assert days_shown(league) == (shown_on, shown_on) and len(league.prices) == len(league.what_ifs) == 1
    save_league(league, tmp_path / "again.json")
    assert load_league(tmp_path / "again.json") == league


def test_a_later_result_takes_its_own_odds_and_what_if_with_it():
    analysis = Analysis(load_league(version_1(2)))
    played = analysis.with_result("Ash", "Birch", (1, 0), date=datetime.date.fromisoformat(FEBRUARY))
    assert days_shown(played.league) == (set(), set())
