"""One mixed model of log crowd for all the teams of a league, in which a sell-out hides demand."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..basics import Floats, Ints
from ..teams import Z_80
from .grounds import Grounds
from .mixed import fit_mixed
from .posterior import Block, Design
from .terms import USUAL_SWING, SparseEntries, entries, terms_for

_SHARED = -1  # in place of a ground, for a coefficient that belongs to none
_Z_ONE_SIDED = 0.8416  # standard deviations below the mean that leave out 20% of a normal distribution
_LEAST_SCALE = 0.25  # of the terms' guesses: crowds that never move may be sell-outs that hide how demand moves
_CROWDS_TO_KNOW = 3  # by the rule of succession, three sell-outs in a row make a fourth 80% likely
_MOST_SHADING = 0.06  # more did harm a month ahead, on the games that chose the terms


class Spell:
    """The pooled model, fitted to one league's games over a stretch of time."""

    def __init__(self, games: pd.DataFrame) -> None:
        games = games.sort_values("ground", kind="stable")
        team_of_game, self.teams = pd.factorize(games.home)
        ground_of_game, _ = pd.factorize(games.ground)
        self.games = games
        self.grounds = Grounds.of(games)
        self.terms = terms_for(games)

        found = entries(games, self.terms)
        self.coefficients = self._coefficients(found, ground_of_game)
        design = _in_blocks(self._design_matrix(found), ground_of_game, self.coefficients.ground.to_numpy())

        log_crowd = np.log(games.crowd.to_numpy())
        self.intercept = log_crowd.mean()
        self.model = fit_mixed(
            design,
            log_crowd - self.intercept,
            censored=self.grounds.sold_out,
            group=team_of_game,
            term=self.coefficients.term.to_numpy(),
            guesses=self._guesses(log_crowd, team_of_game),
        )

    def forecast(self, games: pd.DataFrame) -> Floats:
        """(n, 4): the low end of the 80% range, the forecast, the high end and the capacity.

        A log-normal crowd's expected percentage error is least at exp(mean - variance), a little under its median.
        A range that reaches the capacity cannot be too low, so its other end leaves out the whole 20%.
        """
        mean, variance = self._log_demand(games)
        deviation = np.sqrt(variance)
        limits = self.grounds.limits(games)
        mean = np.fmin(mean, np.log(self._newcomers_ceiling(games, limits.capacity)))
        high = mean + Z_80 * deviation
        may_sell_out = high > np.log(limits.capacity)
        low = mean - np.where(may_sell_out, _Z_ONE_SIDED, Z_80) * deviation
        shaded = mean - variance.clip(max=_MOST_SHADING)
        crowds = np.fmin(np.exp([low, shaded, high]), limits)
        return np.column_stack([*crowds, limits.capacity])

    def contributions(self) -> pd.DataFrame:
        """What each input adds to the log demand of each game that was learnt from."""
        design = self._design_matrix(entries(self.games, self.terms))
        input_of_term = pd.get_dummies([term.about for term in self.terms])
        input_of_coefficient = input_of_term.to_numpy()[self.coefficients.term]
        by_input = self.model.posterior.mean[:, None] * input_of_coefficient
        return pd.DataFrame(design @ by_input, self.games.index, input_of_term.columns)

    def _log_demand(self, games: pd.DataFrame) -> tuple[Floats, Floats]:
        """The mean and variance of the log of the crowd that would come to a ground with room for all."""
        found = entries(games, self.terms)
        design = self._design_matrix(found)
        mean = self.intercept + design @ self.model.posterior.mean

        # A coefficient that no earlier game had, such as a new visitor's, still has its term's whole variance.
        unseen = self._columns(found) < 0
        squares_by_term = (unseen * found.values**2) @ np.eye(len(self.terms))[found.term]
        unseen_variance = squares_by_term @ self.model.term_variance
        noise_variance = self.model.noise_variance[self.teams.get_indexer(games.home)]
        return mean, self.model.posterior.variance(design) + unseen_variance + noise_variance

    def _newcomers_ceiling(self, games: pd.DataFrame, capacity: Floats) -> Floats:
        """The most that the median demand may be for a team with few known crowds. NaN for the other teams.

        Such a team is taken for an average one, which would be sure to fill a small ground. But small teams have small
        grounds, so it is held to the league's usual share of capacity, or to its own largest crowd if that is more.
        """
        own = self.games.groupby("home").crowd.agg(["count", "max"]).reindex(games.home, fill_value=0)
        usual_share = (self.games.crowd / self.grounds.capacity(self.games)).dropna().median()
        ceiling = np.maximum(usual_share * capacity, own["max"].to_numpy())
        return np.where(own["count"] < _CROWDS_TO_KNOW, ceiling, np.nan)

    def _coefficients(self, found: SparseEntries, ground_of_game: Ints) -> pd.DataFrame:
        """The `term` and `ground` of each coefficient that some game has, by its hash. The shared ones come first.

        One that only a single ground's games have is that ground's, such as the effect of a day with one game.
        """
        games, slots = np.nonzero(found.values)
        hashes, first, coefficient = np.unique(found.hashes[games, slots], return_index=True, return_inverse=True)
        term = found.term[slots[first]]
        ground = ground_of_game[games[first]]
        is_elsewhere = ground_of_game[games] != ground[coefficient]
        ground[coefficient[is_elsewhere]] = _SHARED
        return pd.DataFrame({"term": term, "ground": ground}, hashes).sort_values("ground", kind="stable")

    def _columns(self, found: SparseEntries) -> Ints:
        """Each entry's column in the design matrix, or -1 where no game that was learnt from has its coefficient."""
        return self.coefficients.index.get_indexer(found.hashes.ravel()).reshape(found.hashes.shape)

    def _design_matrix(self, found: SparseEntries) -> sparse.csr_array:
        columns = self._columns(found)
        seen = (columns >= 0) & (found.values != 0)
        rows, _ = np.nonzero(seen)
        shape = len(columns), len(self.coefficients)
        return sparse.csr_array((found.values[seen], (rows, columns[seen])), shape)

    def _guesses(self, log_crowd: Floats, team_of_game: Ints) -> Floats:
        """Each term's variance before any data, scaled to how far this league's crowds swing."""
        team_mean = pd.Series(log_crowd).groupby(team_of_game).transform("mean").to_numpy()
        swing = np.std(log_crowd - team_mean)
        scale = max(swing / USUAL_SWING, _LEAST_SCALE)
        return (np.array([term.guess for term in self.terms]) * scale) ** 2


def _in_blocks(matrix: sparse.csr_array, ground_of_row: Ints, ground_of_column: Ints) -> Design:
    """Cut a design matrix, whose rows and columns are both in order of ground, into a block for each ground."""
    shared = matrix[:, : np.count_nonzero(ground_of_column == _SHARED)]
    dense_shared = shared.toarray()
    blocks = []
    for ground in np.unique(ground_of_row):
        rows = slice(*ground_of_row.searchsorted([ground, ground + 1]))
        columns = slice(*ground_of_column.searchsorted([ground, ground + 1]))
        blocks.append(Block(rows, columns, matrix[rows, columns].toarray(), dense_shared[rows]))
    return Design(shared, blocks)
