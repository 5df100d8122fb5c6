"""What stands between a competition and its next round: a draw to make, or ties that no longer fit the results."""

from typing import NamedTuple

import numpy as np

from ..engine.knockouts import RoundSoFar, Tie
from ..engine.lots import always_in
from ..engine.season import Season


class OpenDraw(NamedTuple):
    """A round whose teams are known, and not all of its ties. Teams are numbered as in the season."""

    stage: int
    hat: list[int]  # the teams that have no tie yet
    ties: int  # still to be drawn; any teams left over have byes


class Misfits(NamedTuple):
    """Listed ties that the earlier results do not lead to."""

    ties: list[Tie]  # all of one round
    later: list[Tie]  # those of later rounds that follow from them
    outsiders: list[int]  # their teams that did not go through
    left_out: list[int]  # the teams that did, and have no tie


def open_draw(season: Season) -> OpenDraw | None:
    for index, this in season.knockouts.items():
        is_open = this.is_due and len(this.ties) < this.size and not this.finished
        if is_open and season.setting.is_live and not this.dead_heat:
            hat = np.setdiff1d(this.by_rule, this.known("entrants"))
            return OpenDraw(index, hat.tolist(), this.size - len(this.ties))
    return None


def misfits(season: Season) -> list[Misfits]:
    """One for each round that has any."""
    rounds, found = season.knockouts, []
    for index, this in rounds.items():
        if not (ties := [tie for tie in this.ties if tie.listed and not _fits(tie, this)]):
            continue
        teams = {team for tie in ties for team in tie.teams}
        following = (tie for after, other in rounds.items() if after > index for tie in other.ties)
        later = [tie for tie in following if tie.listed and teams & set(tie.teams)]
        outsiders = np.setdiff1d(list(teams), this.by_rule)
        left_out = np.setdiff1d(always_in(this.by_rule), this.known("entrants"))
        found.append(Misfits(ties, later, outsiders.tolist(), left_out.tolist()))
    return found


def _fits(tie: Tie, this: RoundSoFar) -> bool:
    """Whether the rule can give both its teams and, where it leaves nothing to a draw, can make them meet."""
    if this.is_due and this.stage.pairing in ("bracket", "seeded"):
        pairs = this.by_rule[this.stage.byes :].reshape(this.size, 2, -1)
        return bool(np.isin(pairs, tie.teams).all(1).any())
    return bool(np.isin(tie.teams, this.by_rule).all()) or not this.is_due
