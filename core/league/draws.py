"""Putting a list of teams into groups, or into the ties of a cup's first round."""

from collections.abc import Sequence
from itertools import batched
from random import Random
from typing import NamedTuple

from ..basics import TouchlineError
from ..basics.text import listed

type Pair = tuple[str, str]


class Draw(NamedTuple):
    """How the teams are placed. Those that are not placed by hand go by lot."""

    seeds: Sequence[str] = ()  # best first. They are kept apart, and have any byes
    by_hand: Sequence[Sequence[str]] = ()  # the teams of each group, or the home and away teams of each tie
    lot: int | None = None  # for the same draw again; None for a fresh one


BY_LOT = Draw()


def into_groups(teams: Sequence[str], count: int, draw: Draw) -> list[list[str]]:
    """The groups, as near in size as those placed by hand allow. The seeds are dealt first, to and fro."""
    if len(draw.by_hand) > count:
        raise TouchlineError(f"Teams are placed in {len(draw.by_hand)} groups, and the format has {count}.")
    groups = [list(own) for own in draw.by_hand] + [[] for _ in range(count - len(draw.by_hand))]
    for team in _in_turn(teams, draw):
        fewest = min(map(len, groups))
        to_and_fro = groups[::-1] if fewest % 2 else groups
        min(to_and_fro, key=len).append(team)
    if min(map(len, groups)) < 2:
        raise TouchlineError(f"Each of the {count} groups needs at least two teams.")
    return groups


def first_ties(teams: Sequence[str], byes: int, draw: Draw) -> list[Pair]:
    """The ties of a cup's first round. The teams that are in none have its byes."""
    ties = paired([team for tie in draw.by_hand for team in tie], (len(teams) - byes) // 2)
    playing = _in_turn(teams, draw)[byes:]
    upper, lower = playing[: len(playing) // 2], playing[len(playing) // 2 :]
    lots = Random(draw.lot)
    lots.shuffle(lower)
    for pair in zip(upper, lower, strict=True):
        home, away = lots.sample(pair, 2)
        ties.append((home, away))
    return ties


def paired(teams: Sequence[str], most: int) -> list[Pair]:
    """Teams in the order in which they came out of the hat, as up to so many ties. The first of each is at home."""
    if len(teams) % 2:
        raise TouchlineError(f"{teams[-1]} has no opponent yet.")
    if len(teams) > 2 * most:
        raise TouchlineError(f"The round has room for only {2 * most} of these teams. The others have byes.")
    return [(home, away) for home, away in batched(teams, 2, strict=True)]


def _in_turn(teams: Sequence[str], draw: Draw) -> list[str]:
    """The teams that are not placed by hand: the seeds, and then the others in a random order."""
    placed = [team for own in draw.by_hand for team in own]
    if strangers := sorted({*placed, *draw.seeds} - set(teams)):
        raise TouchlineError(f"The list of teams does not have {listed(strangers)}.")
    if twice := [team for team in placed if placed.count(team) > 1]:
        raise TouchlineError(f"{twice[0]} is placed twice.")
    others = [team for team in teams if team not in draw.seeds]
    Random(draw.lot).shuffle(others)
    return [team for team in dict.fromkeys([*draw.seeds, *others]) if team not in placed]
