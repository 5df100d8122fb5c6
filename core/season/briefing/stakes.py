"""How far chances moved, which results moved them, and how far the coming ones may."""

from collections import defaultdict

import numpy as np
import pandas as pd

from ...basics import Bools, Floats, Ints
from ...matches import Matches
from .. import Projection, Season
from ..answers.outlook import POINTS_NEEDED, SAFE
from ..answers.projection import point_range
from ..answers.tally import Tally

_STANDARD_ERRORS = 2.5  # an effect smaller than this may be the simulation's own noise
_MOST_CAUSES = 3
_MINOR = 0.15  # a cause with no more than this share of the main one's effect is not worth naming


def moves(before: Projection, now: Projection) -> pd.DataFrame:
    """A row for each team and target, with its chance `before` and `now`. The greatest change is first."""
    both = _chances(before, "before").merge(_chances(now, "now"), on=["team", "outcome"])
    both["change"] = (both.now - both.before).round(12)
    return both.sort_values("change", key=abs, ascending=False, kind="stable", ignore_index=True)


def numbers_in(season: Season, matches: Matches) -> Ints:
    """Each match's number among the season's remaining fixtures, or -1 if it is none of them."""
    waiting = defaultdict(list)
    for number, sides in enumerate(season.remaining.names(season.remaining.sides).T):
        waiting[tuple(sides)].append(number)
    pairs = [tuple(sides) for sides in matches.names(matches.sides).T]
    return np.array([waiting[pair].pop(0) if waiting[pair] else -1 for pair in pairs], int)


def causes(before: Season, counts: Tally, results: Matches, team: str, outcome: str, change: float) -> Ints:
    """The rows of `results` that did most for a change. `counts` are of those matches, as they were foreseen.

    A result's effect is the chance among the simulated seasons that had it, less the chance among them all.
    """
    target = [target.name for target in before.targets].index(outcome)
    effects, is_clear = _effects(counts)
    happened = before.team(team), target, np.arange(len(results)), results.outcome
    push = effects[happened] * np.sign(change) * is_clear[happened]
    push[results.knockout & (results.names(results.sides) == team).any(0)] = abs(change)  # a tie may turn on penalties
    strongest = np.argsort(-push, kind="stable")[:_MOST_CAUSES]
    return strongest[push[strongest] > _MINOR * push.max(initial=0)]


def stakes(season: Season, counts: Tally) -> pd.DataFrame:
    """What hangs on each fixture of `counts`.

    `at_stake` is how far its result can be expected to move the chances, summed over all teams and targets. The
    `team` and `outcome` are those that it moves most, with their chance after each result.
    """
    effects, is_clear = _effects(counts)
    seasons = counts.by_result[0, 0]
    expected = (abs(effects) * is_clear * seasons).sum(-1) / seasons.sum(-1)  # (teams, targets, fixtures)
    fixtures = np.arange(len(seasons))
    team, target = np.unravel_index(expected.reshape(-1, len(fixtures)).argmax(0), expected.shape[:2])
    after = counts.by_result[team, 1 + target, fixtures] / np.where(seasons > 0, seasons, np.nan)
    most = pd.DataFrame(after, columns=["if_home_win", "if_draw", "if_away_win"])
    most.insert(0, "team", season.names[team])
    most.insert(1, "outcome", [season.targets[index].name for index in target])
    at_stake = pd.Series(expected.sum((0, 1)), name="at_stake")
    return pd.concat([at_stake, most.where(at_stake > 0)], axis=1)


def points_needed(season: Season, counts: Tally) -> pd.DataFrame:
    """For each zone of a league, the total that beats the first team to miss it or, for a bad zone, to fall into it.

    `even` is enough in half of the simulated seasons, and `safe` in 19 of 20.
    """
    rows = []
    splits = np.cumsum(season.league_stages[-1].sizes)  # points do not count across a split
    for target in season.targets:
        line = target.places.stop if target.places.start == 0 else target.places.start
        if target.places and not target.parts and line not in splits:
            beaten = counts.by_place[line].cumsum() / counts.by_place[line].sum()
            even, safe = point_range(season).start + 1 + np.searchsorted(beaten, [0.5, SAFE])
            rows.append((target.name, target.is_bad, even, safe))
    return pd.DataFrame(rows, columns=POINTS_NEEDED)


def _chances(projection: Projection, name: str) -> pd.DataFrame:
    season = projection.season
    by_target = {target.name: projection.chance(target) for target in season.targets}
    chances = pd.DataFrame(by_target).rename_axis(columns="outcome").set_axis(pd.Index(season.names, name="team"))
    return chances.stack().rename(name).reset_index()


def _effects(counts: Tally) -> tuple[Floats, Bools]:
    """(teams, targets, fixtures, 3): how each result changes each chance, and whether that is more than noise."""
    seasons, inside = counts.by_result[:, :1], counts.by_result[:, 1:]
    total = seasons.sum(-1, keepdims=True)
    overall = (inside.sum(-1, keepdims=True) / total).clip(0, 1)
    effects = np.where(seasons > 0, inside / seasons.clip(1) - overall, 0)
    variance = overall * (1 - overall) * (1 / seasons.clip(1) - 1 / total)
    return effects, abs(effects) > _STANDARD_ERRORS * np.sqrt(variance) + 0.002
