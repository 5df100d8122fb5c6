"""What the results so far say beside the table: form, home and away, places gained, and how far each team got."""

import numpy as np
import pandas as pd

from ...basics import Ints
from ..engine.knockouts import RoundSoFar
from ..engine.season import Season

PARTS = ("home", "away", "last five")
_RECENT = 5


def form(season: Season) -> list[str]:
    """Each team's last five results in the table, oldest first, such as "WWDLW"."""
    recent = _part(_results(season), "last five")
    letters = np.select([recent["won"] > 0, recent["drawn"] > 0], ["W", "D"], "L")
    return ["".join(letters[recent["team"] == team]) for team in range(len(season.teams))]


def part_table(season: Season, part: str) -> pd.DataFrame:
    """The table of one of the `PARTS`, in the order of the season's names.

    Teams go by points, goal difference and goals, within their group. Nothing is deducted or halved.
    """
    results = _part(_results(season), part).drop(columns="ground")
    table = results.groupby("team").sum().reindex(range(len(season.teams)), fill_value=0)
    table["lost"] = table["played"] - table["won"] - table["drawn"]
    table["goal_difference"] = table["goals_for"] - table["goals_against"]
    record = table.groupby(["points", "goal_difference", "goals_for"]).ngroup()
    position = record.groupby(season.league_stages[0].first_place).rank(method="min", ascending=False)
    return table.reset_index(drop=True).assign(position=position.to_numpy(int), team=season.names)


def places_gained(season: Season, before: Season) -> Ints:
    """Since an earlier point of the same season. A team that had not played then had no place to move from."""
    earlier = before.standings.set_index("team").query("played > 0")["position"]
    gained = earlier.reindex(season.names).to_numpy() - season.standings["position"].to_numpy()
    return np.nan_to_num(gained).astype(int)


def furthest(season: Season) -> list[str]:
    """For each team, the last round that it is known to have reached, or what it won there."""
    reached = np.full(len(season.teams), season.stages[0].stage.name, object)
    on_the_way = [target for target in season.targets if target.parts and target.kind != "relegation"]
    for outcome in (*(one for one in season.rounds if one not in on_the_way), *on_the_way):
        reached[season.achieved(outcome)] = outcome.name
    return reached.tolist()


def lines_in_table(season: Season) -> set[int]:
    """The places that have a line beneath them: the edges of a league's zones and halves, or a group's last way on."""
    if season.has_league:
        edges = {edge for places in season.zones.values() for edge in (places.start, places.stop)}
        edges |= set(np.cumsum(season.league_stages[-1].sizes).tolist())
    else:
        edges = _last_qualifiers(season) or {places.stop for places in season.zones.values()}
    return edges - {0, season.places}


def _last_qualifiers(season: Season) -> set[int]:
    """For each round, the lowest place that always leads to it, and the lowest that does for the best teams only."""
    groups = len(season.league_stages[0].sizes)
    lowest: dict[tuple[int, bool], int] = {}
    for index, this in enumerate(season.stages):
        for source in this.sources if isinstance(this, RoundSoFar) else ():
            if source.stage == 0:
                always = source.kind == "places" or (source.kind == "best" and source.numbers[0] == groups)
                lowest[index, always] = max(lowest.get((index, always), 0), source.numbers[-1])
    return set(lowest.values())


def _results(season: Season) -> pd.DataFrame:
    """A row for each side of each result that counts in the table, oldest first."""
    table = season.league
    played = table.counted.played
    goals = table.earned("goals_for")
    by_side = {
        "team": table.sides[:, played],
        "ground": np.where(table.counted.neutral[played], "neutral", [["home"], ["away"]]),
        "played": np.ones_like(goals),
        "won": table.earned("wins").astype(int),
        "drawn": table.earned("draws").astype(int),
        "goals_for": goals,
        "goals_against": goals[::-1],
        "points": table.earned("points").astype(int),
    }
    return pd.DataFrame({name: values.T.ravel() for name, values in by_side.items()})


def _part(results: pd.DataFrame, part: str) -> pd.DataFrame:
    return results.groupby("team").tail(_RECENT) if part == "last five" else results[results["ground"] == part]
