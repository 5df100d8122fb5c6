"""The four in-play models, trained on earlier matches and judged on later ones by the same measures."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..evaluation import metrics
from ..evaluation.backtest import HELD_OUT
from ..extras import require_neural
from ..matches import Matches
from ..models import DEFAULT, Options
from ..pre_match.squads.ratings import LINES
from ..snapshot import day_number
from ..types import Floats, Ints, Progress, quietly
from . import shapes
from .events import GOAL, OWN_GOAL, RED, YELLOW, Events
from .fit import KickOffs, fit_constants, kick_offs
from .lineups import Lineups
from .live import MOST_REDS, Live
from .rule import rule_chances, rule_picks
from .steps import MINUTES, MOMENTS, Steps, rating_gap, slots_of, steps_of
from .team_news import with_team_news

if TYPE_CHECKING:
    from ..neural.outcomes import Fitted

LABELS = {"live": "Live model", "lstm": "LSTM", "cnn": "CNN", "rule": "Rule of thumb"}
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
        score, reds = self.events.score(MOMENTS), self.events.count((RED,), MOMENTS).clip(max=MOST_REDS)
        chances = np.empty((len(self.events), len(MINUTES), 3))
        # A batch is as slow as its highest score, so batches are small. Each has one law.
        tested = pd.Series(np.arange(self.split, len(laws)))
        for _, rows in tested.groupby([pd.factorize(pd.Series(laws[self.split :]))[0], tested // _GRIDS_AT_ONCE]):
            following = Live(laws[rows.iloc[0]], rates[:, rows, None], constants)
            chances[rows] = following.grids(MOMENTS, score[:, rows], reds[:, rows]).outcomes
        return chances[self.split :]

    def rule(self) -> Floats:
        score, reds = self.events.score(MOMENTS), self.events.count((RED,), MOMENTS)
        past, tested = np.split(rule_picks(self.gap[:, 0], self.before.rates, score, reds), [self.split])
        return rule_chances(tested, past, self.outcome[: self.split])

    def train(self, shape: shapes.Shape, progress: Progress = quietly) -> "Fitted":
        require_neural()
        from . import networks

        past = Steps(*(part[: self.split] for part in self.steps))
        return networks.fit(shape, past, self.outcome[: self.split], self.seed, progress)

    def run(self, networks: bool = True, progress: Progress = quietly) -> "Results":
        """Forecast the test matches with every model or, without `networks`, with the two that need no training."""
        progress(0)
        chances, curves = {"live": self.live()}, {}
        for done, shape in enumerate((shapes.LSTM, shapes.CNN) if networks else ()):
            fitted = self.train(shape, _part(progress, done, 2))
            chances[shape.model] = fitted(Steps(*(part[self.split :] for part in self.steps)))
            curves[shape.model] = fitted.curve
        table = self.lineups.events if self.lineups else self.events.table.assign(line=-1)
        incidents = table.loc[table.match >= self.split, ["match", "kind", "line"]].assign(
            match=table.match - self.split
        )
        tested = self.events.matches[self.split :]
        return Results(tested, self.split, incidents, chances | {"rule": self.rule()}, curves)

    def search(self, progress: Progress = quietly) -> pd.DataFrame:
        """Each searched shape's best log loss on the validation matches. The test matches play no part."""
        rows = []
        for done, shape in enumerate(shapes.SEARCHED):
            checked = self.train(shape, _part(progress, done, len(shapes.SEARCHED))).curve[:, 1]
            rows.append(shape._asdict() | {"best_epoch": checked.argmin() + 1, "validation_log_loss": checked.min()})
        return pd.DataFrame(rows).sort_values("validation_log_loss", ignore_index=True)


@dataclass(frozen=True, eq=False)
class Results:
    tested: Matches
    learnt_from: int
    incidents: pd.DataFrame  # the tested matches' events: match, kind, and the player's line or -1
    chances: dict[str, Floats]  # (tested, steps, 3) for each model
    curves: dict[str, Floats]

    @cached_property
    def outcome(self) -> Ints:
        """(tested, steps)"""
        return np.repeat(self.tested.outcome[:, None], len(MINUTES), 1)

    @cached_property
    def overall(self) -> pd.DataFrame:
        """Each model's scores over all steps, best RPS first."""
        rows = [{"model": model, **_scores(chances, self.outcome)} for model, chances in self.chances.items()]
        return pd.DataFrame(rows).sort_values("rps", ignore_index=True)

    @cached_property
    def by_step(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"model": model, "minute": minute, **_scores(chances[:, step], self.outcome[:, step])}
            for model, chances in self.chances.items()
            for step, minute in enumerate(MINUTES)
        )

    def at(self, model: str, minute: int) -> tuple[Floats, Ints]:
        """One step's chances and outcomes, as the metrics take them."""
        step = MINUTES.tolist().index(minute)
        return self.chances[model][:, step], self.outcome[:, step]

    def verdict(self) -> str:
        """The better network against the live model. A gap within two standard errors, match by match, may be luck."""
        ranked = self.overall.set_index("model")
        right = f"It picked the right result {ranked.accuracy.iloc[0]:.0%} of the time, averaged over the match."
        network = next((model for model in ranked.index if model in self.curves), None)
        if network is None or ranked.index[0] == "rule":
            return f"The {LABELS[ranked.index[0]].lower()} was the most accurate. {right}"
        ours, theirs = (metrics.rps(self.chances[model], self.outcome).mean(1) for model in ("live", network))
        clear = abs((ours - theirs).mean()) > 2 * (ours - theirs).std() / len(ours) ** 0.5
        won = f"The {LABELS[network]} beat the simple live model"
        if ranked.index[0] == "live":
            won = "The simple live model beat both networks"
        return f"{won}, {'by more than luck explains' if clear else 'but the gap could be luck'}. {right}"

    def misses(self, model: str, minute: int) -> pd.DataFrame:
        """Goals and cards in a match by line of the team, where the pick at this minute was wrong and was right."""
        table, missed = self.incidents, metrics.accuracy(*self.at(model, minute)) == 0
        names = (*LINES, "Not known") if (table.line >= 0).any() else ("Whole team",)
        columns = {}
        for what, kinds in {"goals": (GOAL, OWN_GOAL), "yellows": (YELLOW,), "reds": (RED,)}.items():
            if not table.kind.isin(kinds).any():
                continue  # a file without cards does not mean that there were none
            for group, among in {"missed": missed, "right": ~missed}.items():
                lines = table.line[table.kind.isin(kinds) & among[table.match]]
                columns[f"{what}_{group}"] = np.bincount(lines % len(names), minlength=len(names)) / max(among.sum(), 1)
        return pd.DataFrame({"line": names, **columns})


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
    if since is not None:
        split = int(np.searchsorted(matches.day, day_number(since, matches)))
    else:
        split = int(np.argmax(matches.season == matches.season[-1]))
        if min(split, len(events) - split) < FEWEST_MATCHES:
            split = int(len(events) * (1 - HELD_OUT))
    if split < FEWEST_MATCHES or split == len(events):
        raise TouchlineError(
            f"This needs events for at least {FEWEST_MATCHES} matches to learn from, and later ones to test on. "
            f"There are {split:,} and {len(events) - split:,}."
        )
    before, slots = kick_offs(events, model, options), slots_of(events, lineups)
    gap = rating_gap(events, slots, options.ratings)
    if lineups:
        before = before._replace(rates=with_team_news(before.rates, lineups, matches, gap[:, 0], split))
    return Study(events, lineups, before, gap, steps_of(events, before.rates, slots, gap), split, options.seed)


def _scores(chances: Floats, outcome: Ints) -> dict[str, float]:
    scores = {
        score.__name__: score(chances, outcome).mean() for score in (metrics.accuracy, metrics.rps, metrics.log_loss)
    }
    return {"matches": len(outcome), **scores, "calibration_error": metrics.calibration_error(chances, outcome)}


def _part(progress: Progress, done: int, parts: int) -> Progress:
    return lambda share: progress((done + share) / parts)
