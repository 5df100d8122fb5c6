"""The season pages' answers, in a fan's words. Each is Markdown, with the names made plain."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from core.names import counted, listed
from core.season import Bounds, Outcome, Projection, Season, Zone, decided, share_in
from core.types import Floats, Ints

from .text import percent, plain

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_SAFE = 0.95
_CLEAR_LEAD = 0.25  # with a smaller lead than this, the second favourite is named too


def teams(season: Season, chosen: Iterable[int]) -> str:
    return listed([plain(season.names[team]) for team in chosen])


def projection_answer(projection: Projection, bounds: Bounds) -> str:
    season = projection.season
    if season.finished:
        return f"The season is over: {outcome(season)}."
    prize = season.prize("title")
    title = projection.chance(prize or season.targets[0])
    first, second = np.argsort(-title, kind="stable")[:2]
    leader = teams(season, [first])
    if not prize:
        is_decided = decided(season, season.targets[0], bounds)[first]
        top = f"{chance_of(season.names[first], season.targets[0])} is {plain(percent(title[first], is_decided))}"
    elif decided(season, prize, bounds)[first]:
        top = f"{leader} have won the title"
    elif title[first] > 0.99:
        top = f"{leader} are all but certain of the title"
    else:
        top = f"{leader} are title favourites at {plain(percent(title[first]))}"
        if title[first] - title[second] < _CLEAR_LEAD:
            top += f", ahead of {teams(season, [second])} at {plain(percent(title[second]))}"
    if not (places := _relegation(season)):
        return f"{top}."
    down, is_decided = projection.positions[:, places].sum(1), bounds.decided(places)
    likeliest = np.argsort(-down, kind="stable")[: len(places)]
    if is_decided[likeliest].all():
        return f"{top}, and {teams(season, likeliest)} are down."
    named = [f"{teams(season, [team])} ({plain(percent(down[team], is_decided[team]))})" for team in likeliest]
    return f"{top}; {listed(named)} are the likeliest to go down."


def _relegation(season: Season) -> range:
    relegated = season.prize("relegation")
    return relegated.places if relegated else range(0)


def outcome(final: Season) -> str:
    """Who won a finished season, and who went down."""
    title = final.prize("title")
    if title and title.parts:
        return f"{teams(final, np.flatnonzero(final.achieved(title)))} won the title"
    if not final.has_table:
        return "every tie has been played"
    positions = final.standings["position"].to_numpy()
    champions, down = np.flatnonzero(positions == 1), share_in(positions, _relegation(final))
    won = f"{'won' if len(champions) == 1 else 'shared'} the title" if title else "finished first"
    text = f"{teams(final, champions)} {won}"
    if (down == 1).any():
        text += f", and {teams(final, _ranked(down == 1, -positions))} finished in the relegation places"
    return text


def hindsight(projection: Projection, later: Season) -> str:
    if not later.has_league and later.finished:
        return f"**What really happened:** {outcome(later)}."
    if not (later.has_league and later.league_finished):
        more = later.matches.played.sum() - projection.season.matches.played.sum()
        return f"The data hold {counted(more, 'more result')} after this point, shown under Latest."
    points = later.standings["points"].to_numpy()
    inside = (projection.points_quantile(0.1) <= points) & (points <= projection.points_quantile(0.9))
    return (
        f"**What really happened:** {outcome(later)}. {inside.sum()} of {len(points)} teams ended inside their likely "
        f"range, and the projection was out by {abs(projection.expected_points - points).mean():.1f} points on average."
    )


def zone_verdict(season: Season, zone: Zone, shares: Floats) -> str:
    """Who is in a zone, given each team's share of it under each method, (methods, teams)."""
    always, positions = (shares == 1).all(0), season.standings["position"].to_numpy()
    sometimes = shares.any(0) & ~always
    parts = [f"{teams(season, _ranked(always, positions))} under every method"] if always.any() else []
    for team in _ranked(sometimes, -shares.sum(0)):
        outright, tied = (shares[:, team] == 1).sum(), (shares[:, team] % 1 > 0).sum()
        ways = [f"under {_NUMBERS[outright]}"] * bool(outright) + [f"tied for it under {_NUMBERS[tied]}"] * bool(tied)
        parts.append(f"{teams(season, [team])} {listed(ways)}")
    return f"**{plain(zone.name)}:** {'; '.join(parts)}."


def settlement_answer(season: Season, positions: Mapping[str, Ints]) -> str:
    places, count = np.array(list(positions.values())), _NUMBERS[len(positions)]
    champions = np.flatnonzero((places == 1).any(0))
    title = season.prize("title")
    are_champions, prize = ("are champions", "The title") if title and title.places else ("are first", "First place")
    if len(champions) == 1:
        top = f"{teams(season, champions)} {are_champions} under all {count} methods"
    else:
        top = f"{prize} depends on the method, and could go to {_either(season, champions)}"
    if not _relegation(season):
        return f"{top}."
    shares = np.array([share_in(row, _relegation(season)) for row in places])
    if len(in_doubt := _ranked((shares.max(0) > 0) & (shares.min(0) < 1), -shares.sum(0))):
        return f"{top}; the method decides whether {_either(season, in_doubt)} go down."
    return f"{top}; {teams(season, _ranked(shares[0] > 0, -places[0]))} go down under all {count}."


def _either(season: Season, chosen: Ints) -> str:
    return f"{', '.join(teams(season, [team]) for team in chosen[:-1])} or {teams(season, chosen[-1:])}"


def _ranked(chosen: Ints, by: Floats) -> Ints:
    order = np.argsort(by, kind="stable")
    return order[chosen[order]]


def chance_of(team: str, zone: Outcome) -> str:
    return plain(f"{team}’{'' if team.endswith('s') else 's'} {_chance(zone)}")


def _chance(zone: Outcome) -> str:
    name = zone.name.lower()
    return f"chance of {name}" if _is_widened(zone) else f"{name} chance"


def _is_widened(zone: Outcome) -> bool:
    return zone.name.endswith((" or better", " or worse"))


def what_if_answer(now: Projection, baseline: Projection, bounds: Bounds, team: int) -> str:
    season, zone = now.season, baseline.open_target(team)
    whose = chance_of(season.names[team], zone)
    after = plain(percent(now.chance(zone)[team], decided(season, zone, bounds)[team]))
    if now is baseline:
        return f"As things stand, {whose} is {after}. Set some results to see it move."
    return f"With these results, {whose} goes from {plain(percent(baseline.chance(zone)[team]))} to {after}."


def points_answer(chances: pd.Series, zone: Outcome, team: str) -> str:
    """`chances` is the zone's chance by final points. The goal is to get into it, or out of it if it is a bad one."""
    bad = "relegation" in zone.kind
    places = "" if _is_widened(zone) else " place" if len(zone.places) == 1 else " places"
    goal = f"{'avoiding' if bad else 'reaching'} the {plain(zone.name.lower())}{places}"
    success = 1 - chances if bad else chances
    if success.min() >= _SAFE:
        return f"Any likely total gives {plain(team)} at least a {_SAFE:.0%} chance of {goal}."
    if success.max() < 0.5:
        return f"No likely total gives {plain(team)} an even chance of {goal}."
    text = f"{plain(team)} need {(success >= 0.5).idxmax()} points for an even chance of {goal}"
    return f"{text}, and {(success >= _SAFE).idxmax()} for {_SAFE:.0%}." if success.max() >= _SAFE else f"{text}."


def race_answer(chances: pd.DataFrame, zone: Outcome, season: Season) -> str:
    """`chances` has a row for each week and a column for each team."""
    name = plain(_chance(zone))
    if len(chances) == 1:
        return f"The race has not begun. {plain(chances.iloc[0].idxmax())} start with the highest {name}."
    moved = chances.iloc[-1] - chances.iloc[0]

    def story(team: str) -> str:
        first, last = percent(chances[team].iloc[0]), percent(chances[team].iloc[-1], season.finished)
        return plain(f"{team}, from {first} to {last}")

    return f"The {name} has risen most for {story(moved.idxmax())}, and fallen most for {story(moved.idxmin())}."
