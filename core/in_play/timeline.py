"""One match's chances from kick-off to the final whistle."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..basics import Floats, TouchlineError
from ..scores import written
from . import clock
from .events import GOAL, OWN_GOAL, RED, tally
from .live import OUTCOMES, Live

_NAMES = {GOAL: "Goal", OWN_GOAL: "Own goal", RED: "Red card"}


def typed_incidents(goals: Sequence[str], reds: Sequence[str] = ("", "")) -> pd.DataFrame:
    """Events from the home and away sides' minutes, typed like "12, 45+2, 88"."""
    rows = []
    for kind, texts in ((GOAL, goals), (RED, reds)):
        for side, text in enumerate(texts):
            rows += [(when, side, kind, "") for when in _moments_in(text)]
    table = pd.DataFrame(rows, columns=["when", "side", "kind", "player"])
    return table.astype({"when": float, "side": int, "kind": int})


def timeline(live: Live, incidents: pd.DataFrame) -> pd.DataFrame:
    """The state and the chances after each minute and each goal or red card. `elapsed` is a place on a time axis."""
    incidents = incidents[incidents.kind.isin(_NAMES)].assign(match=0)
    latest_added = clock.parts(incidents.when[incidents.when > clock.FULL].to_numpy())[1].max(initial=0)
    last_added = max(latest_added, np.ceil(live.constants.second_added))
    added_time = clock.moment(np.array(clock.FULL), np.arange(last_added + 1))
    when = np.unique([*range(clock.FULL), *added_time, *incidents.when, clock.FULL_TIME])
    score = tally(incidents, (GOAL, OWN_GOAL), 1, when)[:, 0]
    reds = tally(incidents, (RED,), 1, when)[:, 0]
    happened = {moment: _describe(rows) for moment, rows in incidents.groupby("when")}
    table = pd.DataFrame(
        {
            "minute": [clock.spell(moment) for moment in when],
            "elapsed": _elapsed(when, last_added),
            "score": written(score),
            "event": [happened.get(moment, "") for moment in when],
        }
    )
    table[OUTCOMES] = live.grids(when, score, reds).outcomes
    return table


def turning_point(path: pd.DataFrame) -> tuple[pd.Series, pd.Series] | None:
    """The rows before and after the goal or card that moved the chances most."""
    swings = path[OUTCOMES].diff().abs().sum(axis=1)
    swings = swings[path.event != ""]
    if swings.empty:
        return None
    return path.loc[swings.idxmax() - 1], path.loc[swings.idxmax()]


def _moments_in(text: str) -> list[float]:
    closed_up = re.sub(r"\s*\+\s*", "+", text)
    moments = [clock.parse(minute) for minute in re.findall(r"[^\s,;]+", closed_up)]
    if clock.FULL_TIME in moments:
        raise TouchlineError("Nothing happens after the final whistle. Write a late goal or card like 90+4.")
    return [max(when, 1) for when in moments]  # nothing is known at kick-off, even a goal in "minute 0"


def _elapsed(when: Floats, last_added: float) -> Floats:
    """The first half's added time is squeezed in before minute 46. The whistle is a minute after the second's."""
    minute, added = clock.parts(when)
    return minute + np.where(minute == clock.FULL, np.minimum(added, last_added + 1), added / (added + 1))


def _describe(incidents: pd.DataFrame) -> str:
    sides = ("home side", "away side")
    return "; ".join(f"{_NAMES[row.kind]}, {row.player or sides[row.side]}" for row in incidents.itertuples())
