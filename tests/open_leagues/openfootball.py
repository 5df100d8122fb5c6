"""A local stand-in for openfootball."""

import json
from contextlib import contextmanager

import pandas as pd

from ..reading.files import NAMES, season, unplayed
from ..stand_in import stand_in


def published(year, played=30, teams=NAMES[:6], title=""):
    """One season as openfootball writes it."""
    records = [
        {"date": f"{day:%Y-%m-%d}", "team1": home, "team2": away, "score": {} if pd.isna(goals[0]) else {"ft": goals}}
        for day, home, away, *goals in unplayed(season(f"{year}-08-17", teams, seed=year), played).to_numpy()
    ]
    return json.dumps(
        {"name": f"{title or f'League of {year}'} {year}/{(year + 1) % 100}", "matches": records}
    ).encode()


@contextmanager
def openfootball(files):
    """Serve each path's bytes or status code, or wait for its event. Yields the address and the paths asked for."""
    with stand_in(files) as server:
        yield server.address, server.asked
