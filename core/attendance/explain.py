"""What moves a crowd, according to the pooled model and to the networks."""

import numpy as np
import pandas as pd

from .by_team import SCALE, Networks
from .columns import COLUMN
from .days import HOLIDAY, PERIOD, WEEKDAYS
from .pooled import Pooled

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


def effects(model: Pooled) -> pd.DataFrame:
    """`input`, `value`, `effect` and `games`: by how many per cent each value moves demand, other things being equal.

    A yes-or-no input is measured against "no", and any other against the average game. Numbers are taken in thirds.
    The model's latest spell of each league is used.
    """
    latest = model.games.drop_duplicates("league", keep="last")
    parts = pd.concat(spell.parts() for _, spell in model.spells(latest)).drop(columns=["level", "trend"])
    games = model.games.loc[parts.index]
    tables = []
    for name in (name for name in games if name in parts and games[name].nunique() > 1):
        values, part = games[name], parts[name]
        if values.dtype == bool:
            values, part = values.map({True: "Yes"}), part - part[~values].mean()
        else:
            values, part = _thirds(values) if pd.api.types.is_numeric_dtype(values) else values, part - part.mean()
        grouped = part.groupby(values.rename("value"))
        table = pd.DataFrame({"effect": 100 * np.expm1(grouped.mean()), "games": grouped.size()})
        table = table.sort_values("effect", ascending=False).sort_index(key=lambda v: v.map(_ORDER), kind="stable")
        tables.append(table.reset_index().assign(input=label(name)))
    columns = ["input", "value", "effect", "games"]
    return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)


def _thirds(values: pd.Series) -> pd.Series:
    """Thirds of the different values, so that the many dry days do not fill the middle."""
    return pd.cut(values.rank(method="dense"), 3, labels=["Low", "Middle", "High"]).astype(str)


def chosen(networks: Networks) -> pd.DataFrame:
    """Each team's best network: its `layers`, `l1`, and cross-validated `rmse` of log crowd, times 100."""
    rows = [
        (
            team,
            len(networks.teams[team].games),
            " + ".join(map(str, best.shape.widths)),
            best.shape.l1,
            100 * best.rmse / SCALE,
        )
        for team, (best, *_) in networks.ranked.items()
    ]
    return pd.DataFrame(rows, columns=["team", "games", "layers", "l1", "rmse"])


def importance(networks: Networks) -> pd.DataFrame:
    """Gedeon's importance in per cent, with a row for each input and a column for each team's best network."""
    shares = {
        team: pd.Series(100 * best.network.importance(), map(label, networks.teams[team].about)).groupby(level=0).sum()
        for team, (best, *_) in networks.ranked.items()
    }
    return pd.DataFrame(shares).fillna(0).rename_axis("input")
