"""Playing out the rest of a season many times, in batches of bounded size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...basics import Floats, Ints, TouchlineError
from ...models import ScoreModel
from ...models.fitted import sides_in
from ..infer.schedule import NO_FIXTURES
from .knockouts import RoundSoFar, Strengths, UsualRates
from .outcomes import Outcome
from .placings import PlayedRound, Standing
from .ranking import AWAY_IN_OVERTIME, BY_GOALS, HOME_IN_OVERTIME, Ranks, Scores
from .season import Season, SetScores
from .tables import TableSoFar

SIMULATIONS = 10_000  # a chance of one in two is then right to about one point
MAX_SIMULATIONS = 10_000_000
MAX_FIXTURES = 10_000  # a double round-robin of the largest league
MAX_SCORES = 4_000_000_000  # seasons times fixtures: the most seasons of a league of twenty
_REPEATS = 4  # seasons that share one draw of strengths; with mirrored draws this adds little noise
_BATCH = 400_000  # scores held at once: the quickest size, since the arrays then stay in the processor's cache
_DAYS_A_ROUND = 7
_HIGHEST_LOG_RATE = 5.0  # 148 goals a match: a wild draw of an unknown team must not overflow


class Futures(NamedTuple):
    """A batch of simulated seasons."""

    scores: Scores  # of `Season.remaining`
    placings: list[Standing | PlayedRound]  # of each stage
    ranks: Ranks | None  # in the league's final table, or in each of its groups

    def share(self, outcome: Outcome, team: int) -> Floats:
        """For each season, 1 if the team has the outcome, or a fraction where a tie in the table straddles it."""
        share = np.zeros(len(self.scores.home))
        if self.ranks and outcome.places:
            share += Ranks(*(values[team] for values in self.ranks)).share_in(outcome.places)
        for stage, part in outcome.parts:
            share += (getattr(self.placings[stage], part) == team).any(0)
        return share


def simulate(
    season: Season, model: ScoreModel, simulations: int, seed: int, set_scores: SetScores | None = None
) -> Iterator[Futures]:
    """Draw strengths from the model's posterior, let them drift, draw the scores, and play each stage out.

    `set_scores` replace drawn ones afterwards, so with one seed every other match has the same score either way.
    """
    if not 1 <= simulations <= MAX_SIMULATIONS:
        raise TouchlineError(f"The number of simulations must be from 1 to {MAX_SIMULATIONS:,}.")
    fixtures, columns = _fixtures(season)
    size, count = len(season.teams), fixtures.shape[1]
    if count > MAX_FIXTURES:
        raise TouchlineError(f"There are {count:,} fixtures to simulate, and the limit is {MAX_FIXTURES:,}.")
    if simulations > (most := MAX_SCORES // max(count, _pairs_compared(season), 1)):
        raise TouchlineError(f"A competition of this size can be simulated up to {most:,} times. Ask for fewer.")
    has_rounds = any(isinstance(stage, RoundSoFar) for stage in season.stages)
    # Each team's strengths are read off a neutral match against the first team.
    probes = np.array([np.arange(size), np.zeros(size, int)]) if has_rounds else NO_FIXTURES
    days = _days_ahead(season)
    model = model.ahead(days)
    log_rates, loadings = _log_rates(season, model, fixtures, probes, days)
    usual = _usual_rates(season, model) if has_rounds else None
    rng, later = np.random.default_rng(seed).spawn(2)
    batch = max(_BATCH // max(log_rates.shape[-1], _pairs_compared(season)) // (2 * _REPEATS), 8) * 2 * _REPEATS
    for done in range(0, simulations, batch):
        seasons = min(batch, simulations - done)
        rates = _draw_rates(log_rates, loadings, -(-seasons // (2 * _REPEATS)), rng)
        drawn = model.law.draw(rates[0, :, :count], rates[1, :, :count], rng, _REPEATS)
        home, away = (goals.reshape(_REPEATS * rates.shape[1], count)[:seasons] for goals in drawn)
        for fixture, score in (set_scores or {}).items():
            home[:, fixture], away[:, fixture] = score
        scores = Scores(home, away, ending=_overtime(home, away, later) if season.rules.has_overtime else None)
        strengths = None if usual is None else Strengths(model.law, usual, *_scales(rates[..., count:], seasons))
        placings: list[Standing | PlayedRound] = []
        for stage, own, lots in zip(season.stages, columns, later.spawn(len(columns)), strict=True):
            if isinstance(stage, TableSoFar):
                placings.append(stage.play(scores.columns(own), placings, lots))
            elif strengths:
                placings.append(stage.play(scores.columns(own), placings, strengths, lots))
        yield Futures(scores.columns(slice(len(season.remaining))), placings, _final_ranks(season, placings))


def _fixtures(season: Season) -> tuple[Ints, list[slice]]:
    """The remaining fixtures and then the possible ones of tables still to be filled, and each stage's columns."""
    sides, columns = [season.fixtures], []
    known, possible = 0, len(season.remaining)
    for stage in season.stages:
        if isinstance(stage, TableSoFar) and stage.group is None:
            sides.append(stage.possible_fixtures)
            columns.append(slice(possible, possible + sides[-1].shape[1]))
            possible = columns[-1].stop
        else:
            columns.append(slice(known, known + len(stage.matches.fixtures)))
            known = columns[-1].stop
    return np.hstack(sides), columns


def _pairs_compared(season: Season) -> int:
    if not season.has_table:
        return len(season.teams)
    return int((season.league_stages[0].sizes ** 2).sum()) // 2


def _final_ranks(season: Season, placings: list[Standing | PlayedRound]) -> Ranks | None:
    if not season.has_table:
        return None
    final = placings[len(season.league_stages) - 1]
    assert isinstance(final, Standing)
    if season.has_league:
        return final.ranks
    return final.ranks._replace(above=final.ranks.above - season.league_stages[0].first_place[:, None])


def _log_rates(season: Season, model: ScoreModel, fixtures: Ints, probes: Ints, days: Floats) -> tuple[Floats, Floats]:
    """Log rates, (2, 1, n), and their loadings, (2, k, n). A probe's log rate is 0, so that it gives a scale."""
    count, possible = fixtures.shape[1], fixtures.shape[1] - len(season.remaining)
    sides = _in_model(season, model, np.hstack([fixtures, probes]))
    neutral = np.concatenate(
        [season.remaining.neutral, np.full(possible, season.rules.neutral), np.ones(probes.shape[1], bool)]
    )
    days = np.append(days, np.full(len(neutral) - len(days), days.max(initial=0) + _DAYS_A_ROUND))
    log_rates = np.zeros(sides.shape, np.float32)
    with np.errstate(divide="ignore"):  # the ratio model gives 0 to a team that has not scored
        log_rates[:, :count] = np.nan_to_num(np.log(model.rates(sides[:, :count], neutral[:count])), neginf=-1e3)
    loadings = model.loadings(sides, neutral, days).transpose(0, 2, 1)
    return log_rates[:, None], np.ascontiguousarray(loadings, np.float32)


def _usual_rates(season: Season, model: ScoreModel) -> UsualRates:
    size = len(season.teams)
    pairs = _in_model(season, model, np.arange(size)[None].repeat(2, 0))[0][np.indices((size, size)).reshape(2, -1)]
    at_home, away = model.rates(pairs, np.zeros(size * size, bool)).reshape(2, size, size)
    neutral = model.rates(pairs, np.ones(size * size, bool))[0].reshape(size, size)
    return UsualRates(*np.array([at_home, away.T, neutral], np.float32))


def _in_model(season: Season, model: ScoreModel, sides: Ints) -> Ints:
    return sides_in(model.teams, season.matches.between(season.teams[sides]))


def _scales(probes: Floats, seasons: int) -> tuple[Floats, Floats]:
    """Each team's attack and weakness, (teams, seasons), from its drawn rates for and against the first team.

    Log rates are sums of strengths, so the rate of i against j is rate(i, 0) * rate(0, j) / rate(0, 0).
    """
    scored, conceded = probes.transpose(0, 2, 1)
    return np.tile(scored / scored[0], _REPEATS)[:, :seasons].copy(), np.tile(conceded, _REPEATS)[:, :seasons].copy()


def _overtime(home: Ints, away: Ints, rng: np.random.Generator) -> Ints:
    """Where no match is drawn, a level one is as likely to go to either side."""
    winner = np.where(rng.random(home.shape, np.float32) < 0.5, HOME_IN_OVERTIME, AWAY_IN_OVERTIME)
    return np.where(home == away, winner, BY_GOALS)


def _days_ahead(season: Season) -> Floats:
    """Days from the latest result to each fixture. The undated and overdue are spread over the weeks that they need."""
    today = season.snapshot.current.latest_day
    if np.isnat(today):
        today = np.sort(season.matches.date)[0]
    days = (season.remaining.date - today) / np.timedelta64(1, "D")
    open_ended = ~(days >= 0)
    rounds = season.league_stages[-1].to_play.max() if season.has_table else 0
    days[open_ended] = np.linspace(1, max(rounds, 1) * _DAYS_A_ROUND, open_ended.sum())
    return days


def _draw_rates(log_rates: Floats, loadings: Floats, pairs: int, rng: np.random.Generator) -> Floats:
    """(2, 2 * pairs, n). Each draw of strengths is followed by its mirror image, which cancels most of its noise."""
    shift = rng.standard_normal((pairs, loadings.shape[1]), np.float32) @ loadings
    rates = np.stack([log_rates + shift, log_rates - shift], axis=2).reshape(2, 2 * pairs, log_rates.shape[-1])
    return np.exp(np.minimum(rates, _HIGHEST_LOG_RATE, out=rates), out=rates)
