"""What the results and a fitted model say about single teams."""

import numpy as np
import pandas as pd

from .basics import Bools, Floats, Ints, Progress, quietly
from .clubs.connections import without_other_divisions
from .matches import Matches
from .models import Options, ScoreModel
from .models.registry import walk
from .scores import written

Z_80 = 1.2816  # standard deviations each side that hold 80% of a normal distribution
RESULTS = ("Won", "Drew", "Lost")
_SEASONS_OF_HISTORY = 6


def latest_results(results: Matches, team: str, count: int = 6) -> pd.DataFrame:
    """The team's last results, newest first and `seen_by` it. `own_score` has its own goals first."""
    games = results[(results.sides == results.teams.index(team)).any(0)][: -count - 1 : -1]
    own = seen_by(team, scorelines(games), games.neutral)
    outcome = np.where(own.host, games.outcome, 2 - games.outcome)
    return own.assign(
        result=np.array(RESULTS)[outcome], own_score=own.score.where(own.host, written(games.goals[::-1]))
    )


def seen_by(team: str, matches: pd.DataFrame, neutral: Bools) -> pd.DataFrame:
    """A team's rows of a table of matches, with its `opponent`, the `venue` and whether it is the `host`."""
    host = matches.home == team
    venue = np.select([neutral, host], ["Neutral", "Home"], "Away")
    seen = matches.assign(host=host, opponent=matches.away.where(host, matches.home), venue=venue)
    return seen[host | (matches.away == team)].reset_index(drop=True)


def meetings(matches: Matches, teams: Ints, count: int = 10) -> pd.DataFrame:
    """The last results between two teams, newest first."""
    return scorelines(matches[matches.played & np.isin(matches.sides, teams).all(0)][: -count - 1 : -1])


def scorelines(games: Matches) -> pd.DataFrame:
    home, away = games.names(games.sides)
    return pd.DataFrame({"date": games.date, "home": home, "score": written(games.goals), "away": away})


def listed_fixture(matches: Matches, pair: Matches) -> Matches:
    """The next listed fixture with the sides and venue of `pair`, which may have odds, or else `pair` itself."""
    same = ~matches.played & (matches.sides == pair.sides).all(0) & (matches.neutral == pair.neutral)
    return matches[same][:1] if same.any() else pair


def profile(model: ScoreModel, teams: Ints) -> pd.DataFrame:
    """The model's strengths, with goals for and against in a neutral match with an average one of `teams`.

    `margin` is their difference, and `low` and `high` are its 80% range.
    """
    scores, concedes = model.law.mean(_against_average(model, teams))
    centred = np.eye(len(teams)) - 1 / len(teams)
    gradient = np.hstack([scores[:, None] * centred, concedes[:, None] * centred])
    covariance = model.covariance_of(teams)[:-2, :-2]  # without the level and the home advantage
    spread = Z_80 * np.sqrt((gradient @ covariance * gradient).sum(1))
    margin = scores - concedes
    columns = {
        "scores": scores,
        "concedes": concedes,
        "margin": margin,
        "low": margin - spread,
        "high": margin + spread,
    }
    table = model.strengths(teams).join(pd.DataFrame(columns, index=model.matches.names(teams)), on="team")
    return table.sort_values("margin", ascending=False, ignore_index=True)


def _against_average(model: ScoreModel, teams: Ints) -> Floats:
    """(2, teams): the geometric mean of the rates for and against each team, at a neutral venue against them all."""
    count = len(teams)
    sides = np.array(np.meshgrid(teams, teams, indexing="ij")).reshape(2, -1)
    log_rates = np.log(model.rates(sides, np.ones(count**2, bool)).clip(1e-3))
    return np.exp(log_rates.reshape(2, count, count).mean(2))


def home_advantage(model: ScoreModel, teams: Ints) -> Floats:
    """The share by which playing at home raises a side's goals over playing away, and its 80% range."""
    variance = model.covariance_of(teams)[-1, -1]
    return np.expm1(model.home_advantage + Z_80 * np.sqrt(variance) * np.array([0, -1, 1]))


def difficulty(fitted: ScoreModel, adjusted: ScoreModel, played: Matches, coming: Matches) -> pd.DataFrame:
    """The points a match that an average team would take from each team's fixtures, at three for a win.

    `difficulty` is how many fewer it would take from those to come than from an even schedule, so higher is harder.
    The user's adjustments count only in the matches to come.
    """
    teams = np.union1d(played.present, coming.present)
    everyone = np.arange(len(teams))

    def mean_points(model: ScoreModel, games: Matches) -> Floats:
        own, opponent = np.searchsorted(teams, [games.sides.ravel(), games.sides[::-1].ravel()])
        venue = (np.array([[1], [-1]]) * ~games.neutral).ravel()
        return (
            pd.Series(_points_against(model, teams, opponent, venue)).groupby(own).mean().reindex(everyone).to_numpy()
        )

    venue = np.repeat([1, -1], len(teams)) * (not coming.neutral.all())
    even = _points_against(adjusted, teams, np.tile(everyone, 2), venue).mean()
    to_come = mean_points(adjusted, coming)
    columns = {
        "team": played.names(teams),
        "matches_left": np.bincount(coming.sides.ravel(), minlength=len(played.teams))[teams],
        "difficulty": even - to_come,
        "played": mean_points(fitted, played),
        "to_come": to_come,
    }
    return pd.DataFrame(columns).sort_values(["to_come", "played"], ignore_index=True)


def _points_against(model: ScoreModel, teams: Ints, opponent: Ints, venue: Ints) -> Floats:
    """What an average one of `teams` expects from each match: at home (1), on neutral ground (0) or away (-1)."""
    scores, concedes = _against_average(model, teams)
    edge = np.exp(model.home_advantage / 2 * venue)
    return model.law.grid(concedes[opponent] * edge, scores[opponent] / edge).outcomes @ np.array([3, 1, 0])


def history(
    matches: Matches, teams: Ints, model_name: str, options: Options, progress: Progress = quietly
) -> pd.DataFrame:
    """A model's overall strength of `teams` after each week of recent seasons, against that season's mean.

    The index is the date or, without dates, the number of matches played. A team is blank in seasons that it missed.
    """
    at_this_level = without_other_divisions(matches).played
    rows = np.flatnonzero(at_this_level & (matches.season > matches.season[-1] - _SEASONS_OF_HISTORY))
    last = rows[np.flatnonzero(np.diff(matches.week[rows], append=np.inf))]
    listed = matches[at_this_level | ~matches.in_history]
    members = {season: listed[listed.season == season].present for season in np.unique(matches.season[last])}
    overall = np.full((len(last), len(matches.teams)), np.nan)
    for index, model in enumerate(walk(matches, model_name, (last + 1).tolist(), options)):
        if not isinstance(model, ScoreModel):  # a static model has no fit before the first goal
            continue
        league = members[matches.season[last[index]]]
        strength = (model.attack + model.defence)[league]
        overall[index, league] = strength - strength.mean()
        progress((index + 1) / len(last))
    when = (
        pd.Index(matches.day[last].astype("datetime64[D]"), name="date")
        if matches.dated
        else pd.Index(last + 1, name="matches")
    )
    return pd.DataFrame(overall[:, teams], when, matches.names(teams))
