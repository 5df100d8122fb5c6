"""The chances of each final score, from any minute, score and number of red cards.

Goals arrive at the pre-match rates, scaled by the stage of the match, by who leads and by the red cards. That chain
gives P(final score | now). Each final score is then weighted by its pre-match chance over P(final score | kick-off), so
that kick-off gives the pre-match grid, whatever its law. The weights fade as time runs out.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..models import ScoreModel
from ..models.fitted import sides_in
from ..models.laws import Poisson, poisson_chances
from ..scores import ScoreGrid, written
from ..types import Floats, Ints
from . import clock

MOST_GOALS = 60
MOST_REDS = 4  # a match is abandoned when a side has fewer than seven players
_WIDEST_EFFECT = 1.5
_FADE = 2  # at full strength the weights would undo the effect of the score; 2 validated better than 0 or 1
_LEAST_RATE = 1e-6
_UNDERFLOW = 1e-280


@dataclass(frozen=True)
class Constants:
    """The defaults come from `touchline fit-live` on five leagues up to 2016/17; docs/in-play.md has the command."""

    rise: float = 0.349  # the log of how much faster goals come at 90 minutes than at kick-off
    first_added: float = 1.44  # each half's added time, as the minutes of play that would bring as many goals
    second_added: float = 3.66
    leading: float = -0.001  # these four are added to the log of a side's scoring rate
    trailing: float = 0.111
    own_red: float = -0.538
    their_red: float = 0.486

    def __post_init__(self) -> None:
        if not all(0 <= length <= clock.MOST_ADDED for length in (self.first_added, self.second_added)):
            raise TouchlineError(f"Added time must be from 0 to {clock.MOST_ADDED} minutes.")
        if not np.abs([self.rise, self.leading, self.trailing, self.own_red, self.their_red]).max() <= _WIDEST_EFFECT:
            raise TouchlineError(f"The live model's effects must be between -{_WIDEST_EFFECT} and {_WIDEST_EFFECT}.")

    def share_left(self, when: Floats) -> Floats:
        """The share of a match's goals that are still to come. Until the whistle there is always a minute more."""
        minute, added = clock.parts(when)
        pace = np.exp(self.rise * np.arange(1, clock.FULL + 1) / clock.FULL)
        left = np.r_[pace[::-1].cumsum()[::-1], 0][minute.astype(int)]
        whole = pace.sum()
        for end, length in ((clock.HALF, self.first_added), (clock.FULL, self.second_added)):
            remaining = np.maximum(length - added * (minute == end), min(length, 1))
            left = left + pace[end - 1] * remaining * (when < end + clock.MOST_ADDED / 100 + 0.005)
            whole += pace[end - 1] * length
        return left / whole


@dataclass(frozen=True, eq=False)
class Live:
    """Pre-match forecasts, ready to follow their matches."""

    law: Poisson
    rates: Floats  # (2, ...), to broadcast against the states
    constants: Constants = Constants()

    def grids(self, when: Floats, score: Ints, reds: Ints) -> ScoreGrid:
        """The final scores' chances at the moments `when`, (...), given the `score` and `reds`, each (2, ...)."""
        if max(score.max(), self.rates.max()) > MOST_GOALS or score.min() < 0:
            raise TouchlineError(f"The live model follows scores from 0 to {MOST_GOALS} goals a side.")
        if reds.max() > MOST_REDS or reds.min() < 0:
            raise TouchlineError(
                f"A side can have from 0 to {MOST_REDS} red cards: with a fifth, the match is abandoned."
            )
        rates, left = np.maximum(self.rates, _LEAST_RATE), self.constants.share_left(when)
        to_come = rates * left * np.exp(self.constants.own_red * reds + self.constants.their_red * reds[::-1])
        size = self.law.size(max(rates.max(), to_come.max())) + score.max()
        from_kick_off = self._play(rates, np.zeros(rates.shape, int), size)
        weights = (self.law.cells(rates[0], rates[1], size) + _UNDERFLOW) / (from_kick_off + _UNDERFLOW)
        cells = self._play(to_come, score, size) * weights ** (left[..., None, None] ** _FADE)
        return ScoreGrid(cells / cells.sum((-2, -1), keepdims=True))

    def at(self, when: float, score: tuple[int, int] = (0, 0), reds: tuple[int, int] = (0, 0)) -> ScoreGrid:
        return self.grids(np.array([when], float), np.array(score)[:, None], np.array(reds)[:, None])[0]

    def _play(self, to_come: Floats, score: Ints, size: int) -> Floats:
        """(..., size, size): where the chain ends, for sides that would score `to_come` more while level.

        Uniformisation makes it exact: a Poisson number of chances arise, and each is a goal for one side, or is not.
        """
        lead = np.sign(np.arange(size)[:, None] - np.arange(size))
        effect = np.exp([0, self.constants.leading, self.constants.trailing])[np.array([lead, -lead])]
        pace = to_come.reshape(2, -1, 1, 1) * effect[:, None]
        busiest = pace.sum(0).max((1, 2)) + _UNDERFLOW
        home, away = pace / busiest[:, None, None]
        neither = np.maximum(1 - home - away, 0)
        now, ended = np.zeros((2, *home.shape))
        now[np.arange(len(now)), *score.reshape(2, -1)] = 1
        for weight in poisson_chances(busiest, 2 * size).T:
            ended += weight[:, None, None] * now
            before, now = now, now * neither
            now[:, 1:] += (before * home)[:, :-1]
            now[:, :, 1:] += (before * away)[:, :, :-1]
        return ended.reshape(*score.shape[1:], size, size)


def follow(model: ScoreModel, fixture: Matches, constants: Constants | None = None) -> Live:
    """Follow one fixture, such as a `pairing`, from the model's forecast of it."""
    return Live(model.law, model.rates(sides_in(model.teams, fixture), fixture.neutral), constants or Constants())


def summary(fixture: Matches, grid: ScoreGrid) -> pd.DataFrame:
    """One row: the chances of each outcome, and the expected and likeliest final scores."""
    *score, chance = grid.likeliest()
    names = ("home", "away", "p_home", "p_draw", "p_away", "home_goals", "away_goals", "likeliest_score", "p_likeliest")
    teams = fixture.names(fixture.sides[:, 0])
    return pd.DataFrame(
        [[*teams, *grid.outcomes, *grid.expected_goals, *written(np.array(score)), *chance]], columns=names
    )
