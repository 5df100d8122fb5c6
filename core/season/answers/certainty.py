"""Whose part in a knockout is already beyond doubt, so that its chance may read 0% or 100%."""

import numpy as np

from ...basics import Bools
from ..engine.knockouts import WITHDRAWN, RoundSoFar
from ..engine.outcomes import Outcome
from ..engine.season import Season
from ..rules.sources import Source
from .clinching import Bounds

Part = tuple[Bools, Bools]
"""The teams that are sure to have a part in a round, and those that still can."""


def decided(season: Season, outcome: Outcome, bounds: Bounds) -> Bools:
    """The teams that are sure to have an outcome, or sure not to. `bounds` are those of the league's table."""
    sure, possible = certainty(season, outcome, bounds)
    return sure | ~possible


def certainty(season: Season, outcome: Outcome, bounds: Bounds) -> Part:
    sure, possible = _in_places(bounds, outcome.places)
    parts = _parts(season, bounds) if outcome.parts else {}
    for part in outcome.parts:
        sure, possible = sure | parts[part][0], possible | parts[part][1]
    return sure, possible


def _in_places(bounds: Bounds, places: range) -> Part:
    sure = (bounds.best > places.start) & (bounds.worst <= places.stop)
    return sure, (bounds.worst > places.start) & (bounds.best <= places.stop) & bool(places)


def _parts(season: Season, bounds: Bounds) -> dict[tuple[int, str], Part]:
    parts: dict[tuple[int, str], Part] = {}
    everyone = np.arange(len(season.teams))
    for index, this in season.knockouts.items():
        sure, possible = _by_rule(season, this, bounds, parts)
        entered, won, lost = (np.isin(everyone, this.known(part)) for part in ("entrants", "winners", "losers"))
        has_bye, has_left = np.isin(everyone, this.byes), this.edge == WITHDRAWN
        may_enter = entered if entered.sum() == len(this.by_rule) else possible | entered
        cannot_win = lost | (has_left & (has_left.sum() == 1 or this.stage.prize == "title"))  # or two may meet
        may_win = may_enter & ~has_bye & ~cannot_win
        may_have_bye = has_bye | (may_enter & ~entered & bool(this.stage.byes))
        parts[index, "entrants"] = entered | (sure & may_enter), may_enter
        parts[index, "winners"] = won, may_win | won
        parts[index, "losers"] = lost, may_enter & ~has_bye & ~won
        parts[index, "through"] = won | has_bye, may_win | won | may_have_bye
    return parts


def _by_rule(season: Season, this: RoundSoFar, bounds: Bounds, parts: dict[tuple[int, str], Part]) -> Part:
    """Who enters a round, from the table's bounds and the rounds before."""
    size = len(season.teams)
    sure = np.isin(np.arange(size), this.named)
    possible = sure.copy()
    leads_here = np.zeros((2, size, season.places), bool)  # always, and sometimes
    for source in this.sources:
        if source.kind in ("winners", "losers"):
            certain, open_to = parts[source.stage, "through" if source.kind == "winners" else "losers"]
            sure |= certain & _takes_all(season, this, source)
            possible |= open_to
        elif source.stage == len(season.league_stages) - 1:
            _mark(leads_here, season, this, source)
        else:
            possible[:] = True
    place = np.arange(1, season.places + 1)
    in_reach = (bounds.best[:, None] <= place) & (place <= bounds.worst[:, None])
    always = (leads_here[0] | ~in_reach).all(1) & in_reach.any(1)
    return sure | always, possible | (leads_here[1] & in_reach).any(1)


def _takes_all(season: Season, this: RoundSoFar, source: Source) -> bool:
    """Whether the round takes every winner, or every loser, of the source's stage."""
    alike = [other for other in this.sources if other[:2] == source[:2]]
    return not source.numbers or len(alike) == getattr(season.stages[source.stage], "size", 0)


def _mark(leads_here: Bools, season: Season, this: RoundSoFar, source: Source) -> None:
    final = season.league_stages[-1]
    is_open = np.ones(len(season.teams), bool)
    size, start = season.places, 0
    if source.groups and season.has_league:
        size, start = final.sizes[source.groups[0]], final.sizes[: source.groups[0]].sum()
    elif source.groups:
        size, is_open = final.sizes[source.groups[0]], (season.setting.group[:, None] == source.groups).any(1)
    if source.kind == "places":
        places, always = [start + place for place in source.places(size)], True
    elif source.kind == "either":
        places, always = [place - 1 for place in source.numbers], this.sources.count(source) == len(source.numbers)
    else:
        places, always = [source.numbers[-1] - 1], source.kind == "best" and source.numbers[0] == len(final.sizes)
    leads_here[0][:, places] |= is_open[:, None] & always
    leads_here[1][:, places] |= is_open[:, None]
