"""Questions about a match as it goes on, about the league's events, and about the in-play networks."""

import numpy as np
import pandas as pd

from ..basics import TouchlineError
from ..in_play.constants import Constants
from ..in_play.events import SAMPLE_EVENTS, Events, read_events
from ..in_play.fit import fit_constants, kick_offs
from ..in_play.lineups import Lineups, read_lineups
from ..in_play.live import Live, follow
from ..in_play.results import Results
from ..in_play.study import Study, study
from ..in_play.timeline import timeline
from ..matches import Matches
from ..models import fit
from ..reading import File
from ..scores import written
from ..snapshot import before, seasons_of
from .backtests import Since
from .topic import FIT, SNAPSHOT, Topic, remembered

_SIDE_FILES = ("live.events_file", "league.lineups", "league.ratings")
_TRAINING = (*SNAPSHOT, *_SIDE_FILES, "model_name", "options")


class InPlay(Topic):
    def follow(self, fixture: Matches, constants: Constants | None = None) -> Live:
        return follow(self.analysis.model, fixture, constants)

    def typed_timeline(self, fixture: Matches, incidents: pd.DataFrame) -> pd.DataFrame:
        return timeline(self.follow(fixture), incidents)

    @property
    def events_file(self) -> File | None:
        """The user's, or else the sample's own."""
        return self.league.events or (self.analysis.data.bundled(SAMPLE_EVENTS) if self.league.is_sample else None)

    @property
    @remembered(*SNAPSHOT, "live.events_file")
    def events(self) -> Events:
        if self.events_file is None:
            raise TouchlineError("This needs a file of the matches' goals and cards.")
        with self.analysis.working("Reading the events"):
            return read_events(self.league.under_names_on_show(self.events_file), self.analysis.data.known)

    @remembered(*FIT, "live.events_file")
    def refitted_constants(self) -> Constants:
        return fit_constants(self.events, kick_offs(self.events, self.model_name, self.options).rates)

    @remembered(*SNAPSHOT, "live.events_file")
    def seasons_with_events(self) -> list[str]:
        return seasons_of(self.events.matches)

    @remembered(*SNAPSHOT, "live.events_file")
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
        results = self.analysis.data.known.results
        return int((results.season == results.seasons.index(season)).sum()) - len(self.real_matches(season))

    @remembered(*FIT, "live.events_file")
    def real_timeline(self, match: int) -> pd.DataFrame:
        """One of the `real_matches`, followed from a model that knows only the results from before its day."""
        history, row = self.events.history, self.events.rows[match]
        first_that_day = np.searchsorted(history.day, history.day[row]) if history.dated else row
        with self.analysis.working("Fitting the model"):
            model = fit(before(history, first_that_day), self.model_name, self.options)
        incidents = self.events.table[self.events.table.match == match]
        return timeline(follow(model, history[row : row + 1]), incidents)

    @property
    @remembered(*SNAPSHOT, *_SIDE_FILES)
    def lineups(self) -> Lineups | None:
        if self.league.lineups is None:
            return None
        with self.analysis.working("Matching the players to their ratings"):
            file = self.league.under_names_on_show(self.league.lineups)
            return read_lineups(file, self.events, self.analysis.fitting.with_ratings.ratings)

    @remembered(*_TRAINING)
    def results(self, first_day: Since, networks: bool) -> Results:
        """`study` says what is tested where there is no `first_day`."""
        prepared = self._study(first_day)
        with self.analysis.working("Training the networks") as progress:
            return prepared.run(networks, progress)

    @remembered(*_TRAINING)
    def sizes(self, first_day: Since) -> pd.DataFrame:
        prepared = self._study(first_day)
        with self.analysis.working("Training each size") as progress:
            return prepared.search(progress)

    def _study(self, first_day: Since) -> Study:
        with self.analysis.working("Forecasting every match from its kick-off"):
            return study(self.events, self.lineups, first_day, self.model_name, self.analysis.fitting.with_ratings)
