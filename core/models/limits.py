"""How much fitting is taken on at once. It leaves room to test any model on every international since 1872."""

from collections.abc import Sequence

import numpy as np

from ..basics import TouchlineError
from ..clubs.connections import LARGEST_LEAGUE, pools
from ..matches import Matches

# The dynamic model revises the covariance of every pair of joined teams, for each result.
MAX_DYNAMIC_WORK = 200_000_000_000  # results times teams squared
_RESULTS_A_WEEK = 100  # that cost it as much as stopping for one week's forecasts

MAX_ADDITIVE_TEAMS = 1_000  # its fit takes many times the Newton steps of the others

# The other models start afresh each week. Their work is counted in matches read.
MAX_REFIT_WORK = 250_000_000
_ANY_FIT = 3_000
_CUBED_TEAMS_A_MATCH = 500  # Newton's method solves for all joined teams at once
_WITHOUT_NEWTON = {"ratio", "elo", "pi-ratings", "base-rates", "market"}


def check_fit(model: str, matches: Matches) -> None:
    """Refuse a fit that would take minutes."""
    if model == "dynamic":
        _results_to_spare(matches)
    elif model == "additive" and (teams := _most_joined(matches)) > MAX_ADDITIVE_TEAMS:
        raise TouchlineError(
            f"The additive model takes up to {MAX_ADDITIVE_TEAMS:,} teams that are joined by their matches, and there "
            f"are {teams:,}. Choose another model, such as Poisson or Elo."
        )


def check_walk(model: str, matches: Matches, rows: Sequence[int]) -> None:
    """Refuse a walk that would take many minutes: a model as it was before each of the rising `rows`."""
    if len(rows) == 0:
        return
    if model == "dynamic":
        most = 1 + _results_to_spare(matches[: rows[-1]]) // _RESULTS_A_WEEK
    else:
        check_fit(model, matches[: rows[-1]])
        most = _most_refits(model, matches, rows)
    if len(rows) > most:
        raise TouchlineError(
            f'This needs "{model}" as it stood in {len(rows):,} different weeks, and with so many matches and teams '
            f"the limit is {most:,}. Start a test later, fit only once, choose another model, or use fewer matches."
        )


def _results_to_spare(matches: Matches) -> int:
    """How many more results the dynamic model would take among these teams. It refuses if there are too many."""
    teams, results = _most_joined(matches), int(matches.played.sum())
    most = MAX_DYNAMIC_WORK // teams**2
    if results > most:
        raise TouchlineError(
            f"Among {teams:,} teams that are joined by their matches, the dynamic model takes up to {most:,} results, "
            f"and there are {results:,}. Leave out the older seasons, or choose another model, such as Poisson or Elo."
        )
    return most - results


def _most_refits(model: str, matches: Matches, rows: Sequence[int]) -> int:
    """How many of these fits, counting back from the last, are within the limit."""
    work = _ANY_FIT + np.array(rows)
    if model not in _WITHOUT_NEWTON:
        _, first_place = np.unique(matches.sides.T, return_index=True)
        debuts = np.sort(first_place // 2)
        teams = np.minimum(debuts.searchsorted(rows), _most_joined(matches))
        work += teams**3 // _CUBED_TEAMS_A_MATCH
    return int(work[::-1].cumsum().searchsorted(MAX_REFIT_WORK, "right"))


def _most_joined(matches: Matches) -> int:
    """The teams of the largest pool. With few teams in all, it is not worth finding."""
    teams = matches.present
    return max(len(teams), 1) if len(teams) <= LARGEST_LEAGUE else int(np.bincount(pools(matches)[teams]).max())
