"""How each stage came out in a batch of seasons, and who that sends into a later one.

The last axis of every array runs over the seasons. The real season is a batch too, of ways in which lots may fall.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from ...basics import Floats, Ints, TouchlineError
from ..rules.sources import Source
from ..rules.stages import PER_MATCH
from .ranking import Ledger, Ranks, Scores

_MOST_ALLOTMENTS = 2_000  # of the pooled teams to their slots, for one set of groups; a World Cup has far fewer


@dataclass(frozen=True, eq=False)
class Standing:
    """A table stage. Its groups follow one another, so that places run on from one to the next."""

    ranks: Ranks
    lots: np.random.Generator
    sizes: Ints  # of the groups
    is_ladder: bool  # whether a place in an earlier group is a better one, as in one table or a split
    ledger: Ledger
    scores: Scores
    halved: Ints | int  # (teams, seasons): the points that were lost on the way into this stage
    unequal_groups: str

    @cached_property
    def order(self) -> Ints:
        """(places, seasons): the team in each place, once lots are drawn."""
        return self.ranks.by_lot(self.lots)

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def place(self) -> Ints:
        """(teams, seasons): each team's row in `order`."""
        return _rows_in(self.order)

    @cached_property
    def record(self) -> Floats:
        """(measures, teams, seasons): what compares teams of different groups, in turn. More is better."""
        points, smallest = self.ranks.points, self.sizes.min()
        if smallest == self.sizes.max():
            return self.ledger.record(points, self.scores)
        if self.unequal_groups == PER_MATCH:
            return self.ledger.record(points, self.scores, per_match=True)
        group = np.searchsorted(self.starts, self.place, side="right") - 1
        return self.ledger.record(points, self.scores, dropped=self.place - self.starts[group] >= smallest)

    @cached_property
    def seed(self) -> Ints:
        """(teams, seasons): less for the higher team."""
        if self.is_ladder:
            return self.place
        return _rows_in(np.lexsort((self.place, *-self.record[::-1]), axis=0))

    def placed(self, place: int) -> Ints:
        """(groups, seasons): the team in this place, counted from 1, of each group."""
        if not 0 < place <= self.sizes.min():
            raise MissingPlace(f"not every group has a place {place}")
        return self.order[self.starts + place - 1]

    def best_groups(self, place: int, count: int, rng: np.random.Generator) -> Ints:
        """(count, seasons): the groups whose teams in this place have the best records, best first."""
        if count > len(self.sizes):
            raise MissingPlace(f"there are only {len(self.sizes)} groups")
        teams = self.placed(place)
        records = np.take_along_axis(self.record, teams[None], axis=1)
        return np.lexsort((rng.random(teams.shape), *-records[::-1]), axis=0)[:count]


def _rows_in(order: Ints) -> Ints:
    """(teams, seasons): where each team is in an `order`, (places, seasons)."""
    rows = np.empty_like(order)
    np.put_along_axis(rows, order, np.arange(len(rows))[:, None], axis=0)
    return rows


class PlayedRound(NamedTuple):
    """A knockout round."""

    byes: Ints  # (byes, seasons)
    paired: Ints  # (2 * ties, seasons): each tie's two teams, one after the other
    winners: Ints  # (ties, seasons)

    @property
    def entrants(self) -> Ints:
        """A team with a bye has reached the round too."""
        return np.vstack([self.byes, self.paired])

    @property
    def losers(self) -> Ints:
        return self.paired[::2] + self.paired[1::2] - self.winners


Placings = Sequence[Standing | PlayedRound]


class MissingPlace(TouchlineError):
    """A stage takes a placing that the stage before it does not have."""


def latest_table(placings: Placings) -> Standing | None:
    return next((stage for stage in reversed(placings) if isinstance(stage, Standing)), None)


def entrants_from(
    sources: Sequence[Source], placings: Placings, rng: np.random.Generator, allocations: tuple[str, ...] = ()
) -> list[Ints]:
    """For each source, its teams in each season: (teams, seasons)."""
    pooled = iter(_pooled([source for source in sources if source.kind == "pooled"], placings, rng, allocations))
    slots = Counter(source for source in sources if source.kind == "either")
    drawn = {source: iter(_drawn(source, count, placings, rng)) for source, count in slots.items()}
    entrants = []
    for source in sources:
        stage = placings[source.stage]
        if isinstance(stage, PlayedRound):
            entrants.append(_from_round(source, stage))
        elif source.kind == "pooled":
            entrants.append(next(pooled)[None])
        elif source.kind == "either":
            entrants.append(next(drawn[source])[None])
        elif source.kind == "best":
            count, place = source.numbers
            entrants.append(np.take_along_axis(stage.placed(place), stage.best_groups(place, count, rng), axis=0))
        else:
            entrants.append(_from_places(source, stage))
    return entrants


def _from_round(source: Source, played: PlayedRound) -> Ints:
    teams = played.winners if source.kind == "winners" else played.losers
    if not source.numbers:
        return np.vstack([played.byes, teams]) if source.kind == "winners" else teams
    (tie,) = source.numbers
    if tie > len(teams):
        raise MissingPlace(f"the round before it has no tie {tie}")
    return teams[[tie - 1]]


def _from_places(source: Source, table: Standing) -> Ints:
    start, size = (
        (table.starts[source.groups[0]], table.sizes[source.groups[0]]) if source.groups else (0, table.sizes.sum())
    )
    places = source.places(size)
    if not places or places.start < 0 or places.stop > size:
        raise MissingPlace(f"the table before it has only {size} teams")
    return table.order[start + places.start : start + places.stop]


def _drawn(source: Source, slots: int, placings: Placings, rng: np.random.Generator) -> Ints:
    """The teams of "9 or 10" in a random order."""
    table = placings[source.stage]
    assert isinstance(table, Standing)
    if max(source.numbers) > table.sizes.sum() or slots > len(source.numbers):
        raise MissingPlace(f"the places {' or '.join(map(str, source.numbers))} cannot fill their slots")
    return rng.permuted(table.order[np.array(source.numbers) - 1], axis=0)


def _pooled(
    sources: Sequence[Source], placings: Placings, rng: np.random.Generator, allocations: tuple[str, ...]
) -> Ints:
    """(slots, seasons): the best third-placed teams, or the like, each in a slot that is open to its group."""
    if not sources:
        return np.zeros((0, 0), int)
    table, (place,) = placings[sources[0].stage], sources[0].numbers
    assert isinstance(table, Standing)
    qualified = table.best_groups(place, len(sources), rng)
    as_bits = (1 << qualified).sum(0)
    _, example, case = np.unique(as_bits, return_index=True, return_inverse=True)
    open_to = tuple(source.groups for source in sources)
    by_case = [_allotments(frozenset(groups), open_to, allocations) for groups in qualified[:, example].T.tolist()]
    counts = np.array([len(ways) for ways in by_case])
    chosen = (counts.cumsum() - counts)[case] + (rng.random(len(case)) * counts[case]).astype(int)
    return np.take_along_axis(table.placed(place), np.vstack(by_case)[chosen].T, axis=0)


@lru_cache(maxsize=4096)  # a World Cup has 495 cases, and every batch of seasons meets most of them
def _allotments(groups: frozenset[int], open_to: tuple[tuple[int, ...], ...], allocations: tuple[str, ...]) -> Ints:
    """(ways, slots): the group for each slot. The rules may lay one way down, with A for the first group.

    Otherwise every way that fits stands in for theirs, so that none looks certain.
    """
    for allocation in allocations:
        order = [ord(letter) - ord("A") for letter in allocation]
        if sorted(order) == sorted(groups):
            return np.array([order])
    ways: list[tuple[int, ...]] = [()]
    for slot in open_to:
        choices = groups.intersection(slot)
        ways = [(*way, group) for way in ways for group in choices if group not in way]
        if len(ways) > _MOST_ALLOTMENTS:
            ways = Random(0).sample(ways, _MOST_ALLOTMENTS)
    return np.array(ways or [tuple(sorted(groups))], np.int8)
