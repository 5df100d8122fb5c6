"""The ratio model (RedandWhiteDays, 2016): each team's mean goals, at home and away, over the league's."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints
from ..clubs.connections import without_other_divisions
from ..matches import Matches
from .fitted import at_home
from .laws import Poisson
from .registry import Options, register
from .sample import Sample, StaticModel

_STEADYING_MATCHES = 4  # average matches added to a record that is too short, or has no goal in it


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratio(StaticModel):
    """Home rate = mean home goals x the home side's home attack x the visitor's away defence, and its mirror."""

    means: Floats  # (2,): the league's goals a match, at home and away
    scoring: Floats  # (2, teams): attack at home and away
    conceding: Floats  # (2, teams): defence at home and away, where lower is better

    def raw_rates(self, sides: Ints, neutral: Bools) -> Floats:
        """At a neutral venue, the mean of the rates with either side at home."""
        as_host = self.means[0] * self.scoring[0, sides] * self.conceding[1, sides[::-1]]
        as_visitor = self.means[1] * self.scoring[1, sides] * self.conceding[0, sides[::-1]]
        return at_home(neutral) * as_host + (1 - at_home(neutral)) * as_visitor

    def strengths(self, teams: Ints) -> pd.DataFrame:
        ratios = {
            "home_attack": self.scoring[0],
            "home_defence": self.conceding[0],
            "away_attack": self.scoring[1],
            "away_defence": self.conceding[1],
        }
        return super().strengths(teams).join(pd.DataFrame(ratios, index=list(self.teams)), on="team")


@register("ratio", "Ratio", "Each team's goals at home and away, as a multiple of the league average.", order=20)
def fit_ratio(matches: Matches, options: Options) -> Ratio:
    sample = Sample.of(without_other_divisions(matches), options)
    goals = sample.results.goals
    venues = (sample.home_share, 1 - sample.home_share)
    played, scored, conceded = (
        np.array([sample.by_team(values * venue) for venue in venues]) for values in (1, goals, goals[::-1])
    )
    means = np.maximum(scored.sum(1), 0.5) / played.sum(1)
    steadied = sample.thin | (np.minimum(scored, conceded).min(0) < 0.5)
    extra = steadied * _STEADYING_MATCHES
    scoring = sample.for_all((scored / means[:, None] + extra) / (played + extra), 1)
    conceding = sample.for_all((conceded / means[::-1, None] + extra) / (played + extra), 1)
    return Ratio(
        matches=matches,
        sample=sample,
        law=Poisson(),
        level=float(np.log(means[1])),
        home_advantage=float(np.log(means[0] / means[1])),
        attack=np.log(scoring.mean(0)),
        defence=-np.log(conceding.mean(0)),
        means=means,
        scoring=scoring,
        conceding=conceding,
        remarks=sample.remarks(matches, steadied),
    )
