"""The terms of the pooled model, and the coefficients that each game has in them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..types import Floats, Ints
from .games import COLUMN, PERIOD

_MIX = np.uint64(0x9E3779B97F4A7C15)  # odd, so multiplying a hash by it loses nothing


class Term(NamedTuple):
    """A set of coefficients with one variance: one for each combination of `by`, and for each knot of a curve."""

    about: str  # the input that it is credited to among the effects
    by: tuple[str, ...] = ()
    times: str = ""  # the column that it multiplies
    along: str = ""  # the column that it is a curve of, straight between knots
    spacing: float = 1  # of the knots
    guess: float = 0.05  # its standard deviation before any data, in log crowd

    @property
    def own(self) -> bool:
        """Whether each of its coefficients concerns only the teams of one ground."""
        return "home" in self.by or "ground" in self.by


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
    Term("away", ("away",), guess=0.1),
    Term("away", ("away", "season")),
    Term("away", ("ground", "venue", "away")),
    Term("derby", times="derby", guess=0.15),
    Term("opener", times="opener", guess=0.15),
    Term("opener", ("home",), times="opener"),
    Term("meeting", times="meeting"),
    Term("home_place", times="home_place", guess=0.15),
    Term("home_place", ("home",), times="home_place"),
    Term("away_place", times="away_place", guess=0.1),
    Term("trend", ("day",)),  # what all the games of a day share, such as the weather
    Term("trend", along="day_of_year", spacing=15),
    Term("trend", along="day", spacing=30),
    Term("trend", along="day", spacing=365),
    Term("trend", ("home",), along="day", spacing=10),
    Term("trend", ("home",), along="day", spacing=90),
    Term("trend", ("home",), along="day", spacing=730),
    Term("trend", ("home", "day_off"), along="day", spacing=60),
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
    # Measured from the middle of the table, and in doublings so that a long series does not swamp a short one.
    numbers |= {name: numbers[name] - 0.5 for name in ("home_place", "away_place")}
    numbers["meeting"] = np.log2(numbers["meeting"]) / 2
    slots = []
    for index, term in enumerate(terms):
        name = np.full(len(games), index + 1, np.uint64)
        for key in term.by:
            name = name * _MIX + hashes[key]
        if term.along:
            knot, past = np.divmod(numbers[term.along] / term.spacing, 1)
            for step, value in enumerate((1 - past, past)):
                slots.append((name * _MIX + pd.util.hash_array(knot + step), value, index))
        else:
            slots.append((name, numbers[term.times] if term.times else np.ones(len(games)), index))
    names, values, term_of = zip(*slots, strict=True)
    return Entries(np.array(names).T, np.nan_to_num(values).T, np.array(term_of))
