"""What the sidebar chose, which is all that a page starts from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from core import Matches, Options, ScoreModel, Snapshot, fit
from core.models import DEFAULT, model_named
from core.models.dynamic import found
from core.names import listed

from .cache import cached
from .text import long_date

T = TypeVar("T")
EVIDENCE_NAMES = {"goals": "goals", "shots": "shots", "xg": "xG", "odds": "past odds"}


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

    @property
    def provenance(self) -> str:
        """The data, model and seed behind the numbers, unescaped."""
        current, until = self.snapshot.current, self.snapshot.until
        when = f" as of {long_date(until)}" if until else ""
        model = model_named(self.model_name).label
        if self.model_name == DEFAULT:
            kinds = self.for_every_model("evidence", lambda: found(self.snapshot.known))
            used = [EVIDENCE_NAMES[kind] for kind in kinds if kind in self.options.evidence]
            model += f", learning from {listed(used) or 'nothing'}"
        return f"Data: {self.title}{when}, {current.played.sum():,} results. Model: {model}. Seed: {self.options.seed}."


def current_view() -> View:
    return st.session_state["view"]
