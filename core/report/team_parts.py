"""The Team page's sentence and its row of figures."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from ..analysis import Analysis
from ..basics.text import counted, ordinal
from ..season import Projection
from ..season.answers.clinching import Bounds
from .chances import chances_of
from .colours import zone_colour
from .markup import macros
from .season_text import aim
from .text import percent


class Tile(NamedTuple):
    label: str
    figure: str
    note: str = ""
    colour: str = "#888888"
    shade: float = 0.12


def team_answer(projection: Projection, bounds: Bounds, team: str, shown: str) -> str:
    """Where a team stands, and the chance that is most in doubt. It is not escaped."""
    season, index = projection.season, projection.season.team(team)
    parts = []
    if season.has_table and (now := season.standings.iloc[index]).played:
        group = "" if season.has_league else f" in {now.group}"
        verb = "finished" if season.league_finished else "are"
        parts.append(f"{shown} {verb} {ordinal(now.position)}{group} with {counted(now.points, 'point')}.")
    target = projection.open_target(index)
    if not (chance := chances_of(projection, target, bounds)[index]).proved:
        whose = "Their" if parts else f"For {shown}, the"
        parts.append(f"{whose} chance of {aim(target)} is {chance}.")
    return " ".join(parts) or f"Nothing is in doubt for {shown}."


def figures(projection: Projection, strengths: pd.DataFrame, team: str) -> list[Tile]:
    season, index = projection.season, projection.season.team(team)
    ranked = strengths[strengths.team.isin(season.names)].reset_index(drop=True)
    rank = int((ranked.team == team).argmax())
    margin = round(ranked.margin[rank], 2) + 0.0
    place = f"{ordinal((ranked.margin > ranked.margin[rank] + 1e-9).sum() + 1)} of {len(ranked)}"
    shown = [Tile("Strength", place, f"{margin:+.2f} goals a match against an average side")]
    if season.has_table and not season.league_finished:
        low, high = (projection.points_quantile(share)[index] for share in (0.1, 0.9))
        shown.append(Tile("Final points", f"{projection.expected_points[index]:.0f}", f"likely {low} to {high}"))
    return shown


def luck_and_run_in(analysis: Analysis, team: str) -> list[Tile]:
    """Each is left out where there is nothing to say: before the first result, or after the last."""
    season, shown = analysis.season, []
    if season.has_table and season.standings["played"].iloc[season.team(team)]:
        own = analysis.fitting.luck().set_index("team").loc[team]
        deserved = f"{own.deserved_points:.1f} deserved {'on xG' if own.matches_with_xg else 'on strength'}"
        shown.append(
            Tile("Luck", f"{round(own.luck, 1) + 0.0:+.1f}", f"{counted(int(own.points), 'point')}, {deserved}")
        )
    run_ins = analysis.teams.fixture_difficulty().dropna(subset="difficulty").set_index("team")
    if team in run_ins.index:
        own = run_ins.loc[team]
        rank = int((run_ins.difficulty > own.difficulty + 1e-9).sum()) + 1
        left = counted(int(own.matches_left), "match", "matches")
        shown.append(Tile("Run-in", f"{ordinal(rank)} of {len(run_ins)}", f"for difficulty, with {left} left"))
    return shown


def luck_basis(luck: pd.DataFrame) -> str:
    """What the deserved points rest on."""
    strengths = "what the model expects of the match at today's strengths"
    if not (with_xg := luck.matches_with_xg.sum() // 2):
        return f"The data have no xG, so a match deserves {strengths}."
    return f"A match deserves what its xG would bring ({with_xg:,} have it), or else {strengths}."


def chance_tiles(projection: Projection, bounds: Bounds, team: str) -> Iterable[Tile]:
    season, index = projection.season, projection.season.team(team)
    for target in season.targets:
        chance = chances_of(projection, target, bounds)[index]
        yield Tile(target.name, percent(chance), colour=zone_colour(target), shade=0.12 + 0.88 * chance.value)


def tiles(shown: Iterable[Tile]) -> str:
    return macros().tiles(shown)
