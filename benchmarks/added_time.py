"""How often the result changes after 90 minutes, since 2023: the live model, refitted each month on the year before."""

from dataclasses import asdict
from itertools import pairwise

import numpy as np
import pandas as pd

import core
from core.in_play import clock
from core.in_play.constants import Constants, constants_on
from core.in_play.events import RED, Events, read_events
from core.in_play.fit import KickOffs, fit_constants, kick_offs
from core.in_play.live import MOST_REDS, Live

from .common import arguments, report

TESTED_FROM = np.datetime64("2023-01-01")
YEAR = np.timedelta64(365, "D")
OLD = constants_on(np.datetime64("2017-01-01"))  # also the prior of every refit, since it saw none of these matches
NINETY = np.array([float(clock.FULL)])


def between(events: Events, first: np.datetime64, end: np.datetime64) -> slice:
    return slice(*np.searchsorted(events.matches.date, [first, end]).tolist())


def at_ninety(events: Events, before: KickOffs, run: slice, constants: Constants) -> pd.DataFrame:
    """For each match of the run, the forecast chance that its result changes from here, and whether it did."""
    events, rates, laws = events[run], before.rates[:, run], before.laws[run]
    score, reds = events.score(NINETY), events.count((RED,), NINETY).clip(max=MOST_REDS)
    lead = (score[0] - score[1])[:, 0]
    standing, final, matches = 1 - np.sign(lead), events.matches.outcome, np.arange(len(events))
    lives = [Live(law, rates[:, [match]], constants) for match, law in enumerate(laws)]
    chances = np.vstack([live.grids(NINETY, score[:, n], reds[:, n]).outcomes for n, live in enumerate(lives)])
    return pd.DataFrame(
        {
            "lead": abs(lead).clip(max=2),
            "forecast %": 100 * (1 - chances[matches, standing]),
            "seen %": 100 * (standing != final),
            "log loss": -np.log(chances[matches, final]),
        }
    )


def walk_forward(events: Events, before: KickOffs) -> pd.DataFrame:
    last_month = events.matches.date[-1].astype("datetime64[M]")
    months = np.arange(TESTED_FROM.astype("datetime64[M]"), last_month + 2).astype("datetime64[D]")
    parts = []
    for first, end in pairwise(months):
        past, month = between(events, first - YEAR, first), between(events, first, end)
        if month.stop > month.start:
            parts.append(at_ninety(events, before, month, fit_constants(events[past], before.rates[:, past], OLD)))
    return pd.concat(parts)


def score(events: Events, before: KickOffs) -> None:
    tested = between(events, TESTED_FROM, events.matches.date[-1] + 1)
    ways = {
        "walk-forward": walk_forward(events, before),
        "those of 2010-2017": at_ninety(events, before, tested, OLD),
        "today's, fitted to these matches": at_ninety(events, before, tested, Constants()),
    }
    rows = [{"constants": name, **found.drop(columns="lead").mean()} for name, found in ways.items()]
    report(f"{tested.stop - tested.start:,} matches from {TESTED_FROM}", rows)
    report("Walk-forward, by the lead at 90 minutes", ways["walk-forward"].groupby("lead", as_index=False).mean())


def refit(events: Events, before: KickOffs) -> None:
    split = int(np.searchsorted(events.matches.date, TESTED_FROM))
    eras = {"before 2023": slice(split), "from 2023": slice(split, None)}
    rows = [{"era": era} | asdict(fit_constants(events[run], before.rates[:, run], OLD)) for era, run in eras.items()]
    report("Constants", rows)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--refit", action="store_true", help="fit the two later eras' constants, and score nothing")
    chosen = parser.parse_args()
    folder = chosen.shared / "data/inplay"
    events = read_events(folder / "recent-events.csv", core.read(folder / "recent-matches.csv"))
    job = refit if chosen.refit else score
    job(events, kick_offs(events))


if __name__ == "__main__":
    main()
