"""The four in-play models, trained on earlier matches and judged on later ones by the same measures."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

import numpy as np
import pandas as pd

from ..basics import Floats, Ints, Progress, TouchlineError, part_of, quietly
from ..evaluation.backtest import HELD_OUT
from ..matches import Matches
from ..models import DEFAULT, Options
from ..neural.extra import require_neural
from ..snapshot import day_number
from . import shapes
from .events import RED, Events
from .fit import KickOffs, fit_constants, kick_offs
from .lineups import Lineups
from .live import MOST_REDS, Live
from .results import Results
from .rule import rule_chances, rule_picks
from .slots import slots_of
from .steps import MOMENTS, Steps, rating_gap, steps_of
from .team_news import with_team_news
lazy from ..neural.classifier import Classifier
lazy from . import networks

FEWEST_MATCHES = 100
MOST_MATCHES = 50_000
_GRIDS_AT_ONCE = 8


@dataclass(frozen=True, eq=False)
class Study:
    """Matches split in time: the first `split` of the events' matches are learnt from, and the rest are tested."""

    events: Events
    lineups: Lineups | None
    before: KickOffs
    gap: Floats  # (matches, steps), in ratings
    steps: Steps
    split: int
    seed: int

    @cached_property
    def outcome(self) -> Ints:
        return self.events.matches.outcome

    def live(self) -> Floats:
        """(tested, steps, 3), with the constants refitted to the training matches."""
        rates, laws = self.before
        constants = fit_constants(self.events, rates[:, : self.split])
        score = self.events.score(MOMENTS)
        reds = self.events.count((RED,), MOMENTS).clip(max=MOST_REDS)
        chances = []
        # A batch is as slow as its highest score, so batches are small. Each has one law.
        tested = range(self.split, len(self.events))
        for (law, _), batch in groupby(tested, lambda row: (laws[row], row // _GRIDS_AT_ONCE)):
            rows = list(batch)
            live = Live(law, rates[:, rows, None], constants)
            chances.append(live.grids(MOMENTS, score[:, rows], reds[:, rows]).outcomes)
        return np.concatenate(chances)

    def rule(self) -> Floats:
        score, reds = self.events.score(MOMENTS), self.events.count((RED,), MOMENTS)
        picks = rule_picks(self.gap[:, 0], self.before.rates, score, reds)
        return rule_chances(picks[self.split :], picks[: self.split], self.outcome[: self.split])

    def train(self, shape: shapes.Shape, progress: Progress = quietly) -> Classifier:
        require_neural()
        training = slice(self.split)
        return networks.fit(shape, self.steps.of(training), self.outcome[training], self.seed, progress)

    def run(self, networks: bool = True, progress: Progress = quietly) -> Results:
        """Forecast the test matches with every model or, without `networks`, with the two that need no training."""
        tested = slice(self.split, None)
        chances, curves = {"live": self.live()}, {}
        trained = (shapes.LSTM, shapes.CNN) if networks else ()
        for done, shape in enumerate(trained):
            classifier = self.train(shape, part_of(progress, done, len(trained)))
            chances[shape.model] = classifier(self.steps.of(tested))
            curves[shape.model] = classifier.curve
        chances["rule"] = self.rule()
        return Results(self.events.matches[tested], self.split, self._tested_incidents(), chances, curves)

    def search(self, progress: Progress = quietly) -> pd.DataFrame:
        """Each searched shape's best log loss on the validation matches. The test matches play no part."""
        rows = []
        for done, shape in enumerate(shapes.SEARCHED):
            classifier = self.train(shape, part_of(progress, done, len(shapes.SEARCHED)))
            losses = classifier.curve[:, 1]
            rows.append(shape._asdict() | {"best_epoch": losses.argmin() + 1, "validation_log_loss": losses.min()})
        return pd.DataFrame(rows).sort_values("validation_log_loss", ignore_index=True)

    def _tested_incidents(self) -> pd.DataFrame:
        table = self.lineups.events if self.lineups else self.events.table.assign(line=-1)
        tested = table.loc[table.match >= self.split, ["match", "kind", "line"]]
        return tested.assign(match=tested.match - self.split)


def study(
    events: Events,
    lineups: Lineups | None = None,
    since: date | str | None = None,
    model: str = DEFAULT,
    options: Options | None = None,
) -> Study:
    """Test from `since`; by default the latest season, or the last fifth where there is little before it.

    `model` gives the pre-match rates, and `options` the ratings and seed.
    """
    options, matches = options or Options(), events.matches
    if len(events) > MOST_MATCHES:
        raise TouchlineError(f"There are events for {len(events):,} matches, and the limit is {MOST_MATCHES:,}.")
    split = _usual_split(matches) if since is None else int(np.searchsorted(matches.day, day_number(since, matches)))
    if split < FEWEST_MATCHES or split == len(events):
        raise TouchlineError(
            f"This needs events for at least {FEWEST_MATCHES} matches to learn from, and later ones to test on. "
            f"There are {split:,} and {len(events) - split:,}."
        )
    before = kick_offs(events, model, options)
    slots = slots_of(lineups, len(events), MOMENTS)
    gap = rating_gap(events, slots, options.ratings)
    if lineups:
        before = before._replace(rates=with_team_news(before.rates, lineups, matches, gap[:, 0], split))
    return Study(events, lineups, before, gap, steps_of(events, before.rates, slots, gap), split, options.seed)


def _usual_split(matches: Matches) -> int:
    latest_season = int(np.argmax(matches.season == matches.season[-1]))
    if min(latest_season, len(matches) - latest_season) >= FEWEST_MATCHES:
        return latest_season
    return int(len(matches) * (1 - HELD_OUT))
