"""Who meets whom in a knockout round: by the rule, and then as the ties that are known require."""

from collections.abc import Sequence

import numpy as np

from ...basics import Bools, Ints
from ..rules.stages import Knockout
from .placings import MissingPlace, Standing

_MOST_DRAWS = 40  # about a third of all draws keep groups apart, so by now all but one in ten million do


def line_up(entrants: Ints, stage: Knockout, table: Standing | None, rng: np.random.Generator) -> Ints:
    """(entrants, seasons): any byes, and then each tie's two teams."""
    playing = len(entrants) - stage.byes
    if playing < 2 or playing % 2:
        raise MissingPlace(f"its {len(entrants)} teams, with {stage.byes} byes, cannot be paired")
    if stage.pairing == "bracket":
        return entrants
    if stage.pairing == "draw":
        return rng.permuted(entrants, axis=0)
    if stage.pairing == "seeded" and table:
        seeds = np.take_along_axis(table.seed, entrants, axis=0)
        entrants = np.take_along_axis(entrants, np.argsort(seeds, axis=0), axis=0)
    byes, upper, lower = np.split(entrants, [stage.byes, stage.byes + playing // 2])
    opponents = lower[::-1] if stage.pairing == "seeded" else _from_other_groups(upper, lower, table, rng)
    ties = np.stack([upper, opponents], axis=1)
    return np.vstack([byes, ties.reshape(playing, -1)])


def _from_other_groups(upper: Ints, lower: Ints, table: Standing | None, rng: np.random.Generator) -> Ints:
    """The lower pot in a random order, drawn again wherever two teams of one group would meet."""
    lower = rng.permuted(lower, axis=0)
    if table is None or table.is_ladder:
        return lower
    group = np.searchsorted(table.starts, table.place, side="right")
    again = np.arange(lower.shape[1])
    for redraw in rng.spawn(_MOST_DRAWS):  # each has its own numbers, so that a what-if changes no later draw
        again = again[(group[upper[:, again], again] == group[lower[:, again], again]).any(0)]
        lower[:, again] = redraw.permuted(lower[:, again], axis=0)
    return lower


def kept_apart(slots: Ints, apart: Bools) -> Ints:
    """A drawn round's slots, dealt again so that no two of these teams meet."""
    in_turn = np.take_along_axis(slots, np.argsort(~apart[slots], axis=0, kind="stable"), axis=0)
    return np.stack(np.split(in_turn, 2), axis=1).reshape(slots.shape)


def with_ties(slots: Ints, ties: Sequence[tuple[int, int]], byes: int) -> tuple[Ints, list[Ints]]:
    """The slots with each known tie in place of what the rule gave, and its position in each season.

    A tie goes where the rule put one of its teams: for choice the first of a pair, whose slot is never a pooled one.
    """
    slots, season = slots.copy(), np.arange(slots.shape[1])
    is_free = np.ones(((len(slots) - byes) // 2, len(season)), bool)
    positions = []
    for teams in ties:
        one, other = (_slot_of(team, slots) - byes for team in teams)
        follows_other = (other >= 0) & ((one < 0) | ((one % 2 == 1) & (other % 2 == 0)))
        anchor = np.where(follows_other, other, one)
        anchor = np.where(anchor >= 0, anchor, 2 * is_free.argmax(0))
        _move(np.where(follows_other, teams[1], teams[0]), byes + anchor, slots)
        _move(np.where(follows_other, teams[0], teams[1]), byes + _facing(anchor), slots)
        is_free[anchor // 2, season] = False
        positions.append(anchor // 2)
    return slots, positions


def _facing(slot: Ints) -> Ints:
    return np.where(slot % 2, slot - 1, slot + 1)


def _slot_of(team: Ints | int, slots: Ints) -> Ints:
    """For each season, or -1 where the team has none."""
    is_there = slots == team
    return np.where(is_there.any(0), is_there.argmax(0), -1)


def _move(team: Ints, to: Ints, slots: Ints) -> None:
    """Put a team in a slot. The one that was there takes its old slot, or drops out if it had none."""
    season, old = np.arange(len(to)), _slot_of(team, slots)
    slots[np.where(old >= 0, old, to), season] = slots[to, season]
    slots[to, season] = team
