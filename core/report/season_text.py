"""The answers of What if, The race and Suspended season, in a fan's words. Each is plain text, as the headlines are."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..basics import Floats, Ints
from ..basics.text import NUMBER_WORDS, counted, listed
from ..season import Season
from ..season.answers.outlook import SAFE, Outlook
from ..season.answers.settlement import bottom_places, share_in
from ..season.engine.outcomes import Outcome
from .chances import values_of
from .headlines import teams
from .text import Chance, percent

_MOST_IN_A_TITLE = 4


def aim(target: Outcome) -> str:
    """What follows "the chance of": "the title", "reaching the final", "finishing in the top four"."""
    name = target.name.lower()
    if target.kind == "title":
        return "the title"
    if target.parts and target.kind in ("promotion", "relegation"):
        return "going up" if target.kind == "promotion" else "going down"
    if target.parts and target.parts[0][1] == "entrants":
        return f"reaching {name}" if name.startswith("round ") and " of " not in name else f"reaching the {name}"
    if target.parts:
        return f"winning the {name.removesuffix(' winner')}"
    if name.startswith(("first", "last")):
        return f"finishing {name.replace(' in ', ' in the ')}"
    if name.startswith(("top ", "bottom ", "upper ", "lower ")):
        return f"finishing in the {name}"
    if "play-off" in name:
        return f"the {name}"
    return name if target.kind in ("promotion", "relegation") else f"a place in “{target.name}”"


def chance_of(season: Season, team: int, target: Outcome) -> str:
    name = teams(season, [team])
    return f"{name}’{'' if name.endswith('s') else 's'} chance of {aim(target)}"


def what_if_answer(season: Season, team: int, target: Outcome, before: Chance, after: Chance) -> str:
    """`before` is the team's chance of the target as things stand, and `after` its chance with any results set."""
    whose = chance_of(season, team, target)
    if before.proved:
        return f"{whose} is {before}, whatever the results."
    if not after.supposing:
        return f"With no result set, {whose} is {before}. Set some results to see it move."
    move = "stays at" if percent(before) == percent(after) else f"goes from {before} to"
    return f"{after.supposing.capitalize()}, {whose} {move} {percent(after)}."


def what_if_title(season: Season, scores: Mapping[int, tuple[int, int]]) -> str:
    """For a picture, which must not pass for the forecast as things stand."""
    if not scores:
        return "The chances as things stand"
    if len(scores) > _MOST_IN_A_TITLE:
        return f"What if: with {len(scores)} results set"
    return f"What if: {results_set(season, scores)}"


def results_set(season: Season, scores: Mapping[int, tuple[int, int]]) -> str:
    results = []
    for fixture, (home_goals, away_goals) in scores.items():
        home, away = (teams(season, [team]) for team in season.fixtures[:, fixture])
        results.append(f"{home} {home_goals}–{away_goals} {away}")
    return ", ".join(results)


def key_match_answer(season: Season, team: int, target: Outcome, match: pd.Series) -> str:
    home, away = (teams(season, [season.team(name)]) for name in (match.home, match.away))
    if_home_win = Chance(match.if_home_win, supposing=f"if {home} win")
    if_away_win = Chance(match.if_away_win, supposing=f"if {away} do")
    return f"{home} v {away} matters most: {chance_of(season, team, target)} is {if_home_win} and {if_away_win}."


def points_answer(futures: Outlook, target: Outcome, overall: Chance) -> str:
    """The goal is to reach the target, or to avoid it if it is a bad one. `overall` is its chance on any total."""
    if overall.proved:
        return f"{chance_of(futures.season, futures.team, target)} is {overall}, on any total of points."
    team, needed = teams(futures.season, [futures.team]), futures.points_needed().set_index("outcome")
    goal = f"avoiding {aim(target).removeprefix('finishing in ')}" if target.is_bad else aim(target)
    if target.name not in needed.index:
        is_safe = (futures.by_points()[target.name].mean() > 0.5) != target.is_bad
        if is_safe:
            return f"Any likely total gives {team} at least a {SAFE:.0%} chance of {goal}."
        return f"No likely total gives {team} an even chance of {goal}."
    even, safe = needed.loc[target.name, ["even", "safe"]]
    so_far = futures.season.standings["points"].iloc[futures.team]
    text = f"{team}, now on {so_far}, need to finish on {counted(int(even), 'point')} for an even chance of {goal}"
    return f"{text}." if pd.isna(safe) else f"{text}, and on {safe:.0f} for {SAFE:.0%}."


def race_answer(chances: pd.DataFrame, target: Outcome, season: Season) -> str:
    """`chances` has a row for each week and a column for each team."""
    chances = chances.reindex(columns=season.names)
    first, last = values_of(chances).to_numpy(float)[[0, -1]]
    if len(chances) == 1:
        return f"The race has not begun. {teams(season, [last.argmax()])} start with the best chance of {aim(target)}."

    def story(team: np.intp) -> str:
        return f"{teams(season, [int(team)])}, from {chances.iloc[0, team]} to {chances.iloc[-1, team]}"

    risen, fallen = story(np.nanargmax(last - first)), story(np.nanargmin(last - first))
    return f"The chance of {aim(target)} has risen most for {risen}, and fallen most for {fallen}."


def zone_verdict(season: Season, shares: Floats) -> str:
    """Who is in a zone, given each team's share of it under each method, (methods, teams)."""
    always, positions = (shares == 1).all(0), season.standings["position"].to_numpy()
    sometimes = shares.any(0) & ~always
    parts = [f"{teams(season, _ranked(always, positions))} under every method"] if always.any() else []
    for team in _ranked(sometimes, -shares.sum(0)):
        outright, tied = (shares[:, team] == 1).sum(), (shares[:, team] % 1 > 0).sum()
        ways = {f"under {NUMBER_WORDS[outright]}": outright, f"tied for it under {NUMBER_WORDS[tied]}": tied}
        parts.append(f"{teams(season, [team])} {listed([way for way, count in ways.items() if count])}")
    return f"{'; '.join(parts)}."


def settlement_answer(season: Season, positions: Mapping[str, Ints]) -> str:
    places, count = np.array(list(positions.values())), NUMBER_WORDS[len(positions)]
    leaders = np.flatnonzero((places == 1).any(0))
    title = season.prize("title")
    are_champions, prize = ("are champions", "The title") if title and title.places else ("are first", "First place")
    if len(leaders) == 1:
        top = f"{teams(season, leaders)} {are_champions} under all {count} methods"
    else:
        top = f"{prize} depends on the method, and could go to {_either(season, leaders)}"
    relegated = season.prize("relegation")
    if relegated and relegated.places:
        foot, fate = bottom_places(season), "go down"
    else:
        foot, fate = range(season.places - 1, season.places), "finish last"
    shares = np.array([share_in(row, foot) for row in places])
    if len(in_doubt := _ranked((shares.max(0) > 0) & (shares.min(0) < 1), -shares.sum(0))):
        return f"{top}; the method decides whether {_either(season, in_doubt)} {fate}."
    return f"{top}; {teams(season, _ranked(shares[0] > 0, -places[0]))} {fate} under all {count}."


def _either(season: Season, chosen: Ints) -> str:
    return f"{', '.join(teams(season, [team]) for team in chosen[:-1])} or {teams(season, chosen[-1:])}"


def _ranked(chosen: Ints, by: Floats) -> Ints:
    order = np.argsort(by, kind="stable")
    return order[chosen[order]]
