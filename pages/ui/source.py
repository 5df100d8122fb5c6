"""The sidebar's choice of data."""

from core import read
from core.samples import PREMIER_LEAGUE

from .cache import cached_dataset
from .view import Dataset


def choose_dataset() -> Dataset:
    matches = cached_dataset("sample", lambda: read(PREMIER_LEAGUE))
    return Dataset("sample", "Premier League", matches, league="en.1", sample=True)
