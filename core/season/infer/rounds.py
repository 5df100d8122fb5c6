"""A season in the rounds that a fan would speak of. Every page and command means these by "last" and "next round"."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ...basics import Bools, Dates, Floats, Ints
from ...basics.text import listed
from ...matches import Matches
from ...reading.columns.stages import FRIENDLY

POSTPONED, INFERRED = "Postponed or without a date", "Not in the fixture list"

_DAYS_BETWEEN_ROUNDS = 4  # where dates are all that we have, a pause this long ends a round
_REARRANGED_SHARE = 0.3  # and a run with no more than this share of the usual matches is no round of its own


class Round(NamedTuple):
    name: str  # "Round 30", "Semi-finals, leg 2", or empty where the data give none. It may hold the user's text
    label: str  # the name and the dates: never empty, and no two are alike
    rows: Ints


class Rounds(NamedTuple):
    """A round that is under way is both the last, with its results, and the next, with its fixtures."""

    played: tuple[Round, ...]  # each is an unbroken run of rows of the season's results
    coming: tuple[Round, ...]  # rows of the fixtures left, in order of play
    unscheduled: tuple[Round, ...]  # the other fixtures left: POSTPONED and INFERRED

    @property
    def last(self) -> Round | None:
        return self.played[-1] if self.played else None

    @property
    def next(self) -> Round | None:
        """None where no fixture has a known place in the calendar, as in a file of results alone."""
        return self.coming[0] if self.coming else None


class _Block(NamedTuple):
    """Matches that were drawn up as one round, whenever they are played."""

    name: str
    rows: Ints
    by_date: bool = False


def rounds_of(results: Matches, fixtures: Matches, inferred: Bools) -> Rounds:
    """The rounds of one season's results and fixtures left.

    A round goes by its number or stage where the data give one, and otherwise by the dates or, without dates, by the
    rows. A rearranged match goes with the round before it once it is played, and until then with the round after.
    """
    listed_rows = np.flatnonzero(~inferred)
    season = results + fixtures[listed_rows]
    time = np.where(np.isnat(season.date), np.nan, season.day) if season.dated else season.row.astype(float)
    blocks = _blocks(season, time)
    block_of = _in_place(season, time, blocks)
    of_results, of_fixtures = np.split(block_of, [len(results)])

    of_results = pd.Series(of_results).cummax().ffill().fillna(-1).to_numpy(int)
    postponed = of_fixtures < of_results.max(initial=-1)
    if season.dated:
        days = time[len(results) :]
        overdue = days < np.fmax.reduce(time[: len(results)], initial=-np.inf)
        postponed = overdue | (np.isnan(days) & (postponed | np.isnan(of_fixtures)))
    of_fixtures = pd.Series(of_fixtures[~postponed]).bfill().fillna(-1).to_numpy(int)

    names = [block.name for block in blocks] + [""]  # -1 holds the rearranged matches that have no round to join
    others = {POSTPONED: listed_rows[postponed], INFERRED: np.flatnonzero(inferred)}
    return Rounds(
        _labelled(results, np.arange(len(results)), of_results, names, "Round"),
        _labelled(fixtures, listed_rows[~postponed], of_fixtures, names, "Coming round"),
        tuple(Round(name, name, rows) for name, rows in others.items() if len(rows)),
    )


def _blocks(season: Matches, time: Floats) -> list[_Block]:
    """The rounds as they were drawn up, in order of play. An undated match among dated ones may be in none."""
    has_one_league = len(np.unique(season.competition[~season.knockout])) <= 1
    stages = pd.DataFrame({"competition": season.competition, "stage": season.stage, "ties": season.knockout})
    in_order = np.arange(len(season)) if season.dated else np.argsort(season.row)
    blocks: list[_Block] = []
    if has_one_league:
        for _, stage in stages.iloc[in_order].groupby(list(stages), sort=False):
            blocks += _stage_blocks(season, stage.index.to_numpy())
    rest = in_order[~np.isin(in_order, [row for block in blocks for row in block.rows])]

    dated = rest[~np.isnat(season.date[rest])]
    blocks += [_Block("", rows, by_date=True) for rows in _runs_of_days(season, dated)]
    if season.played[dated].all():  # nothing says that the undated fixtures are not the next
        undated = rest[np.isnat(season.date[rest])]
        blocks += [_Block("", rows) for _, rows in _split(undated, _match_numbers(season[undated]))]
    blocks.sort(key=lambda block: _middle(time[block.rows]))
    return _side_by_side(season, time, blocks)


def _stage_blocks(season: Matches, rows: Ints) -> list[_Block]:
    """One stage's legs or numbered rounds, or none if only the calendar can tell them."""
    matches = season[rows]
    stage = season.stages[matches.stage[0]]
    if matches.knockout[0] and stage not in ("", FRIENDLY):
        legs = _split(rows, np.where(np.isnan(matches.leg), _match_numbers(matches), matches.leg))
        return [_Block(f"{stage}, leg {leg:.0f}" if len(legs) > 1 else stage, own) for leg, own in legs]
    numbered = _split(rows, matches.round)
    # Some tournaments number their days, and not their rounds.
    fills_a_round = any(len(own) > len(matches.present) / 4 for _, own in numbered)
    if not fills_a_round and len(np.unique(matches.group)) > 1:
        numbered = _split(rows, _match_numbers(matches))
    prefix = f"{stage}, round" if stage else "Round"
    return [_Block(f"{prefix} {number:.0f}", own) for number, own in numbered]


def _match_numbers(matches: Matches) -> Floats:
    """The earliest round that each match can be in, if they are in order and no team plays twice in a round."""
    reached = [0] * len(matches.teams)
    numbers = []
    for home, away in matches.sides.T.tolist():
        reached[home] = reached[away] = max(reached[home], reached[away]) + 1
        numbers.append(reached[home])
    return np.array(numbers, float)


def _runs_of_days(season: Matches, rows: Ints) -> list[Ints]:
    """Runs of whole days in which no team plays twice. Where one would, the run ends at the longest pause between."""
    days, day_of = np.unique(season.day[rows], return_inverse=True)
    pause_before = np.diff(days, prepend=days[:1])
    last_played = np.full(len(season.teams), -1)
    starts = [0]
    for today in range(len(days)):
        teams = season.sides[:, rows[day_of == today]]
        previous = last_played[teams].max()
        if pause_before[today] >= _DAYS_BETWEEN_ROUNDS:
            starts.append(today)
        elif previous >= starts[-1]:
            latest_first = range(today, previous, -1)
            starts.append(max(latest_first, key=lambda day: pause_before[day]))
        last_played[teams] = today
    return [own for _, own in _split(rows, np.searchsorted(starts, day_of, "right"))]


def _side_by_side(season: Matches, time: Floats, blocks: list[_Block]) -> list[_Block]:
    """Join the rounds that different teams play on the same days, as the two halves of a split league do."""
    joined: list[list[_Block]] = []
    for block in blocks:
        if joined and season.dated and block.name and joined[-1][0].name:
            others = np.concatenate([other.rows for other in joined[-1]])
            is_near = _middle(time[block.rows]) < _middle(time[others]) + _DAYS_BETWEEN_ROUNDS
            if is_near and not np.isin(season.sides[:, block.rows], season.sides[:, others]).any():
                joined[-1].append(block)
                continue
        joined.append([block])
    return [
        _Block(_joint_name(parts), np.concatenate([part.rows for part in parts]), parts[0].by_date) for parts in joined
    ]


def _joint_name(parts: list[_Block]) -> str:
    endings = {part.name.rpartition(", ")[2].capitalize() for part in parts}
    if len(parts) > 1 and len(endings) == 1:
        return endings.pop()
    return listed([part.name for part in parts]) if len(parts) <= 2 else ""


def _in_place(season: Matches, time: Floats, blocks: list[_Block]) -> Floats:
    """Each match's block, or NaN for one that has been moved out of its turn."""
    block_of = np.full(len(season), np.nan)
    middles = [-np.inf, *(_middle(time[block.rows]) for block in blocks), np.inf]
    sizes = [len(block.rows) for block in blocks if block.by_date]
    usual_size = np.median(np.repeat(sizes, sizes)) if sizes else 0
    for index, (_, rows, by_date) in enumerate(blocks):
        if not by_date:
            moved = (time[rows] < middles[index]) | (time[rows] > middles[index + 2])
            block_of[rows[~moved]] = index
        elif len(rows) > _REARRANGED_SHARE * usual_size:
            block_of[rows] = index
    if not season.dated:  # a match that was brought forward keeps its row, far down the list
        on_the_pitch = season.played & ~season.awarded
        mostly_played = [index for index, block in enumerate(blocks) if on_the_pitch[block.rows].mean() >= 0.5]
        block_of[season.played & (block_of > max(mostly_played, default=-1) + 1)] = np.nan
    return block_of


def _middle(times: Floats) -> float:
    known = times[~np.isnan(times)]
    return float(np.median(known)) if len(known) else np.inf


def _split(rows: Ints, keys: Floats | Ints) -> list[tuple[float, Ints]]:
    """Each key, lowest first, with its rows. Those without one are left out."""
    return [(key, rows[keys == key]) for key in np.unique(keys[~np.isnan(keys)])]


def _labelled(matches: Matches, rows: Ints, block_of: Ints, names: list[str], counted_as: str) -> tuple[Round, ...]:
    order = pd.unique(block_of) if matches.dated else np.unique(block_of)
    rounds: dict[str, Round] = {}
    for place, block in enumerate(order, 1):
        own = rows[block_of == block]
        label = ": ".join(filter(None, [names[block], _days(matches.date[own])]))
        if not label or label in rounds:
            label = f"{counted_as} {place} {label}".strip()
        rounds[label] = Round(names[block], label, own)
    return tuple(rounds.values())


def _days(dates: Dates) -> str:
    known = dates[~np.isnat(dates)]
    if not len(known):
        return ""
    first, last = known.min().item(), known.max().item()
    end = f"{last.day} {last:%b %Y}"
    if first == last:
        return end
    return f"{first.day}–{end}" if first.replace(day=1) == last.replace(day=1) else f"{first.day} {first:%b} – {end}"
