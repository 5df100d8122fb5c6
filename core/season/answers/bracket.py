"""The knockouts laid out to be drawn: each tie beside those that lead to it, with the likeliest teams in each slot."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...basics import Bools, Floats
from ..engine.knockouts import UNDECIDED, RoundSoFar, Tie
from ..engine.outcomes import Outcome
from ..engine.season import Season
from .certainty import decided
from .clinching import Bounds
from .projection import Projection


class Slot(NamedTuple):
    """Teams are numbered as in the season."""

    teams: tuple[int, ...]  # that may fill it, likeliest first
    chances: tuple[float, ...]
    sure: int = 0  # how many of the first are certain to be there

    @property
    def is_sure(self) -> bool:
        return 0 < self.sure == len(self.teams)


_EMPTY = Slot((), ())


class BracketTie(NamedTuple):
    slots: tuple[Slot, ...]
    placings: str = ""  # that fill it, such as "1A v 2B"
    is_known: bool = False
    goals: tuple[tuple[int, ...], ...] = ((), ())  # of each side, in each leg played
    winner: int = UNDECIDED
    note: str = ""  # "After extra time" or "On penalties"


class BracketRound(NamedTuple):
    name: str
    size: int  # the number of ties
    ties: list[BracketTie]  # all of them or, where there is a `pool`, those that are known
    pool: Slot | None = None  # the teams that may be in its other ties, where nobody can say who meets whom
    joins: bool = False  # whether each two ties lead to one of the next round
    byes: tuple[int, ...] = ()


class Path(NamedTuple):
    """Rounds whose winners go on from one to the next."""

    rounds: list[BracketRound]
    prize: str  # "Champion", "Promoted", "Relegated" or "Winner"
    takers: Slot  # of the prize


def paths(projection: Projection, bounds: Bounds) -> list[Path]:
    """The longest first. A third-place match, or a play-off against relegation, is a path of its own.

    The third-place match is left out until its teams are known.
    """
    laid_out: dict[int, BracketRound] = {}
    for index in projection.season.knockouts:
        laid_out[index] = _round(projection, bounds, index, laid_out)
    return _paths(projection.season, laid_out, projection.chance)


def known_paths(season: Season) -> list[Path]:
    """The same with no forecast. A tie that is not known has only its placings, if the rules give them."""
    laid_out = {}
    for index, this in season.knockouts.items():
        known = _known_ties(this)
        ties = [known.get(tie) or BracketTie((_EMPTY, _EMPTY), _placings(this, tie)) for tie in range(this.size)]
        shown = [tie for tie in ties if tie.is_known or tie.placings]
        pool = _EMPTY if len(shown) < this.size else None
        laid_out[index] = BracketRound(this.stage.name, this.size, shown, pool, byes=this.byes)
    return _paths(season, laid_out, lambda outcome: season.achieved(outcome).astype(float))


def _paths(season: Season, laid_out: dict[int, BracketRound], chance: Callable[[Outcome], Floats]) -> list[Path]:
    rounds, found = season.knockouts, list[list[int]]()
    for index, this in rounds.items():
        feeders = {source.stage for source in this.sources if source.kind == "winners"}
        joined = [path for path in found if feeders & set(path)]
        found = [path for path in found if path not in joined] + [sorted([index, *chain(*joined)])]
    drawn = []
    for path in sorted(found, key=len, reverse=True):
        if not _awaits_losers(rounds[path[-1]]):
            prize = _prize(rounds[path[-1]], path[-1])
            takers = _slot(chance(prize), season.achieved(prize))
            drawn.append(Path(_in_order([laid_out[index] for index in path]), prize.name, takers))
    return drawn


def _awaits_losers(this: RoundSoFar) -> bool:
    return this.stage.is_for_losers and not this.stage.prize and not this.ties


def _round(projection: Projection, bounds: Bounds, index: int, earlier: dict[int, BracketRound]) -> BracketRound:
    season, this = projection.season, projection.season.knockouts[index]
    known = _known_ties(this)
    ties = [known[position] for position in sorted(known)]
    if len(known) == this.size:
        return BracketRound(this.stage.name, this.size, ties, byes=this.byes)
    is_in = decided(season, Outcome("", "round", parts=((index, "entrants"),)), bounds)
    chances = _slot_chances(projection, this, index, earlier)
    if chances is None:
        waiting = projection.paired[index].sum(0) + projection.byes[index].sum(0)
        waiting[this.known("entrants")] = 0
        return BracketRound(this.stage.name, this.size, ties, _slot(waiting, is_in))
    has_its_place = is_in & ((bounds.best == bounds.worst) | season.league_finished)
    slots = [_slot(row, has_its_place) for row in chances]
    ties = [
        known.get(tie) or BracketTie((slots[2 * tie], slots[2 * tie + 1]), _placings(this, tie))
        for tie in range(this.size)
    ]
    return BracketRound(this.stage.name, this.size, ties)


def _slot_chances(
    projection: Projection, this: RoundSoFar, index: int, earlier: dict[int, BracketRound]
) -> Floats | None:
    """(slots, teams), or None where a draw or a reseeding leaves the slots without a meaning."""
    feeders = [earlier[stage] for stage in sorted({source.stage for source in this.sources} & set(earlier))]
    feeding = [tie for feeder in feeders for tie in feeder.ties if tie.is_known]
    teams = np.arange(len(projection.season.teams))
    plays_in = np.array([np.isin(teams, _sure_teams(tie)) for tie in feeding]).reshape(-1, len(teams))
    if this.size == 1 and len(feeding) == 2 == sum(feeder.size for feeder in feeders) and len(this.sources) == 1:
        return plays_in * projection.paired[index].sum(0)
    is_reseeded = this.stage.pairing == "seeded" and bool(feeders)
    if this.stage.pairing in ("draw", "pots") or is_reseeded or any(feeder.pool for feeder in feeders):
        return None
    chances = projection.slots(index)
    ties_behind_each_slot = (chances @ plays_in.T > 0).sum(1)
    return None if (ties_behind_each_slot > 1).any() else chances


def _slot(chances: Floats, is_decided: Bools) -> Slot:
    is_sure = is_decided & np.isclose(chances, 1)
    teams = np.lexsort([-chances, ~is_sure])[: np.count_nonzero(chances > 1e-9)]
    return Slot(tuple(teams.tolist()), tuple(chances[teams].clip(0, 1).tolist()), int(is_sure.sum()))


def _known_ties(this: RoundSoFar) -> dict[int, BracketTie]:
    """Each by its position in the round."""
    return {position: _known_tie(tie) for position, tie in zip(this.positions, this.ties, strict=True)}


def _known_tie(tie: Tie) -> BracketTie:
    """With the home side of its first match on top."""
    matches, sides = tie.matches, [1, 0] if tie.reversed[:1].any() else [0, 1]
    goals = np.where(tie.reversed, matches.final_goals[::-1], matches.final_goals)[sides][:, matches.played]
    note = "After extra time" if matches.extra_time[-1:].any() else "After a withdrawal" if tie.is_forfeited else ""
    return BracketTie(
        tuple(Slot((tie.teams[side],), (1.0,), sure=1) for side in sides),
        is_known=True,
        goals=tuple(tuple(own) for own in goals.astype(int).tolist()),
        winner=tie.winner,
        note="On penalties" if np.isfinite(matches.shoot_out[-1:]).any() else note,
    )


def _placings(this: RoundSoFar, tie: int) -> str:
    names_each_slot = this.stage.pairing == "bracket" and len(this.stage.entrants) == 2 * this.size == len(this.sources)
    if not names_each_slot or any(source.kind in ("winners", "losers") for source in this.sources):
        return ""
    return " v ".join(this.stage.entrants[2 * tie : 2 * tie + 2])


def _prize(this: RoundSoFar, index: int) -> Outcome:
    names = {"title": "Champion", "promotion": "Promoted", "relegation": "Relegated"}
    part = "losers" if this.stage.prize == "relegation" else "winners"
    return Outcome(names.get(this.stage.prize, "Winner"), "round", parts=((index, part),))


def _in_order(rounds: Sequence[BracketRound]) -> list[BracketRound]:
    """From the last round back, each with its ties in the order of the slots that their winners have taken."""
    ordered = [rounds[-1]]
    for this in rounds[-2::-1]:
        following = ordered[0]
        slots = [slot for tie in following.ties for slot in tie.slots]
        taken = {slot.teams[0]: place for place, slot in enumerate(slots) if slot.is_sure}
        places = [taken.get(tie.winner) for tie in this.ties]
        joins = len(slots) == this.size == 2 * following.size and not this.pool
        if joins:
            free = iter(sorted(set(range(len(slots))) - set(places)))
            places = [next(free) if place is None else place for place in places]
        ties = this.ties if None in places else [this.ties[tie] for tie in np.argsort(np.array(places))]
        ordered.insert(0, this._replace(ties=ties, joins=joins))
    return ordered


def _sure_teams(tie: BracketTie) -> list[int]:
    return [slot.teams[0] for slot in tie.slots if slot.is_sure]
