"""Which of the things settled, or about to be, are worth telling, and the words for them."""

from collections.abc import Callable, Iterable

import pandas as pd

from ...basics.text import listed
from .. import Projection, Season
from ..engine.outcomes import Outcome
from .scenarios import Condition, Scenario

Namer = Callable[[str], str]
"""Gives the name under which a team is shown."""

_WRITTEN_OFF = 0.01  # nobody waits to hear that a smaller chance is gone for good

# By whether the outcome is a bad one, and whether the team has it: what has happened, and what would.
_VERDICTS = {
    (False, True): ("are sure of it", "make sure of it"),
    (False, False): ("are out of the running", "are out of the running"),
    (True, True): ("cannot escape it", "cannot escape it"),
    (True, False): ("are safe", "are safe"),
}
_RESULTS: dict[tuple[bool, ...], str] = {
    (True, False, False): "beat",
    (True, True, False): "at least draw with",
    (False, True, False): "draw with",
    (False, True, True): "fail to beat",
    (False, False, True): "lose to",
    (True, False, True): "do not draw with",
}


def settled_news(season: Season, clinched: pd.DataFrame, name: Namer = str) -> dict[str, str]:
    """A sentence for each outcome that the last round settled for some team."""
    settled = set(clinched.itertuples(index=False, name=None))
    news = {}
    for target in season.targets:
        parts = []
        for has_it in (True, False):
            teams = [team for team in season.names if _is_news(season, (team, target.name, has_it), settled)]
            if teams:
                parts.append(f"{listed([name(team) for team in teams])} {_VERDICTS[target.is_bad, has_it][0]}")
        if parts:
            news[target.name] = f"{'; '.join(parts)}."
    return news


def worth_telling(now: Projection, scenarios: Iterable[Scenario]) -> list[Scenario]:
    """Those that win or doom a team come first, and then the likeliest."""
    season, by_claim = now.season, {(one.team, one.outcome.name, one.has_it): one for one in scenarios}

    def is_awaited(one: Scenario) -> bool:
        return one.has_it or now.chance(one.outcome)[season.team(one.team)] >= _WRITTEN_OFF

    told = [one for claim, one in by_claim.items() if is_awaited(one) and _is_news(season, claim, by_claim.keys())]
    return sorted(told, key=lambda one: (not one.has_it, -one.chance))


def scenario_in_words(scenario: Scenario, name: Namer = str) -> str:
    def in_words(condition: Condition) -> str:
        subject = "they" if condition.team == scenario.team else name(condition.team)
        return f"{subject} {_RESULTS[condition.results]} {name(condition.opponent)}"

    how = f"if {listed([in_words(one) for one in scenario.conditions])}" if scenario.conditions else "whatever happens"
    return f"{name(scenario.team)} {_VERDICTS[scenario.outcome.is_bad, scenario.has_it][1]} {how}."


def _is_news(season: Season, claim: tuple[str, str, bool], claims: Iterable[tuple[str, str, bool]]) -> bool:
    """Whether it is made, and follows from no other: a team that misses one round misses all those after it."""
    team, outcome, has_it = claim
    road = [target.name for target in season.targets if _leads_on(target)]
    if has_it or outcome not in road:
        return claim in claims
    return claim in claims and not any((team, earlier, False) in claims for earlier in road[: road.index(outcome)])


def _leads_on(target: Outcome) -> bool:
    return target.kind in ("round", "title") and bool(target.parts) and not target.places
