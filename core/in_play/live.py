"""The chances of each final score, from any minute, score and number of red cards.

Goals arrive at the pre-match rates, scaled by the stage of the match, by who leads and by the red cards. That chain
gives P(final score | now). Each final score is then weighted by its pre-match chance over P(final score | kick-off), so
that kick-off gives the pre-match grid, whatever its law. The weights fade as time runs out.
"""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd

from ..basics import Floats, Ints, TouchlineError
from ..matches import Matches
from ..models import ScoreModel
from ..models.fitted import sides_in
from ..models.laws import Poisson, poisson_chances
from ..scores import ScoreGrid, written
from .constants import Constants, constants_on

OUTCOMES = ["p_home", "p_draw", "p_away"]
MOST_GOALS = 60
MOST_REDS = 4  # a match is abandoned when a side has fewer than seven players
_FADE = 2  # at full strength the weights would undo the effect of the score; 2 validated better than 0 or 1
_LEAST_RATE = 1e-6
_UNDERFLOW = 1e-280


@dataclass(frozen=True, eq=False)
class Live:
    """Pre-match forecasts, ready to follow their matches."""

    law: Poisson
    rates: Floats  # (2, ...), to broadcast against the states
    constants: Constants = field(default_factory=Constants)

    def grids(self, when: Floats, score: Ints, reds: Ints) -> ScoreGrid:
        """The final scores' chances at the moments `when`, (...), given the `score` and `reds`, each (2, ...)."""
        if max(score.max(), self.rates.max()) > MOST_GOALS or score.min() < 0:
            raise TouchlineError(f"The live model follows scores from 0 to {MOST_GOALS} goals a side.")
        if reds.max() > MOST_REDS or reds.min() < 0:
            raise TouchlineError(
                f"A side can have from 0 to {MOST_REDS} red cards: with a fifth, the match is abandoned."
            )
        rates = np.maximum(self.rates, _LEAST_RATE)
        left = self.constants.share_left(when, lead=score[0] - score[1])
        red_cards = np.exp(self.constants.own_red * reds + self.constants.their_red * reds[::-1])
        to_come = rates * left * red_cards
        size = self.law.size(max(rates.max(), to_come.max())) + score.max()

        pre_match = self.law.cells(rates[0], rates[1], size)
        from_kick_off = self._play(rates, np.zeros(rates.shape, int), size)
        weights = (pre_match + _UNDERFLOW) / (from_kick_off + _UNDERFLOW)
        strength = left[..., None, None] ** _FADE
        cells = self._play(to_come, score, size) * weights**strength
        return ScoreGrid(cells / cells.sum((-2, -1), keepdims=True))

    def with_added_time(self, minutes: float) -> Self:
        """With the time to be added at the end of the match known."""
        return replace(self, constants=replace(self.constants, second_added=minutes))

    def at(self, when: float, score: tuple[int, int] = (0, 0), reds: tuple[int, int] = (0, 0)) -> ScoreGrid:
        return self.grids(np.array([when], float), np.array(score)[:, None], np.array(reds)[:, None])[0]

    def _play(self, to_come: Floats, score: Ints, size: int) -> Floats:
        """(..., size, size): where the chain ends, for sides that would score `to_come` more while level.

        Uniformisation makes it exact: a Poisson number of chances arise, and each is a goal for one side, or is not.
        """
        goals = np.arange(size)
        lead = goals[:, None] - goals
        leads = np.array([lead, -lead])
        effect = np.select([leads > 0, leads < 0], [self.constants.leading, self.constants.trailing])
        pace = to_come.reshape(2, -1, 1, 1) * np.exp(effect)[:, None]  # (side, state, home goals, away goals)
        busiest = pace.sum(0).max((1, 2)) + _UNDERFLOW
        home_scores, away_scores = pace / busiest[:, None, None]
        neither_scores = np.maximum(1 - home_scores - away_scores, 0)

        now = np.zeros(home_scores.shape)
        now[np.arange(len(now)), *score.reshape(2, -1)] = 1
        ended = np.zeros(now.shape)
        for chance_of_so_many in poisson_chances(busiest, 2 * size).T:
            ended += chance_of_so_many[:, None, None] * now
            after = now * neither_scores
            after[:, 1:] += (now * home_scores)[:, :-1]
            after[:, :, 1:] += (now * away_scores)[:, :, :-1]
            now = after
        return ended.reshape(*score.shape[1:], size, size)


def follow(model: ScoreModel, fixture: Matches, constants: Constants | None = None) -> Live:
    """Follow one fixture, such as a `pairing`, from the model's forecast of it. Its date chooses the constants."""
    rates = model.rates(sides_in(model.teams, fixture), fixture.neutral)
    return Live(model.law, rates, constants or constants_on(fixture.date[0]))


def summary(fixture: Matches, grid: ScoreGrid) -> pd.DataFrame:
    """One row: the chances of each outcome, and the expected and likeliest final scores."""
    home, away = fixture.names(fixture.sides[:, 0])
    *score, chance = grid.likeliest()
    row = {
        "home": home,
        "away": away,
        **dict(zip(OUTCOMES, grid.outcomes, strict=True)),
        "home_goals": grid.expected_goals[0],
        "away_goals": grid.expected_goals[1],
        "likeliest_score": written(np.array(score))[0],
        "p_likeliest": chance[0],
    }
    return pd.DataFrame([row])
