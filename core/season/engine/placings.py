"""How each stage came out in a batch of seasons, and who that sends into a later one.

The last axis of every array runs over the seasons. The real season is a batch too, of ways in which lots may fall.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ...basics import Floats, Ints, TouchlineError
from ..rules.sources import Source
from .ranking import Ledger, Ranks, Scores


@dataclass(frozen=True, eq=False)
class Standing:
    """A table stage. Its groups follow one another, so that places run on from one to the next."""

    ranks: Ranks
    lots: np.random.Generator
    sizes: Ints  # of the groups
    is_ladder: bool  # whether a place in an earlier group is a better one, as in one table or a split
    ledger: Ledger
    scores: Scores
    halved: Ints | int = 0  # (teams, seasons): the points that were lost on the way into this stage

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
        place = np.empty_like(self.order)
        np.put_along_axis(place, self.order, np.arange(len(place))[:, None], axis=0)
        return place

    @cached_property
    def record(self) -> Floats:
        """(teams, seasons): a number that compares teams of different groups. More is better."""
        return self.ledger.record(self.ranks.points, self.scores)

    @cached_property
    def seed(self) -> Floats:
        """(teams, seasons): less for the higher team."""
        return self.place if self.is_ladder else self.place / len(self.place) - self.record

    def placed(self, place: int) -> Ints:
        """(groups, seasons): the team in this place, counted from 1, of each group."""
        if not 0 < place <= self.sizes.min():
            raise MissingPlace(f"not every group has a place {place}")
        return self.order[self.starts + place - 1]

    def best_groups(self, place: int, count: int, rng: np.random.Generator) -> Ints:
        """(count, seasons): the groups whose teams in this place have the best records, best first."""
        if count > len(self.sizes):
            raise MissingPlace(f"there are only {len(self.sizes)} groups")
        records = np.take_along_axis(self.record, self.placed(place), axis=0)
        return np.argsort(rng.random(records.shape) - records, axis=0)[:count]


class PlayedRound(NamedTuple):
    """A knockout round."""

    byes: Ints  # (byes, seasons)
    entrants: Ints  # (2 * ties, seasons): each tie's two teams, one after the other
    winners: Ints  # (ties, seasons)

    @property
    def losers(self) -> Ints:
        return self.entrants[::2] + self.entrants[1::2] - self.winners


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
    by_case = [_allocate(frozenset(groups), open_to, allocations) for groups in qualified[:, example].T.tolist()]
    return np.take_along_axis(table.placed(place), np.array(by_case)[case].T, axis=0)


@lru_cache(maxsize=4096)  # a World Cup has 495 cases, and every batch of seasons meets most of them
def _allocate(groups: frozenset[int], open_to: tuple[tuple[int, ...], ...], allocations: tuple[str, ...]) -> list[int]:
    """The group for each slot: as the rules lay down, with A for the first group, or else any way that fits."""
    return _laid_down(allocations).get(groups) or _matching(groups, open_to) or sorted(groups)


def _laid_down(allocations: tuple[str, ...]) -> dict[frozenset[int], list[int]]:
    orders = [[ord(letter) - ord("A") for letter in allocation] for allocation in allocations]
    return {frozenset(order): order for order in orders if len(set(order)) == len(order)}


def _matching(groups: frozenset[int], open_to: tuple[tuple[int, ...], ...]) -> list[int] | None:
    """A group for every slot, by Kuhn's augmenting paths, or None if there is no such matching."""
    slot_of: dict[int, int] = {}

    def fill(slot: int, tried: set[int]) -> bool:
        for group in open_to[slot]:
            if group in groups and group not in tried:
                tried.add(group)
                if group not in slot_of or fill(slot_of[group], tried):
                    slot_of[group] = slot
                    return True
        return False

    filled = all(fill(slot, set()) for slot in range(len(open_to)))
    return sorted(slot_of, key=slot_of.__getitem__) if filled else None
