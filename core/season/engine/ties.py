"""The real ties of a knockout: which matches make each, and who won it. What has happened stands."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...basics import Bools, Ints
from ...matches import Matches
from ..rules.stages import Knockout
from .knockouts import UNDECIDED, Tie, lead_of


class Pairing(NamedTuple):
    """A run of matches between two teams, neither of which meets anyone else meanwhile."""

    teams: frozenset[int]
    rows: list[int]


def pairings(sides: Ints) -> list[Pairing]:
    """In the order in which they begin."""
    found: list[Pairing] = []
    latest: dict[int, Pairing] = {}
    for row, (home, away) in enumerate(sides.T.tolist()):
        if home not in latest or latest[home] is not latest.get(away):
            latest[home] = latest[away] = Pairing(frozenset((home, away)), [])
            found.append(latest[home])
        latest[home].rows.append(row)
    return found


def next_pairings(waiting: list[Pairing], entrants: set[int], most: int) -> list[Pairing]:
    """Those that can belong to a round: both teams' next, with at least one of the entrants that the rule gives."""
    busy: set[int] = set()
    found = []
    for pairing in waiting:
        if not pairing.teams & busy and pairing.teams & entrants:
            found.append(pairing)
        busy |= pairing.teams
    return sorted(found, key=lambda pairing: not pairing.teams <= entrants)[:most]


def legs_listed(stage: Knockout, listed: list[Matches]) -> int:
    """The round's legs, or more if every listed tie has more and they are not all replays."""
    fewest = min(map(len, listed), default=0)
    are_replays = all(matches.outcome[0] == 1 for matches in listed)
    return stage.legs if stage.best_of or are_replays else max(stage.legs, min(fewest, 2))


def tie_of(matches: Matches, teams: Ints, stage: Knockout, listed: int) -> Tie:
    """The tie, undecided, with the matches that it is sure to need.

    A later one is left out, since a third match or a replay would give away how the earlier ones ended.
    """
    needed = stage.legs // 2 + 1 if stage.best_of else stage.legs
    played = int(matches.played.sum())
    matches = matches[np.argsort(~matches.played, kind="stable")][: max(needed, played + 1)]
    while len(matches) < max(needed, min(played + 1, stage.legs)):
        matches += matches.between(matches.sides[::-1, -1:], bool(matches.neutral[-1]))
    matches = replace(matches, knockout=np.ones(len(matches), bool))
    first, second = matches.sides[:, 0 if stage.best_of else -1]
    own = int(np.searchsorted(teams, first)), int(np.searchsorted(teams, second))
    return Tie(own, matches, matches.sides[0] != first, min(listed, len(matches)))


def with_winner(tie: Tie, stage: Knockout, higher: int, later: Ints, later_played: Bools) -> Tie:
    """The tie with its winner, if that is known, and then without the matches that it did not need.

    `later` is the sides of the matches after this round.
    """
    played = tie.matches.played
    goals = tie.goals[played].astype(int)
    margins = goals[:, 0] - goals[:, 1]
    is_complete = bool(played.all())
    if stage.best_of:
        by_score = int((margins > 0).sum() > stage.legs // 2) - int((margins < 0).sum() > stage.legs // 2)
    else:
        by_score = int(margins.sum()) * is_complete
    lead = by_score
    if not lead and np.isin(tie.teams, later[:, later_played]).any():
        lead = _goes_further(tie.teams, later if is_complete else later[:, later_played])
    if not lead and is_complete and not stage.best_of:
        lead = int(lead_of(goals[-stage.legs :], stage, np.array(higher), lambda: np.zeros(2, int)))
    if not lead and is_complete:
        lead = _goes_further(tie.teams, later)  # the data do not say who won the shoot-out
    if not lead:
        return replace(tie, winner=UNDECIDED)
    return Tie(tie.teams, tie.matches[played], tie.reversed[played], int(played.sum()), tie.teams[lead < 0])


def _goes_further(teams: tuple[int, int], later: Ints) -> int:
    """Above 0 if the first team has the later last match, as a finalist has beside a team that plays for third."""
    first, second = (np.flatnonzero((later == team).any(0)).max(initial=-1) for team in teams)
    return int(first - second)
