"""The real ties of a knockout: which matches make each, and who won it. What has happened stands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...basics import Bools, Ints
from ...matches import Matches
from ..rules.stages import Knockout
from .knockouts import UNDECIDED, Tie, lead_of

# What a match's label says of its being in some stage: it is not, nothing, it is so described, or it is so named.
BARRED, UNSAID, DESCRIBED, NAMED = -1, 0, 1, 2
_WALKOVER = 3  # goals, where the rules give none


class Pairing(NamedTuple):
    """A run of matches between two teams, neither of which meets anyone else meanwhile."""

    teams: frozenset[int]
    rows: list[int]


def pairings(sides: Ints, among: Bools | None = None) -> list[Pairing]:
    """Those of all the matches or of some, in the order in which they begin."""
    found: list[Pairing] = []
    latest: dict[int, Pairing] = {}
    for row, (home, away) in enumerate(sides.T.tolist()):
        if among is not None and not among[row]:
            continue
        if home not in latest or latest[home] is not latest.get(away):
            latest[home] = latest[away] = Pairing(frozenset((home, away)), [])
            found.append(latest[home])
        latest[home].rows.append(row)
    return found


def next_pairings(waiting: list[Pairing], claims: Ints, entrants: set[int], most: int) -> list[Pairing]:
    """Those that can belong to a round: both teams' next, with at least one of the entrants that the rule gives.

    Those that are labelled with the round come first. With its very name, they need none of the entrants.
    """
    busy: set[int] = set()
    found = []
    for pairing in sorted(waiting, key=lambda pairing: -claims[pairing.rows[0]]):
        if not pairing.teams & busy and (pairing.teams & entrants or claims[pairing.rows[0]] == NAMED):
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
    needed, played = stage.sure_legs, int(matches.played.sum())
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
    on_aggregate = int(np.subtract(*tie.scores[played].sum(0)))
    if on_aggregate and not stage.best_of:  # a shoot-out is left over from a score that has been corrected
        tie = replace(tie, matches=replace(tie.matches, shoot_out=np.full(len(played), np.nan)))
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
    return won_by(tie, tie.teams[lead < 0])


def won_by(tie: Tie, winner: int) -> Tie:
    """The tie with this winner, and without its fixtures."""
    played = tie.matches.played
    return Tie(tie.teams, tie.matches[played], tie.reversed[played], min(tie.listed, int(played.sum())), winner)


def with_forfeit(tie: Tie, withdrawn: Mapping[int, int]) -> Tie:
    """The tie, lost by a team that withdrew before its end. `withdrawn` has the goals by which each loses a match."""
    for side, team in enumerate(tie.teams):
        has_given_walkover = (tie.matches.awarded & (tie.scores[:, side] < tie.scores[:, 1 - side])).any()
        if team in withdrawn and (tie.winner == UNDECIDED or has_given_walkover):
            goals = withdrawn[team] or _WALKOVER
            is_at_home = tie.reversed == bool(side)
            matches = tie.matches.award(~tie.matches.played, np.where(is_at_home, [[0], [goals]], [[goals], [0]]))
            return replace(tie, matches=matches, winner=tie.teams[1 - side], is_forfeited=True)
    return tie


def _goes_further(teams: tuple[int, int], later: Ints) -> int:
    """Above 0 if the first team has the later last match, as a finalist has beside a team that plays for third."""
    first, second = (np.flatnonzero((later == team).any(0)).max(initial=-1) for team in teams)
    return int(first - second)
