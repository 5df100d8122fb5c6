"""How both sides stood on the morning of each game."""

import numpy as np
import pandas as pd

from ..basics import Floats, Ints

STANDING = ("home_place", "home_wins", "home_win_rate", "away_place", "away_wins", "away_win_rate")


def standing(table: pd.DataFrame) -> dict[str, Floats]:
    """Each side's wins, win rate and place in its league's season, from the games of earlier days only.

    So as to suit any sport, a draw is half a win and teams are placed by win rate: from 0.5 at the top to -0.5 at the
    bottom, with ties sharing. A team that has yet to play has a win rate of a half. Cup ties do not count.
    """
    sides = pd.factorize(pd.concat([table.home, table.away]))[0].reshape(2, -1)
    days = table.day.to_numpy()
    home_margin = table.margin.mask(table.knockout).to_numpy()
    margins = np.array([home_margin, -home_margin])

    measures = {name: np.zeros(sides.shape) for name in ("place", "wins", "win_rate")}
    for rows in table.groupby(["season", "competition"]).indices.values():
        _, team = np.unique(sides[:, rows], return_inverse=True)
        _, day = np.unique(days[rows], return_inverse=True)
        for name, by_day_and_team in _each_morning(day, team, margins[:, rows]).items():
            measures[name][:, rows] = by_day_and_team[day, team]

    columns = {}
    for name, (home, away) in measures.items():
        columns[f"home_{name}"] = home
        columns[f"away_{name}"] = away
    return columns


def _each_morning(day: Ints, team: Ints, margin: Floats) -> dict[str, Floats]:
    """One season's measures, each with a row for each day and a column for each team."""

    def count_before(happened: Floats) -> Floats:
        on_the_day = np.zeros((day.max() + 1, team.max() + 1))
        np.add.at(on_the_day, (day, team), happened)
        return on_the_day.cumsum(axis=0) - on_the_day

    wins = count_before(margin > 0)
    draws = count_before(margin == 0)
    played = count_before(~np.isnan(margin))
    win_rate = np.where(played > 0, (wins + draws / 2) / played.clip(min=1), 0.5)
    teams_below = pd.DataFrame(win_rate).rank(axis=1).to_numpy() - 1
    return {"place": teams_below / team.max() - 0.5, "wins": wins, "win_rate": win_rate}
