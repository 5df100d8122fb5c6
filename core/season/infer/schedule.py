"""How often each pair meets, and the fixtures that a file leaves out."""

import numpy as np

from ...basics import Bools, Ints
from ...keys import TOURNAMENTS
from ...matches import MAX_TEAMS, Matches
from ...reading.columns.stages import FRIENDLY, names_a_cup
from ...snapshot import Snapshot
from ..rules.stages import MAX_MEETINGS

LISTED_ONLY = 0
NO_FIXTURES = np.zeros((2, 0), int)
_LARGEST_ROUND_ROBIN = 30  # a bigger league is taken to have conferences or a Swiss draw
_COMING_ROUNDS = 3  # a fixture list no longer than this shows what comes next, and not the whole schedule
_LOPSIDED = 0.2  # in a round-robin, this share of the pairs is never two meetings ahead of another such share


def local_sides(matches: Matches, teams: Ints) -> Ints:
    """(2, n): each match's sides, as positions in the sorted indices `teams`."""
    return np.searchsorted(teams, matches.sides)


def between(matches: Matches, teams: Ints) -> Bools:
    """Which matches have both their sides among `teams`."""
    home, away = np.isin(matches.sides, teams)
    return home & away


def in_playing_order(matches: Matches) -> Matches:
    """Where a team plays twice in a day, as in a one-day tournament, only the file's order says which came first."""
    team_days = matches.day * MAX_TEAMS + matches.sides
    if len(np.unique(team_days)) == team_days.size:
        return matches
    return matches[np.lexsort((matches.row, matches.day))]


def is_friendly(matches: Matches) -> Bools:
    return np.array(matches.stages, object)[matches.stage] == FRIENDLY


def play_offs_after(stopped: Snapshot) -> Matches:
    """The ties after a league's last match, if its teams have all played as often. A cup's do not count."""
    current, league = in_playing_order(stopped.current), stopped.league
    appearances = np.bincount(league.sides.ravel())[league.present]
    if current.knockout.all() or np.ptp(appearances):
        return current[:0]
    after = current[np.flatnonzero(~current.knockout)[-1] + 1 :]
    is_a_cup = np.array([names_a_cup(stage) for stage in after.stages])[after.stage]
    in_the_league = after.competition == league.competition[0]
    return after[between(after, league.present) & in_the_league & ~is_a_cup & ~is_friendly(after)]


def hosted(sides: Ints, size: int) -> Ints:
    """(size, size): how often each team is at home to each other."""
    return np.bincount(sides[0] * size + sides[1], minlength=size * size).reshape(size, size)


def met(sides: Ints, size: int) -> Ints:
    """(size, size): how often each team meets each other."""
    home = hosted(sides, size)
    return home + home.T


def among_first(sides: Ints, count: int) -> Bools:
    """Which matches are among the first `count` of both their teams."""
    appearances = sides.T.ravel()
    earlier = meeting_number(np.array([appearances, appearances]))
    return earlier.reshape(-1, 2).max(1) < count


def meeting_number(sides: Ints) -> Ints:
    """For each match, how many of those before it are between the same two teams."""
    pair = sides.min(0) * MAX_TEAMS + sides.max(0)
    order = np.argsort(pair, kind="stable")
    number = np.empty_like(pair)
    number[order] = np.arange(len(pair)) - np.searchsorted(pair[order], pair[order])
    return number


def infer_meetings(stopped: Snapshot) -> int | None:
    """How often each pair meets in the whole season: LISTED_ONLY where it is no round-robin, None where one must ask.

    It rests on who is listed to play whom, and on no score, so it is the same at every cut-off.
    """
    league, size = stopped.actual, len(stopped.actual.present)
    counts = meetings_of_pairs(league)
    # The latest meeting of which there is a whole round, so that a replay or a play-off starts no new leg.
    reached = max(int(np.sort(counts)[-(size // 2)]), 1)
    if reached > MAX_MEETINGS:
        return LISTED_ONLY
    complete = counts.min() >= reached
    if counts.min() and len(play_offs_after(stopped)):
        return reached if complete else LISTED_ONLY
    listed = np.bincount(local_sides(league.fixtures, league.present).ravel(), minlength=size)
    whole_schedule = listed.min() > _COMING_ROUNDS
    if complete and (whole_schedule or league.played.mean() < 0.5):
        return reached
    lopsided = min(np.mean(counts >= reached), np.mean(counts <= reached - 2)) > _LOPSIDED
    appearances = np.bincount(local_sides(league, league.present).ravel())
    has_eliminations = league.neutral.mean() > 0.5 and np.ptp(appearances) >= _COMING_ROUNDS
    if not complete and (size > _LARGEST_ROUND_ROBIN or lopsided or whole_schedule or has_eliminations):
        return LISTED_ONLY
    usual = _last_season(stopped) or (1 if league.neutral.all() else 0)
    if not usual and (counts == 1).all() and (listed.any() or _is_short_tournament(stopped)):
        return None  # the end of a single round-robin looks just like the middle of a double one
    return max(reached, usual or 2)


def _is_short_tournament(stopped: Snapshot) -> bool:
    """Whether it is an Apertura or a Clausura, in most of which each pair meets once."""
    league = stopped.league
    title = f"{league.competitions[league.competition[0]]} {stopped.label}".lower()
    return any(part.lower() in title for part in TOURNAMENTS)


def guessed_meetings(sides: Ints, group: Ints, matches: int) -> Ints:
    """(teams, teams): meetings that bring each team up to so many `matches`, where no round-robin says against whom.

    Each team gets the opponents that it has met least, and meets its own group twice before it meets any other.
    """
    meetings = met(sides, len(group))
    preference = 2 * (group[:, None] == group)
    while np.count_nonzero(short := (matches - meetings.sum(1)).clip(0)) > 1:
        team = short.argmax()
        others = np.setdiff1d(np.flatnonzero(short), team)
        opponent = others[np.lexsort((-short[others], (meetings - preference)[team, others]))[0]]
        meetings[[team, opponent], [opponent, team]] += 1
    return meetings


def missing(sides: Ints, wanted: Ints) -> Ints:
    """(2, n): the fixtures that bring each pair up to its `wanted` meetings, with the venues evened out."""
    home = hosted(sides, len(wanted))
    fixtures = []
    while (short := np.triu(home + home.T < wanted, 1)).any():
        for one, other in np.argwhere(short):
            lead = home[one, other] - home[other, one] or home[one].sum() - home[other].sum()
            fixtures.append((one, other) if lead <= 0 else (other, one))
            home[fixtures[-1]] += 1
    return np.array(fixtures, int).reshape(-1, 2).T


def meetings_of_pairs(league: Matches) -> Ints:
    """How often each pair of the teams meets in these matches."""
    size = len(league.present)
    return met(local_sides(league, league.present), size)[np.triu_indices(size, 1)]


def _last_season(stopped: Snapshot) -> int:
    """The meetings of each pair in the league's previous season, if that was a whole round-robin of this size."""
    known, league = stopped.known.own, stopped.league
    earlier = (known.season < stopped.season_index) & (known.competition == league.competition[0]) & ~known.knockout
    last = known[earlier & (known.season == known.season[earlier].max(initial=-1))]
    if len(last.present) != len(league.present):
        return 0
    counts = meetings_of_pairs(last)
    return int(counts[0]) if counts.min() == counts.max() <= MAX_MEETINGS else 0
