"""What moves a crowd, according to the pooled model and to the networks."""

import numpy as np
import pandas as pd

from .by_team import SCALE, Networks
from .columns import COLUMN
from .days import HOLIDAY, PERIOD, WEEKDAYS
from .pooled import PooledCrowds

LABELS = {
    "day": "Date",
    "month": "Date",
    "weekday": "Day of the week",
    "day_off": "Weekend or holiday",
    "summer": "July and August",
    "venue": "Stadium",
    "away": "Visitor",
    "derby": "Derby",
    "opener": "First home game",
    "meeting": "Meeting number",
    "home_place": "Home team's place",
    "away_place": "Visitor's place",
    "home_wins": "Home team's wins",
    "away_wins": "Visitor's wins",
    "home_win_rate": "Home team's win rate",
    "away_win_rate": "Visitor's win rate",
}
_ORDER = {name: index for index, name in enumerate((*WEEKDAYS, HOLIDAY, "Low", "Middle", "High"))}


def label(name: str) -> str:
    return LABELS.get(name) or name.removeprefix(PERIOD).removeprefix(COLUMN)


def effects(model: PooledCrowds) -> pd.DataFrame:
    """`input`, `value`, `effect` and `games`: by how many per cent each value moves demand, other things being equal.

    A yes-or-no input is measured against "no", and any other against the average game. Numbers are taken in thirds.
    The model's latest spell of each league is used.
    """
    latest = model.games.drop_duplicates("league", keep="last")
    contributions = pd.concat(spell.contributions() for _, spell in model.spells(latest))
    contributions = contributions.drop(columns=["level", "trend"])
    games = model.games.loc[contributions.index]
    varying = [name for name in games if name in contributions and games[name].nunique() > 1]
    tables = [_effects_of(games[name], contributions[name]).assign(input=label(name)) for name in varying]
    columns = ["input", "value", "effect", "games"]
    return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)


def _effects_of(values: pd.Series, contribution: pd.Series) -> pd.DataFrame:
    """One input's rows: in the natural order of its values if they have one, and else the largest effect first."""
    baseline = contribution.mean()
    if values.dtype == bool:
        baseline = contribution[~values].mean()
        values = values.map({True: "Yes"})
    elif pd.api.types.is_numeric_dtype(values):
        values = _thirds(values)
    by_value = (contribution - baseline).groupby(values.rename("value"))
    table = pd.DataFrame({"effect": 100 * np.expm1(by_value.mean()), "games": by_value.size()})
    largest_first = table.sort_values("effect", ascending=False)
    return largest_first.sort_index(key=lambda index: index.map(_ORDER), kind="stable").reset_index()


def strongest(effects: pd.DataFrame, count: int) -> pd.Series:
    """The largest effects in either direction, the very largest first, under names such as "Visitor: Rovers"."""
    names = effects.input.where(effects.value == "Yes", effects.input + ": " + effects.value)
    return effects.effect.set_axis(names).sort_values(key=abs, ascending=False).head(count)


def _thirds(values: pd.Series) -> pd.Series:
    """Thirds of the different values, so that the many dry days do not fill the middle."""
    return pd.cut(values.rank(method="dense"), 3, labels=["Low", "Middle", "High"]).astype(str)


def chosen_networks(networks: Networks) -> pd.DataFrame:
    """Each team's best network: its `layers`, `l1`, and cross-validated `rmse` of log crowd, times 100."""
    rows = []
    for team, (best, *_) in networks.ranked.items():
        games = len(networks.teams[team].games)
        layers = " + ".join(map(str, best.shape.widths))
        rows.append((team, games, layers, best.shape.l1, 100 * best.rmse / SCALE))
    return pd.DataFrame(rows, columns=["team", "games", "layers", "l1", "rmse"])


def importance(networks: Networks) -> pd.DataFrame:
    """Gedeon's importance in per cent, with a row for each input and a column for each team's best network."""
    shares = {}
    for team, (best, *_) in networks.ranked.items():
        labels = [label(name) for name in networks.teams[team].input_names]
        by_column = pd.Series(100 * best.network.importance()[: len(labels)], labels)
        shares[team] = by_column.groupby(level=0).sum()
    return pd.DataFrame(shares).fillna(0).rename_axis("input")
