"""Playing out the rest of a season many times, in batches of bounded size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..errors import TouchlineError
from ..models import ScoreModel
from ..models.fitted import sides_in
from ..types import Bools, Floats, Ints
from .play_offs import play_off
from .ranking import Ledger, Ranks, Scores
from .schedule import missing
from .season import NO_FIXTURES, Season, SetScores

SIMULATIONS = 10_000  # a chance of one in two is then right to about one point
MAX_SIMULATIONS = 10_000_000
MAX_FIXTURES = 10_000  # a double round-robin of the largest league
_REPEATS = 4  # seasons that share one draw of strengths; with mirrored draws this adds little noise
_BATCH = 400_000  # scores held at once: the quickest size, since the arrays then stay in the processor's cache
_DAYS_A_ROUND = 7
_HIGHEST_LOG_RATE = 5.0  # 148 goals a match: a wild draw of an unknown team must not overflow


class Futures(NamedTuple):
    """A batch of simulated seasons. The scores' first columns are those of `Season.remaining`."""

    scores: Scores
    ranks: Ranks
    play_off_winner: Ints | None


def simulate(
    season: Season, model: ScoreModel, simulations: int, seed: int, set_scores: SetScores | None = None
) -> Iterator[Futures]:
    """Draw strengths from the model's posterior, let them drift, draw the scores, and rank.

    `set_scores` replace drawn ones afterwards, so with one seed every other match has the same score either way.
    """
    if not 1 <= simulations <= MAX_SIMULATIONS:
        raise TouchlineError(f"The number of simulations must be from 1 to {MAX_SIMULATIONS:,}.")
    size, regular = len(season.teams), len(season.remaining)
    # Every pair gets a match after the split, and a season counts those that fall within a half.
    late = missing(season.sides, np.full((size, size), season.meetings + 1)) if season.awaits_split else NO_FIXTURES
    fixtures = np.hstack([season.fixtures, late])
    count = fixtures.shape[1]
    if count > MAX_FIXTURES:
        raise TouchlineError(f"There are {count:,} fixtures to simulate, and the limit is {MAX_FIXTURES:,}.")
    seeds = season.play_offs
    pairings = np.indices((size, size)).reshape(2, -1) if seeds else NO_FIXTURES
    log_rates, loadings = _log_rates(season, model, np.hstack([fixtures, pairings]))
    ledger = season.ledger(simulated=fixtures)
    lower = None if season.lower is None else season.lower[:, None]
    rng, lots = np.random.default_rng(seed).spawn(2)
    batch = max(_BATCH // max(log_rates.shape[-1], size**2 // 2) // (2 * _REPEATS), 8) * 2 * _REPEATS
    for done in range(0, simulations, batch):
        seasons = min(batch, simulations - done)
        rates = _draw_rates(log_rates, loadings, -(-seasons // (2 * _REPEATS)), rng)
        drawn = model.law.draw(rates[0, :, :count], rates[1, :, :count], rng, _REPEATS)
        home, away = (goals.reshape(_REPEATS * rates.shape[1], count)[:seasons] for goals in drawn)
        for fixture, score in (set_scores or {}).items():
            home[:, fixture], away[:, fixture] = score
        scores = Scores(home, away)
        if season.awaits_split:
            scores, lower = _split(ledger, scores, regular, lots)
        ranks = ledger.rank(scores, lower=lower)
        winner = None
        if seeds:
            pair_rates = rates[..., count:].reshape(2, -1, size, size)
            winner = play_off(ranks.by_lot(lots)[seeds], pair_rates, season.rules.play_off_legs, lots)
        yield Futures(scores, ranks, winner)


def _log_rates(season: Season, model: ScoreModel, sides: Ints) -> tuple[Floats, Floats]:
    """Log rates, (2, 1, n), and their loadings, (2, k, n), for the remaining fixtures and any that follow them."""
    more = sides.shape[1] - len(season.remaining)
    ours = sides_in(model.teams, season.matches.between(season.teams[sides]))
    neutral = np.append(season.remaining.neutral, np.zeros(more, bool))
    days = _days_ahead(season)
    model = model.ahead(days)
    days = np.append(days, np.full(more, days.max(initial=0) + _DAYS_A_ROUND))
    with np.errstate(divide="ignore", invalid="ignore"):  # the pairings include each team against itself
        log_rates = np.nan_to_num(np.log(model.rates(ours, neutral)))
    loadings = model.loadings(ours, neutral, days).transpose(0, 2, 1)
    return log_rates[:, None].astype(np.float32), np.ascontiguousarray(loadings, np.float32)


def _days_ahead(season: Season) -> Floats:
    """Days from the latest result to each fixture. The undated and overdue are spread over the weeks that they need."""
    results, dates = season.matches.date[season.matches.played], season.remaining.date
    known = results[~np.isnat(results)]
    today = known.max() if len(known) else np.sort(season.matches.date)[0]
    days = (dates - today) / np.timedelta64(1, "D")
    open_ended = ~(days >= 0)
    days[open_ended] = np.linspace(1, season.to_play.max() * _DAYS_A_ROUND, open_ended.sum())
    return days


def _draw_rates(log_rates: Floats, loadings: Floats, pairs: int, rng: np.random.Generator) -> Floats:
    """(2, 2 * pairs, n). Each draw of strengths is followed by its mirror image, which cancels most of its noise."""
    shift = rng.standard_normal((pairs, loadings.shape[1]), np.float32) @ loadings
    rates = np.stack([log_rates + shift, log_rates - shift], axis=2).reshape(2, 2 * pairs, log_rates.shape[-1])
    return np.exp(np.minimum(rates, _HIGHEST_LOG_RATE, out=rates), out=rates)


def _split(ledger: Ledger, scores: Scores, regular: int, lots: np.random.Generator) -> tuple[Scores, Bools]:
    """Rank on the first `regular` fixtures, and of the rest count only those within a half."""
    counted = np.zeros(scores.home.shape, bool)
    counted[:, :regular] = True
    lower = np.argsort(ledger.rank(scores._replace(counted=counted)).by_lot(lots), axis=0) >= ledger.rules.split
    home, away = lower[ledger.fixtures[:, regular:]]
    counted[:, regular:] = (home == away).T
    return scores._replace(counted=counted), lower
