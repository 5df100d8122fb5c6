"""Who is at home in a tournament on neutral grounds."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...basics import Bools
from ...basics.text import fold
from ...clubs.index import TeamIndex
from ...matches import NUMBERS, Matches
from ...snapshot import Snapshot, in_season
from ..rules.value import Host, Rules


def at_venues(stopped: Snapshot, rules: Rules) -> Snapshot:
    """The snapshot with a neutral competition's matches marked so, and each host as the home side of its own.

    Data that mark any match as neutral are left as they are.
    """
    if not rules.neutral or stopped.known.own.neutral.any():
        return stopped
    known = stopped.known
    is_at_home = np.zeros(known.sides.shape, bool)
    for host in rules.hosts:
        is_at_home |= (known.sides == _team(host.team, stopped)) & _on_its_grounds(host, known)
    home, away = is_at_home & in_season(known, stopped.season_index)
    neutral = np.where(known.in_history, known.neutral, home == away)
    known, full = (replace(_turned(matches, away & ~home), neutral=neutral) for matches in (known, stopped.full))
    return replace(stopped, known=known, full=full)


def hosts_of(stopped: Snapshot, rules: Rules, only: tuple[str, ...] | None = None) -> Bools:
    """Which of the data's teams are hosts: those of the rules, or else those at home where most matches are neutral."""
    current = stopped.league
    is_host = np.zeros(len(current.teams), bool)
    if rules.hosts:
        teams = [_team(host.team, stopped) for host in rules.hosts if only is None or host.team in only]
        is_host[[team for team in teams if team >= 0]] = True
    elif current.neutral.mean() > 0.5:
        is_host[current.sides[0, ~current.neutral]] = True
    return is_host


def _team(name: str, stopped: Snapshot) -> int:
    """The index of a team of this season, or -1."""
    current = stopped.current
    spelling = TeamIndex(current.names(current.present)).same(name)
    return current.teams.index(spelling) if spelling else -1


def _on_its_grounds(host: Host, matches: Matches) -> Bools:
    """A match whose place is not given is taken to be."""
    words = [fold(word) for word in (host.team, *host.grounds)]
    is_own = [not host.grounds or not place or any(word in fold(place) for word in words) for place in matches.places]
    return np.array(is_own)[matches.place]


def _turned(matches: Matches, rows: Bools) -> Matches:
    """The matches with home and away changed round in these rows."""
    sided = {name: getattr(matches, name) for name in ("sides", *NUMBERS)}
    turned: dict[str, Any] = {name: np.where(rows, values[::-1], values) for name, values in sided.items()}
    return replace(matches, shoot_out=np.where(rows, 1 - matches.shoot_out, matches.shoot_out), **turned)
