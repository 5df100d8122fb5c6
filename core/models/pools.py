"""Pools of teams that nothing connects, such as the divisions of a county. Each is fitted alone, at its own cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints
from ..clubs.connections import LARGEST_LEAGUE, pools
from ..matches import Matches
from .fitted import ScoreModel


def is_one_league(matches: Matches) -> bool:
    """Whether these matches are plainly one pool, as most files are."""
    return len(matches.present) <= LARGEST_LEAGUE and bool((matches.competition == matches.competition[:1]).all())


def split(matches: Matches, known: Bools) -> Ints:
    """Each match's pool as the `known` matches show it, named by its first row, or -1 if it spans two.

    A team that is in none of them goes with the first team of its competition.
    """
    shown = matches[known]
    pool = pools(shown)
    is_new = np.ones(len(matches.teams), bool)
    is_new[shown.present] = False
    first_of_competition = _first_rows(matches.competition)
    first_pool = pool[matches.sides[0, first_of_competition]]
    for side in matches.sides:
        pool[side[is_new[side]]] = first_pool[is_new[side]]
    home, away = pool[matches.sides]
    return np.where(home == away, _first_rows(home), -1)


def runs(matches: Matches, rows: Sequence[int]) -> Iterator[tuple[list[int], list[Ints]]]:
    """The rising `rows` in runs during which no pools join, each with the rows of its pools' matches.

    The pools before a row are those that the fixtures show up to the end of its week.
    """
    week, is_entry = matches.week, _entries(matches)
    run: list[int] = []
    pool, end = np.zeros(0, int), 0
    for row in rows:
        week_end = int(np.searchsorted(week, week[min(row, len(matches) - 1)], "right"))
        # Only a team's first match in a competition, or a match across two pools, can change them.
        if is_entry[end:week_end].any() or (pool[end:week_end] < 0).any():
            later_pool = split(matches, np.arange(len(matches)) < week_end)
            if (later_pool[:end] != pool[:end]).any():
                yield run, members(pool, end)
                run = []
            pool = later_pool
        run.append(row)
        end = week_end
    yield run, members(pool, end)


def members(pool: Ints, end: int) -> list[Ints]:
    """The rows of each pool that starts before the row `end`."""
    return [np.flatnonzero(pool == name) for name in np.unique(pool[:end]) if name >= 0]


def _entries(matches: Matches) -> Bools:
    """Whether each match is one of its teams' first in the competition."""
    entrants = matches.competition * len(matches.teams) + matches.sides
    is_entry = np.zeros(len(matches), bool)
    is_entry[np.unique(entrants.T, return_index=True)[1] // 2] = True
    return is_entry


def _first_rows(labels: Ints) -> Ints:
    """For each row, the first with the same label."""
    first = np.full(labels.max() + 1, len(labels))
    np.minimum.at(first, labels, np.arange(len(labels)))
    return first[labels]


@dataclass(frozen=True, eq=False, kw_only=True)
class Pooled(ScoreModel):
    """A model for each pool. Every team is an average side to the models of the other pools.

    The level and the home advantage are the pools' means, and the law is their median.
    """

    parts: tuple[ScoreModel, ...]
    part_of: Ints  # for each team

    @classmethod
    def of(
        cls, matches: Matches, fitted: Sequence[ScoreModel], learnt: Sequence[int], stand_ins: Sequence[ScoreModel]
    ) -> Self:
        """`learnt` counts each fit's results. `stand_ins` are another model's fits, for pools that this one refused."""
        parts = (*fitted, *stand_ins)
        part_of = np.zeros(len(matches.teams), int)
        attack, defence = np.zeros((2, len(matches.teams)))
        for index, part in enumerate(parts):
            teams = part.matches.present
            part_of[teams], attack[teams], defence[teams] = index, part.attack[teams], part.defence[teams]
        weights = learnt if any(learnt) else None
        shared = [(part.level, part.home_advantage, part.drift) for part in fitted]
        level, home_advantage, drift = np.average(shared, axis=0, weights=weights).tolist()
        shape = np.quantile([part.law.shape for part in fitted], 0.5, weights=weights, method="inverted_cdf")
        remarks = [remark for part in fitted for remark in part.remarks]
        if stand_ins:
            count = sum(len(part.matches.present) for part in stand_ins)
            remarks.append(f"The dynamic model stands in for {count} teams, whose results are too few for this one.")
        return cls(
            matches=matches,
            law=replace(fitted[0].law, shape=float(shape)),
            level=level,
            home_advantage=home_advantage,
            attack=attack,
            defence=defence,
            drift=drift,
            remarks=tuple(dict.fromkeys(remarks)),
            attack_and_defence_apart=fitted[0].attack_and_defence_apart,
            parts=parts,
            part_of=part_of,
        )

    def raw_rates(self, sides: Ints, neutral: Bools) -> Floats:
        """Across two pools, the product of what each expects, over the geometric mean of their average matches."""
        rates, part_of = np.ones(sides.shape), self.part_of[sides]
        for index in np.unique(part_of):
            part, is_ours = self.parts[index], part_of == index
            within, across = np.flatnonzero(is_ours[0] & is_ours[1]), np.flatnonzero(is_ours[0] != is_ours[1])
            if len(within):
                own = part.rates(sides[:, within], neutral[within])
                rates[:, within] = own if part.law == self.law else self.law.rates_for(part.law.mean(own))
            if len(across):
                stranger = np.where(is_ours[0, across], sides[1, across], sides[0, across])
                average = part.rates(np.array([stranger, stranger]), neutral[across])
                rates[:, across] *= part.rates(sides[:, across], neutral[across]) / np.sqrt(average)
        return rates

    def covariance_of(self, teams: Ints) -> Floats:
        """Pools are independent. Over several, the level and home advantage take their mean variance."""
        size = len(teams)
        covariance = np.zeros((2 * size + 2, 2 * size + 2))
        groups = self._by_part(teams) or [(self.parts[0], teams)]
        for part, places in groups:
            where = np.r_[places, size + places, -2, -1]
            share = np.r_[np.ones(2 * len(places)), np.full(2, len(groups) ** -0.5)]
            covariance[np.ix_(where, where)] += part.covariance_of(teams[places]) * np.outer(share, share)
        return covariance

    def about(self, teams: Ints) -> ScoreModel:
        return self.parts[np.bincount(self.part_of[teams], minlength=1).argmax()]

    def ahead(self, days_ahead: Floats) -> Self:
        return replace(self, parts=tuple(part.ahead(days_ahead) for part in self.parts))

    def loadings(self, sides: Ints, neutral: Bools, days_ahead: Floats) -> Floats:
        if len(np.unique(self.part_of[sides])) == 1:
            return self.about(sides[0]).loadings(sides, neutral, days_ahead)
        return super().loadings(sides, neutral, days_ahead)

    def strengths(self, teams: Ints) -> pd.DataFrame:
        tables = [part.strengths(teams[places]) for part, places in self._by_part(teams)]
        return pd.concat(tables).sort_values("overall", ascending=False, ignore_index=True)

    def _by_part(self, teams: Ints) -> list[tuple[ScoreModel, Ints]]:
        """Each model that holds some of `teams`, and their places among them."""
        part_of = self.part_of[teams]
        return [(self.parts[index], np.flatnonzero(part_of == index)) for index in np.unique(part_of)]
