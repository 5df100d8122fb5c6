"""Renaming a team, with all that the user has said about it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from ..betting.prices import Price
from ..matches import Matches
from ..reading import Answers
from ..reading.answers import Pairs
from ..season import Rules
from ..snapshot import Snapshot
from .entries import Entry
from .value import League, WhatIf

_NAMING_TEAMS = ("team", "teams", "home", "away", "order", "hosts")  # fields of the rules

type Rename = Callable[[str], str]
"""A team's new name. An empty one means that the team, and what is said of it, is to go."""


def with_renames(matches: Matches, renames: Pairs) -> Matches:
    """The matches under the names on show. Two teams that meet are never made one."""
    if not renames:
        return matches
    new_names = dict(renames)
    names = [new_names.get(team, team) for team in matches.teams]
    renamed = matches.with_teams(names)
    for team in np.unique(matches.sides[:, renamed.sides[0] == renamed.sides[1]]):
        names[team] = matches.teams[team]
    return matches.with_teams(names)


def as_written(stopped: Snapshot, shown: Mapping[str, str]) -> Snapshot:
    """The season with its teams under the files' names again, given each one's name on show."""
    written = {new: old for old, new in shown.items()}
    teams = tuple(written.get(team, team) for team in stopped.known.teams)
    byes = tuple(bye._replace(team=written.get(bye.team, bye.team)) for bye in stopped.known.byes)
    known, full = (replace(matches, teams=teams, byes=byes) for matches in (stopped.known, stopped.full))
    return replace(stopped, known=known, full=full)


def renamed(league: League, old: str, new: str) -> League:
    """The league with the team on show as `old` called `new`, in the files too. If there is a `new`, they are one."""
    renames = {old: new} | {written: new if shown == old else shown for written, shown in league.renames}
    changed = tuple((written, shown) for written, shown in renames.items() if written != shown)
    return replace(carried(league, old, new), renames=changed)


def with_answers(league: League, answers: Answers) -> League:
    """The league with more answers to the reader. A team that is merged away leaves its affairs to the other."""
    for old, new in answers.merge:
        unknown_to_reader = {*dict(league.renames).values(), *league.added_teams}
        if unknown_to_reader & {old, new}:
            league = renamed(league, old, new)
        else:
            shown = dict(league.renames)
            league = carried(league, shown.get(old, old), shown.get(new, new))
            league = replace(league, answers=league.answers | Answers(merge=((old, new),)))
    return replace(league, answers=league.answers | replace(answers, merge=()))


def without_team(league: League, team: str) -> League:
    """The league without anything that the user has said about this team."""
    return carried(league, team, "")


def rules_renamed(rules: Rules, names: Mapping[str, str]) -> Rules:
    """The rules with each team that they name, in a ruling, a group or a draw, under any new name."""

    def within(value: Any, field: str) -> Any:
        if isinstance(value, tuple):
            return tuple(within(item, field) for item in value)
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{own.name: within(getattr(value, own.name), own.name) for own in fields(value)})
        return names.get(value, value) if field in _NAMING_TEAMS else value

    return within(rules, "") if names else rules


def _without_rulings(rules: Rules, team: str) -> Rules:
    return replace(
        rules,
        order=tuple(other for other in rules.order if other != team),
        deductions=tuple(one for one in rules.deductions if one.team != team),
        withdrawals=tuple(one for one in rules.withdrawals if one.team != team),
        awards=tuple(one for one in rules.awards if team not in (one.home, one.away)),
    )


def carried(league: League, old: str, new: str) -> League:
    def rename(name: str) -> str:
        return new if name == old else name

    adjustments = {rename(one.team): one for one in league.adjustments if rename(one.team)}
    rules = {
        scope: rules_renamed(own, {old: new}) if new else _without_rulings(own, old)
        for scope, own in league.rules.items()
    }
    return replace(
        league,
        rules=rules,
        adjustments=tuple(one._replace(team=team) for team, one in sorted(adjustments.items())),
        entries=_matches_renamed(league.entries, rename),
        what_ifs=_matches_renamed(league.what_ifs, rename),
        prices=_matches_renamed(league.prices, rename),
        added_teams=tuple(dict.fromkeys(filter(None, map(rename, league.added_teams)))),
    )


def _matches_renamed[T: (Entry, WhatIf, Price)](items: Iterable[T], rename: Rename) -> tuple[T, ...]:
    kept = []
    for item in items:
        home, away = rename(item.match.home), rename(item.match.away)
        if home and away and home != away:
            kept.append(item._replace(match=item.match._replace(home=home, away=away)))
    return tuple(kept)
