"""The terms of the pooled model, and the coefficients that each game has in them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..basics import Floats, Ints
from .columns import COLUMN
from .days import PERIOD

USUAL_SWING = 0.45  # the guesses suit this standard deviation of a team's log crowd, and are scaled to a league's own
_MIX = np.uint64(0x9E3779B97F4A7C15)  # odd, so multiplying a hash by it loses nothing


class Term(NamedTuple):
    """A set of coefficients with one variance: one for each combination of `by`, and for each knot of a curve."""

    about: str  # the input that it is credited to among the effects
    by: tuple[str, ...] = ()
    times: str = ""  # the column that it multiplies
    along: str = ""  # the column that it is a curve of, straight between knots
    spacing: float = 1  # of the knots
    guess: float = 0.05  # its standard deviation before any data, in log crowd
    carry: float = 0  # the share of a curve's height at one knot that lasts to the next


# Chosen on Korean baseball's March to August 2015. The data decide how much each one matters.
TERMS = (
    Term("level", guess=0.5),
    Term("level", ("home",), guess=0.3),
    Term("level", ("home", "season")),
    Term("level", ("ground", "venue"), guess=0.3),
    Term("level", ("competition", "knockout"), guess=0.1),
    Term("level", ("home", "competition", "knockout")),
    Term("weekday", ("weekday",)),
    Term("weekday", ("day_off", "eve"), guess=0.1),
    Term("weekday", ("home", "weekday")),
    Term("weekday", ("home", "day_off", "eve")),
    Term("weekday", ("ground", "venue", "day_off")),
    Term("weekday", ("ground", "venue", "weekday")),
    Term("away", ("away",), guess=0.1),
    Term("away", ("away", "season")),
    Term("away", ("ground", "venue", "away")),
    Term("derby", times="derby", guess=0.15),
    Term("opener", times="opener", guess=0.15),
    Term("opener", ("home",), times="opener"),
    Term("meeting", ("meeting",), guess=0.03),  # not a slope, which would act as a trend and run on for ever
    Term("summer", times="summer", guess=0.1),
    Term("summer", ("day_off", "eve"), times="summer", guess=0.1),  # school holidays close the gap to the weekend
    Term("home_place", times="home_place", guess=0.15),
    Term("home_place", ("home",), times="home_place"),
    Term("home_place", along="home_place", spacing=0.25),
    Term("away_place", times="away_place", guess=0.1),
    Term("away_place", along="away_place", spacing=0.25),
    Term("trend", ("day",)),  # what all the games of a day share, such as the weather
    Term("trend", along="day_of_year", spacing=10, carry=0.25),
    Term("trend", along="day", spacing=10, carry=0.25),
    Term("trend", along="day", spacing=180, carry=0.75),
    Term("trend", ("home",), along="day", spacing=5, carry=0.5),
    Term("trend", ("home",), along="day", spacing=30, carry=0.75),
    Term("trend", ("home",), along="day", spacing=365, carry=0.75),
    Term("trend", ("home", "day_off"), along="day", spacing=20, carry=0.75),
)


def terms_for(games: pd.DataFrame) -> list[Term]:
    """The usual terms, and for each of the user's inputs a shared effect and each team's departure from it."""
    terms = list(TERMS)
    for name in games:
        if name.startswith(PERIOD):
            terms += [Term(name, times=name, guess=0.3), Term(name, ("home",), times=name)]
        elif name.startswith(COLUMN) and games[name].dtype == float:
            terms += [Term(name, times=name), Term(name, along=name), Term(name, ("home",), times=name, guess=0.02)]
        elif name.startswith(COLUMN):
            terms += [Term(name, (name,)), Term(name, ("home", name), guess=0.02)]
    return terms


class SparseEntries(NamedTuple):
    """The entries of the design matrix that may be other than zero. Each game has the same number of slots for them.

    A coefficient is known by a hash of its term and its inputs' values, so that any later game can find its own.
    """

    hashes: Ints  # (games, slots)
    values: Floats  # (games, slots); 0 where the input is unknown
    term: Ints  # (slots,)


def entries(games: pd.DataFrame, terms: list[Term]) -> SparseEntries:
    categories = {name for term in terms for name in term.by}
    category_hashes = {name: pd.util.hash_array(games[name].to_numpy()) for name in categories}
    slots = []
    for index, term in enumerate(terms):
        hashes = np.full(len(games), index + 1, np.uint64)
        for name in term.by:
            hashes = hashes * _MIX + category_hashes[name]
        if term.along:
            for knot, weight in _curve_basis(games[term.along].to_numpy(float), term):
                slots.append((hashes * _MIX + pd.util.hash_array(knot), weight, index))
        elif term.times:
            slots.append((hashes, games[term.times].to_numpy(float), index))
        else:
            slots.append((hashes, np.ones(len(games)), index))
    slot_hashes, slot_values, slot_terms = zip(*slots, strict=True)
    return SparseEntries(np.array(slot_hashes).T, np.nan_to_num(slot_values).T, np.array(slot_terms))


def _curve_basis(positions: Floats, term: Term) -> Iterator[tuple[Floats, Floats]]:
    """The knots whose steps reach each position, from the next one backwards, and the weight of each there.

    The curve's heights at the knots are an autoregression, h[k] = carry h[k - 1] + step[k], and the steps are the
    coefficients. Between two knots the height is interpolated.
    """
    last_knot, fraction = np.divmod(positions / term.spacing, 1)
    next_knot = last_knot + 1
    for lag, (at_last_knot, at_next_knot) in enumerate(pairwise([0, *_impulse_response(term.carry), 0])):
        yield next_knot - lag, (1 - fraction) * at_last_knot + fraction * at_next_knot


def _impulse_response(carry: float) -> Floats:
    """What is left of a step at each later knot, while above 5%, scaled to give the curve variance 1."""
    left = carry ** np.arange(40)
    left = left[left > 0.05]
    return left / np.linalg.norm(left)
