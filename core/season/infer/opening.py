"""Which matches make a competition's first table, and which group each of its teams is in."""

import numpy as np
import pandas as pd

from ...basics import Bools, Ints, TouchlineError
from ...clubs.connections import components
from ...clubs.index import TeamIndex
from ...matches import Matches
from ..rules.sources import short_name
from ..rules.stages import Table
from ..rules.value import Rules
from .schedule import among_first, local_sides, meeting_number


def opening_rows(matches: Matches, rules: Rules) -> Bools:
    """Where the data name no stages, the format tells where the first one ends."""
    stage, later = rules.stages[0], rules.stages[1:]
    assert isinstance(stage, Table)
    rows = ~matches.knockout if not matches.knockout.all() else np.ones(len(matches), bool)
    if stage.groups or any(isinstance(other, Table) for other in later):
        rows &= matches.stage == opening_stage(matches[rows])
    if stage.groups:
        rows[rows] = ~in_second_groups(matches[rows])
    if not later:
        return rows
    if len(np.unique(matches.group[rows])) > 1 and stage.groups and not stage.matches:
        rows &= (first_labels(matches[rows])[matches.sides] == matches.group).all(0)
    index = np.flatnonzero(rows)
    index = index[np.argsort(~matches.played[index], kind="stable")]
    own = matches[index]
    if stage.matches:
        is_later = ~among_first(own.sides, stage.matches)
    elif stage.groups and rules.meetings:
        is_later = _after_the_groups(own, len(stage.groups), rules.meetings)
    elif rules.meetings:
        is_later = meeting_number(own.sides) >= rules.meetings
        if not isinstance(later[0], Table) and not are_play_offs(own, is_later):
            return rows
    else:
        return rows
    rows[index[is_later]] = False
    return rows


def _after_the_groups(matches: Matches, groups: int, meetings: int) -> Bools:
    """The matches that are no group's: a pair's meetings beyond the schedule, and those between two groups.

    Where no labels give the groups, they are the teams joined by as many matches as those of the smallest have.
    """
    is_repeat = meeting_number(matches.sides) >= meetings
    if len(np.unique(matches.group)) > 1:
        return is_repeat
    smallest, extra = divmod(len(matches.present), groups)
    pool = components(matches[among_first(matches.sides, max(smallest - 1, 1) * meetings)])
    if len(np.unique(pool[matches.present])) == groups:
        return is_repeat | np.not_equal(*pool[matches.sides])
    return is_repeat | ~among_first(matches.sides, (smallest + bool(extra) - 1) * meetings)


def opening_stage(matches: Matches) -> int:
    """The stage that has the most teams, or the first such. A wrong date cannot put a later stage in its place."""
    in_order = pd.unique(matches.stage)
    return int(max(in_order, key=lambda stage: len(matches[matches.stage == stage].present)))


def in_second_groups(matches: Matches) -> Bools:
    """The matches of a further group stage. They end the list, under other names than their teams' first groups."""
    is_labelled = np.array(matches.groups, object)[matches.group] != ""
    home, away = first_labels(matches)[matches.sides]
    is_other = is_labelled & ((home != matches.group) | (away != matches.group))
    return is_other & is_other[is_other.argmax() :].all()


def are_play_offs(matches: Matches, is_surplus: Bools) -> bool:
    """Whether meetings beyond the schedule are a few at its end, and not another round or a match listed twice."""
    are_few = is_surplus.sum() < len(matches.present)
    return bool(are_few and (matches.day[is_surplus] >= matches.day[~is_surplus].max(initial=0)).all())


def opening_groups(matches: Matches, stage: Table) -> Ints:
    """The group of each of `matches.present`: as the data say, or as the rules list them, or by who meets whom."""
    teams = matches.present
    if len(stage.groups) < 2:
        return np.zeros(len(teams), int)
    labels = first_labels(matches)[teams]
    named = _named(list(matches.names(teams)), stage)
    if len(np.unique(labels)) == len(stage.groups):
        return _by_label(labels, matches.groups, stage)
    if (named >= 0).all():
        return named
    pools, pool = np.unique(components(matches)[teams], return_inverse=True)
    if len(pools) != len(stage.groups):
        raise TouchlineError(
            f"The rules have {len(stage.groups)} groups, and the data do not show which teams are in them. "
            'Add a column called "Group", or list every fixture.'
        )
    in_order_of_starting = pd.unique(pool[local_sides(matches, teams)[0]])
    return _by_named_team(pool, named, in_order_of_starting.tolist())


def first_labels(matches: Matches) -> Ints:
    """For each of `matches.teams`, the group named in its first match that names one."""
    labelled = matches[np.array(matches.groups, object)[matches.group] != ""]
    teams, first = np.unique(labelled.sides.T.ravel(), return_index=True)
    labels = np.zeros(len(matches.teams), int)
    labels[teams] = labelled.group[first // 2]
    return labels


def _named(teams: list[str], stage: Table) -> Ints:
    """The group whose list has each team, or -1."""
    named, index = np.full(len(teams), -1), TeamIndex(teams)
    for number, group in enumerate(stage.groups):
        for team in filter(None, map(index.find, group.teams)):
            named[teams.index(team)] = number
    return named


def _by_label(labels: Ints, names: tuple[str, ...], stage: Table) -> Ints:
    """Groups by their names or, where the data call them something else, in alphabetical order."""
    ours = [short_name(group.name) for group in stage.groups]
    distinct, in_order = np.unique(labels, return_inverse=True)
    theirs = [short_name(names[label]) for label in distinct]
    return np.array([ours.index(name) for name in theirs])[in_order] if set(ours) == set(theirs) else in_order


def _by_named_team(pool: Ints, named: Ints, pools: list[int]) -> Ints:
    """A pool of teams that meet is the group which names one of them. The others follow in the order they start."""
    group_of: dict[int, int] = {}
    for one, group in zip(pool[named >= 0], named[named >= 0], strict=True):
        if group not in group_of.values():
            group_of.setdefault(one, group)
    unnamed = [one for one in pools if one not in group_of]
    free = [group for group in range(len(pools)) if group not in group_of.values()]
    group_of |= dict(zip(unnamed, free, strict=True))
    return np.array([group_of[one] for one in pool])
