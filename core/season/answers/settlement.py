"""Seven ways to settle a season that will not be finished, and how each has done on seasons that were."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...basics import Bools, Floats, Ints, Progress, TouchlineError, quietly
from ...basics.text import find
from ...matches import Matches
from ...models import DEFAULT, Options, fit
from ...snapshot import seasons_of, snapshot
from ..engine.ranking import Ranks
from ..engine.season import Season
from ..infer.schedule import hosted, meeting_number
from .projection import Projection, project

TRACK_SEASONS = 12
_TRACK_SIMULATIONS = 1_000  # expected points to about 0.2, which is small beside their error


class Method(NamedTuple):
    label: str
    summary: str


METHODS = {
    "table": Method("As it stands", "Points won so far, however many matches each team has played."),
    "ppg": Method("Points per game", "Points, less any deduction, divided by matches played."),
    "weighted-ppg": Method(
        "Home and away", "The mean of a team's points per game at home and its points per game away."
    ),
    "first-round": Method("First meetings", "Points per game in the first round-robin: each pair's first match only."),
    "row-sum": Method(
        "Allowing for opponents",
        "Points, corrected for the strength of the teams met (Csató's generalized row sum).",
    ),
    "additive": Method("Additive", "Attack plus defence, fitted to this season's goals. It ignores points."),
    "expected": Method("Expected points", "Points so far, plus those that the model expects from the matches left."),
}


def settle(season: Season, method: str, projection: Callable[[], Projection] | None = None) -> pd.DataFrame:
    """The final order under one of METHODS, with the rules' tie-breaks. The index follows `season.names`.

    `projection` gives the expected points, and is by default that of the default model.
    """
    method = list(METHODS)[find(method, list(METHODS), "method")]
    if not season.has_league:
        raise TouchlineError("Only a league in one table can be settled, and this competition has groups or is a cup.")
    value, counted = _measure(season, method, projection or (lambda: project(season, fit(season.snapshot.known))))
    ranks = season.league.rank(value.round(9), counted)  # rounding error must not break a tie
    table = pd.DataFrame({"position": ranks.above + 1, "team": season.names, "value": value})
    return table.join(season.standings[["played", "points"]]).sort_values("position", kind="stable")


def settle_by_results(season: Season) -> dict[str, pd.DataFrame]:
    """Every method that these results allow and that needs no forecast, each in the order of `season.names`."""
    left_out = {"expected"} if season.league.counted.results.goals.any() else {"expected", "additive"}
    return {name: settle(season, name).sort_index() for name in METHODS if name not in left_out}


def settle_all(projection: Projection, by_results: dict[str, pd.DataFrame] | None = None) -> dict[str, pd.DataFrame]:
    """Those methods, which may have been worked out already, and then expected points."""
    expected = settle(projection.season, "expected", lambda: projection).sort_index()
    return (by_results or settle_by_results(projection.season)) | {"expected": expected}


def share_in(positions: Ints, places: range) -> Floats:
    """How much of each team's position lies in `places`. It is a fraction where a tie straddles their edge."""
    level = np.bincount(positions)[positions]
    return Ranks(positions, positions - 1, level - 1).share_in(places)


def bottom_places(season: Season) -> range:
    """The places that go down or, where the rules name none, the zone at the foot of the table."""
    relegated = season.prize("relegation")
    if relegated and relegated.places:
        return relegated.places
    at_the_foot = (places for places in season.zones.values() if places.start and places.stop == season.places)
    return next(at_the_foot, range(0))


def _measure(season: Season, method: str, projection: Callable[[], Projection]) -> tuple[Floats, Bools | None]:
    """Each team's value, and the matches that the tie-breaks look at where those are not all of them."""
    points, played = (season.standings[name].to_numpy(float) for name in ("points", "played"))
    penalty = season.league.adjustment / played.clip(1)
    match method:
        case "table":
            return points, None
        case "ppg":
            return points / played.clip(1), None
        case "weighted-ppg":
            venues = _per_game(season, [[True], [False]]), _per_game(season, [[False], [True]])
            return np.ma.mean(np.ma.stack(venues), axis=0).filled(0) + penalty, None
        case "first-round":
            first = meeting_number(season.league.sides) == 0
            return _per_game(season, first).filled(0) + penalty, first
        case "row-sum":
            return _row_sum(season, points, played), None
        case "additive":
            model = fit(season.league.counted, "additive")
            strength = (model.attack + model.defence)[season.teams]
            return (strength - 2 * model.defence[season.teams].mean()).round(6), None
        case _:
            return projection().expected_points, None


def _per_game(season: Season, counted: Sequence[Sequence[bool]] | Bools) -> np.ma.MaskedArray:
    """Points per game over the `counted` sides, which broadcast to (2, matches). Masked for a team with none."""
    table = season.league
    counts = table.counted.played & np.broadcast_to(counted, table.sides.shape)
    points = np.zeros(table.sides.shape)
    points[:, table.counted.played] = table.earned("points")
    total, played = (
        np.bincount(season.league.sides[counts], values, len(season.teams)) for values in (points[counts], None)
    )
    return np.ma.divide(total, played)


def _row_sum(season: Season, points: Floats, played: Floats) -> Floats:
    """Solve (I + e L) x = (1 + e m n) s (Chebotarev, 1994; Csató, 2021).

    L is the Laplacian of the matches played, m the most meetings of a pair, and s each team's points above the
    league's average for as many matches. e = 1 / (m (n - 2)) is the most at which no win can harm a team.
    """
    size = len(points)
    home = hosted(season.league.sides[:, season.league.counted.played], size)
    met = home + home.T
    most = max(met.max(), 1)
    weight = 1 / (most * max(size - 2, 1))
    surplus = points - played * (points - season.league.adjustment).sum() / max(played.sum(), 1)
    return np.linalg.solve(np.eye(size) + weight * (np.diag(played) - met), (1 + weight * most * size) * surplus)


def finished_seasons(matches: Matches, skip: str = "") -> list[Season]:
    """The latest seasons of a league that were played to the end, other than the one labelled `skip`."""
    found: list[Season] = []
    for label in reversed(seasons_of(matches)):
        try:
            season = Season.of(snapshot(matches, season=label))
        except TouchlineError:  # it has no league table
            continue
        if season.has_league and season.league_finished and season.meetings and label != skip:
            found.append(season)
        if len(found) == TRACK_SEASONS:
            break
    return found


def track_record(
    seasons: Sequence[Season],
    share: float,
    model: str = DEFAULT,
    options: Options | None = None,
    progress: Progress = quietly,
) -> pd.DataFrame:
    """Stop each finished season after `share` of its matches, settle it every way, and compare with the real end."""
    rows = []
    for done, final in enumerate(seasons):
        progress(done / len(seasons))
        stopped = snapshot(
            final.snapshot.full, season=final.snapshot.label, first=round(share * len(final.league.counted))
        )
        season = Season.of(stopped, final.rules, replayed=True)
        projection = project(season, fit(stopped.known, model, options), _TRACK_SIMULATIONS)
        real = final.standings["position"].to_numpy()
        down = bottom_places(final)
        for method, table in settle_all(projection).items():
            settled = table["position"].to_numpy()
            champion, relegated = (share_in(settled, places) @ share_in(real, places) for places in (range(1), down))
            rows.append((method, abs(settled - real).mean(), champion, relegated / max(len(down), 1)))
    columns = ["method", "places_out", "champion_right", "relegated_right"]
    return pd.DataFrame(rows, columns=columns).groupby("method", sort=False, as_index=False).mean()
