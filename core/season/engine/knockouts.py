"""A knockout round as it stands at the cut-off, and how it comes out in a batch of seasons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add
from typing import NamedTuple

import numpy as np

from ...basics import Bools, Floats, Ints
from ...matches import Matches
from ...models.laws import Poisson
from ..rules.sources import Source
from ..rules.stages import Knockout
from .draws import kept_apart, line_up, with_ties
from .placings import MissingPlace, Placings, PlayedRound, entrants_from, latest_table
from .ranking import Scores

UNDECIDED = -1
WITHDRAWN, GOES_ON = -1, 1  # a team goes on if the data have it in a later round
_EXTRA_TIME = 1 / 3  # of a match


@dataclass(frozen=True, eq=False)
class Tie:
    """Two teams that are known to meet."""

    teams: tuple[int, int]  # first the one at home in the last leg
    matches: Matches
    reversed: Bools  # for each match, whether the second team is its home side
    listed: int  # how many of the matches the data list
    winner: int = UNDECIDED
    is_forfeited: bool = False  # the loser has withdrawn

    @property
    def scores(self) -> Floats:
        """(matches, 2): each team's goals, or NaN for a fixture."""
        return np.where(self.reversed, self.matches.final_goals[::-1], self.matches.final_goals).T

    @property
    def goals(self) -> Floats:
        """The `scores`, with a shoot-out as one goal more."""
        won_shoot_out = self.matches.shoot_out == np.array([[0], [1]])
        return self.scores + np.where(self.reversed, won_shoot_out[::-1], won_shoot_out).T

    @property
    def is_level(self) -> bool:
        """Whether it has been played out, and nothing says who went through."""
        return self.winner == UNDECIDED and bool(self.matches.played.all())


class UsualRates(NamedTuple):
    """Each (scorer, opponent): the goals that the model expects, by where the scorer plays."""

    at_home: Floats
    away: Floats
    neutral: Floats

    def with_hosts(self, hosts: Bools) -> Floats:
        """The rates on neutral grounds, where a host is at home to any other team."""
        is_at_home = hosts[:, None] & ~hosts
        return np.select([is_at_home, is_at_home.T], [self.at_home, self.away], self.neutral)


class Strengths(NamedTuple):
    """Goal rates for any pairing in a batch of seasons: the usual rate, scaled by each season's draw of strengths."""

    law: Poisson
    usual: UsualRates
    attack: Floats  # (teams, seasons)
    weakness: Floats  # (teams, seasons), of the defence

    def rates(self, usual: Floats, scorer: Ints, opponent: Ints) -> Floats:
        teams, seasons = self.attack.shape
        season = np.arange(seasons)
        scale = self.attack.take(scorer * seasons + season) * self.weakness.take(opponent * seasons + season)
        return usual.take(scorer * teams + opponent) * scale


@dataclass(frozen=True, eq=False)
class RoundSoFar:
    """Teams are numbered as in the season."""

    stage: Knockout
    sources: list[Source]
    named: Ints  # the teams that enter the competition in this round
    hosts: Bools
    no_matches: Matches
    edge: Ints  # WITHDRAWN, GOES_ON or 0 for each team. In a tie that has no result, the greater wins
    by_rule: Ints  # (entrants, lots): what `slots` gives in some ways in which lots and draws may fall
    is_due: bool = False  # whether the stages that it takes its teams from are over
    is_passed: bool = False  # whether the data leave out some of its ties, and have a whole later round
    dead_heat: tuple[int, ...] = ()  # level teams of the table before, whose order must be known for its ties to be
    byes: tuple[int, ...] = ()  # the teams that are known to have one
    ties: tuple[Tie, ...] = ()  # those that are known
    positions: tuple[int, ...] = ()  # of the known ties in the round, counted from 0
    walkovers: PlayedRound | None = None  # how it came out, if it was called off

    @property
    def size(self) -> int:
        """The number of ties."""
        return (len(self.by_rule) - self.stage.byes) // 2

    @property
    def has_begun(self) -> bool:
        return bool(self.matches.played.any())

    @property
    def finished(self) -> bool:
        decided = sum(tie.winner != UNDECIDED for tie in self.ties)
        return decided == self.size or self.walkovers is not None or self.is_passed

    @cached_property
    def matches(self) -> Matches:
        return reduce(add, (tie.matches for tie in self.ties), self.no_matches)

    @cached_property
    def inferred(self) -> Bools:
        return np.array([match >= tie.listed for tie in self.ties for match in range(len(tie.matches))], bool)

    def known(self, part: str) -> list[int]:
        """The teams that are known to be among its "entrants", "winners" or "losers"."""
        if self.walkovers:
            return list(getattr(self.walkovers, part)[:, 0])
        if part == "entrants":
            return [team for tie in self.ties for team in tie.teams] + list(self.byes)
        over = [tie for tie in self.ties if tie.winner != UNDECIDED]
        return [team for tie in over for team in tie.teams if (team == tie.winner) == (part == "winners")]

    def slots(self, placings: Placings, seasons: int, rng: np.random.Generator) -> Ints:
        """(entrants, seasons), by the rule alone: any byes, and then each tie's two teams."""
        named = np.broadcast_to(self.named[:, None], (len(self.named), seasons))
        entrants = np.vstack([*entrants_from(self.sources, placings, rng, self.stage.allocations), named])
        slots = line_up(entrants, self.stage, latest_table(placings), rng)
        goes_on = self.edge == GOES_ON
        is_open_draw = self.stage.pairing == "draw" and not self.stage.byes
        return kept_apart(slots, goes_on) if is_open_draw and goes_on.any() else slots

    def play(self, scores: Scores, placings: Placings, strengths: Strengths, rng: np.random.Generator) -> PlayedRound:
        """The round in a batch of seasons, given scores for its own fixtures and the stages before it."""
        stage, season = self.stage, np.arange(len(scores.home))
        slots, positions = self.with_known_ties(self.slots(placings, len(season), rng))
        first, second = self.hosts_first(slots[stage.byes :], placings)
        for tie, position in zip(self.ties, positions, strict=True):
            first[position, season], second[position, season] = tie.teams
        rates = self._rates(first, second, strengths)
        goals = np.array([_draw(strengths.law, leg, rng) for leg in rates])
        for position, legs in zip(positions, self._known_goals(scores), strict=True):
            for leg, (ours, theirs) in enumerate(legs):
                goals[leg, 0, position, season], goals[leg, 1, position, season] = ours, theirs
        coin = 2 * rng.integers(2, size=(stage.legs, *first.shape), dtype=np.int8) - 1
        goes_by_place = stage.called_off or "higher place" in stage.deciders
        higher = is_higher(first, second, placings if goes_by_place else ())
        if stage.best_of:
            margins = np.sign(goals[:, 0] - goals[:, 1])
            lead = np.where(margins == 0, coin, margins).sum(0)
        else:
            lead = lead_of(goals, stage, higher, lambda: _draw(Poisson(), rates[-1] * _EXTRA_TIME, rng))
            lead = np.where(lead == 0, coin[0], lead)
        return self.decided(slots, positions, first, second, np.where(self.is_called_off(placings), higher, lead))

    def with_known_ties(self, slots: Ints) -> tuple[Ints, list[Ints]]:
        return with_ties(slots, [tie.teams for tie in self.ties], self.stage.byes)

    def decided(self, slots: Ints, positions: list[Ints], first: Ints, second: Ints, lead: Ints) -> PlayedRound:
        """The round with each tie won by its `first` team where that has the `lead`, unless more is known of it."""
        edge = self.edge[first] - self.edge[second]
        winners = np.where(np.where(edge == 0, lead, edge) > 0, first, second)
        for tie, position in zip(self.ties, positions, strict=True):
            if tie.winner != UNDECIDED:
                winners[position, np.arange(len(position))] = tie.winner
        return PlayedRound(slots[: self.stage.byes], slots[self.stage.byes :], winners)

    def hosts_first(self, entrants: Ints, placings: Placings) -> tuple[Ints, Ints]:
        """Each tie's teams, with first the one at home in the last leg."""
        first, second = entrants[::2], entrants[1::2]
        if self.stage.venue != "higher":
            return first.copy(), second.copy()
        turned = is_higher(first, second, placings) < 0
        return np.where(turned, second, first), np.where(turned, first, second)

    def is_called_off(self, placings: Placings) -> Bools | bool:
        """For each season, whether the table's gap is too wide for the round to be played."""
        gap, table = self.stage.called_off, latest_table(placings)
        if not gap or not table or self.ties:
            return False
        if max(abs(gap.higher), abs(gap.lower)) > len(table.order):
            raise MissingPlace("the table before it is too small for its gap")
        places = [place - 1 if place > 0 else place for place in (gap.higher, gap.lower)]
        higher, lower = np.take_along_axis(table.ranks.points, table.order[places], axis=0)
        return higher - lower > gap.points

    def _rates(self, first: Ints, second: Ints, strengths: Strengths) -> Floats:
        """(legs, 2, ties, seasons). Grounds alternate, and the last is the first team's."""
        legs, usual = [], strengths.usual
        for to_follow in reversed(range(self.stage.legs)):
            if self.stage.venue == "neutral":
                ours = theirs = usual.with_hosts(self.hosts)
            else:
                ours, theirs = (usual.away, usual.at_home) if to_follow % 2 else (usual.at_home, usual.away)
            legs.append([strengths.rates(ours, first, second), strengths.rates(theirs, second, first)])
        return np.array(legs)

    def _known_goals(self, scores: Scores) -> list[list[tuple[Ints, Ints]]]:
        """For each known tie and each of its legs, both teams' goals: real ones, or those drawn for the fixture."""
        column, ties = 0, []
        for tie in self.ties:
            legs = []
            for (ours, theirs), played, is_reversed in zip(tie.goals, tie.matches.played, tie.reversed, strict=True):
                if not played:
                    home, away = scores.home[:, column], scores.away[:, column]
                    ours, theirs = (away, home) if is_reversed else (home, away)
                    column += 1
                legs.append((ours, theirs))
            ties.append(legs[-self.stage.legs :])  # a replay takes the place of the drawn match
        return ties


def _draw(law: Poisson, rates: Floats, rng: np.random.Generator) -> Ints:
    """One score for each pair of rates: (2, ties, seasons), as the rates are."""
    return np.array(law.draw(rates[0], rates[1], rng))[:, 0]


def is_higher(first: Ints, second: Ints, placings: Placings) -> Ints:
    """1 where the first team finished higher in the latest table, -1 where the second did, and 0 with no table."""
    if (table := latest_table(placings)) is None:
        return np.zeros(first.shape, int)
    ours, theirs = (np.take_along_axis(table.seed, teams, axis=0) for teams in (first, second))
    return np.where(ours < theirs, 1, -1)


def lead_of(goals: Ints, stage: Knockout, higher: Ints, extra_time: Callable[[], Ints]) -> Ints:
    """Above 0 where the first team wins a tie, below 0 where the second does, and 0 where it goes to penalties.

    `goals` is (legs, 2, ...), and `extra_time` gives (2, ...).
    """
    goals = goals.copy()
    lead = (goals[:, 0] - goals[:, 1]).sum(0)
    for decider in stage.deciders:
        if decider == "extra time":
            more = extra_time()
            goals[-1] += more
            edge = more[0] - more[1]
        elif decider == "away goals" and len(goals) > 1:
            edge = goals[-2::-2, 0].sum(0) - goals[::-2, 1].sum(0)
        else:
            edge = higher if decider == "higher place" else 0
        lead = np.where(lead == 0, edge, lead)
    return lead
