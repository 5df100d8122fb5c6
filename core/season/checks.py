"""Testing a season's format against what its matches show. They rest on who meets whom, and on no score."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ..basics.text import counted, first_few
from ..matches import Matches
from ..reading.answers import PLAY_OFFS, SPLIT, SPLIT_POINTS, Answers, for_season
from ..reading.problems import Doubt, quoted
from ..snapshot import Snapshot
from .engine.season_matches import why_no_table
from .infer.extra_matches import are_at_the_end, extra_matches, may_be_a_split, parts_of, season_title
from .infer.opening import opening_rows
from .infer.schedule import LISTED_ONLY, in_playing_order, meetings_of_pairs
from .rules.stages import Table
from .rules.value import INFERRED, Rules

_AT_A_SPLIT = {
    "kept": "The points are kept",
    "halved-up": "They are halved, and rounded up",
    "halved-down": "They are halved, and rounded down",
    "reset": "Every team starts from nothing",
}
_FEW_PAIRS_MET = 0.6  # two leagues of one size make under half of all the pairs
_SURELY_APART = 4  # opponents each; the first three rounds of one league may leave its teams in sets
_NAMED = 3


def season_doubts(stopped: Snapshot, rules: Rules, answers: Answers, are_own: bool) -> list[Doubt]:
    """What to ask before the table is believed. Rules that `are_own` are the user's, and say what a split does."""
    first = rules.stages[0]
    if why_no_table(stopped) or not isinstance(first, Table) or stopped.league.knockout.all():
        return []
    league = in_playing_order(stopped.league)
    table = league[opening_rows(league, rules)]
    doubts: list[Doubt] = []
    if rules.meetings is None and not first.groups and not first.matches:
        doubts += _about_leagues(table)
    if not doubts and not first.matches and _has_room_for_extras(table, rules):
        doubts += _about_extra_matches(table)
    if not are_own and _has_guessed_split(rules) and not for_season(answers.split_points, season_title(table)):
        doubts.append(_about_the_split(season_title(table)))
    return [doubt for doubt in doubts if not answers.settles(doubt.subject)]


def with_split_points(rules: Rules, stopped: Snapshot, answers: Answers) -> Rules:
    """Inferred rules, with the points that the user says are carried through their split."""
    if not _has_guessed_split(rules) or not (points := for_season(answers.split_points, season_title(stopped.league))):
        return rules
    regular, split = rules.stages
    assert isinstance(split, Table)
    groups = tuple(replace(group, carry=SPLIT_POINTS[points]) for group in split.groups)
    return replace(rules, stages=(regular, replace(split, groups=groups)))


def _has_guessed_split(rules: Rules) -> bool:
    last = rules.stages[-1]
    return rules.name == INFERRED and isinstance(last, Table) and last.is_split


def _about_the_split(title: str) -> Doubt:
    message = (
        "The league splits, and its matches do not say what happens to the points then. They are read as kept. "
        "If that differs from part to part, set it in the league's rules."
    )
    remedies = {label: Answers(split_points=((title, points),)) for points, label in _AT_A_SPLIT.items()}
    return Doubt(f"split of {title}", message, remedies, is_new=True)


def _has_room_for_extras(table: Matches, rules: Rules) -> bool:
    """Whether a match could be beyond the schedule, as none is if the rules ask for more or take what is listed."""
    if rules.meetings is None:
        return True
    return rules.meetings != LISTED_ONLY and meetings_of_pairs(table).min() >= rules.meetings


def _about_extra_matches(table: Matches) -> Iterator[Doubt]:
    if not (is_extra := extra_matches(table)).any():
        return
    title, extra = season_title(table), table[is_extra]
    as_play_offs = Answers(extra_matches=((title, PLAY_OFFS),))
    remedies = {}
    if is_extra.all():
        message = "Teams drop out from round to round, as in a cup, and all the matches are read as one table."
        remedies["It is a cup"] = as_play_offs
    else:
        home, away = extra.names(extra.sides[:, 0])
        message = (
            f"The table counts {counted(len(extra), 'match', 'matches')} beyond the schedule that every team has, "
            f"from {quoted(home)} against {quoted(away)} on. A column called Stage can say what each is."
        )
        if are_at_the_end(is_extra):
            remedies["They are play-offs, and stay out of the table"] = as_play_offs
        if are_at_the_end(is_extra) and may_be_a_split(extra):
            remedies["The league splits"] = Answers(extra_matches=((title, SPLIT),))
    yield Doubt(f"extra matches of {title}", message, remedies, is_new=True)


def _about_leagues(table: Matches) -> Iterator[Doubt]:
    """A table's teams are joined by its matches. If they fall into leagues, a column of the file may name those."""
    if np.mean(meetings_of_pairs(table) > 0) > _FEW_PAIRS_MET:
        return
    subject = f"leagues of {season_title(table)}"
    if headers := [header for header, cells in table.extras.items() if _parts_leagues(cells, table)][:_NAMED]:
        message = f"The column {quoted(headers[0])} parts the teams into leagues, and they are read as one table."
        remedies = {f"{header} names the league": Answers(columns=(("competition", header),)) for header in headers}
        yield Doubt(subject, message, remedies, is_new=True)
        return
    parts = [table[rows] for rows in parts_of(table)]
    leagues = [part for part in parts if _opponents_each(part) >= _SURELY_APART]
    if len(leagues) > 1:
        one, other = (first_few(list(league.names(league.present)), _NAMED) for league in leagues[:2])
        message = (
            f"No match joins {one} to {other}, and they are read as one table. "
            "A column called League or Group can keep them apart."
        )
        yield Doubt(subject, message, {}, is_new=True)


def _opponents_each(matches: Matches) -> float:
    """How many different opponents a team has, on average."""
    return 2 * int(np.count_nonzero(meetings_of_pairs(matches))) / len(matches.present)


def _parts_leagues(cells: pd.Series, table: Matches) -> bool:
    """Whether the values of a column stand for two or more leagues with teams of their own, and for little else."""
    codes, values = pd.factorize(cells)
    if not 1 < len(values) <= len(table.present):
        return False
    parts = [table[codes == code] for code in range(len(values))]
    leagues = [part for part in parts if _opponents_each(part) > 2]
    teams = [team for league in leagues for team in league.present]
    return len(leagues) > 1 and len(set(teams)) == len(teams) and sum(map(len, leagues)) > 0.8 * len(table)
