"""How the in-play models did on the test matches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints
from ..evaluation import metrics
from ..matches import Matches
from ..pre_match.squads.ratings import LINES
from .events import GOAL, OWN_GOAL, RED, YELLOW
from .steps import MINUTES

LABELS = {"live": "Live model", "lstm": "LSTM", "cnn": "CNN", "rule": "Rule of thumb"}
_COUNTED = {"goals": (GOAL, OWN_GOAL), "yellows": (YELLOW,), "reds": (RED,)}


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
        best = self.overall.iloc[0]
        right = f"It picked the right result {best.accuracy:.0%} of the time, averaged over the match."
        networks = [model for model in self.overall.model if model in self.curves]
        if not networks or best.model == "rule":
            return f"The {LABELS[best.model].lower()} was the most accurate. {right}"
        gaps = self._rps_by_match("live") - self._rps_by_match(networks[0])
        standard_error = gaps.std() / np.sqrt(len(gaps))
        margin = "by more than luck explains" if abs(gaps.mean()) > 2 * standard_error else "but the gap could be luck"
        if best.model == "live":
            return f"The simple live model beat both networks, {margin}. {right}"
        return f"The {LABELS[best.model]} beat the simple live model, {margin}. {right}"

    def misses(self, model: str, minute: int) -> pd.DataFrame:
        """Goals and cards in a match by line of the team, where the pick at this minute was wrong and was right."""
        missed = metrics.accuracy(*self.at(model, minute)) == 0
        lines = (*LINES, "Not known") if (self.incidents.line >= 0).any() else ("Whole team",)

        def per_match(incidents: pd.DataFrame, chosen: Bools) -> Floats:
            line = incidents.line[chosen[incidents.match]].replace(-1, len(lines) - 1)
            return np.bincount(line, minlength=len(lines)) / max(int(chosen.sum()), 1)

        table = pd.DataFrame({"line": lines})
        for what, kinds in _COUNTED.items():
            incidents = self.incidents[self.incidents.kind.isin(kinds)]
            if len(incidents):  # a file without cards does not mean that there were none
                table[f"{what}_missed"] = per_match(incidents, missed)
                table[f"{what}_right"] = per_match(incidents, ~missed)
        return table

    def _rps_by_match(self, model: str) -> Floats:
        return metrics.rps(self.chances[model], self.outcome).mean(1)


def _scores(chances: Floats, outcome: Ints) -> dict[str, float]:
    return {
        "matches": len(outcome),
        "accuracy": metrics.accuracy(chances, outcome).mean(),
        "rps": metrics.rps(chances, outcome).mean(),
        "log_loss": metrics.log_loss(chances, outcome).mean(),
        "calibration_error": metrics.calibration_error(chances, outcome),
    }
