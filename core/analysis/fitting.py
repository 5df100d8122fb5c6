"""The model, fitted to the results at the cut-off, and the user's adjustments of it."""

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from ..basics import TouchlineError
from ..basics.text import listed
from ..evaluation.estimates import Estimates, estimates
from ..evaluation.goals import Dispersion, dispersion, goal_counts
from ..models import DEFAULT, Forecaster, Options, ScoreModel, fit, model_named
from ..models.additive import Additive, fit_additive
from ..models.adjustments import Adjustments, adjust, describe
from ..models.ratio import Ratio, fit_ratio
from ..models.registry import fit_forecaster
from ..pre_match import read_ratings
from ..reading import File
from ..season.answers.luck import luck
from .topic import ADJUSTED, FIT, SEASON, SNAPSHOT, Topic, remembered

if TYPE_CHECKING:
    from . import Analysis


class Fitting(Topic):
    @property
    def settings(self) -> Hashable:
        """All that a fit depends on, beside the matches."""
        if model_named(self.model_name).scores:  # only the networks are random, or read ratings
            return self.model_name, self.options.evidence, self.options.half_life
        return self.model_name, self.options, self.league.ratings

    @property
    def with_ratings(self) -> Options:
        """The options, with the league's ratings."""
        if not self.league.ratings:
            return self.options
        return replace(self.options, ratings=self._ratings(self.league.under_names_on_show(self.league.ratings)))

    @remembered()
    def _ratings(self, file: File) -> pd.DataFrame:
        return read_ratings(file)

    @property
    @remembered(*FIT)
    def fitted(self) -> ScoreModel:
        """The model as the results alone have it."""
        with self.analysis.working("Fitting the model"):
            return fit(self.snapshot.known, self.model_name, self.options)

    @property
    def model(self) -> ScoreModel:
        """The model that forecasts: the fit, with the user's adjustments."""
        return adjust(self.fitted, self.adjustments)

    @property
    def adjustments(self) -> Adjustments:
        """Those in force: what is left of the league's, less any whose team is no longer in the data."""
        return self._faded_adjustments() if self.league.adjustments else ()

    @remembered(*FIT, "league.adjustments")
    def _faded_adjustments(self) -> Adjustments:
        data, is_dynamic = self.analysis.data, self.model_name == DEFAULT
        evidence = [kind for kind in data.evidence if is_dynamic and kind in self.options.evidence]
        made = [one for one in data.resolved.adjustments if one.team in data.edited.matches.teams]
        return tuple(one.faded(self.snapshot.known, evidence) for one in made)

    @property
    def unadjusted(self) -> Analysis:
        return replace(self.analysis, league=replace(self.league, adjustments=()))

    @property
    def adjustments_note(self) -> str:
        """What to say beside every forecast, or nothing if no team is adjusted. It holds the user's text."""
        as_made = self.analysis.data.resolved.adjustments
        note = describe(self.adjustments, as_made)
        if unused := [one.team for one in as_made if one.team not in dict(self.adjustments)]:
            note += f" The adjustment of {listed(unused)} is not used, since the results have no such name."
        return note.strip()

    @property
    @remembered(*ADJUSTED)
    def forecaster(self) -> Forecaster:
        """The fitted model, even if it forecasts only wins, draws and losses."""
        if model_named(self.model_name).scores:
            return self.model
        if self.adjustments:
            raise TouchlineError(f'"{self.model_name}" does not forecast goals, so its teams cannot be adjusted.')
        return fit_forecaster(self.snapshot.known, self.model_name, self.with_ratings)

    @remembered(*FIT)
    def estimates(self) -> Estimates:
        return estimates(self.fitted, self.snapshot.present)

    @remembered(*FIT)
    def goal_counts(self) -> pd.DataFrame:
        """Of this season."""
        return goal_counts(self.fitted, self.snapshot.current.results)

    @remembered(*SNAPSHOT)
    def dispersion(self) -> Dispersion | None:
        return dispersion(self.snapshot.current.results)

    @remembered(*SEASON, "fitting.settings")
    def luck(self) -> pd.DataFrame:
        """It is about the past, so the user's adjustments have no part in it."""
        return luck(self.season, self.fitted)

    @remembered(*SNAPSHOT)
    def ratio_fit(self) -> Ratio:
        """Of this season alone, as it was published."""
        return fit_ratio(self.snapshot.current, Options())

    @remembered(*SNAPSHOT)
    def additive_fit(self) -> Additive:
        """Of this season alone, as it was published."""
        return fit_additive(self.snapshot.current, Options())
