"""The season's tables, whole: projected, round by round, and plain. They hold no Streamlit call."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...basics import Ints
from ...basics.text import ordinal, place_range
from ...season import Projection, Season
from ...season.answers.clinching import Bounds
from ...season.answers.records import furthest, lines_in_table
from ...season.engine.outcomes import Outcome
from .html_table import Cell, Column, Sheet, cells
from .league_table import (
    by_group,
    chance_columns,
    change,
    difference_column,
    form_column,
    left_column,
    most_telling,
    place_column,
    points_column,
    range_column,
    table_outcomes,
    teams_column,
)

_CHANCES_WITH_ROOM = 3  # beside more than these, a small laptop or a phone has to drop a column
_MOST_CHANCES = 5  # on a small laptop
_CHANCES_IN_A_GROUP, _CHANCES_IN_A_WHAT_IF = 2, 4


def projected_sheet(
    projection: Projection,
    bounds: Bounds,
    form: Sequence[str] = (),
    gained: Ints | None = None,
    later: Season | None = None,
) -> Sheet:
    """The projected table of a league, or of each group. `later` is the season with every result in the data."""
    season = projection.season
    if season.has_league:
        columns = _league_columns(projection, bounds, form, gained, later)
    else:
        columns = _group_columns(projection, bounds)
    return Sheet(columns, by_group(season, projection.order), lines_in_table(season))


def rounds_sheet(projection: Projection, bounds: Bounds, later: Season | None = None) -> Sheet:
    """Each team's chance of reaching each round. In a league, those with no way into the play-offs are left out."""
    season, outcomes = projection.season, rounds_on_show(projection.season)
    order = _best_first(projection, outcomes)
    columns = [teams_column(season), *chance_columns(projection, bounds, outcomes)]
    if season.has_league:
        may_take_part = np.max([projection.chance(outcome) for outcome in outcomes], axis=0) > 0
        order = [team for team in order if may_take_part[team]]
    elif season.has_table:
        groups = [name.removeprefix("Group ") for name in season.standings["group"]]
        columns.insert(1, Column("Group", cells(groups), style="wide"))
    if later and later.finished:
        columns.append(Column("Really", cells(furthest(later)), "How far the team really got.", "wide"))
    return Sheet(columns, {"": order})


def rounds_on_show(season: Season) -> list[Outcome]:
    """The rounds on the way to a final, and what is won there. A cup's first round says nothing, so it is left out."""
    on_the_way = [target for target in season.targets if target.parts and target.kind != "relegation"]
    if any(target.kind == "round" for target in on_the_way):
        return on_the_way
    return [*(one for one in season.rounds if one.parts[0][0]), *on_the_way]


def what_if_sheet(now: Projection, baseline: Projection, bounds: Bounds, team: int) -> Sheet:
    """The chances with some results set, and their change. Outside a league, the team's own group comes first."""
    season = baseline.season
    is_table_open = season.has_table and not season.league_finished
    offered = table_outcomes(season) if season.has_league and is_table_open else _in_doubt(baseline)
    outcomes = most_telling(baseline, offered, _CHANCES_IN_A_WHAT_IF, baseline.open_target(team))
    columns = [teams_column(season), *chance_columns(now, bounds, outcomes, baseline)]
    if is_table_open:
        gained = now.expected_points - baseline.expected_points
        points = [Cell(f"{mean:.1f}", change(gain, 1)) for mean, gain in zip(now.expected_points, gained, strict=True)]
        style = "shaded" if now is baseline else "shaded moving"
        columns.insert(1, Column("Final points", points, "The mean of the simulated seasons.", style))
    if season.has_league and is_table_open:
        return Sheet(columns, {"": now.order.tolist()}, lines_in_table(season))
    groups = by_group(season, now.order).values() if is_table_open else []
    own_group = next((group for group in groups if team in group), [])
    has_a_chance = np.max([baseline.chance(outcome) for outcome in outcomes], axis=0) > 0
    others = [other for other in _best_first(now, outcomes) if has_a_chance[other] and other not in own_group]
    return Sheet(columns, {"": own_group + others}, {len(own_group)})


def plain_sheet(season: Season, form: Sequence[str], gained: Ints | None = None) -> Sheet:
    """The table as it stands, with won, drawn and lost."""
    columns = [*_record_columns(season, season.standings, gained), *([form_column(form)] if any(form) else [])]
    return Sheet(columns, _in_table_order(season, season.standings), lines_in_table(season))


def part_sheet(season: Season, table: pd.DataFrame, form: Sequence[str] = ()) -> Sheet:
    """A `table` of some of the results, such as those at home."""
    columns = [*_record_columns(season, table), *([form_column(form)] if any(form) else [])]
    return Sheet(columns, _in_table_order(season, table))


def _best_first(projection: Projection, outcomes: Sequence[Outcome]) -> list[int]:
    """By the chance of the last outcome, and then of those before it."""
    chances = [-projection.chance(outcome) for outcome in outcomes if not outcome.is_bad]
    order: list[int] = np.lexsort([np.argsort(projection.order), *chances]).tolist()
    return order


def _in_doubt(projection: Projection) -> list[Outcome]:
    targets, doubts = projection.season.targets, projection.uncertainty.sum(1)
    return [target for target, doubt in zip(targets, doubts, strict=True) if doubt] or targets


def _in_table_order(season: Season, table: pd.DataFrame) -> dict[str, list[int]]:
    return by_group(season, np.lexsort([table["position"], season.league_stages[0].first_place]))


def _record_columns(season: Season, table: pd.DataFrame, gained: Ints | None = None) -> list[Column]:
    counts = {"played": "Played", "won": "Won", "drawn": "Drawn", "lost": "Lost"}
    goals = {"goals_for": "For", "goals_against": "Against"}
    return [
        place_column(table, "Place", gained),
        teams_column(season),
        *(Column(label[0], cells(table[name]), label, saved={label: table[name]}) for name, label in counts.items()),
        *(Column(label, cells(table[name]), style="wide") for name, label in goals.items()),
        difference_column(table),
        points_column(table),
    ]


def _league_columns(
    projection: Projection, bounds: Bounds, form: Sequence[str], gained: Ints | None, later: Season | None
) -> list[Column]:
    season, table = projection.season, projection.season.standings
    outcomes = table_outcomes(season)
    chances, has_room = chance_columns(projection, bounds, outcomes), len(outcomes) <= _CHANCES_WITH_ROOM
    on_a_laptop = most_telling(projection, outcomes, _MOST_CHANCES)
    chances = [
        column if outcome in on_a_laptop else column._replace(style="shaded spare")
        for outcome, column in zip(outcomes, chances, strict=True)
    ]
    columns = [teams_column(season)]
    if table["played"].any():
        place = place_column(table, "Place" if season.league_finished else "Now", gained)
        played = Column("Played", cells(table["played"]), style="wide")
        left = [] if season.league_finished else [left_column(season)]
        columns = [place, *columns, played, *left, difference_column(table, "wide"), points_column(table)]
        columns += [form_column(form, "roomy")] if any(form) else []
    elif table["deducted"].any():
        columns.append(points_column(table))
    if season.league_finished:
        return [*columns, *chances]
    columns += [*_final_points(projection, has_room), *chances]
    can_finish_anywhere = (bounds.best == 1) & (bounds.worst == season.places)
    if can_finish_anywhere.mean() < 0.5:
        reach = [place_range(range(best - 1, worst)) for best, worst in zip(bounds.best, bounds.worst, strict=True)]
        tip = "No set of results can put the team outside these places."
        columns.append(Column("Can finish", cells(reach), tip, "roomy" if has_room else "spare"))
    return [*columns, _hindsight_column(later)] if later else columns


def _group_columns(projection: Projection, bounds: Bounds) -> list[Column]:
    season, table = projection.season, projection.season.standings
    columns = [teams_column(season)]
    if table["played"].any():
        played = Column("Played", cells(table["played"]))
        left = [] if season.league_finished else [left_column(season, "wide")]
        columns = [place_column(table, "Now"), *columns, played, *left, difference_column(table), points_column(table)]
    if not season.league_finished:
        points = cells(f"{mean:.1f}" for mean in projection.expected_points)
        columns.append(Column("Final points", points, "The mean of the simulated seasons."))
    outcomes = [*(Outcome.of(zone, season.places) for zone in season.zones), *rounds_on_show(season)]
    return [*columns, *chance_columns(projection, bounds, outcomes[: max(len(season.zones), _CHANCES_IN_A_GROUP)])]


def _final_points(projection: Projection, has_room: bool) -> list[Column]:
    low, middle, high = projection.points_quantile(0.1), projection.expected_points, projection.points_quantile(0.9)
    ranges = [Cell(f"{mean:.0f}", f"{least}–{most}") for least, mean, most in zip(low, middle, high, strict=True)]
    saved = {"Final points": middle.round().astype(int), "Likely from": low, "Likely to": high}
    tip = "The mean of the simulated seasons, and the range that holds 80% of them."
    points = Column("Final points", ranges, tip, "noted tight" if has_room else "noted wide", saved)
    return [points, range_column(low, middle, high, "roomy")]


def _hindsight_column(later: Season) -> Column:
    label, real = "Really" if later.league_finished else "Latest", later.standings
    shown = [Cell(ordinal(row.position), str(row.points)) for row in real.itertuples()]
    saved = {f"{label}: place": real.position, f"{label}: points": real.points}
    return Column(label, shown, "The place and the points with every result in the data.", "moving wide", saved)
