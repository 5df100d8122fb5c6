"""The data that ships with Touchline. data/README.md gives its sources."""

from datetime import date
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"
PREMIER_LEAGUE = DATA / "premier-league.csv"

SUSPENDED_SEASON = "2019/20"
SUSPENDED_ON = date(2020, 3, 13)
