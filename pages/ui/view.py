"""What the sidebar chose, which is all that a page starts from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from core import Matches, Options, ScoreModel, Snapshot, fit
from core.reading import digest_of

from .cache import cached
from .session import current_analysis

T = TypeVar("T")


@dataclass(frozen=True)
class Dataset:
    key: str  # a digest of the content and of how it was read
    name: str  # may be the user's text
    matches: Matches
    league: str = ""  # openfootball's code, such as en.1, for the samples and downloads; empty for an upload
    sample: bool = False


@dataclass(frozen=True)
class View:
    dataset: Dataset
    competition: str | None
    snapshot: Snapshot
    stopped_at: Hashable  # the competition, season and cut-off, as part of a cache key
    model_name: str
    options: Options

    def cached(self, what: object, compute: Callable[[], T]) -> T:
        """Remember a result for these data, cut-off, model and seed. `what` names it and any further settings."""
        return cached((self.dataset.key, self.stopped_at, self.model_name, self.options, what), compute)

    def for_every_model(self, what: object, compute: Callable[[], T]) -> T:
        """Remember a result that depends only on the data and the cut-off."""
        return cached((self.dataset.key, self.stopped_at, what), compute)

    @property
    def model(self) -> ScoreModel:
        def compute() -> ScoreModel:
            with st.spinner("Fitting the model"):
                return fit(self.snapshot.known, self.model_name, self.options)

        return replace(self, options=replace(self.options, seed=0)).cached("model", compute)  # no fit is random

    @property
    def title(self) -> str:
        """The league and season, unescaped."""
        return f"{self.competition or self.dataset.name} {self.snapshot.label}".strip()


def current_view() -> View:
    a = current_analysis()
    league = a.league
    dataset = Dataset(
        digest_of(league.files) + repr(league.answers), league.name, a.reading.matches, league.code, league.is_sample
    )
    return View(dataset, a.cut_off.competition, a.snapshot, a.cut_off, a.model_name, a.options)
