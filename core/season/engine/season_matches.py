"""From a snapshot and rules to the competition's own teams and matches, with the league's rulings applied."""

from typing import NamedTuple

import numpy as np

from ...basics import Bools, Ints, TouchlineError
from ...matches import Matches
from ...snapshot import CutOff, Snapshot
from ..infer.opening import opening_groups, opening_rows
from ..infer.schedule import (
    LISTED_ONLY,
    between,
    in_playing_order,
    infer_meetings,
    is_friendly,
    local_sides,
    met,
    play_offs_after,
)
from ..rules.stages import MAX_ENTRANTS, Knockout, Stage, Table
from ..rules.value import Rules
from .layout import Setting
from .rulings import find_team, with_awards, withdrawals
from .ties import pairings, tie_of
from .venues import hosts_of

MAX_LEAGUE = 100  # teams; the work of a simulated season grows with its square, and real tables have under 40
_FEWEST_FOR_ONE_CLUB = 4  # among three teams, one is in both of the first two matches
_LONG_OVER = np.timedelta64(100, "D")  # no league waits so long for its split or its play-offs


class SeasonMatches(NamedTuple):
    setting: Setting
    opening: Matches  # those of the first stage, if it is a table
    later: Matches  # the others among the competition's teams
    outside: Matches  # friendlies, and ties against other teams
    notes: list[str]


def why_no_table(stopped: Snapshot) -> str:
    """What keeps these matches from making a table or a cup, or "" if nothing does."""
    try:
        league = stopped.league
    except TouchlineError as several_competitions:
        return str(several_competitions)
    size = len(league.present)
    if size > (MAX_ENTRANTS if league.knockout.all() else MAX_LEAGUE):
        return _too_many(size)
    appearances = np.bincount(league.sides.ravel())
    if size >= _FEWEST_FOR_ONE_CLUB and appearances.max() == len(league):
        return (
            f"This is one club's list: every match has {league.teams[appearances.argmax()]} in it. "
            "A table needs the other teams' matches too."
        )
    return ""


def entries(stopped: Snapshot, rules: Rules, replayed: bool) -> SeasonMatches:
    first = rules.stages[0]
    meetings = _meetings(stopped, rules)
    current, notes = with_awards(stopped, rules.awards, meetings, replayed)
    struck_off, withdrawn = withdrawals(stopped, rules, replayed)
    current = current[between(current, np.setdiff1d(current.present, struck_off))]
    is_aside = is_friendly(current) & ~is_friendly(current).all()
    matches = current[~current.expunged & ~is_aside]
    if len(rules.stages) > 1:
        matches = in_playing_order(matches)
    if not len(matches):
        raise TouchlineError("No match is left once the withdrawn teams and expunged results are taken out.")
    in_opening = opening_rows(matches, rules) if isinstance(first, Table) else np.zeros(len(matches), bool)
    opening = matches[in_opening]
    teams = opening.present if isinstance(first, Table) else _in_the_cup(matches, stopped)
    if isinstance(first, Table) and len(teams) > MAX_LEAGUE:
        raise TouchlineError(_too_many(len(teams)))
    is_ours = between(matches, teams)
    if isinstance(first, Knockout):
        is_ours &= matches.knockout | ~matches.knockout.any()
    expunged = current[current.expunged & between(current, teams)]
    setting = Setting(
        rules=rules,
        teams=teams,
        meetings=meetings,
        group=opening_groups(opening, first) if isinstance(first, Table) else np.zeros(len(teams), int),
        by_hand=_by_hand(stopped, () if replayed else (*_play_off_winners(stopped, rules), *rules.order))[teams],
        named=_named(stopped, rules, teams),
        hosts=[hosts_of(stopped, rules, getattr(stage, "hosts", None))[teams] for stage in rules.stages],
        struck_out=local_sides(expunged, teams),
        withdrawn=withdrawn,
        is_live=not _is_long_over(stopped, first),
        sees_all=not stopped.hides_results,
    )
    return SeasonMatches(setting, opening, matches[is_ours & ~in_opening], matches[~is_ours] + current[is_aside], notes)


def _in_the_cup(matches: Matches, stopped: Snapshot) -> Ints:
    """A cup's teams. Matches that name no rounds are its ties, unless they are plainly a league's."""
    if matches.knockout.any():
        return stopped.present if stopped.byes else matches[matches.knockout].present
    opponents = np.count_nonzero(met(local_sides(matches, matches.present), len(matches.present)), axis=1)
    if opponents.min() > 1 and (opponents.max() > 2 or len(opponents) == 3):
        raise TouchlineError("These fixtures are a league's, in which every team plays on, so they cannot be a cup's.")
    return matches.present


def _play_off_winners(stopped: Snapshot, rules: Rules) -> list[str]:
    """The winners of the matches after a league, where its rules have level teams play off."""
    if not rules.play_off_if_level:
        return []
    after, winners = play_offs_after(stopped), []
    for pairing in pairings(after.sides):
        tie = tie_of(after[np.array(pairing.rows)], after.present, Knockout("", legs=len(pairing.rows[:2])), 0)
        if abs(lead := np.subtract(*tie.goals.sum(0))) > 0:
            winners.append(after.teams[after.present[tie.teams[int(lead < 0)]]])
    return winners


def _is_long_over(stopped: Snapshot, first: Stage) -> bool:
    """Whether it is an old season of a league. Lists of those often leave out the play-offs."""
    is_a_league = isinstance(first, Table) and not first.groups and not first.matches
    since_latest = np.datetime64(CutOff().today) - stopped.current.latest_day
    return bool(is_a_league and not stopped.hides_results and since_latest > _LONG_OVER)


def _too_many(size: int) -> str:
    return (
        f"A league table can have at most {MAX_LEAGUE} teams, and this season has {size:,}. "
        "Choose one league or competition."
    )


def _meetings(stopped: Snapshot, rules: Rules) -> int:
    """Of each pair in the first table. While that is an open question, the matches are taken as they are listed."""
    first = rules.stages[0]
    if rules.meetings is not None:
        return rules.meetings
    if isinstance(first, Knockout) or first.matches:
        return LISTED_ONLY
    if len(first.groups) < 2:
        meetings = infer_meetings(stopped)
        return 1 if meetings is None else meetings
    opening = stopped.league[opening_rows(stopped.league, rules)]
    group, sides = opening_groups(opening, first), local_sides(opening, opening.present)
    across_groups = (group[sides[0]] != group[sides[1]]).any()
    in_a_group = met(sides, len(group))[np.triu(group[:, None] == group, 1)]
    is_uneven_and_over = np.ptp(in_a_group) > 0 and in_playing_order(stopped.current).knockout[-1]
    return LISTED_ONLY if across_groups or is_uneven_and_over else int(in_a_group.max())


def _by_hand(stopped: Snapshot, order: tuple[str, ...]) -> Ints:
    """For each of the data's teams: most for the first that is named, and 0 for those that are not."""
    by_hand = np.zeros(len(stopped.current.teams), int)
    teams = list(dict.fromkeys(find_team(name, stopped) for name in order))
    by_hand[teams] = np.arange(len(teams), 0, -1)
    return by_hand


def _named(stopped: Snapshot, rules: Rules, teams: Ints) -> list[Ints]:
    """The teams that enter at each knockout round: by name or, in a cup's first, as everyone else."""
    enters: list[Bools] = []
    for stage in rules.stages:
        names = stage.teams if isinstance(stage, Knockout) else ()
        enters.append(np.isin(teams, [find_team(name, stopped) for name in names]))
    if "everyone" in getattr(rules.stages[0], "entrants", ()):
        enters[0] |= ~np.any(enters, axis=0)
    return [np.flatnonzero(own) for own in enters]
