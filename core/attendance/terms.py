"""The terms of the pooled model, and the coefficients that each game has in them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..types import Floats, Ints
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

    @property
    def own(self) -> bool:
        """Whether each of its coefficients concerns only the teams of one ground."""
        return "home" in self.by or "ground" in self.by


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


class Entries(NamedTuple):
    """The rows of the design matrix. A coefficient is named by a hash, so that any later game can find its own."""

    names: Ints  # (n, slots)
    values: Floats  # (n, slots); 0 where the input is unknown
    term: Ints  # (slots,)


def entries(games: pd.DataFrame, terms: list[Term]) -> Entries:
    hashes = {key: pd.util.hash_array(games[key].to_numpy()) for key in {key for term in terms for key in term.by}}
    numbers = {name: games[name].to_numpy(float) for name in {t.times or t.along for t in terms} - {""}}
    slots = []
    for index, term in enumerate(terms):
        name = np.full(len(games), index + 1, np.uint64)
        for key in term.by:
            name = name * _MIX + hashes[key]
        if term.along:
            knot, past = np.divmod(numbers[term.along] / term.spacing, 1)
            for back, (before, after) in enumerate(pairwise([0, *_fading(term.carry), 0])):
                value = (1 - past) * before + past * after
                slots.append((name * _MIX + pd.util.hash_array(knot + 1 - back), value, index))
        else:
            slots.append((name, numbers[term.times] if term.times else np.ones(len(games)), index))
    names, values, term_of = zip(*slots, strict=True)
    return Entries(np.array(names).T, np.nan_to_num(values).T, np.array(term_of))


def _fading(carry: float) -> Floats:
    """What is left at each later knot of the step that a curve takes at one, scaled to give the curve variance 1."""
    left = carry ** np.arange(40)
    left = left[left > 0.05]
    return left / np.linalg.norm(left)
