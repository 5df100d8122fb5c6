"""What is left to chance when a stage is due, found by comparing many ways in which lots and draws may fall."""

import numpy as np

from ...basics import Ints
from .knockouts import RoundSoFar
from .placings import Placings, latest_table

OUT = -1  # the part of a team that is not in a stage


def parts_in(this: RoundSoFar, slots: Ints) -> Ints:
    """(teams, lots): what the rule gives each team that has no known tie: a slot, a bye, a place in the hat, or OUT."""
    stage, part = this.stage, np.arange(len(slots))
    if stage.pairing in ("draw", "pots"):
        part = np.where((part < stage.byes) & (stage.pairing == "pots"), 1, 0)
    parts = np.full((len(this.edge), slots.shape[1]), OUT)
    np.put_along_axis(parts, slots, part[:, None], axis=0)
    parts[this.known("entrants")] = OUT
    return parts


def sure_byes(this: RoundSoFar, slots: Ints) -> tuple[int, ...]:
    """The teams that have a bye however the lots fall. An open draw gives none until all its ties are known."""
    if this.stage.pairing == "draw" and len(this.ties) < this.size:
        return ()
    return tuple(always_in(slots[: this.stage.byes]).tolist())


def always_in(slots: Ints) -> Ints:
    """The teams that take one of these slots, (slots, lots), however the lots fall."""
    teams, times = np.unique(slots, return_counts=True)
    return teams[times == slots.shape[1]]


def dead_heat(parts: Ints, placings: Placings) -> tuple[int, ...]:
    """Some teams that nothing separates in the latest table, and whose `parts`, (teams, lots), turn on their order."""
    if not (table := latest_table(placings)):
        return ()
    varies, above = (parts != parts[:, :1]).any(1), table.ranks.above[:, 0]
    are_level = varies & (table.ranks.level[:, 0] > 0)
    if are_level.any():
        teams = np.flatnonzero(above == above[are_level].min())
    else:  # they are in different groups, as two runners-up with one record are
        teams = np.flatnonzero(varies & (parts == OUT).any(1) & (not table.is_ladder))
    return tuple(teams.tolist())
