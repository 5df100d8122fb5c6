"""The columns that the season's tables share. Each has a cell for every team, in the order of the season's names."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...basics import Floats, Ints
from ...basics.text import ordinal, place_range
from ...season import Projection, Season
from ...season.answers.clinching import Bounds
from ...season.engine.outcomes import Outcome
from ..chances import chances_of
from ..colours import zone_colour
from ..kits import kits
from ..markup import macros
from ..text import Chance, percent
from .html_table import Cell, Column, cells
from .team_cells import team_column

_CHANCES_ON_A_PHONE = 4
_STEPS, _MOST_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000), 6  # of a scale of points


def teams_column(season: Season) -> Column:
    return team_column(season.names, kits(season.names))


def by_group(season: Season, order: Ints) -> dict[str, list[int]]:
    """The teams in this order, under the names of their groups, or under no name in a league."""
    if season.has_league:
        return {"": order.tolist()}
    groups = season.standings["group"].to_numpy()[order]
    return {name: order[groups == name].tolist() for name in dict.fromkeys(groups) if name}


def place_column(table: pd.DataFrame, label: str, gained: Ints | None = None) -> Column:
    if gained is None or not gained.any():
        return Column(label, cells(table["position"]), "The place in the table as it stands.")
    shown = [Cell(place, change(move)) for place, move in zip(table["position"], gained, strict=True)]
    saved = {label: table["position"], "Places gained": gained}
    return Column(label, shown, "The place as it stands, and the move in the last round.", "moving", saved)


def left_column(season: Season, style: str = "") -> Column:
    """The matches that each team has still to play in the table."""
    return Column("Left", cells(season.league_stages[-1].to_play), "Matches still to play.", style)


def difference_column(table: pd.DataFrame, style: str = "") -> Column:
    difference = table["goal_difference"]
    signed = cells(f"{goals:+}" if goals else "0" for goals in difference)
    return Column("Goal diff.", signed, "Goals scored less goals conceded.", style, {"Goal difference": difference})


def points_column(table: pd.DataFrame) -> Column:
    points, deducted = table["points"], table.get("deducted", np.zeros(len(table), int))
    shown = [Cell(total, f"({-off:+})" if off else "") for total, off in zip(points, deducted, strict=True)]
    saved = {"Points": points} | ({"Deducted": deducted} if deducted.any() else {})
    return Column("Points", shown, "Points so far. Any deduction, in brackets, has been taken off.", "strong", saved)


def form_column(form: Sequence[str], style: str = "wide") -> Column:
    shown = [Cell(drawing=macros().form(own), value=3 * own.count("W") + own.count("D")) for own in form]
    return Column("Form", shown, "The last five results, with the latest on the right.", style, {"Form": form})


def table_outcomes(season: Season) -> list[Outcome]:
    """The zones and the prizes that are won in knockouts, from the best to the worst."""
    zones = [Outcome.of(zone, season.places) for zone in season.zones]
    outcomes = {one.name: one for one in (*zones, *(prize for prize in season.prizes if prize.parts))}
    return sorted(outcomes.values(), key=lambda outcome: "relegation" in outcome.kind)


def most_telling(
    projection: Projection, outcomes: Sequence[Outcome], count: int, wanted: Outcome | None = None
) -> list[Outcome]:
    """So many of the outcomes, in their order: the one `wanted`, the prizes, and then those most in doubt."""

    def weight(outcome: Outcome) -> tuple[bool, bool, float]:
        prize, chance = projection.season.prize(outcome.kind), projection.chance(outcome)
        return outcome == wanted, bool(prize and prize.parts == outcome.parts), chance @ (1 - chance)

    kept = sorted(outcomes, key=weight, reverse=True)[:count]
    return [outcome for outcome in outcomes if outcome in kept]


def chance_columns(
    projection: Projection, bounds: Bounds, outcomes: Sequence[Outcome], baseline: Projection | None = None
) -> list[Column]:
    """The chance of each outcome, with its change from a `baseline` in percentage points."""
    is_moving = baseline is not None and baseline is not projection
    on_a_phone = most_telling(projection, outcomes, _CHANCES_ON_A_PHONE)
    if all(outcome.parts for outcome in outcomes):  # of a run of rounds, fans ask about the last
        on_a_phone = list(outcomes[-_CHANCES_ON_A_PHONE:])
    columns = []
    for outcome in outcomes:
        chances, before = chances_of(projection, outcome, bounds), (baseline or projection).chance(outcome)
        shown = [_chance_cell(chance, was, zone_colour(outcome)) for chance, was in zip(chances, before, strict=True)]
        style = ["shaded", *(["moving"] if is_moving else []), *([] if outcome in on_a_phone else ["wide"])]
        columns.append(Column(outcome.name, shown, _meaning(outcome), " ".join(style)))
    return columns


def place_chances(projection: Projection, bounds: Bounds) -> dict[str, list[str]]:
    """Each team's chance of each place, as the heatmap gives them."""
    places = [
        Outcome(ordinal(place + 1), "other", range(place, place + 1)) for place in range(projection.season.places)
    ]
    return {place.name: list(map(percent, chances_of(projection, place, bounds))) for place in places}


def range_column(low: Ints, middle: Floats, high: Ints, style: str) -> Column:
    """A bar from `low` to `high` with a mark at `middle`, on a scale that the heading shows."""
    step = next((step for step in _STEPS if high.max() - low.min() <= step * _MOST_STEPS), _STEPS[-1])
    least, span = low.min(), max(high.max() - low.min(), 1)
    ticks = np.arange(-(-least // step) * step, high.max() + 1, step)

    def along(points: Floats | Ints) -> Floats:
        return 4 + 92 * (points - least) / span

    bars = [
        macros().range_bar(*along(np.array(points)), along(ticks)) for points in zip(low, middle, high, strict=True)
    ]
    shown = [Cell(drawing=bar, value=mean) for bar, mean in zip(bars, middle, strict=True)]
    tip = "The final points in eight simulated seasons out of ten."
    return Column("Likely range", shown, tip, style, {}, macros().scale(ticks, along(ticks)))


def change(amount: float, digits: int = 0) -> str:
    """A rise or fall, or nothing where it rounds to none."""
    return f"{'▲' if amount > 0 else '▼'}{abs(amount):.{digits}f}" if round(amount, digits) else ""


def _meaning(outcome: Outcome) -> str:
    if not outcome.parts:
        return f"The chance of finishing {place_range(outcome.places)}. {outcome.note}".strip()
    if outcome.places:
        return f"By finishing {place_range(outcome.places)}, or through the play-offs. {outcome.note}".strip()
    return "The chance of reaching this round." if outcome.parts[0][1] == "entrants" else "Through the knockouts."


def _chance_cell(chance: Chance, before: float, colour: str) -> Cell:
    value = chance.value
    return Cell(percent(chance), change(100 * (value - before)), colour, value, value < 0.01, value=value)
