"""Matches that follow a whole schedule under no label of their own: play-offs, or the parts of a split."""

from dataclasses import replace

import numpy as np

from ...basics import Bools, Ints
from ...clubs.connections import components
from ...matches import Matches
from ...reading.answers import PLAY_OFFS, Pairs, for_season
from ..engine.tables import standard_points
from .schedule import among_first, local_sides, meeting_number, meetings_of_pairs

_FEWEST_TEAMS = 4
_FEWEST_IN_A_TOURNAMENT = 8
_LONG_RUN = 3  # matches; a team is seldom so far ahead of a quarter of its league
_MANY_TEAMS = 0.25
_MANY_PAIRS = 0.4  # of all; so many are not two meetings behind another pair
_AT_THE_END = 0.9  # of the schedule's matches come before the first extra one; the rest were postponed


def season_title(league: Matches) -> str:
    """What an answer knows one season of one competition by."""
    return f"{league.competitions[league.competition[0]]} {league.seasons[league.season[0]]}".strip()


def extra_matches(league: Matches) -> Bools:
    """Which of a table's matches go beyond its schedule. Those of another round for everyone do not."""
    none = np.zeros(len(league), bool)
    if len(league.present) < _FEWEST_TEAMS:
        return none
    if whole := int(meetings_of_pairs(league).min()):
        extra = meeting_number(league.sides) >= whole
        return extra if extra.any() and not _may_be_another_round(league, extra, whole) else none
    everyones = int(_appearances(league, ~none).min())
    extra = ~among_first(league.sides, everyones)
    if not (extra.any() and _are_knockouts(league, extra)):
        return none
    if _has_no_circles(league):  # a cup, with no table before it
        return ~none
    is_level = (_appearances(league, ~extra) == everyones).all()
    return extra if everyones > 1 and is_level and are_at_the_end(extra) else none


def are_at_the_end(extra: Bools) -> bool:
    return bool(extra.argmax() >= _AT_THE_END * np.count_nonzero(~extra))


def _appearances(league: Matches, rows: Bools) -> Ints:
    """How many of these rows each of the league's teams is in."""
    return np.bincount(local_sides(league[rows], league.present).ravel(), minlength=len(league.present))


def _may_be_another_round(league: Matches, extra: Bools, whole: int) -> bool:
    """Whether the matches after `whole` round-robins are spread over the teams as the next one's would be."""
    appearances, meetings = _appearances(league, extra), meetings_of_pairs(league) - whole
    idle = np.mean(appearances == 0)
    has_series = meetings.max() > 1 and np.mean(meetings == 0) > _MANY_PAIRS and (whole > 1 or idle >= _MANY_TEAMS)
    is_for_a_few = idle > 0.5 and (whole > 1 or _lead_to_a_final(league[extra]))
    is_lopsided = idle >= _MANY_TEAMS and appearances.max() >= _LONG_RUN
    has_split = _are_groups(league[extra])
    return not (has_series or is_for_a_few or is_lopsided or has_split)


def _are_knockouts(league: Matches, extra: Bools) -> bool:
    """Whether many teams have none of these matches, which follow whole groups or lead to one final."""
    appearances, ties = _appearances(league, extra), league[extra]
    if len(appearances) < _FEWEST_IN_A_TOURNAMENT or np.mean(appearances == 0) < _MANY_TEAMS:
        return False
    home_group, away_group = components(league[~extra])[ties.sides]
    follow_groups = _are_groups(league[~extra]) and bool((home_group != away_group).any())
    return _has_no_circles(ties) and (follow_groups or _lead_to_a_final(ties))


def _lead_to_a_final(ties: Matches) -> bool:
    return len(ties.present) >= _FEWEST_TEAMS and len(parts_of(ties)) == 1


def _are_groups(matches: Matches) -> bool:
    return len(parts_of(matches)) > 1 and may_be_a_split(matches)


def _has_no_circles(matches: Matches) -> bool:
    """In a knockout each tie puts a team out, but for a match for third place."""
    return bool(np.count_nonzero(meetings_of_pairs(matches)) <= len(matches.present))


def parts_of(matches: Matches) -> list[Bools]:
    """The rows of each set of teams that meet only one another."""
    part = components(matches)[matches.sides[0]]
    return [part == number for number in np.unique(part)]


def may_be_a_split(extra: Matches) -> bool:
    """Whether the matches make round-robins of three or more teams, each with teams of its own."""
    parts = [extra[rows] for rows in parts_of(extra)]
    return all(len(part.present) > 2 and meetings_of_pairs(part).all() for part in parts)


def with_extra_matches(matches: Matches, answers: Pairs) -> Matches:
    """The matches with each season's extra ones labelled as the user has said."""
    in_tables = ~matches.knockout & ~matches.in_history
    edition = matches.season * len(matches.competitions) + matches.competition
    for number in np.unique(edition[in_tables]):
        rows = np.flatnonzero(in_tables & (edition == number))
        league = matches[rows]
        answer = for_season(answers, season_title(league))
        if not answer or not (extra := extra_matches(league)).any():
            continue
        if answer == PLAY_OFFS:
            matches = _labelled(matches, rows[extra], "Play-offs", knockout=True)
            continue
        for name, part in _named_parts(league[~extra], league[extra]).items():
            matches = _labelled(matches, rows[extra][part], name, knockout=False)
    return matches


def _named_parts(regular: Matches, extra: Matches) -> dict[str, Bools]:
    """The rows of each part of a split, from the top. The names are those by which a file's own parts are ordered."""
    points = np.zeros(len(regular.teams))
    points[regular.present] = standard_points(regular)
    parts = sorted(parts_of(extra), key=lambda rows: -points[extra[rows].present].mean())
    names = [f"Middle group {number}" for number in range(len(parts))]
    if points[extra[parts[-1]].present].mean() < points[regular.present].mean():
        names[-1] = "Lower group"
    if points[extra[parts[0]].present].mean() >= points[regular.present].mean():
        names[0] = "Upper group"
    return dict(zip(names, parts, strict=True))


def _labelled(matches: Matches, rows: Ints, name: str, knockout: bool) -> Matches:
    stages = tuple(dict.fromkeys([*matches.stages, name]))
    stage, is_knockout = matches.stage.copy(), matches.knockout.copy()
    stage[rows], is_knockout[rows] = stages.index(name), knockout
    return replace(matches, stages=stages, stage=stage, knockout=is_knockout)
