"""Line-ups as position slots, whose players, cards and goals change through a match."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from ..basics import Floats
from .events import GOAL, RED, SUB, YELLOW
from .lineups import Lineups

SLOTS = (2, 9, 11, 7)  # for each line: 29 in all
RATING, CARDS, GOALS = range(3)
_CARD_WEIGHTS = {YELLOW: 0.5, RED: 1.0}


def slots_of(lineups: Lineups | None, matches: int, moments: Floats) -> Floats:
    """(matches, moments, 2, 29, 3): each slot's rating / 100, cards and goals. Without line-ups there are no slots.

    Starters fill their line's slots, best first, and a substitute takes the next. Whoever leaves has a rating of 0.
    """
    slots = np.zeros((matches, len(moments), 2, sum(SLOTS) if lineups else 0, 3), np.float32)
    if not lineups:
        return slots
    players = _by_side(lineups.players.sort_values(["line", "rating"], ascending=[True, False], kind="stable"))
    events = _by_side(lineups.events.assign(step=np.searchsorted(moments, lineups.events.when)))
    for (match, side), squad in players.items():
        _fill(slots[match, :, side], squad, events[match, side])
    return slots


def _by_side(table: pd.DataFrame) -> dict[tuple[int, int], list[Any]]:
    rows = defaultdict(list)
    for row in table.itertuples(index=False):
        rows[row.match, row.side].append(row)
    return rows


def _fill(slots: Floats, squad: list[Any], events: list[Any]) -> None:
    """Write one side's match into `slots`, which is (moments, 29, 3)."""
    free = list(range(sum(SLOTS)))
    slot_of: dict[str, int] = {}

    def enter(player: Any, step: int) -> None:
        if not free:
            return
        first_of_line = sum(SLOTS[: player.line])
        slot = next((slot for slot in free if slot >= first_of_line), free[0])
        free.remove(slot)
        slot_of[player.player] = slot
        slots[step:, slot, RATING] = player.rating / 100

    for player in squad:
        if player.starter:
            enter(player, 0)
    named = {player.player: player for player in squad}
    for event in events:
        if event.player and event.player in slot_of:
            from_now = slots[event.step :, slot_of[event.player]]
            if event.kind in _CARD_WEIGHTS:
                from_now[:, CARDS] += _CARD_WEIGHTS[event.kind]
            if event.kind == GOAL:
                from_now[:, GOALS] += 1
            if event.kind in (RED, SUB):
                from_now[:, RATING] = 0
        if event.kind == SUB and event.player_in in named and event.player_in not in slot_of:
            enter(named[event.player_in], event.step)
