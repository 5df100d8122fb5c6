"""What a summer, and a team's entry to a division, do to the filter's state."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np

from ...basics import Floats, Ints
from .constants import YEAR
from .filter import Filter
from .seasons import NO_LEAGUE, Change, SeasonStart, Summer
from .slots import LASTING, OF_A_DIVISION, STRENGTH, SUPREMACY, TEMPO
from .state import SINGLE


def apply(changes: Sequence[Change], filter: Filter, day: int) -> None:
    """A season's entries are made together, so that none of them moves another's starting point."""
    for _, of_season in groupby(changes, key=attrgetter("season")):
        entries: dict[int, SeasonStart] = {}  # the last of each team
        for change in of_season:
            if isinstance(change, Summer):
                _pass_summer(filter, change.teams)
            else:
                entries[change.team] = change
        if entries:
            _enter(filter, list(entries.values()), day)


def _pass_summer(filter: Filter, teams: Ints) -> None:
    """Teams become less certain, and their pace moves back towards their division's."""
    c, slots = filter.constants, filter.slots[teams, LASTING]
    own = filter.state.selection(slots)
    kept = np.array([1, c.pace_kept], SINGLE)[:, None, None]
    variance = np.array([[c.quality_summer], [c.pace_summer]]) * filter.spread**2
    filter.state.move(slots, kept * own + (1 - kept) * own.mean(axis=0), variance)


def _enter(filter: Filter, entries: Sequence[SeasonStart], day: int) -> None:
    """Each team keeps a share of its strength, and takes the rest from the usual newcomer to its division."""
    filter.set_in_leagues(entries[-1].division != NO_LEAGUE)
    # A team of a division's first season, of which nothing is known, needs no more than its slots.
    arrivals = [entry for entry in entries if filter.slots[entry.team, LASTING] or len(entry.peers)]
    filter.add({entry.team: entry.division for entry in entries}, day)
    if not arrivals:
        return
    teams = np.array([entry.team for entry in arrivals])
    own = np.stack([_mean_of(filter, team) for team in teams[:, None]], axis=1)
    usual = np.stack([_usual_newcomer(filter, entry) for entry in arrivals], axis=1)
    came_straight = [entry.is_up_or_down and _days_away(filter, entry, day) < YEAR for entry in arrivals]
    if any(came_straight):
        _compare_divisions(filter, (own - usual)[:, came_straight])

    kept, variance = map(np.array, zip(*(_continuity(filter, entry, day) for entry in arrivals), strict=True))
    filter.slots[teams[:, None], OF_A_DIVISION] = [filter.divisions[entry.division] for entry in arrivals]
    transition = kept[:, None] * own + (1 - kept[:, None]) * usual
    transition[SUPREMACY] -= filter.state.selection(filter.slots[teams, STRENGTH])  # it is measured from its division
    filter.state.move(filter.slots[teams, LASTING], transition, variance.T)
    filter.state.clock[filter.slots[teams, LASTING]] = day


def _usual_newcomer(filter: Filter, entry: SeasonStart) -> Floats:
    """(2, state): the weights that give the division's mean, and the gap to it of a team that came up or down."""
    strength, _, came_up, came_down = filter.divisions[entry.division]
    if not len(entry.peers):
        weights = np.zeros((2, len(filter.state)))
        weights[SUPREMACY, strength] = 1
        return weights
    weights = _mean_of(filter, entry.peers)
    if len(entry.left):
        # It came down if it left the stronger division or, until that is known, if it was among the weaker there.
        old, new = _qualities(filter, entry.left).mean(), _qualities(filter, entry.peers).mean()
        standing = _qualities(filter, np.array(entry.team)) - old
        weights[:, came_down if old - new > standing else came_up] = 1
    else:
        weights[:, came_up] = _width(filter, entry)
    return weights


def _compare_divisions(filter: Filter, surprises: Floats) -> None:
    """A team that changes division is about as good as is usual for one, which says how far apart the two are."""
    surprises[TEMPO] = 0
    strengths = np.flatnonzero(filter.state.kind == STRENGTH)
    filter.state.reconcile(strengths, surprises, (filter.constants.mover_sd * filter.spread) ** 2)


def _continuity(filter: Filter, entry: SeasonStart, day: int) -> tuple[float, Floats]:
    """The share of its strength that a team keeps on entering, and the variance that its quality and pace gain."""
    c, slot = filter.constants, filter.slots[entry.team, LASTING]
    days_away = _days_away(filter, entry, day)
    newcomer = (np.array([c.newcomer_sd, c.pace_sd]) * filter.spread) ** 2
    unknown = filter.state.dynamics.variance[:, LASTING]
    if entry.returning:
        return np.exp(-days_away / c.returner_days), newcomer
    if entry.is_up_or_down:
        kept = c.mover_kept ** (1 + days_away // YEAR)
        return kept, (1 - kept**2) * newcomer
    if len(entry.left):  # for a division of which nothing is known, or for its own under another name
        return 1, np.zeros(2)
    if not len(entry.peers):  # it has played in cups alone, and keeps as much as those have shown
        kept = max(1 - filter.state.covariance[SUPREMACY, slot, slot] / unknown[SUPREMACY], 0)
        return kept, (1 - kept**2) * unknown
    return 0, newcomer if filter.in_leagues else unknown * [_width(filter, entry) ** 2, 1]


def _width(filter: Filter, entry: SeasonStart) -> float:
    """Outside leagues, how many times more widely teams have proved to differ than the spread says."""
    if filter.in_leagues:
        return 1
    return max(1, _qualities(filter, entry.peers).std() / (filter.constants.quality_sd * filter.spread))


def _days_away(filter: Filter, entry: SeasonStart, day: int) -> int:
    return max(day - int(filter.state.clock[filter.slots[entry.team, LASTING]]), 0)


def _mean_of(filter: Filter, teams: Ints) -> Floats:
    """(2, state): the weights that give these teams' mean lasting quality, and their pace within their division."""
    own = np.bincount(filter.slots[teams, LASTING], minlength=len(filter.state))
    of_divisions = np.bincount(filter.slots[teams, STRENGTH], minlength=len(filter.state))
    return np.array([own + of_divisions, own]) / len(teams)


def _qualities(filter: Filter, teams: Ints) -> Floats:
    quality = filter.state.mean[SUPREMACY]
    return quality[filter.slots[teams, LASTING]] + quality[filter.slots[teams, STRENGTH]]
