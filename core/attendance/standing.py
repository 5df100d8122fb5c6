"""How both sides stood on the morning of each game."""

import numpy as np
import pandas as pd

from ..types import Floats

MEASURES = ("place", "wins", "win_rate")
SIDES = ("home", "away")


def standing(table: pd.DataFrame) -> dict[str, Floats]:
    """Each side's wins, win rate and place in its league's season, from the games of earlier days only.

    So as to suit any sport, a draw is half a win and teams are placed by win rate: from 0.5 at the top to -0.5 at the
    bottom, with ties sharing. A team that has yet to play has a win rate of a half. Cup ties do not count.
    """
    measures = np.zeros((len(MEASURES), 2, len(table)))
    teams = pd.factorize(pd.concat([table.home, table.away]))[0].reshape(2, -1)
    days = table.day.to_numpy()
    result = np.sign(table.margin.mask(table.knockout).to_numpy() * [[1], [-1]])
    for rows in table.groupby(["season", "competition"]).indices.values():
        side = np.unique(teams[:, rows], return_inverse=True)[1]
        day = np.unique(days[rows], return_inverse=True)[1]
        daily = np.zeros((3, day.max() + 1, side.max() + 1))
        for tally, outcome in zip(daily, (1, 0, -1), strict=True):
            np.add.at(tally, (day, side), result[:, rows] == outcome)
        wins, draws, losses = daily.cumsum(1) - daily
        played = wins + draws + losses
        rate = np.where(played, (wins + draws / 2) / played.clip(1), 0.5)
        place = (pd.DataFrame(rate).rank(axis=1).to_numpy() - 1) / side.max() - 0.5
        measures[..., rows] = np.array([place, wins, rate])[:, day, side]
    return {f"{side}_{name}": measures[i, j] for i, name in enumerate(MEASURES) for j, side in enumerate(SIDES)}
