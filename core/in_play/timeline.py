"""One match's chances from kick-off to the final whistle."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..scores import written
from . import clock
from .events import GOAL, OWN_GOAL, RED, tally
from .live import Live


def typed_incidents(goals: Sequence[str], reds: Sequence[str] = ("", "")) -> pd.DataFrame:
    """Events from the home and away sides' minutes, typed like "12, 45+2, 88"."""
    rows = [
        (max(clock.parse(minute), 1), side, kind, "")
        for kind, texts in ((GOAL, goals), (RED, reds))
        for side, text in enumerate(texts)
        for minute in re.findall(r"[^\s,;]+", re.sub(r"\s*\+\s*", "+", text))
    ]
    if any(when == clock.FULL_TIME for when, *_ in rows):
        raise TouchlineError("Nothing happens after the final whistle. Write a late goal or card like 90+4.")
    table = pd.DataFrame(rows, columns=["when", "side", "kind", "player"])
    return table.astype({"when": float, "side": int, "kind": int})


def timeline(live: Live, incidents: pd.DataFrame) -> pd.DataFrame:
    """The state and the chances after each minute and each goal or red card. `elapsed` is a place on a time axis."""
    incidents = incidents[incidents.kind.isin((GOAL, OWN_GOAL, RED))].assign(match=0)
    latest = clock.parts(incidents.when[incidents.when > clock.FULL].to_numpy())[1].max(initial=0)
    added = np.arange(max(latest, np.ceil(live.constants.second_added)) + 1)
    when = np.unique(np.r_[: clock.FULL, clock.moment(np.array(clock.FULL), added), incidents.when, clock.FULL_TIME])
    score, reds = (tally(incidents, kinds, 1, when)[:, 0] for kinds in ((GOAL, OWN_GOAL), (RED,)))
    minute, extra = clock.parts(when)
    table = pd.DataFrame(
        {
            "minute": [clock.spell(moment) for moment in when],
            "elapsed": minute + np.where(minute == clock.FULL, np.minimum(extra, len(added)), extra / (extra + 1)),
            "score": written(score),
            "event": [
                _describe(incidents[incidents.when == moment]) if moment in set(incidents.when) else ""
                for moment in when
            ],
        }
    )
    table[["p_home", "p_draw", "p_away"]] = live.grids(when, score, reds).outcomes
    return table


def turning_point(path: pd.DataFrame) -> tuple[pd.Series, pd.Series] | None:
    """The rows before and after the goal or card that moved the chances most."""
    swing = path[["p_home", "p_draw", "p_away"]].diff().abs().sum(axis=1)[path.event != ""]
    return (path.loc[swing.idxmax() - 1], path.loc[swing.idxmax()]) if len(swing) else None


def _describe(incidents: pd.DataFrame) -> str:
    names = {GOAL: "Goal", OWN_GOAL: "Own goal", RED: "Red card"}
    return "; ".join(
        f"{names[row.kind]}, {row.player or ('home', 'away')[row.side] + ' side'}" for row in incidents.itertuples()
    )
