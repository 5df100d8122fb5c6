"""Questions about a match as it goes on, and about the league's events."""

from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..in_play.constants import Constants
from ..in_play.events import SAMPLE_EVENTS, Events, read_events
from ..in_play.fit import fit_constants, kick_offs
from ..in_play.live import Live, follow
from ..in_play.timeline import timeline
from ..matches import Matches
from ..models import fit
from ..reading import File, opened
from ..scores import written
from ..snapshot import before, seasons_of
from .base import FIT, SNAPSHOT, Base, CutOff, remembered


class InPlay(Base):
    def live(self, fixture: Matches, constants: Constants | None = None) -> Live:
        return follow(self.model, fixture, constants)

    def typed_timeline(self, fixture: Matches, incidents: pd.DataFrame) -> pd.DataFrame:
        return timeline(self.live(fixture), incidents)

    def whole(self) -> Self:
        """The same analysis of every competition and season, with no cut-off."""
        return replace(self, cut_off=CutOff())

    @property
    def events_file(self) -> File | None:
        """The user's, or else the sample's own."""
        return self.league.events or (self._bundled(SAMPLE_EVENTS) if self.league.is_sample else None)

    @remembered()
    def _bundled(self, path: Path) -> File:
        return opened(path)

    @property
    @remembered(*SNAPSHOT, "events_file")
    def events(self) -> Events:
        if self.events_file is None:
            raise TouchlineError("This needs a file of the matches' goals and cards.")
        with self.working("Reading the events"):
            return read_events(self.league.under_names_on_show(self.events_file), self.known)

    @remembered(*FIT, "events_file")
    def refitted_constants(self) -> Constants:
        return fit_constants(self.events, kick_offs(self.events, self.model_name, self.options).rates)

    @remembered(*SNAPSHOT, "events_file")
    def seasons_with_events(self) -> list[str]:
        return seasons_of(self.events.matches)

    @remembered(*SNAPSHOT, "events_file")
    def real_matches(self, season: str) -> pd.DataFrame:
        """The season's matches that have events, by their number among them.

        Those in which both sides scored most come first, and then the closest.
        """
        matches = self.events.matches
        home, away = matches.names(matches.sides)
        table = pd.DataFrame({"date": matches.date, "home": home, "away": away, "score": written(matches.goals)})
        margin = abs(matches.goals[0] - matches.goals[1])
        order = np.lexsort((margin, -matches.goals.min(0)))
        in_season = matches.season == matches.seasons.index(season)
        return table.iloc[order[in_season[order]]]

    def results_without_events(self, season: str) -> int:
        """How many of the season's results are not among the `real_matches`."""
        results = self.known.results
        return int((results.season == results.seasons.index(season)).sum()) - len(self.real_matches(season))

    @remembered(*FIT, "events_file")
    def real_timeline(self, match: int) -> pd.DataFrame:
        """One of the `real_matches`, followed from a model that knows only the results from before its day."""
        history, row = self.events.history, self.events.rows[match]
        first_that_day = np.searchsorted(history.day, history.day[row]) if history.dated else row
        with self.working("Fitting the model"):
            model = fit(before(history, first_that_day), self.model_name, self.options)
        incidents = self.events.table[self.events.table.match == match]
        return timeline(follow(model, history[row : row + 1]), incidents)
