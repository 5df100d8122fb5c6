"""Models side by side on the same matches, and whether their differences are more than luck."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
lazy from scipy.special import stdtrit

from ..basics import Bools, Floats, TouchlineError
from ..basics.text import listed
from ..matches import NUMBERS, Matches
from ..models import model_named
from ..scores import ScoreGrid, written
from . import metrics
from .backtest import Forecasts

_FEWEST_FOR_A_VERDICT = 30


@dataclass(frozen=True, eq=False)
class Comparison:
    tested: Matches
    forecasts: Mapping[str, Forecasts]

    @cached_property
    def common(self) -> Bools:
        """The matches that every model forecast. Only these are scored."""
        common = np.all([np.isfinite(made.chances).all(1) for made in self.forecasts.values()], 0)
        if not common.any():
            raise TouchlineError("No match has a forecast from every one of these models. Leave out the market.")
        return common

    @property
    def notices(self) -> list[str]:
        notices = [
            f"{model_named(name).label} could not be fitted in time for {made.stood_in:,} matches, "
            "so league base rates stand in for it there."
            for name, made in self.forecasts.items()
            if made.stood_in
        ]
        if left_out := (~self.common).sum():
            notices.append(f"{left_out:,} matches lack odds or a forecast, so no model is scored on them.")
        return notices

    def of(self, name: str) -> tuple[Floats, Floats]:
        """A model's chances and the outcomes, as the metrics take them."""
        return self.forecasts[name].chances[self.common], self.tested.outcome[self.common]

    @cached_property
    def rps(self) -> pd.DataFrame:
        """Each model's score in each match."""
        return pd.DataFrame({name: metrics.rps(*self.of(name)) for name in self.forecasts})

    @cached_property
    def score_log_loss(self) -> pd.DataFrame:
        """The log loss of the exact score, for each model of scores, in the matches that all of those forecast."""
        losses = {name: metrics.surprise(made.of_the_score[self.common]) for name, made in self.forecasts.items()}
        return pd.DataFrame(losses).dropna(axis="columns", how="all").dropna()

    @cached_property
    def scores(self) -> pd.DataFrame:
        """One row a model. `behind` is its RPS less the best one's, give or take `margin` (paired, 95%)."""
        best = self.rps.mean().idxmin()
        rows = []
        for name, made in self.forecasts.items():
            exact = (made.likeliest == self.tested.goals).all(0)[self.common]
            behind, margin = self.gap(name, best)
            rows.append(
                {
                    "model": name,
                    "matches": len(exact),
                    "rps": self.rps[name].mean(),
                    "log_loss": metrics.log_loss(*self.of(name)).mean(),
                    "accuracy": metrics.accuracy(*self.of(name)).mean(),
                    "brier": metrics.brier(*self.of(name)).mean(),
                    "exact_scores": exact.sum() if made.expected_scores.size else None,
                    "behind": behind,
                    "margin": margin,
                    "score_log_loss": self.score_log_loss.mean().get(name, np.nan),
                }
            )
        return pd.DataFrame(rows).astype({"exact_scores": "Int64"})

    def gap(self, name: str, other: str, risk: float = 0.05) -> tuple[float, float]:
        """The mean of `name`'s RPS less `other`'s, and half the width of the interval that misses with this `risk`."""
        return _mean_and_margin(self.rps[name] - self.rps[other], risk)

    def heatmap_verdict(self) -> str:
        """Which model of scores gave the real scores the most chance, or nothing if there are none to compare."""
        losses = self.score_log_loss
        if len(losses.columns) < 2 or len(losses) < _FEWEST_FOR_A_VERDICT:
            return ""
        best, second = losses.mean().sort_values().index[:2]
        is_clear = np.greater(*_mean_and_margin(losses[second] - losses[best]))
        return (
            f"{model_named(best).label} had the best heatmap, with a log loss of {losses[best].mean():.3f} on the "
            f"exact score. Its lead over {model_named(second).label} ({losses[second].mean():.3f}) "
            f"{'is more than luck explains' if is_clear else 'could be luck'}."
        )

    def verdict(self) -> str:
        """What these matches can show, in plain words. It names a winner only where luck does not explain the lead."""
        ranked = list(self.rps.mean().sort_values().index)
        count = len(self.rps)
        if len(ranked) == 1:
            label = model_named(ranked[0]).label
            return f"{label} picked the right outcome in {self.scores.accuracy[0]:.0%} of these {count:,} matches."
        if count < _FEWEST_FOR_A_VERDICT:
            return f"{count} matches are too few to tell skill from luck."
        ours = [name for name in ranked if name != "market"]
        sentences = [self._among(ours)] if len(ours) > 1 else []
        if "market" in ranked:
            sentences.append(self._against_market(ours))
        return " ".join(sentences)

    def _among(self, ranked: list[str]) -> str:
        labels = {name: model_named(name).label for name in ranked}
        best, matches = ranked[0], f"{len(self.rps):,} matches"
        beaten = [labels[name] for name in ranked[1:] if np.greater(*self.gap(name, best))]
        level = [label for label in labels.values() if label not in beaten]
        if not beaten:
            return f"These {matches} cannot tell the models apart."
        if len(level) == 1:
            return f"{labels[best]} was the most accurate model on these {matches}, by more than luck explains."
        return f"These {matches} cannot separate {listed(level)}, and put {listed(beaten)} behind."

    def _against_market(self, ranked: list[str]) -> str:
        best = model_named(ranked[0]).label
        behind, margin = self.gap(ranked[0], "market")
        if behind > margin:
            return f"The betting market beat {best}, by more than luck explains."
        # The best of several models has had several chances to be lucky (Bonferroni's correction).
        if -behind > self.gap(ranked[0], "market", risk=0.05 / len(ranked))[1]:
            return f"{best} beat the betting market, by more than luck explains."
        return f"Any gap between {best} and the betting market could be luck."

    def to_frame(self) -> pd.DataFrame:
        """Every forecast that was made, beside the real score and any odds."""
        matches = self.tested.to_frame()[["date", "home", "away", "home_goals", "away_goals"]]
        frames = []
        for name, made in self.forecasts.items():
            frame = matches.assign(model=name, score=written(self.tested.goals))
            frame[["p_home", "p_draw", "p_away"]] = made.chances
            frame[["home_rate", "away_rate"]] = made.expected_goals.T
            frame["likeliest_score"] = written(made.likeliest)
            frame[list(NUMBERS["odds"])] = self.tested.odds.T
            frames.append(frame.dropna(subset="p_home"))
        first = ["model", "date", "home", "away", "p_home", "p_draw", "p_away"]
        return pd.concat(frames, ignore_index=True)[first + [name for name in frame if name not in first]]

    def margins(self, name: str) -> pd.DataFrame:
        """How many matches a score model expected at each winning margin, and how many there were."""
        margins = self.tested.goals[0] - self.tested.goals[1]
        widest = int(max(4, np.quantile(abs(margins), 0.97)))
        seen = np.bincount(margins.clip(-widest, widest).astype(int) + widest, minlength=2 * widest + 1)
        expected = ScoreGrid(self.forecasts[name].expected_scores).margins(widest)
        return pd.DataFrame(
            {"margin": np.arange(-widest, widest + 1), "expected": self._scaled(expected), "observed": seen}
        )

    def scorelines(self, name: str, count: int = 14) -> pd.DataFrame:
        """The same for its likeliest scores."""
        cells = self._scaled(self.forecasts[name].expected_scores)
        home, away, expected = ScoreGrid(cells).likeliest(count)
        seen = ((self.tested.goals[0] == home[:, None]) & (self.tested.goals[1] == away[:, None])).sum(1)
        scores = written(np.array([home, away]))
        return pd.DataFrame({"score": scores, "expected": expected, "observed": seen})

    def surprises(self, name: str) -> str:
        """Whether draws and routs were as common as the model expected."""
        margins = self.margins(name)
        widest = margins.margin.max()
        sentences = []
        for kind, rows in (
            ("draws", margins.margin == 0),
            (f"wins by {widest} or more", abs(margins.margin) == widest),
        ):
            expected, seen = margins[rows].expected.sum(), margins[rows].observed.sum()
            chance = abs(seen - expected) <= 2 * np.sqrt(expected * (1 - expected / len(self.tested))) + 0.5
            judged = "within chance" if chance else f"so it {'under' if seen > expected else 'over'}-predicts them"
            sentences.append(f"It expected {expected:,.0f} {kind} and there were {seen:,}, {judged}.")
        return " ".join(sentences)

    def _scaled(self, counts: Floats) -> Floats:
        return counts * len(self.tested) / counts.sum()


def _mean_and_margin(gaps: pd.Series, risk: float = 0.05) -> tuple[float, float]:
    """Student's t interval for paired differences."""
    if len(gaps) < 2:
        return gaps.mean(), np.inf
    return gaps.mean(), stdtrit(len(gaps) - 1, 1 - risk / 2) * gaps.std(ddof=1) / np.sqrt(len(gaps))
