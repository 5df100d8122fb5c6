"""Rebuild the bundled events and team ratings: `python data/build_events.py FOLDER`, as for build_results.py."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from build_results import SPELLINGS

HERE = Path(__file__).parent
SIDES = ("home", "away")
CLUBS = SPELLINGS | {
    "AFC Bournemouth": "Bournemouth",
    "Brighton & Hove Albion": "Brighton",
    "Cardiff City": "Cardiff",
    "Ipswich Town": "Ipswich",
    "Leeds United": "Leeds",
    "Luton Town": "Luton",
    "Manchester Utd": "Manchester United",
    "Newcastle Utd": "Newcastle",
    "Wolverhampton Wanderers": "Wolves",
}


def events(folder: Path, year: int, results: pd.DataFrame) -> Iterator[tuple[object, ...]]:
    """The source lists an own goal under the scorer's side, so only matches that add up to their score are kept."""
    for match in json.loads((folder / f"goals_subs_data_{year}{year + 1}.json").read_bytes()).values():
        home, away = (CLUBS.get(match[side], match[side]) for side in SIDES)
        date, *score = results.loc[f"20{year}/{year + 1}", home, away]
        if [len(match["goals"][side]) for side in SIDES] != score:
            continue
        for side in SIDES:
            goals = [("goal", scorer, elapsed) for scorer, elapsed in match["goals"][side]]
            for event, player, elapsed in goals + [("sub", "", sub[-1]) for sub in match["subs"][side]]:
                minute = int(elapsed) + 1  # the source counts whole minutes gone, from 0
                yield date, home, away, min(minute, 90), max(minute - 90, 0), side, event, player


def ratings(folder: Path, year: int) -> pd.DataFrame:
    source = pd.read_csv(folder / f"fifa_team_ratings_{year}{year + 1}.csv")
    source.columns = ["team", "attack", "midfield", "defence", "overall"]
    source.insert(0, "season", f"20{year}/{year + 1}")
    return source.replace({"team": CLUBS})


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    results = pd.read_csv(HERE / "premier-league.csv", index_col=["season", "home", "away"])
    columns = ["date", "home", "away", "minute", "added_time", "side", "event", "player"]
    table = pd.DataFrame([row for year in range(15, 21) for row in events(folder, year, results)], columns=columns)
    table.sort_values(columns[:5]).to_csv(HERE / "premier-league-events.csv", index=False)
    teams = pd.concat(ratings(folder, year) for year in range(17, 26))
    teams[teams.team.isin(results.index.levels[1])].to_csv(HERE / "premier-league-ratings.csv", index=False)
