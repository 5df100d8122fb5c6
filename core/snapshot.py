"""Stopping a season at a day or a match. This is the only place where a cut-off is applied."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

import numpy as np
import pandas as pd

from .basics import Bools, Ints, TouchlineError
from .basics.text import find
from .keys import TOURNAMENTS, applies_to, find_season
from .matches import Bye, Matches

_EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class CutOff:
    """Which season to stop, and where. `snapshot` describes each choice."""

    competition: str | None = None
    season: str | None = None
    until: date | str | None = None
    first: int | None = None

    @property
    def today(self) -> date:
        """The only clock. An answer that depends on it has it in its cache key."""
        return date.today()


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One season as it stood at a cut-off, with the seasons before it as history."""

    known: Matches  # all that a model may see: matches after the cut-off are fixtures
    full: Matches  # the same rows with every result, to show what really happened
    season_index: int
    until: date | None = None

    @property
    def label(self) -> str:
        return self.known.seasons[self.season_index]

    def is_named(self, season: str) -> bool:
        """Whether a ruling for the season of this name is for this one."""
        return season == self.label or applies_to(season, self.label, seasons_of(self.known))

    @cached_property
    def current(self) -> Matches:
        """Every match of the season at the cut-off, cups and play-offs included."""
        return self.known[in_season(self.known, self.season_index)]

    @cached_property
    def league(self) -> Matches:
        """The matches that make the season's table, at the cut-off."""
        return self._league(self.known)

    @cached_property
    def byes(self) -> list[Bye]:
        """Those of the season, if it is a cup's."""
        current = self.current
        cups = {current.competitions[index] for index in np.unique(current.competition) if current.knockout.all()}
        return [bye for bye in current.byes if bye.season == self.label and bye.competition in cups]

    @cached_property
    def present(self) -> Ints:
        """The season's teams, as sorted indices: those of `current`, and any that have had only byes."""
        with_byes = np.array([self.known.teams.index(bye.team) for bye in self.byes], int)
        return np.union1d(self.current.present, with_byes)

    @property
    def teams(self) -> list[str]:
        """The names of the teams in the season's table, or in its cup."""
        return list(self.known.names(self.present if self.byes else self.league.present))

    @cached_property
    def actual(self) -> Matches:
        """The rows of `league`, with the results that came after the cut-off."""
        return self._league(self.full)

    @cached_property
    def hides_results(self) -> bool:
        """Whether any of the season's results came after the cut-off."""
        return bool(self._hidden.any())

    @property
    def first_hidden_day(self) -> np.datetime64:
        return self.current.date[self._hidden][0]

    @property
    def newest(self) -> date | None:
        """The date of the season's latest known result."""
        return self.current.latest_day.item()

    @cached_property
    def is_played(self) -> Bools:
        """Which of `current` have a result, before the cut-off or after it."""
        return self.full.played[in_season(self.full, self.season_index)]

    @property
    def _hidden(self) -> Bools:
        return self.is_played & ~self.current.played

    def _league(self, matches: Matches) -> Matches:
        season = matches[in_season(matches, self.season_index)]
        league = season if season.knockout.all() else season[~season.knockout]
        names = [league.competitions[index] for index in np.unique(league.competition)]
        if len(names) > 1:
            listed = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
            raise TouchlineError(f"A table needs one competition, and this season has {len(names)}. Choose: {listed}.")
        return league


def snapshot(
    matches: Matches,
    *,
    season: str | None = None,
    competition: str | None = None,
    until: date | str | None = None,
    first: int | None = None,
) -> Snapshot:
    """Stop `season` after the day `until` or its `first` played matches.

    The default is the latest begun by then or, once that is over, one whose fixtures follow it.
    """
    matches = with_tournaments_apart(for_competition(matches, competition))
    hidden, cut_off, last_day = np.zeros(len(matches), bool), None, np.inf
    if until is not None:
        last_day = day_number(until, matches)
        hidden, cut_off = matches.day > last_day, _EPOCH + timedelta(last_day)
    if season is None:
        own = matches.own
        index = _latest_begun(own, hidden[~matches.in_history])
        if first is None and index < own.season.max() and _ended_before(own[own.season == index], last_day):
            index = int(own.season[own.season > index].min())
    else:
        index = matches.seasons.index(find_season(season, seasons_of(matches)))
    inside = in_season(matches, index)
    if first is not None:
        if first < 0:
            raise TouchlineError("The number of matches to keep cannot be negative.")
        later = np.flatnonzero(inside & matches.played)[first:]
        if len(later):
            hidden[later[0] :] = True
    keep = np.zeros(len(matches), bool)
    keep[_through(matches, index)] = True
    nothing_left = season is None and matches.played[inside].all()
    if first is None and (until is not None or nothing_left):  # the history may go on after the season's last match
        keep |= matches.in_history & ~hidden
    full = matches[keep]
    return Snapshot(full.hide(hidden[keep]) if hidden[keep].any() else full, full, index, cut_off)


def _latest_begun(matches: Matches, hidden: Bools) -> int:
    begun = matches.season[matches.took_place & ~hidden]
    return int(begun.max() if len(begun) else matches.season.min())


def _ended_before(season: Matches, day: float) -> bool:
    """Whether a season lists no fixture after its last result, and that result came before this day."""
    past_days = season.day[season.took_place]
    return bool(len(past_days) and past_days.max() == season.day.max() < day)


def before(matches: Matches, row: int) -> Matches:
    """What was known before match number `row`: the earlier results, and the fixtures to the end of its season."""
    at = min(row, len(matches) - 1)
    kept = matches[: at + 1] if matches.in_history[at] else matches[_through(matches, matches.season[at])]
    return kept.hide(np.arange(len(kept)) >= row)


def _through(matches: Matches, season: int) -> slice:
    """The rows to the season's last. Another competition's season may overlap it, so history is cut by position."""
    return slice(np.flatnonzero(in_season(matches, season))[-1] + 1)


def in_season(matches: Matches, season: int) -> Bools:
    """The rows of one season of the competition on show."""
    return (matches.season == season) & ~matches.in_history


def for_competition(matches: Matches, competition: str | None) -> Matches:
    """The matches with one competition on show, and all the others as its history."""
    if competition is None:
        return matches
    own = np.unique(matches.own.competition)
    chosen = own[find(competition, [matches.competitions[index] for index in own], "competition")]
    return replace(matches, in_history=matches.in_history | (matches.competition != chosen))


def with_tournaments_apart(matches: Matches) -> Matches:
    """The matches with each Apertura and Clausura as a season of its own, such as "2024/25 Apertura"."""
    part_of = [next((part for part in TOURNAMENTS if part.lower() in stage.lower()), "") for stage in matches.stages]
    if not any(part_of) or any(part in season for part in TOURNAMENTS for season in matches.seasons):
        return matches
    labels = np.array(matches.seasons, object)[matches.season] + " " + np.array(part_of, object)[matches.stage]
    season, seasons = pd.factorize(labels)  # in the order of their first matches
    return replace(matches, season=season, seasons=tuple(label.strip() for label in seasons))


def latest_leagues(matches: Matches) -> Matches:
    """The latest season's matches, without its cup ties."""
    return matches[(matches.season == matches.season[-1]) & ~matches.knockout]


def usual_competition(matches: Matches) -> str | None:
    """The largest of the latest season's leagues, if it has several with teams of their own."""
    if len(matches.competitions) < 2:
        return None
    latest = latest_leagues(matches)
    entries = np.unique(latest.sides * len(matches.competitions) + latest.competition)
    if len(np.unique(latest.competition)) < 2 or len(entries) > len(latest.present):
        return None
    return matches.competitions[np.bincount(latest.competition).argmax()]


def choices_with_one_table(matches: Matches, competition: str | None, season: str) -> list[str | None]:
    """This choice of competition, as the data spell it, and any other that gives the same table in this season.

    Where a league has only cups beside it, choosing it and choosing none do.
    """
    if competition is not None:
        competition = matches.competitions[for_competition(matches, competition).own.competition[0]]
    is_in_table = np.isin(matches.seasons, season)[matches.season] & ~matches.knockout
    leagues = [matches.competitions[index] for index in np.unique(matches.competition[is_in_table])]
    if len(leagues) == 1 and competition in (None, *leagues):
        return [competition, None if competition else leagues[0]]
    return [competition]


def seasons_of(matches: Matches) -> list[str]:
    """The seasons that these matches belong to, oldest first."""
    return [matches.seasons[index] for index in np.unique(matches.season[~matches.in_history])]


def day_number(day: date | str, matches: Matches) -> int:
    """A date as `Matches.day` counts it."""
    if not matches.dated:
        raise TouchlineError("These matches have no dates, so stop them after a number of matches instead.")
    return (as_date(day) - _EPOCH).days


def as_date(day: date | str) -> date:
    """A date, or one typed as year-month-day. Any time of day is dropped."""
    try:
        return date.fromisoformat(str(day)[:10])
    except ValueError:
        raise TouchlineError(f'"{day}" is not a date. Write it like 2020-03-13.') from None
