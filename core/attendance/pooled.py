"""The default model: one mixed model of log crowd for all the teams of a league, in which a sell-out hides demand."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..types import Floats, Ints
from .games import MIN_CROWDS
from .grounds import Grounds
from .mixed import Block, solve
from .terms import USUAL_SWING, entries, terms_for

# One fit takes about four seasons of a league. More games make more fits, so the cost grows linearly.
_FEWEST_GAMES, _MOST_GAMES, _MOST_DAYS = 50, 1_500, 1_500
_ALL = -1
_Z_80, _Z_90 = 0.8416, 1.2816  # quantiles of the normal law
_LEAST_SCALE = 0.25  # of the terms' guesses: crowds that never move may be sell-outs that hide how demand moves
_MOST_SHADING = 0.06  # more did harm a month ahead, on the games that chose the terms


class Spell:
    """The model fitted to one league's games over a stretch of time."""

    def __init__(self, games: pd.DataFrame) -> None:
        self.games = games = games.sort_values("ground", kind="stable")
        self.terms = terms_for(games)
        self.grounds = Grounds.of(games)
        group, self.teams = pd.factorize(games.home)
        ground = pd.factorize(games.ground)[0]

        # Number the coefficients that some game has: the shared ones first, then each ground's own.
        found = entries(games, self.terms)
        rows, slots = np.nonzero(found.values)
        names, first = np.unique(found.names[rows, slots], return_index=True)
        term = found.term[slots[first]]
        owner = np.where(np.array([each.own for each in self.terms])[term], ground[rows[first]], -1)
        order = np.argsort(owner, kind="stable")
        self.names, self.term = pd.Index(names[order]), term[order]

        x = self._design(games)[0]
        tops, lefts = (np.searchsorted(ids, np.arange(ground[-1] + 2)) for ids in (ground, owner[order]))
        spans = zip(map(slice, tops, tops[1:]), map(slice, lefts, lefts[1:]), strict=True)
        blocks = [Block(down, across, x[down, across].toarray()) for down, across in spans]
        y = np.log(games.crowd.to_numpy())
        self.centre = y.mean()
        swing = np.std(y - pd.Series(y).groupby(group).transform("mean").to_numpy())
        guesses = (np.array([each.guess for each in self.terms]) * max(swing / USUAL_SWING, _LEAST_SCALE)) ** 2
        self.posterior = solve(
            x[:, : lefts[0]], blocks, self.term, guesses, y - self.centre, self.grounds.sold_out, group
        )

    def _design(self, games: pd.DataFrame) -> tuple[sparse.csr_array, Floats]:
        """The games' rows of X, and for each term the squares of the entries whose coefficient no game has taught."""
        names, values, term = entries(games, self.terms)
        columns = self.names.get_indexer(names.ravel()).reshape(names.shape)
        seen = columns >= 0
        x = sparse.csr_array((values[seen], (np.nonzero(seen)[0], columns[seen])), (len(games), len(self.names)))
        return x, (~seen * values**2) @ np.eye(len(self.terms))[term]

    def forecast(self, games: pd.DataFrame) -> Floats:
        """(n, 4): the low end of the 80% range, the forecast, the high end and the capacity.

        A log-normal crowd's expected percentage error is least at exp(mean - variance), a little under its median.
        A range that reaches the capacity cannot be too low, so its other end leaves out the whole 20%.
        """
        x, unseen = self._design(games)
        fitted = self.posterior
        mean = self.centre + x @ fitted.mean
        variance = fitted.doubt(x) + unseen @ fitted.variances + fitted.noise[self.teams.get_indexer(games.home)]
        spread, limits = np.sqrt(variance), self.grounds.limits(games)
        high = mean + _Z_90 * spread
        low = mean - np.where(high > np.log(limits[2]), _Z_80, _Z_90) * spread
        demand = np.exp([low, mean - variance.clip(max=_MOST_SHADING), high])
        return np.vstack([np.fmin(demand, limits), limits[2]]).T

    def parts(self) -> pd.DataFrame:
        """What each input adds to the log demand of each game that was learnt from."""
        credit = pd.get_dummies([term.about for term in self.terms])
        by_input = self.posterior.mean[:, None] * credit.to_numpy()[self.term]
        return pd.DataFrame(self._design(self.games)[0] @ by_input, self.games.index, credit.columns)


@dataclass(frozen=True, eq=False)
class Pooled:
    """Each league's games in spells, counted back from the latest. A spell is fitted when it is first asked about."""

    games: pd.DataFrame  # those with a crowd
    _fitted: dict[tuple[int, int], Spell] = field(default_factory=dict)

    def forecast(self, games: pd.DataFrame) -> pd.DataFrame:
        values = np.zeros((len(games), 4))
        for rows, spell in self.spells(games):
            values[rows] = spell.forecast(games.iloc[rows])
        return pd.DataFrame(values, games.index, ["low", "forecast", "high", "capacity"])

    def spells(self, games: pd.DataFrame) -> Iterator[tuple[Ints, Spell]]:
        """The positions among `games` that each spell forecasts. A league with few crowds borrows the others'."""
        leagues = games.league.where(games.league.isin(list(self._leagues)), _ALL)
        for league, rows in leagues.groupby(leagues).indices.items():
            known = self._leagues.get(league, self.games)
            days = known.day.to_numpy()
            starts, ends = _stretches(days)
            which = days[ends[:-1] - 1].searchsorted(games.day.iloc[rows])
            for index in np.unique(which):
                if (league, index) not in self._fitted:
                    self._fitted[league, index] = Spell(known[starts[index] : max(ends[index], _FEWEST_GAMES)])
                yield rows[which == index], self._fitted[league, index]

    @cached_property
    def _leagues(self) -> dict[int, pd.DataFrame]:
        return {league: own for league, own in self.games.groupby("league") if len(own) >= MIN_CROWDS}


def _stretches(days: Ints) -> tuple[Ints, Ints]:
    """The first rows and the ends of the spells that rising `days` are cut into, oldest first."""
    cuts = [len(days)]
    while end := cuts[-1]:
        recent = days.searchsorted(days[end - 1] - _MOST_DAYS)
        cuts.append(max(min(recent, end - _FEWEST_GAMES), end - _MOST_GAMES, 0))
    return np.array(cuts[:0:-1]), np.array(cuts[-2::-1])
